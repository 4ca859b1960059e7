//! Copies any graph of the petgraph crate.

use petgraph::visit::{EdgeRef, GraphProp, IntoEdgeReferences, NodeIndexable};

use crate::{Directedness, Graph, GraphBuilder, GraphError, NodeIndex};

impl GraphBuilder {
    /// Like [`Graph::from_petgraph`], and leaves room to add coordinates.
    pub fn from_petgraph<G: GraphProp + IntoEdgeReferences + NodeIndexable>(
        graph: G,
        mut cost: impl FnMut(G::EdgeRef) -> f64,
    ) -> Result<Self, GraphError> {
        let directedness =
            if graph.is_directed() { Directedness::Directed } else { Directedness::Undirected };
        let mut builder = Self::numbered(directedness, graph.node_bound(), 0)?;
        for edge in graph.edge_references() {
            let [from, to] = [edge.source(), edge.target()].map(|node| graph.to_index(node));
            builder.edge(from as NodeIndex, to as NodeIndex, cost(edge))?;
        }
        Ok(builder)
    }
}

impl Graph {
    /// A copy of a petgraph graph. Nodes keep their indices, and edges are numbered in the order
    /// of `edge_references`.
    ///
    /// ```
    /// let roads = petgraph::graph::UnGraph::<(), f64>::from_edges([(0, 1, 2.0), (2, 1, 3.0)]);
    /// let graph = pathstar_graph::Graph::from_petgraph(&roads, |edge| *edge.weight())?;
    /// assert_eq!(graph.find(0, 2)?.cost, Some(5.0));
    /// # Ok::<(), pathstar_graph::GraphError>(())
    /// ```
    ///
    /// # Errors
    /// If a cost is negative or NaN.
    pub fn from_petgraph<G: GraphProp + IntoEdgeReferences + NodeIndexable>(
        graph: G,
        cost: impl FnMut(G::EdgeRef) -> f64,
    ) -> Result<Self, GraphError> {
        GraphBuilder::from_petgraph(graph, cost)?.build()
    }
}
