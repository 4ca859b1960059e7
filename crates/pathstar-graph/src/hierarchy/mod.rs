//! A customizable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016) on numbered nodes and
//! arcs. [`Graph::prepare`](crate::Graph::prepare) builds one; this module is for other maps.
//!
//! A [`Hierarchy`] ranks the nodes, and knows nothing of costs. A [`Metric`] adds one set of costs,
//! and answers queries, as does a [`CompactMetric`] in less memory. Invariant: between any two nodes,
//! some cheapest path first climbs and then descends in rank, along shortcuts that lead from a node
//! to its ancestors in the elimination tree.
//!
//! ```
//! use pathstar_graph::hierarchy::{Arcs, Hierarchy, Seed};
//! let arcs = Arcs { nodes: 3, tails: &[0, 0, 1], heads: &[2, 1, 2] };
//! let hierarchy = Hierarchy::new(arcs, None, &Default::default())?;
//! let metric = hierarchy.customise(&[9.0, 3.0, 4.0], &Default::default())?;
//! let path = metric.path(&[Seed::at(0)], &[Seed::at(2)]).expect("0 leads to 2");
//! assert_eq!((path.cost, path.arcs), (7.0, vec![1, 2]));
//! # Ok::<(), pathstar_graph::hierarchy::HierarchyError>(())
//! ```

mod climb;
mod compact;
mod contraction;
mod customise;
mod metric;
mod order;
mod path;
mod potential;
mod runs;
mod summit;
mod table;
mod tree;

use pathstar_core::SearchError;

pub use climb::Seed;
pub use compact::{CompactMetric, CompactParts, SlopeParts};
pub use metric::{Metric, MetricParts};
pub use order::{Dissection, dissect};
pub use path::Path;
pub use potential::Potential;
pub use table::{Sums, TableCell, Targets};
pub use tree::Hierarchy;

/// No node, arc or place.
const NONE: u32 = u32::MAX;

/// A directed graph without its costs. Parallel arcs and loops are allowed.
#[derive(Clone, Copy, Debug)]
pub struct Arcs<'a> {
    /// The nodes are the numbers below this.
    pub nodes: usize,
    /// The node that each arc leaves.
    pub tails: &'a [u32],
    /// The node that each arc enters.
    pub heads: &'a [u32],
}

/// Why a hierarchy could not be built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum HierarchyError {
    /// The graph cannot be split by removing few nodes.
    #[error("the graph has no small separators")]
    NoSmallSeparators,
    /// It would take more memory, or more work, than `max_memory` allows.
    #[error("the hierarchy does not fit max-memory")]
    OverBudget,
    /// The arguments, or stored parts, do not fit together.
    #[error("{0}")]
    Invalid(&'static str),
    /// The options are out of range, or the build was cancelled.
    #[error(transparent)]
    Search(#[from] SearchError),
}

fn require(holds: bool, fault: &'static str) -> Result<(), HierarchyError> {
    if holds { Ok(()) } else { Err(HierarchyError::Invalid(fault)) }
}

impl<'a> Arcs<'a> {
    fn check(self) -> Result<(), HierarchyError> {
        require(self.tails.len() == self.heads.len(), "tails and heads differ in number")?;
        if self.nodes.max(self.tails.len()) >= 1 << 30 {
            return Err(HierarchyError::OverBudget);
        }
        let are_known = self.ends().all(|(tail, head)| (tail.max(head) as usize) < self.nodes);
        require(are_known, "an arc ends at an unknown node")
    }

    fn ends(self) -> impl Iterator<Item = (u32, u32)> + Clone + 'a {
        self.tails.iter().copied().zip(self.heads.iter().copied())
    }
}
