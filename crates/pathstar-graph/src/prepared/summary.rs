//! What preparing a graph says it built.

use std::fmt;

/// The index of a prepared graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphIndex {
    /// A contraction hierarchy, which answers without a search.
    Hierarchy {
        /// How many shortcuts it has.
        shortcuts: usize,
        /// The memory that it takes.
        bytes: usize,
    },
    /// Landmarks, which guide a search.
    Landmarks {
        /// How many there are.
        count: usize,
        /// The memory that they take.
        bytes: usize,
        /// Whether `Auto` uses them. It does not if trial queries did better without.
        are_default: bool,
    },
}

impl GraphIndex {
    /// `hierarchy` or `landmarks`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hierarchy { .. } => "hierarchy",
            Self::Landmarks { .. } => "landmarks",
        }
    }

    /// The memory that it takes.
    pub fn bytes(self) -> usize {
        let (Self::Hierarchy { bytes, .. } | Self::Landmarks { bytes, .. }) = self;
        bytes
    }
}

impl fmt::Display for GraphIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let megabytes = self.bytes().div_ceil(100_000) as f64 / 10.0;
        match *self {
            Self::Hierarchy { shortcuts, .. } => {
                write!(f, "a contraction hierarchy with {shortcuts} shortcuts ({megabytes:.1} MB)")
            }
            Self::Landmarks { count, are_default, .. } => {
                let remark = if are_default { "" } else { ", which auto is faster without" };
                write!(f, "{count} landmarks ({megabytes:.1} MB){remark}")
            }
        }
    }
}

/// Why a graph did not get a hierarchy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoHierarchy {
    /// Removing few nodes does not split it, as in a social network.
    Separators,
    /// It would need more memory or work than the budget allows.
    Budget,
}

impl fmt::Display for NoHierarchy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Separators => "a hierarchy needs a graph with small separators",
            Self::Budget => "a hierarchy would pass the budget",
        })
    }
}

/// The outcome of [`Graph::prepare`](crate::Graph::prepare). It displays as one line for a user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PreparedGraph {
    /// What was built. Nothing is, if no index fits the budget.
    pub index: Option<GraphIndex>,
    /// Why that is not a hierarchy.
    pub no_hierarchy: Option<NoHierarchy>,
}

impl fmt::Display for PreparedGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.index {
            Some(index) => index.fmt(f)?,
            None => f.write_str("no index, as none fits the budget")?,
        }
        self.no_hierarchy.iter().try_for_each(|reason| write!(f, "; {reason}"))
    }
}
