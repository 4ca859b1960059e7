//! The hierarchy as the heuristic of A* (Strasser and Zeitz, 2021).
//!
//! A node's cost to the targets is the least, over the pieces that climb from it, of the piece and
//! the cost beyond. Costs are worked out on demand, and remembered. Invariant: if a node's cost is
//! known, so is that of each ancestor.

use std::cell::RefCell;
use std::convert::Infallible;

use pathstar_core::engine::Pooled;

use super::{Metric, NONE, Seed};

pub(super) struct Memo {
    /// By rank: the flipped bits of the cost, or zero if it is not known.
    costs: Vec<u64>,
    known: Vec<u32>,
}

/// The exact cost from any node to a set of targets. Where arcs have since been closed or made
/// dearer, it never overestimates, and is consistent up to rounding.
pub struct Potential<'a> {
    metric: &'a Metric,
    memo: RefCell<Pooled<'a, Memo>>,
}

impl Metric {
    /// The costs to the nearest of `targets`, the cost of its seed included.
    pub fn potential(&self, targets: &[Seed]) -> Potential<'_> {
        let tree = &*self.hierarchy.0;
        let mut memo =
            self.memos.borrow(|| Memo { costs: vec![0; tree.order.len()], known: Vec::new() });
        let Memo { costs, known } = &mut *memo;
        known.drain(..).for_each(|rank| costs[rank as usize] = 0);
        let climber = &mut self.borrow_climbers()[0];
        climber.climb(tree, &self.slopes[1], targets);
        for &(rank, label) in climber.visits.iter().rev() {
            known.push(rank);
            self.work_out(costs, rank, label.cost());
        }
        Potential { metric: self, memo: RefCell::new(memo) }
    }

    #[inline]
    fn work_out(&self, costs: &mut [u64], rank: u32, straight_down: f64) {
        let places = self.slopes[0].places(rank);
        let heads = self.upward_heads.get_or_init(|| self.find_upward_heads());
        let pieces = self.slopes[0].costs[places.clone()].iter().zip(&heads[places]);
        let ways = pieces.map(|(step, &head)| step + f64::from_bits(!costs[head as usize]));
        costs[rank as usize] = !ways.map(f64::to_bits).fold(straight_down.to_bits(), u64::min);
    }

    fn find_upward_heads(&self) -> Vec<u32> {
        let (slope, mut heads) = (&self.slopes[0], vec![NONE; self.slopes[0].depths.len()]);
        let Ok(()) = self.hierarchy.0.descend(|rank, lineage| {
            for place in slope.places(rank) {
                heads[place] = lineage[usize::from(slope.depths[place])];
            }
            Ok::<_, Infallible>(())
        });
        heads
    }
}

impl Potential<'_> {
    /// The cost from `node`, or infinity if it reaches no target. Panics if there is no such node.
    #[inline]
    pub fn cost_from(&self, node: u32) -> f64 {
        let tree = &*self.metric.hierarchy.0;
        let Memo { costs, known } = &mut **self.memo.borrow_mut();
        let (rank, first_new) = (tree.ranks[node as usize], known.len());
        let mut ancestor = rank;
        while ancestor != NONE && costs[ancestor as usize] == 0 {
            known.push(ancestor);
            ancestor = tree.parents[ancestor as usize];
        }
        for &rank in known[first_new..].iter().rev() {
            self.metric.work_out(costs, rank, f64::INFINITY);
        }
        f64::from_bits(!costs[rank as usize])
    }
}
