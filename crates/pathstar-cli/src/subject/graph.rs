//! A graph, as the commands see it.

use std::fmt::Display;

use anyhow::Result;
use pathstar::io::{self, GraphMap, Queries, Source};
use pathstar::{Batch, GraphOptions, GraphRoute, NodeIndex};

use super::Subject;
use crate::args::SearchArgs;
use crate::geojson::{Geometry, geographic_points};
use crate::report::RouteJson;
use crate::safe::{csv_field, names_in_words};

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
