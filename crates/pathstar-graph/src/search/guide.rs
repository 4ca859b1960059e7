//! Orders a graph search by any estimate.

use pathstar_core::SearchError;
use pathstar_core::engine::{DenseStore, Guide, NodeId, Order, Priority};

use super::Marks;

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

/// Leads a search by `estimate`, which is zero or more, and infinite at a dead end.
pub(super) struct Toward<'a, H> {
    estimate: H,
    /// Where the search ends. Without marks it goes on.
    goals: Option<&'a Marks>,
    ranking: Ranking,
    pruned: bool,
}

impl<'a, H: Fn(NodeId) -> f64> Toward<'a, H> {
    pub fn new(estimate: H, goals: Option<&'a Marks>, ranking: Ranking) -> Self {
        // A finite ceiling lets one comparison catch dead ends too.
        let ranking = Ranking { ceiling: ranking.ceiling.min(f64::MAX), ..ranking };
        Self { estimate, goals, ranking, pruned: false }
    }
}

impl<H: Fn(NodeId) -> f64> Guide<DenseStore> for Toward<'_, H> {
    #[inline(always)]
    fn priority(
        &mut self,
        _: &DenseStore,
        id: NodeId,
        cost: f64,
    ) -> Result<Option<Priority>, SearchError> {
        let Ranking { order, ceiling, trusted, .. } = self.ranking;
        let estimate = (self.estimate)(id);
        if cost + estimate > ceiling && (trusted || cost > ceiling) {
            self.pruned |= !trusted || estimate.is_finite();
            return Ok(None);
        }
        Ok(Some(order.trusted_priority(cost, estimate)))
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
