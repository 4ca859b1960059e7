//! The options of a query on a graph.

use std::fmt;
use std::sync::Arc;

use pathstar_core::{Algorithm, SearchOptions};

use crate::{EdgeIndex, NodeIndex};

/// The estimate of the cost that remains to the goal.
#[derive(Clone, Default)]
pub enum GraphHeuristic {
    /// The index of a prepared graph. Otherwise the distance if there are coordinates, and
    /// landmarks in a batch that repays them.
    #[default]
    Auto,
    /// The planar or great-circle distance, times the least that any edge costs for its length.
    Euclidean,
    /// Bounds from the costs to and from a few far nodes. The first query that asks for them
    /// builds them, with up to 17 searches of the whole graph and 64 bytes a node.
    Landmarks,
    /// No estimate.
    Zero,
    /// An estimate for each node, by index. Each query checks it against the true costs. If it
    /// overestimates, `Auto` sets it aside, and a named algorithm guarantees nothing.
    Table(Arc<[f64]>),
    /// An estimate that is taken on trust, so that the guarantee is `if_admissible`.
    Function(Arc<dyn Fn(NodeIndex) -> f64 + Send + Sync>),
}

impl GraphHeuristic {
    /// The words that parse to a heuristic.
    pub const NAMES: &[&str] = &["auto", "euclidean", "landmarks", "zero"];

    /// The word for this heuristic.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Euclidean => "euclidean",
            Self::Landmarks => "landmarks",
            Self::Zero => "zero",
            Self::Table(_) => "table",
            Self::Function(_) => "function",
        }
    }
}

impl std::str::FromStr for GraphHeuristic {
    type Err = pathstar_core::UnknownWord;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = [Self::Auto, Self::Euclidean, Self::Landmarks, Self::Zero]
            .into_iter()
            .find(|named| word.eq_ignore_ascii_case(named.name()));
        named.ok_or_else(|| Self::Err { word: word.to_owned(), known: Self::NAMES })
    }
}

impl fmt::Debug for GraphHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How to run a query on a graph.
#[derive(Clone, Debug, Default)]
pub struct GraphOptions {
    /// The algorithm, its weight and its limits.
    pub search: SearchOptions,
    /// The estimate of the cost that remains.
    pub heuristic: GraphHeuristic,
    /// Nodes that the path may not touch.
    pub avoid_nodes: Vec<NodeIndex>,
    /// Edges that the path may not take.
    pub avoid_edges: Vec<EdgeIndex>,
}

impl From<Algorithm> for GraphOptions {
    fn from(algorithm: Algorithm) -> Self {
        Self { search: algorithm.into(), ..Self::default() }
    }
}

impl From<GraphHeuristic> for GraphOptions {
    fn from(heuristic: GraphHeuristic) -> Self {
        Self { heuristic, ..Self::default() }
    }
}
