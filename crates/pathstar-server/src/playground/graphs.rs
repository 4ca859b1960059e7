//! Graphs. The server keeps them, and the page gets what it needs to draw them.

use pathstar::draw::node_places;
use pathstar::io::{GraphMap, offer_estimates};
use pathstar::{Directedness, GraphOptions, Limits, NodeIndex};
use serde_json::json;

use super::answer::{Question, answer};
use super::packet::Packet;
use crate::Refusal;

/// The most nodes, and the most edges, of a graph that the page shows.
pub const MAX_GRAPH_SIZE: usize = 2_000_000;

pub fn describe(GraphMap { graph, .. }: &GraphMap) -> Result<Packet, Refusal> {
    let (nodes, edges) = (graph.node_count(), graph.edges());
    if nodes == 0 || nodes.max(edges.len()) > MAX_GRAPH_SIZE {
        return Err(Refusal::bad(format!(
            "the graph has {nodes} nodes and {} edges, and the playground shows from 1 to {MAX_GRAPH_SIZE}",
            edges.len()
        )));
    }
    let fields = json!({
        "kind": "graph",
        "isDirected": graph.directedness() == Directedness::Directed,
        "names": Vec::from_iter((0..nodes as NodeIndex).map(|node| graph.name(node))),
    });
    Ok(Packet::new(fields)
        .array("points", node_places(graph).into_iter().flat_map(|(x, y)| [x, y]))
        .array("edges", edges.iter().flat_map(|edge| [edge.from, edge.to]))
        .array("costs", edges.iter().map(|edge| edge.cost)))
}

pub fn search(map: &GraphMap, question: &Question, limits: &Limits) -> Result<Packet, Refusal> {
    let (from, to): (NodeIndex, NodeIndex) = (question.from.parse()?, question.to.parse()?);
    answer(
        question,
        limits,
        |search, heuristic, on_event| {
            let mut options = GraphOptions { search, heuristic, ..GraphOptions::default() };
            offer_estimates(map.estimates.as_ref(), &mut options);
            let route = match on_event {
                Some(on_event) => map.graph.trace(from, to, &options, on_event),
                None => map.graph.find_with(from, to, &options),
            };
            Ok(route?.route)
        },
        |node| node,
    )
}
