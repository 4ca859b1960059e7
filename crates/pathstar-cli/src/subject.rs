//! What `batch` and `matrix` need of a map, so that each is written once for every kind.

use std::borrow::Borrow;
use std::fmt::Display;

use anyhow::{Result, bail};
use pathstar::io::{self, GraphMap, GridMap, Queries, Source};
use pathstar::{Batch, Cell, GraphOptions, GraphRoute, GridOptions, NodeIndex, Route};

use crate::args::SearchArgs;
use crate::geojson::{Geometry, geographic_points};
use crate::report::{Points, RouteJson, reading_in_words};
use crate::safe::{csv_field, names_in_words};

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
    fn path_in_csv(&self, path: &[Self::Node]) -> impl Display;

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

    fn path_in_csv(&self, path: &[Cell]) -> impl Display {
        format!("\"{}\"", Points(path))
    }

    fn reading(&self) -> Option<String> {
        reading_in_words(self.reading)
    }
}

impl Subject for GraphMap {
    type Node = NodeIndex;
    type Answer = GraphRoute;
    type Options = GraphOptions;

    const END_COLUMNS: &str = "from,to";

    fn options(&self, args: &SearchArgs) -> Result<GraphOptions> {
        args.for_graph(&self.graph)
    }

    fn queries(&self, source: &Source) -> io::Result<Queries<NodeIndex>> {
        source.graph_queries(&self.graph)
    }

    fn points(&self, source: &Source) -> io::Result<io::Points<NodeIndex>> {
        source.graph_points(&self.graph)
    }

    fn find_many(
        &self,
        pairs: &[(NodeIndex, NodeIndex)],
        options: &GraphOptions,
        batch: &Batch,
    ) -> Result<Vec<GraphRoute>> {
        let mut options = options.clone();
        io::offer_estimates(self.estimates.as_ref(), &mut options);
        Ok(self.graph.find_many(pairs, &options, batch)?)
    }

    fn matrix(
        &self,
        [sources, targets]: [&[NodeIndex]; 2],
        options: &GraphOptions,
        batch: &Batch,
    ) -> Result<Vec<f64>> {
        Ok(self.graph.matrix(sources, targets, options, batch)?)
    }

    fn json<'a>(&'a self, route: &'a GraphRoute) -> RouteJson<'a> {
        RouteJson::on_graph(route, &self.graph)
    }

    fn in_words(&self, nodes: &[NodeIndex]) -> impl Display {
        names_in_words(&self.graph, nodes)
    }

    fn node_in_csv(&self, node: NodeIndex) -> impl Display {
        csv_field(&self.graph.name(node))
    }

    fn path_in_csv(&self, path: &[NodeIndex]) -> impl Display {
        csv_field(&self.graph.names(path).join(" -> "))
    }

    fn geometry(&self, path: &[NodeIndex]) -> Result<Option<Geometry>> {
        let points = geographic_points(&self.graph)?;
        Ok(Geometry::through(path.iter().map(|&node| points[node as usize])))
    }
}
