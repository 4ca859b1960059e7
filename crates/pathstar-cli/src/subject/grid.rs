//! A grid, as the commands see it.

use std::fmt::Display;

use anyhow::Result;
use pathstar::io::{self, GridMap, Queries, Source};
use pathstar::{Batch, Cell, GridOptions, Route};

use super::Subject;
use crate::args::SearchArgs;
use crate::report::{Points, RouteJson, reading_in_words};

impl Subject for GridMap {
    type Node = Cell;
    type Answer = Route<Cell>;
    type Options = GridOptions;

    const END_COLUMNS: &str = "from_x,from_y,to_x,to_y";

    fn options(&self, args: &SearchArgs) -> Result<GridOptions> {
        args.for_grid(&self.grid)
    }

    fn queries(&self, source: &Source) -> io::Result<Queries<Cell>> {
        source.grid_queries(&self.grid)
    }

    fn points(&self, source: &Source) -> io::Result<io::Points<Cell>> {
        source.grid_points(&self.grid)
    }

    fn find_many(
        &self,
        pairs: &[(Cell, Cell)],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<Route<Cell>>> {
        Ok(self.grid.find_many(pairs, options, batch)?)
    }

    fn matrix(
        &self,
        [sources, targets]: [&[Cell]; 2],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<f64>> {
        Ok(self.grid.matrix(sources, targets, options, batch)?)
    }

    fn json<'a>(&'a self, route: &'a Route<Cell>) -> RouteJson<'a> {
        RouteJson::on_grid(route, self.reading)
    }

    fn in_words(&self, cells: &[Cell]) -> impl Display {
        Points(cells)
    }

    fn node_in_csv(&self, cell: Cell) -> impl Display {
        cell
    }

    fn reading(&self) -> Option<String> {
        reading_in_words(self.reading)
    }
}
