//! What a query does: pick an engine, run the loop on it, and read the path back.

mod estimate;
mod jumps;
mod path;
mod plan;
mod query;
mod steps;

use pathstar_core::engine::{BucketQueue, DenseStore, Pooled, Search};

pub(crate) use plan::Plan;
pub(crate) use query::{Detail, Query};

use crate::{Cell, Grid};

type GridSearch = Search<DenseStore, BucketQueue>;

/// The memory that one query works in.
pub(crate) struct Scratch {
    search: GridSearch,
    /// The bends of the path.
    bends: Vec<Cell>,
}

impl Grid {
    #[inline]
    pub(crate) fn borrow_scratch(&self) -> Pooled<'_, Scratch> {
        self.scratch.borrow(|| Scratch {
            search: Search::new(DenseStore::new(self.layout.len()), BucketQueue::default()),
            bends: Vec::new(),
        })
    }
}
