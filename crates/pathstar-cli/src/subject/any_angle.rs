//! A grid under `--moves any`, as the commands see it.

use std::fmt::Display;

use anyhow::Result;
use pathstar::io::{self, GridMap, Queries, Source};
use pathstar::{AnyAngle, Batch, GridOptions, Point, Route};

use super::Subject;
use crate::args::SearchArgs;
use crate::report::{Points, RouteJson};

pub struct AnyAngleMap<'a> {
    pub cells: &'a GridMap,
    pub walls: AnyAngle,
}

impl<'a> AnyAngleMap<'a> {
    pub fn new(cells: &'a GridMap) -> Result<Self> {
        Ok(Self { cells, walls: AnyAngle::new(&cells.grid)? })
    }
}

impl Subject for AnyAngleMap<'_> {
    type Node = Point;
    type Answer = Route<Point>;
    type Options = GridOptions;

    const END_COLUMNS: &'static str = GridMap::END_COLUMNS;

    fn options(&self, args: &SearchArgs) -> Result<GridOptions> {
        self.cells.options(args)
    }

    fn queries(&self, source: &Source) -> io::Result<Queries<Point>> {
        source.any_angle_queries(&self.cells.grid, &self.walls)
    }

    fn points(&self, source: &Source) -> io::Result<io::Points<Point>> {
        source.any_angle_points(&self.walls)
    }

    fn find_many(
        &self,
        pairs: &[(Point, Point)],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<Route<Point>>> {
        Ok(self.walls.find_many(pairs, &options.for_any_angle()?, batch)?)
    }

    fn matrix(
        &self,
        [sources, targets]: [&[Point]; 2],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<f64>> {
        options.check_for_matrix()?;
        Ok(self.walls.matrix(sources, targets, &options.for_any_angle()?, batch)?)
    }

    fn json<'a>(&'a self, route: &'a Route<Point>) -> RouteJson<'a> {
        RouteJson::at_any_angle(route, self.cells.reading)
    }

    fn in_words(&self, points: &[Point]) -> impl Display {
        Points(points)
    }

    fn node_in_csv(&self, point: Point) -> impl Display {
        point
    }

    fn reading(&self) -> Option<String> {
        self.cells.reading()
    }
}
