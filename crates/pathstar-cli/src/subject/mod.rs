//! What the commands need of a map, so that each is written once for every kind.

pub mod any_angle;
mod graph;
mod grid;
pub mod roads;
pub mod voxels;
pub mod world;

use std::borrow::Borrow;
use std::fmt::Display;

use anyhow::{Result, bail};
use pathstar::io::{self, Map, Queries, Source};
use pathstar::{Batch, Route};

use self::any_angle::AnyAngleMap;
use self::roads::RoadSubject;
use self::world::WorldMap;
use crate::args::{MapArgs, RuleArgs, SearchArgs};
use crate::geojson::Geometry;
use crate::report::{Quoted, RouteJson};

pub trait Subject {
    type Node: Copy;
    type Answer: Borrow<Route<Self::Node>>;
    type Options;

    /// The CSV columns of a start and a goal.
    const END_COLUMNS: &str;

    /// The same columns, where they depend on the map.
    fn end_columns(&self) -> String {
        Self::END_COLUMNS.into()
    }

    /// The CSV columns of what a route has beside its cost.
    const MEASURES: &[&str] = &[];

    fn options(&self, args: &SearchArgs) -> Result<Self::Options>;
    fn queries(&self, source: &Source) -> io::Result<Queries<Self::Node>>;
    fn points(&self, source: &Source) -> io::Result<io::Points<Self::Node>>;

    fn find_many(
        &self,
        pairs: &[(Self::Node, Self::Node)],
        options: &Self::Options,
        batch: &Batch,
    ) -> Result<Vec<Self::Answer>>;

    /// The costs from the sources to the targets, row by row.
    fn matrix(
        &self,
        ends: [&[Self::Node]; 2],
        options: &Self::Options,
        batch: &Batch,
    ) -> Result<Vec<f64>>;

    fn json<'a>(&'a self, answer: &'a Self::Answer) -> RouteJson<'a>;
    fn in_words(&self, nodes: &[Self::Node]) -> impl Display;
    fn node_in_csv(&self, node: Self::Node) -> impl Display;

    fn path_in_csv(&self, path: &[Self::Node]) -> impl Display {
        Quoted(self.in_words(path))
    }

    /// A path in longitudes and latitudes. It is an error if the map has none.
    fn geometry(&self, _path: &[Self::Node]) -> Result<Option<Geometry>> {
        bail!("--format geojson cannot be used with a grid: it needs longitudes and latitudes")
    }

    /// The values of [`MEASURES`](Self::MEASURES).
    fn measures(&self, _answer: &Self::Answer) -> Vec<f64> {
        Vec::new()
    }

    /// Those of them that this route has, each with its name.
    fn named_measures(&self, answer: &Self::Answer) -> impl Iterator<Item = (&str, f64)> {
        let all = Self::MEASURES.iter().copied().zip(self.measures(answer));
        all.filter(|(_, value)| value.is_finite())
    }

    /// Whom results must credit.
    fn credit(&self) -> Option<&'static str> {
        None
    }

    /// How the map's numbers were read, if that was a choice.
    fn reading(&self) -> Option<String> {
        None
    }
}

/// Many queries on a map of any kind.
pub trait Job: Sized {
    /// Lays out a map in world units so that it holds the job's points.
    fn world(&self, map: &Map) -> Result<WorldMap>;

    fn run(self, map: &impl Subject) -> Result<bool>;

    fn run_on(
        self,
        map: Map,
        (args, rules): (&MapArgs, &RuleArgs),
        threads: Option<usize>,
    ) -> Result<bool> {
        match map {
            Map::Grid(map) if rules.is_any_angle() => self.run(&AnyAngleMap::new(&map)?),
            Map::Grid(map) => self.run(&map),
            Map::Graph(map) => self.run(&map),
            Map::Voxels(map) => self.run(&map),
            Map::Occupancy(_) | Map::Obstacles(_) => {
                let world = self.world(&map)?;
                self.run(&world)
            }
            Map::Roads(roads) => self.run(&RoadSubject::prepared(roads, args, threads)?),
        }
    }
}
