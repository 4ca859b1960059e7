//! The heuristics in three dimensions, and the guide of a search from one end.

use pathstar_core::SearchError;
use pathstar_core::engine::{Guide, NodeId, Priority};

use super::plan::Plan;
use super::store::BrickStore;
use super::{Place, between};

/// A distance between voxels.
#[derive(Clone, Copy)]
pub(super) enum Metric {
    /// So much for each step along the longest axis, the middle one and the shortest.
    Steps([f64; 3]),
    /// Moves along one axis or two, at these prices.
    Pairs(f64, f64),
    /// The straight line, times this.
    Line(f64),
}

impl Plan<'_> {
    /// The least estimate of the cost from any of some places to any of some others.
    #[inline(always)]
    pub fn least_estimate(&self, from: &[Place], to: &[Place]) -> f64 {
        if let ([from], [to]) = (from, to) {
            return self.estimate(*from, *to);
        }
        let pairs = from.iter().flat_map(|&from| to.iter().map(move |&to| (from, to)));
        pairs.map(|(from, to)| self.estimate(from, to)).fold(f64::INFINITY, f64::min)
    }

    #[inline(always)]
    fn estimate(&self, from: Place, to: Place) -> f64 {
        let gaps = between(from, to);
        let [x, y, z] = gaps.map(i32::abs);
        let (most, least, sum) = (x.max(y).max(z), x.min(y).min(z), x + y + z);
        let distance = match self.metric {
            Metric::Steps([long, middle, short]) => {
                let rest = middle * f64::from(sum - most - least) + short * f64::from(least);
                long * f64::from(most) + rest
            }
            Metric::Pairs(straight, diagonal) => {
                let pairs = (sum / 2).min(sum - most);
                diagonal * f64::from(pairs) + straight * f64::from(sum - 2 * pairs)
            }
            Metric::Line(scale) => scale * length(gaps),
        };
        distance + self.estimated_climb * f64::from(gaps[2].max(0))
    }
}

#[inline]
pub(super) fn length(gaps: Place) -> f64 {
    gaps.iter().map(|&gap| f64::from(gap) * f64::from(gap)).sum::<f64>().sqrt()
}

/// Leads a search to the nearest of some goals.
pub(super) struct ToGoals<'a> {
    pub plan: &'a Plan<'a>,
    pub goals: &'a [Place],
    pub pruned: bool,
}

impl Guide<BrickStore> for ToGoals<'_> {
    #[inline(always)]
    fn priority(
        &mut self,
        store: &BrickStore,
        id: NodeId,
        cost: f64,
    ) -> Result<Option<Priority>, SearchError> {
        let (plan, estimate) =
            (self.plan, self.plan.least_estimate(&[store.place(id)], self.goals));
        if cost + estimate > plan.ceiling && (plan.prunes_by_estimate || cost > plan.ceiling) {
            self.pruned = true;
            return Ok(None);
        }
        Ok(Some(plan.order.trusted_priority(cost, estimate)))
    }

    #[inline(always)]
    fn is_goal(&mut self, store: &BrickStore, id: NodeId) -> bool {
        self.goals.contains(&store.place(id))
    }

    #[inline(always)]
    fn reopens(&self) -> bool {
        self.plan.buckets_per_unit.is_some()
    }

    fn has_pruned(&self) -> bool {
        self.pruned
    }
}
