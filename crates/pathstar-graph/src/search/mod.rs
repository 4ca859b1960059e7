//! What a query does: pick an engine, run the loop on it, and read the path back.

mod alternatives;
#[cfg(feature = "parallel")]
mod batches;
mod deepening;
mod guide;
mod indexed;
mod landmarks;
mod marks;
mod moves;
mod plan;
mod query;
mod sweep;
mod waves;

use pathstar_core::engine::{BucketQueue, DenseStore, Pooled, Search};

pub(crate) use alternatives::cheapest_paths;
pub(crate) use landmarks::Landmarks;
pub(crate) use query::{Detail, Query};

use self::{
    marks::Marks,
    moves::Moves,
    plan::{Plan, check_avoided, check_exhaustive},
    sweep::{Reach, sweep},
};
use crate::Graph;

type GraphSearch = Search<DenseStore, BucketQueue>;

/// A few microseconds of work between looks at the clock and the cancel flag.
const POLL_INTERVAL: u64 = 256;

/// The memory that one query works in.
pub(crate) struct Scratch {
    search: GraphSearch,
    marks: Marks,
}

impl Graph {
    #[inline]
    pub(crate) fn borrow_scratch(&self) -> Pooled<'_, Scratch> {
        self.borrow_scratch_for(false)
    }

    /// Scratch for searches that may between them touch most of the graph. If so, it is paged in whole.
    pub(crate) fn borrow_scratch_for(&self, most_of_the_graph: bool) -> Pooled<'_, Scratch> {
        self.scratch.borrow(|| {
            let mut store = DenseStore::new(self.node_count());
            if most_of_the_graph {
                store.page_in();
            }
            let marks = Marks::new(&self.layout);
            Scratch { search: Search::new(store, BucketQueue::default()), marks }
        })
    }
}
