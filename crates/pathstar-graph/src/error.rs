//! Why a graph could not be built or searched.

use pathstar_core::SearchError;

use crate::{EdgeIndex, MAX_EDGE_COST, MAX_EDGES, MAX_NODES, MIN_EDGE_COST};

/// Bad input to a graph. Finding no path is a status, not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// The graph is past [`MAX_NODES`] or [`MAX_EDGES`].
    #[error("the graph is too large: the limits are {MAX_NODES} nodes and {MAX_EDGES} edges")]
    TooLarge,
    /// A cost is NaN, negative, or a finite number other than zero that is below
    /// [`MIN_EDGE_COST`] or above [`MAX_EDGE_COST`].
    #[error("the edge from {from:?} to {to:?} has a cost that is {}", Self::cost_fault(*.value))]
    BadCost {
        /// The name of the node that it leaves.
        from: String,
        /// The name of the node that it enters.
        to: String,
        /// The cost given.
        value: f64,
    },
    /// No node has this name.
    #[error("the graph has no node called {0:?}")]
    UnknownName(String),
    /// No node has this index.
    #[error("the graph has no node {index}: it has {count} nodes, counted from 0")]
    NoSuchNode {
        /// The index given.
        index: u64,
        /// The number of nodes.
        count: usize,
    },
    /// No edge has this index.
    #[error("the graph has no edge {index}: it has {count} edges, counted from 0")]
    NoSuchEdge {
        /// The index given.
        index: EdgeIndex,
        /// The number of edges.
        count: usize,
    },
    /// A query has no start, or no goal.
    #[error("a query needs at least one start and one goal")]
    NoEnds,
    /// A list that needs one entry for each node has another length.
    #[error("{given} {what} were given for {nodes} nodes; each node needs exactly one")]
    WrongLength {
        /// What the list holds.
        what: &'static str,
        /// Its length.
        given: usize,
        /// The number of nodes.
        nodes: usize,
    },
    /// A node's coordinates are not a place on their surface.
    #[error("node {node:?} is at {},{}, but {expected}", .point[0], .point[1])]
    BadPoint {
        /// Its name.
        node: String,
        /// The coordinates given.
        point: [f64; 2],
        /// What they must be.
        expected: &'static str,
    },
    /// A heuristic gave a negative number or NaN.
    #[error("the estimate for node {node:?} is {value}; it must be zero or more")]
    BadEstimate {
        /// The node's name.
        node: String,
        /// The estimate given.
        value: f64,
    },
    /// An option is out of range, or conflicts with another.
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl GraphError {
    /// What is wrong with a bad cost, to follow "a cost that is".
    pub fn cost_fault(value: f64) -> String {
        if value.is_nan() {
            "NaN; a closed edge is inf".to_owned()
        } else if value < 0.0 {
            format!("negative ({value}); costs must be zero or more")
        } else if value < MIN_EDGE_COST {
            format!("{value:e}; the least above zero is {MIN_EDGE_COST:e}")
        } else {
            format!("{value:e}; the limit is {MAX_EDGE_COST:e}, and a closed edge is inf")
        }
    }
}
