//! The graph itself: what it holds, and how its costs are edited.

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use pathstar_core::engine::{NodeId, Pool};

use crate::map::adjacency::Adjacency;
use crate::map::geometry::Geometry;
use crate::map::layout::Layout;
use crate::map::names::Names;
use crate::map::network::{Direction, Network};
use crate::prepared::Index;
use crate::search::{Landmarks, Scratch};
use crate::{Coordinates, GraphBuilder, GraphError, Nodes};

/// A node's place in the order in which nodes were added, from 0.
pub type NodeIndex = u32;

/// An edge's place in the order in which edges were added, from 0.
pub type EdgeIndex = u32;

/// The most nodes that a graph holds.
pub const MAX_NODES: usize = 1_000_000_000;

/// The most edges that a graph holds.
pub const MAX_EDGES: usize = 2_000_000_000;

/// The lowest cost of an edge, other than zero. Far below it, floats lose their precision.
pub const MIN_EDGE_COST: f64 = 1e-290;

/// The highest finite cost of an edge. No sum of such costs overflows.
pub const MAX_EDGE_COST: f64 = 1e100;

/// Whether edges can be followed against their direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directedness {
    /// An edge leads from its first node to its second.
    Directed,
    /// An edge leads both ways, at one cost.
    Undirected,
}

/// An edge, as it was added.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// The node that it leaves.
    pub from: NodeIndex,
    /// The node that it enters.
    pub to: NodeIndex,
    /// Zero or more; infinity if it is closed.
    pub cost: f64,
}

/// A graph that is ready for queries, from any number of threads. Parallel edges and loops are
/// allowed. Costs can be edited; nodes and edges are fixed.
///
/// ```
/// # use pathstar_graph::{Directedness, Graph};
/// let roads = [("s", "g", 100.0), ("s", "a", 30.0), ("a", "g", 30.0)];
/// let graph = Graph::from_edges(roads, Directedness::Directed)?;
/// let route = graph.find("s", "g")?;
/// assert_eq!(graph.names(&route.path), ["s", "a", "g"]);
/// assert_eq!((route.cost, route.edges), (Some(60.0), vec![1, 2]));
/// # Ok::<(), pathstar_graph::GraphError>(())
/// ```
#[derive(Clone)]
pub struct Graph {
    directedness: Directedness,
    pub(crate) names: Names,
    edges: Vec<Edge>,
    coordinates: Option<Coordinates>,
    pub(crate) layout: Layout,
    pub(crate) geometry: Option<Geometry>,
    forward: Network,
    /// Built on first use, and never for an undirected graph.
    backward: OnceLock<Network>,
    /// The cost of every open edge, if they are known to be equal.
    pub(crate) equal_cost: Option<f64>,
    /// Built on first use. Whether a query uses them never depends on whether they are here.
    pub(crate) landmarks: OnceLock<Landmarks>,
    pub(crate) index: Option<Index>,
    pub(crate) scratch: Pool<Scratch>,
}

impl Graph {
    pub(crate) fn new(builder: GraphBuilder) -> Result<Self, GraphError> {
        let GraphBuilder { directedness, names, mut edges, coordinates } = builder;
        coordinates.iter().try_for_each(|coordinates| coordinates.check(&names))?;
        edges.shrink_to_fit();
        let layout = Layout::new(names.len(), &edges);
        let geometry = coordinates.as_ref().map(|points| Geometry::new(points, &layout));
        let hops = Adjacency::of_edges(&layout, &edges, directedness, Direction::Forward);
        let mut open_costs = edges.iter().map(|edge| edge.cost).filter(|cost| cost.is_finite());
        let first_cost = open_costs.next().unwrap_or(1.0);
        Ok(Self {
            equal_cost: open_costs.all(|cost| cost == first_cost).then_some(first_cost),
            forward: Network::new(hops, &layout),
            backward: OnceLock::new(),
            landmarks: OnceLock::new(),
            index: None,
            scratch: Pool::default(),
            directedness,
            names,
            edges,
            coordinates,
            layout,
            geometry,
        })
    }

    /// A graph of `(from, to, cost)` edges between named nodes. For coordinates, numbered nodes or
    /// nodes without edges, see [`GraphBuilder`].
    ///
    /// # Errors
    /// If a cost is negative or NaN.
    pub fn from_edges<N: AsRef<str>>(
        edges: impl IntoIterator<Item = (N, N, f64)>,
        directedness: Directedness,
    ) -> Result<Self, GraphError> {
        let mut builder = GraphBuilder::new(directedness);
        for (from, to, cost) in edges {
            let (from, to) = (builder.node(from.as_ref())?, builder.node(to.as_ref())?);
            builder.edge(from, to, cost)?;
        }
        builder.build()
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.names.len()
    }

