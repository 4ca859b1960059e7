//! What a query does: pick an engine, run the loop on it, and read the path back.

mod bends;
mod both_ways;
mod conflicts;
mod ends;
mod guides;
mod indexed;
mod jumps;
mod marks;
mod metric;
mod mover;
mod partial;
mod plan;
mod query;
mod regions;
mod run;
mod sight;
mod smooth;
mod steps;
mod trail;
mod turns;

use pathstar_core::engine::{BucketQueue, DenseStore, Pooled, Search};

pub(crate) use bends::extend;
pub(crate) use jumps::turn;
pub(crate) use marks::Marks;
pub(crate) use mover::Mover;
pub(crate) use plan::{Plan, Purpose, to_grain};
pub(crate) use query::{Detail, Query};
pub(crate) use sight::is_passable;
pub(crate) use trail::Trail;

use crate::{Cell, Grid};

pub(crate) type GridSearch = Search<DenseStore, BucketQueue>;

/// The memory that one query works in. It holds all of a search's state between slices.
pub(crate) struct Scratch {
    pub search: GridSearch,
    /// The search over cells with headings, once one has been needed.
    turning: Option<Box<GridSearch>>,
    pub marks: Marks,
    pub ends: ends::Ends,
    regions: regions::Regions,
    /// Whether the limit on cost has left a node out.
    pruned: bool,
    offers: steps::Offers,
    /// The path of a plain query, or else its moves.
    bends: Vec<Cell>,
    hops: Vec<trail::Hop>,
    desk: crate::prepared::Desk,
}

fn new_search(len: usize) -> GridSearch {
    Search::new(DenseStore::new(len), BucketQueue::default())
}

impl Scratch {
    pub fn new(grid: &Grid) -> Self {
        let (turning, marks, ends, regions, pruned, offers, bends, hops) = Default::default();
        Self {
            search: new_search(grid.layout.len()),
            turning,
            marks,
            ends,
            regions,
            pruned,
            offers,
            bends,
            hops,
            desk: Default::default(),
        }
    }

    /// The search that `plan` runs, once it has begun.
    pub fn active(&self, plan: &Plan) -> &GridSearch {
        self.turning.as_deref().filter(|_| plan.has_turns()).unwrap_or(&self.search)
    }
}

impl Grid {
    #[inline]
    pub(crate) fn borrow_scratch(&self) -> Pooled<'_, Scratch> {
        self.scratch.borrow(|| Scratch::new(self))
    }

    /// Scratch for searches that may between them touch most of the map. If so, it is paged in whole.
    pub(crate) fn borrow_scratch_for(&self, most_of_the_map: bool) -> Pooled<'_, Scratch> {
        /// On larger maps, that could take much more memory than the searches touch.
        const MOST_CELLS_PAGED_IN: usize = 4100 * 4100;
        self.scratch.borrow(|| {
            let mut scratch = Scratch::new(self);
            if most_of_the_map && self.layout.len() <= MOST_CELLS_PAGED_IN {
                scratch.search.store.page_in();
            }
            scratch
        })
    }
}
