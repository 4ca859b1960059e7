//! Which cells can reach which, so that a hopeless query needs no search.
//!
//! Labels belong to runs of free cells in a row, joined by union-find. They are built only once a
//! search has failed, since most maps never need them.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use pathstar_core::engine::NodeId;

use super::layout::Layout;

/// Labelling this many cells takes about as long as expanding one node.
const CELLS_PER_EXPANSION: u64 = 32;

#[derive(Default)]
pub(crate) struct Reachability {
    labels: OnceLock<Labels>,
    /// The expansions that failed searches must waste before labelling is worth its cost. It starts
    /// at zero, as labelling costs less than building the map did.
    debt: AtomicU64,
}

impl Clone for Reachability {
    fn clone(&self) -> Self {
        Self { labels: self.labels.clone(), debt: self.debt.load(Ordering::Relaxed).into() }
    }
}

impl Reachability {
    /// Whether it is known that no path joins one set of free cells to the other.
    #[inline]
    pub fn separates(&self, from: &[NodeId], to: &[NodeId]) -> bool {
        let Some(labels) = self.labels.get() else { return false };
        let (few, many) = if from.len() < to.len() { (from, to) } else { (to, from) };
        let is_apart = |&one: &NodeId| many.iter().all(|&other| labels.of(other) != labels.of(one));
        // Comparing two long lists would cost more than it could save.
        few.len() <= 8 && few.iter().all(is_apart)
    }

    /// Notes a search that found no path. `squeezes` says that cells join across a corner.
    pub fn note_failure(&self, expanded: u64, layout: &Layout, terrain: &[u8], squeezes: bool) {
        let pay = |debt: u64| Some(debt.saturating_sub(expanded));
        let debt = self.debt.fetch_update(Ordering::Relaxed, Ordering::Relaxed, pay);
        if debt.is_ok_and(|debt| debt <= expanded) {
            self.labels.get_or_init(|| Labels::new(layout, terrain, squeezes));
        }
    }

    /// Sets the labels aside after an edit.
    pub fn forget(&mut self, layout: &Layout) {
        *self = Self::default();
        *self.debt.get_mut() = layout.len() as u64 / CELLS_PER_EXPANSION;
    }
}

#[derive(Clone)]
struct Labels {
    /// For each 64 ids: a bit where a run starts, and the number of runs that start earlier.
    starts: Vec<(u64, u32)>,
    /// For each run, the first run of its component.
    roots: Vec<u32>,
}

impl Labels {
    fn new(layout: &Layout, terrain: &[u8], squeezes: bool) -> Self {
        let mut labels =
            Self { starts: vec![(0, 0); layout.len().div_ceil(64)], roots: Vec::new() };
        let slack = usize::from(squeezes);
        let (mut above, mut here): (Vec<(Range<usize>, u32)>, _) = (Vec::new(), Vec::new());
        for span in layout.spans(&layout.whole()) {
            let (mut column, mut passed) = (0, 0);
            for run in terrain[span.clone()].chunk_by(|a, b| (*a == 0) == (*b == 0)) {
                let columns = column..column + run.len();
                column = columns.end;
                if run[0] == 0 {
                    continue;
                }
                let index = labels.roots.len() as u32;
                let start = span.start + columns.start;
                labels.starts[start / 64].0 |= 1 << (start % 64);
                labels.roots.push(index);
                let is_left =
                    |(other, _): &&(Range<usize>, u32)| other.end + slack <= columns.start;
                passed += above[passed..].iter().take_while(is_left).count();
                let rest = above[passed..].iter();
                for (_, other) in rest.take_while(|(other, _)| other.start < columns.end + slack) {
                    labels.join(index, *other);
                }
                here.push((columns, index));
            }
            std::mem::swap(&mut above, &mut here);
            here.clear();
        }
        // A run's parent comes before it, so one pass in order reaches every root.
        for index in 0..labels.roots.len() {
            labels.roots[index] = labels.roots[labels.roots[index] as usize];
        }
        labels.starts.iter_mut().fold(0, |runs, (bits, earlier)| {
            *earlier = runs;
            runs + bits.count_ones()
        });
        labels.roots.shrink_to_fit();
        labels
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.roots[a.max(b) as usize] = a.min(b);
    }

    fn root(&mut self, mut run: u32) -> u32 {
        while self.roots[run as usize] != run {
            let grandparent = self.roots[self.roots[run as usize] as usize];
            self.roots[run as usize] = grandparent;
            run = grandparent;
        }
        run
    }

    fn of(&self, id: NodeId) -> u32 {
        let (bits, earlier) = self.starts[id as usize / 64];
        self.roots[(earlier + (bits << (63 - id % 64)).count_ones() - 1) as usize]
    }
}
