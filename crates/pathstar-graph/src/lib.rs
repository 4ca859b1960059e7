//! Explicit graphs: named nodes, weighted edges and optional coordinates.
//!
//! Programs use this through the `pathstar` crate. `map` holds what is known before any query,
//! and `search` what a query does with it. `prepared` chooses an index, such as a [`hierarchy`].
//!
//! Users know a node by its [`NodeIndex`], the order in which it was added. Searches know it by a
//! `NodeId`, in an order that keeps neighbours close in memory. Ids never leave this crate.

mod builder;
mod checker;
mod error;
#[cfg(feature = "petgraph")]
mod from_petgraph;
mod graph;
pub mod hierarchy;
mod map;
mod nodes;
mod options;
mod prepared;
mod queries;
mod route;
mod search;

pub use builder::GraphBuilder;
pub use checker::{HeuristicReport, Inconsistency, Overestimate};
pub use error::GraphError;
pub use graph::{
    Directedness, Edge, EdgeIndex, Graph, MAX_EDGE_COST, MAX_EDGES, MAX_NODES, MIN_EDGE_COST,
    NodeIndex,
};
pub use map::geometry::{Coordinates, Surface};
pub use nodes::Nodes;
pub use options::{GraphHeuristic, GraphOptions};
pub use prepared::{GraphIndex, NoHierarchy, PreparedGraph, StoredGraphIndex};
pub use route::{GraphRoute, Guidance};
