//! A map in world units, as the commands see it: a ROS map, or GeoJSON obstacles.

use std::borrow::Borrow;
use std::fmt::Display;

use anyhow::{Context, Result, bail};
use pathstar::io::{self, Map, Queries, Source};
use pathstar::{Batch, GridOptions, Position, Route, World, WorldOptions, WorldRoute};

use super::Subject;
use crate::args::{RuleArgs, SearchArgs};
use crate::geojson::Geometry;
use crate::input::numbers;
use crate::progress::Progress;
use crate::report::{Points, Quoted, RouteJson};

pub struct WorldMap {
    pub world: World,
    options: WorldOptions,
}

/// A route, with its poses and measures beside it.
pub struct Trip {
    pub route: Route<Position>,
    pub measured: WorldRoute,
}

impl From<WorldRoute> for Trip {
    fn from(measured: WorldRoute) -> Self {
        let route = measured.route.clone().map(|pose| Position { x: pose.x, y: pose.y, z: pose.z });
        Self { route, measured }
    }
}

impl Borrow<Route<Position>> for Trip {
    fn borrow(&self) -> &Route<Position> {
        &self.route
    }
}

pub fn position(point: &str) -> Result<Position> {
    match numbers::<f64>(point).as_deref() {
        Some(&[x, y]) => Ok((x, y).into()),
        Some(&[x, y, z]) => Ok((x, y, z).into()),
        _ => bail!("expected x,y or x,y,z, as in -3.7,4.2"),
    }
}

pub fn coordinates(position: &Position) -> Vec<f64> {
    [position.x, position.y].into_iter().chain(position.z).collect()
}

impl WorldMap {
    /// Among obstacles, the map is laid out to hold every one of the `ends`.
    pub fn new(map: &Map, rules: &RuleArgs, ends: &[Position]) -> Result<Self> {
        let (options, _progress) = (rules.world(), Progress::spinner("Laying out"));
        let world = match map {
            Map::Occupancy(cells) => World::from_occupancy(cells, rules.rules(), &options),
            Map::Obstacles(shapes) => World::from_obstacles(shapes, ends, rules.rules(), &options),
            _ => bail!("the map is not in world units"),
        };
        Ok(Self { world: world?, options })
    }

    /// The map for a file of queries, all of which must be on it.
    pub fn for_queries(map: &Map, rules: &RuleArgs, source: &Source) -> Result<Self> {
        let Queries { pairs, lines, .. } = source.world_queries(&rules.world())?;
        let ends = Vec::from_iter(pairs.into_iter().flat_map(<[Position; 2]>::from));
        let map = Self::new(map, rules, &ends)?;
        for (index, &end) in ends.iter().enumerate() {
            let place = || format!("{}, line {}", source.name(), lines[index / 2]);
            map.world.voxel(end).with_context(place)?;
        }
        Ok(map)
    }

    /// The map for some files of points.
    pub fn for_points(map: &Map, rules: &RuleArgs, sources: &[Source]) -> Result<Self> {
        let mut ends = Vec::new();
        for source in sources {
            ends.extend(source.world_points(&rules.world())?.places);
        }
        Self::new(map, rules, &ends)
    }

    pub fn axes(&self) -> &'static [&'static str] {
        self.options.axes()
    }
}

impl Subject for WorldMap {
    type Node = Position;
    type Answer = Trip;
    type Options = GridOptions;

    const END_COLUMNS: &str = "from_x,from_y,to_x,to_y";
    const MEASURES: &[&str] = &["length", "clearance"];

    fn end_columns(&self) -> String {
        let columns = |end| self.axes().iter().map(move |axis| format!("{end}_{axis}"));
        Vec::from_iter(columns("from").chain(columns("to"))).join(",")
    }

    fn measures(&self, trip: &Trip) -> Vec<f64> {
        [trip.measured.length, trip.measured.clearance].map(|it| it.unwrap_or(f64::INFINITY)).into()
    }

    fn options(&self, args: &SearchArgs) -> Result<GridOptions> {
        args.for_robot()
    }

    fn queries(&self, source: &Source) -> io::Result<Queries<Position>> {
        source.world_queries(&self.options)
    }

    fn points(&self, source: &Source) -> io::Result<io::Points<Position>> {
        source.world_points(&self.options)
    }

    fn find_many(
        &self,
        pairs: &[(Position, Position)],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<Trip>> {
        Ok(self.world.find_many(pairs, options, batch)?.into_iter().map(Trip::from).collect())
    }

    fn matrix(
        &self,
        [sources, targets]: [&[Position]; 2],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<f64>> {
        Ok(self.world.matrix(sources, targets, options, batch)?)
    }

    fn json<'a>(&'a self, trip: &'a Trip) -> RouteJson<'a> {
        RouteJson::in_world(trip)
    }

    fn in_words(&self, positions: &[Position]) -> impl Display {
        let scale = if self.options.geographic { 1e8 } else { 1e6 };
        let rounded = |at: f64| ((at * scale).round() / scale + 0.0).to_string();
        let point =
            |position| Vec::from_iter(coordinates(position).into_iter().map(rounded)).join(",");
        Vec::from_iter(positions.iter().map(point)).join(" ")
    }

    fn node_in_csv(&self, position: Position) -> impl Display {
        position
    }

    fn path_in_csv(&self, path: &[Position]) -> impl Display {
        Quoted(Points(path))
    }

    fn geometry(&self, path: &[Position]) -> Result<Option<Geometry>> {
        Ok(Geometry::of(path.iter().map(coordinates).collect()))
    }
}