    /// Every edge, by [`EdgeIndex`].
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// One edge.
    ///
    /// # Errors
    /// If there is none with this index.
    pub fn edge(&self, index: EdgeIndex) -> Result<Edge, GraphError> {
        let count = self.edges.len();
        self.edges.get(index as usize).copied().ok_or(GraphError::NoSuchEdge { index, count })
    }

    /// The edges that lead from one node to another, closed ones included.
    ///
    /// # Errors
    /// If either node is unknown.
    pub fn edges_between(
        &self,
        from: impl Nodes,
        to: impl Nodes,
    ) -> Result<Vec<EdgeIndex>, GraphError> {
        let (tails, heads) = (self.ids(from)?, self.ids(to)?);
        let hops = tails.iter().flat_map(|&tail| self.forward.plain.hops(tail));
        Ok(hops.filter(|hop| heads.contains(&hop.head)).map(|hop| hop.edge).collect())
    }

    /// Whether edges can be followed against their direction.
    pub fn directedness(&self) -> Directedness {
        self.directedness
    }

    /// Where the nodes are, if that is known.
    pub fn coordinates(&self) -> Option<&Coordinates> {
        self.coordinates.as_ref()
    }

    /// The index of the node with this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn node(&self, name: &str) -> Result<NodeIndex, GraphError> {
        self.names.find(name)
    }

    /// The name of a node. Panics if there is none with this index.
    pub fn name(&self, node: NodeIndex) -> Cow<'_, str> {
        self.names.name(node)
    }

    /// The names of several nodes, such as a path.
    pub fn names(&self, nodes: &[NodeIndex]) -> Vec<Cow<'_, str>> {
        nodes.iter().map(|&node| self.name(node)).collect()
    }

    /// Changes the cost of an edge. Infinity closes it. The heuristic follows, and any landmarks
    /// are dropped. A hierarchy stays in use while no edge is cheaper than when it was prepared.
    ///
    /// # Errors
    /// If there is no such edge, or the cost is negative or NaN. The graph is then unchanged.
    pub fn set_cost(&mut self, index: EdgeIndex, cost: f64) -> Result<(), GraphError> {
        let edge = checked_cost(Edge { cost, ..self.edge(index)? }, &self.names)?;
        let old = std::mem::replace(&mut self.edges[index as usize], edge);
        let ends = [self.layout.id(edge.from), self.layout.id(edge.to)];
        for network in [Some(&mut self.forward), self.backward.get_mut()].into_iter().flatten() {
            network.set_cost(&self.layout, index, ends, edge.cost);
        }
        if let Some(geometry) = &mut self.geometry {
            geometry.note_new_cost(index, edge, &self.layout);
        }
        self.equal_cost = self.equal_cost.filter(|&equal| equal == cost || cost.is_infinite());
        self.revise_index(index, old.cost, edge.cost);
        Ok(())
    }

    /// Like [`set_cost`](Self::set_cost) for several edges: all are changed, or none.
    pub fn set_costs(&mut self, changes: &[(EdgeIndex, f64)]) -> Result<(), GraphError> {
        for &(index, cost) in changes {
            checked_cost(Edge { cost, ..self.edge(index)? }, &self.names)?;
        }
        changes.iter().try_for_each(|&(index, cost)| self.set_cost(index, cost))
    }

    pub(crate) fn network(&self, direction: Direction) -> &Network {
        let Self { layout, edges, directedness, .. } = self;
        if direction == Direction::Forward || *directedness == Directedness::Undirected {
            return &self.forward;
        }
        self.backward.get_or_init(|| {
            Network::new(Adjacency::of_edges(layout, edges, *directedness, direction), layout)
        })
    }

    pub(crate) fn ids(&self, nodes: impl Nodes) -> Result<Vec<NodeId>, GraphError> {
        let mut found = Vec::new();
        nodes.locate(self, &mut found)?;
        found.iter_mut().for_each(|node| *node = self.layout.id(*node));
        Ok(found)
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph")
            .field("nodes", &self.node_count())
            .field("edges", &self.edges.len())
            .field("directedness", &self.directedness)
            .finish_non_exhaustive()
    }
}

/// The edge, with a cost that is sound and is not -0.
#[inline]
pub(crate) fn checked_cost(edge: Edge, names: &Names) -> Result<Edge, GraphError> {
    let is_in_range = (MIN_EDGE_COST..=MAX_EDGE_COST).contains(&edge.cost);
    if is_in_range || edge.cost == 0.0 || edge.cost == f64::INFINITY {
        return Ok(Edge { cost: edge.cost.abs(), ..edge });
    }
    let [from, to] = [edge.from, edge.to].map(|node| names.name(node).into_owned());
    Err(GraphError::BadCost { from, to, value: edge.cost })
}
