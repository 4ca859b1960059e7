//! Orders a graph search by any estimate.

use pathstar_core::SearchError;
use pathstar_core::engine::{DenseStore, Gainers, Guide, NodeId, Order, Priority};

use wide::f64x4;

use super::Marks;
use crate::map::geometry::straight_line;

/// How estimates rank nodes and rule them out.
#[derive(Clone, Copy)]
pub(crate) struct Ranking {
    pub order: Order,
    pub reopens: bool,
    /// The most that a path may cost.
    pub ceiling: f64,
    /// Whether an estimate may rule a node out.
    pub trusted: bool,
}

impl Ranking {
    /// For an estimate that never overestimates.
    pub fn cheapest_within(ceiling: f64) -> Self {
        Self { order: Order::Cheapest, reopens: true, ceiling, trusted: true }
    }
}

/// The cost that remains from a node: zero or more, and infinite at a dead end.
pub(super) trait Estimate {
    fn at(&self, id: NodeId) -> f64;

    #[inline(always)]
    fn at_four(&self, [a, b, c, d]: [NodeId; 4]) -> f64x4 {
        [self.at(a), self.at(b), self.at(c), self.at(d)].into()
    }
}

impl<F: Fn(NodeId) -> f64> Estimate for F {
    #[inline(always)]
    fn at(&self, id: NodeId) -> f64 {
        self(id)
    }
}

/// The scaled straight line to one goal.
pub(super) struct OnPlane<'a> {
    pub places: &'a [[f64; 2]],
    pub goal: [f64; 2],
    pub scale: f64,
}

impl Estimate for OnPlane<'_> {
    #[inline(always)]
    fn at(&self, id: NodeId) -> f64 {
        self.scale * straight_line(self.places[id as usize], self.goal)
    }

    #[inline(always)]
    fn at_four(&self, [a, b, c, d]: [NodeId; 4]) -> f64x4 {
        let gaps = |axis: usize| {
            let along = |id: NodeId| self.places[id as usize][axis];
            f64x4::from([along(a), along(b), along(c), along(d)]) - self.goal[axis]
        };
        (gaps(0) * gaps(0) + gaps(1) * gaps(1)).sqrt() * self.scale
    }
}

/// Leads a search by an estimate.
pub(super) struct Toward<'a, H> {
    estimate: H,
    /// Where the search ends. Without marks it goes on.
    goals: Option<&'a Marks>,
    ranking: Ranking,
    pruned: bool,
}

impl<'a, H: Estimate> Toward<'a, H> {
    pub fn new(estimate: H, goals: Option<&'a Marks>, ranking: Ranking) -> Self {
        // A finite ceiling lets one comparison catch dead ends too.
        let ranking = Ranking { ceiling: ranking.ceiling.min(f64::MAX), ..ranking };
        Self { estimate, goals, ranking, pruned: false }
    }
}

impl<H: Estimate> Guide<DenseStore> for Toward<'_, H> {
    #[inline(always)]
    fn priority(
        &mut self,
        _: &DenseStore,
        id: NodeId,
        cost: f64,
    ) -> Result<Option<Priority>, SearchError> {
        let Ranking { order, ceiling, trusted, .. } = self.ranking;
        let estimate = self.estimate.at(id);
        if cost + estimate > ceiling && (trusted || cost > ceiling) {
            self.pruned |= !trusted || estimate.is_finite();
            return Ok(None);
        }
        Ok(Some(order.trusted_priority(cost, estimate)))
    }

    /// Waves come only with buckets, and so with a trusted estimate in the cheapest order.
    #[inline(always)]
    fn takes_waves(&self) -> bool {
        true
    }

    #[inline(never)]
    fn prioritise(&mut self, gainers: &mut Gainers) {
        gainers.add_estimates(|ids| self.estimate.at_four(ids));
        if self.ranking.ceiling < f64::MAX {
            // Leaving out a dead end hides no path.
            gainers.drop_above(f64::MAX);
            self.pruned |= gainers.drop_above(self.ranking.ceiling);
        }
    }

    #[inline(always)]
    fn is_goal(&mut self, _: &DenseStore, id: NodeId) -> bool {
        self.goals.is_some_and(|marks| marks.is_goal(id))
    }

    #[inline(always)]
    fn reopens(&self) -> bool {
        self.ranking.reopens
    }

    fn has_pruned(&self) -> bool {
        self.pruned
    }
}
