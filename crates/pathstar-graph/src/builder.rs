//! Collects nodes and edges, and lays them out as a [`Graph`].

use std::borrow::Cow;

use crate::graph::checked_cost;
use crate::map::names::Names;
use crate::{
    Coordinates, Directedness, Edge, EdgeIndex, Graph, GraphError, MAX_EDGES, MAX_NODES, NodeIndex,
};

/// A graph under construction.
///
/// ```
/// # use pathstar_graph::{Coordinates, Directedness, GraphBuilder, Surface};
/// let mut builder = GraphBuilder::new(Directedness::Undirected);
/// let (home, shop) = (builder.node("home")?, builder.node("shop")?);
/// builder.edge(home, shop, 60.0)?;
/// let points = vec![[0.0, 0.0], [30.0, 40.0]];
/// builder.coordinates(Coordinates { surface: Surface::Planar, points });
/// assert_eq!(builder.build()?.find("shop", "home")?.cost, Some(60.0));
/// # Ok::<(), pathstar_graph::GraphError>(())
/// ```
pub struct GraphBuilder {
    pub(crate) directedness: Directedness,
    pub(crate) names: Names,
    pub(crate) edges: Vec<Edge>,
    pub(crate) coordinates: Option<Coordinates>,
}

impl GraphBuilder {
    /// A graph whose nodes are added by name.
    pub fn new(directedness: Directedness) -> Self {
        Self { directedness, names: Names::default(), edges: Vec::new(), coordinates: None }
    }

    /// A graph of `count` nodes, whose names are the numbers from `first` up. Their indices count
    /// from 0 in any case.
    ///
    /// # Errors
    /// Past [`MAX_NODES`].
    pub fn numbered(
        directedness: Directedness,
        count: usize,
        first: u32,
    ) -> Result<Self, GraphError> {
        if count > MAX_NODES {
            return Err(GraphError::TooLarge);
        }
        Ok(Self { names: Names::Numbered { first, count }, ..Self::new(directedness) })
    }

    /// The index of the node with this name, which is added if it is new.
    ///
    /// # Errors
    /// Past [`MAX_NODES`], or if the graph is numbered and lacks the node.
    #[inline]
    pub fn node(&mut self, name: &str) -> Result<NodeIndex, GraphError> {
        self.names.find_or_add(name)
    }

    /// The name of a node. Panics if there is none with this index.
    pub fn name(&self, node: NodeIndex) -> Cow<'_, str> {
        self.names.name(node)
    }

    /// The number of nodes so far.
    pub fn node_count(&self) -> usize {
        self.names.len()
    }

    /// Adds an edge. Its cost is zero or more, and infinity closes it.
    ///
    /// # Errors
    /// If a node is unknown, the cost is bad, or there are too many edges.
    #[inline]
    pub fn edge(
        &mut self,
        from: NodeIndex,
        to: NodeIndex,
        cost: f64,
    ) -> Result<EdgeIndex, GraphError> {
        self.names.check(from.max(to))?;
        if self.edges.len() == MAX_EDGES {
            return Err(GraphError::TooLarge);
        }
        self.edges.push(checked_cost(Edge { from, to, cost }, &self.names)?);
        Ok(self.edges.len() as EdgeIndex - 1)
    }

    /// Places the nodes. The units need not be those of the costs.
    pub fn coordinates(&mut self, coordinates: Coordinates) {
        self.coordinates = Some(coordinates);
    }

    /// Finishes the graph, in time proportional to its size.
    ///
    /// # Errors
    /// If the coordinates are not one valid point for each node.
    pub fn build(self) -> Result<Graph, GraphError> {
        Graph::new(self)
    }
}
