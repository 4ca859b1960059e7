//! The ways to ask a graph for a path.

use pathstar_core::Event;

use crate::search::{Detail, Query, cheapest_paths};
use crate::{Graph, GraphError, GraphOptions, GraphRoute, NodeIndex, Nodes};

impl Graph {
    /// The cheapest path between two nodes or, given several, from any start to any goal.
    ///
    /// # Errors
    /// If a node is unknown.
    pub fn find(&self, from: impl Nodes, to: impl Nodes) -> Result<GraphRoute, GraphError> {
        self.find_with(from, to, &GraphOptions::default())
    }

    /// Like [`find`](Self::find), with a choice of algorithm, heuristic, limits and what to avoid.
    ///
    /// # Errors
    /// If a node or edge is unknown, or the options are out of range or conflict.
    pub fn find_with(
        &self,
        from: impl Nodes,
        to: impl Nodes,
        options: &GraphOptions,
    ) -> Result<GraphRoute, GraphError> {
        let query = Query::new(self, self.ids(from)?, self.ids(to)?, options, false)?;
        query.answer(&mut self.borrow_scratch(), Detail::Nothing)
    }

    /// Like [`find_with`](Self::find_with), and also gives the nodes that were expanded, by index.
    /// Listing them reads the whole graph.
    pub fn explore(
        &self,
        from: impl Nodes,
        to: impl Nodes,
        options: &GraphOptions,
    ) -> Result<(GraphRoute, Vec<NodeIndex>), GraphError> {
        let query = Query::new(self, self.ids(from)?, self.ids(to)?, options, false)?;
        let mut nodes = Vec::new();
        Ok((query.answer(&mut self.borrow_scratch(), Detail::Explored(&mut nodes))?, nodes))
    }

    /// Like [`find_with`](Self::find_with), and reports each step. The open list is in exact
    /// textbook order, and `Auto` means A*, or Dijkstra's algorithm without a heuristic.
    pub fn trace(
        &self,
        from: impl Nodes,
        to: impl Nodes,
        options: &GraphOptions,
        mut on_event: impl FnMut(Event<NodeIndex>),
    ) -> Result<GraphRoute, GraphError> {
        let query = Query::new(self, self.ids(from)?, self.ids(to)?, options, true)?;
        query.answer(&mut self.borrow_scratch(), Detail::Events(&mut on_event))
    }

    /// Up to `count` loopless paths, cheapest first. Paths differ in their edges, so parallel edges
    /// give paths through the same nodes. A path ends at the first goal that it reaches.
    ///
    /// If there is no path, or a limit other than `max_cost` cuts the list short, a last route
    /// without a path gives that status. `expanded` counts the work for the whole list.
    ///
    /// ```
    /// # use pathstar_graph::{Directedness, Graph};
    /// let roads = [("s", "g", 9.0), ("s", "a", 3.0), ("a", "g", 4.0)];
    /// let graph = Graph::from_edges(roads, Directedness::Undirected)?;
    /// let routes = graph.find_paths("s", "g", 5, &Default::default())?;
    /// assert!(routes.iter().map(|route| route.cost).eq([Some(7.0), Some(9.0)]));
    /// # Ok::<(), pathstar_graph::GraphError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`find_with`](Self::find_with), and for a weight, a heuristic or an algorithm other
    /// than Dijkstra's.
    pub fn find_paths(
        &self,
        from: impl Nodes,
        to: impl Nodes,
        count: usize,
        options: &GraphOptions,
    ) -> Result<Vec<GraphRoute>, GraphError> {
        cheapest_paths(self, self.ids(from)?, self.ids(to)?, count, options)
    }
}
