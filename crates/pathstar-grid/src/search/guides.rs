//! What orders a grid search and tells it when to stop.

use pathstar_core::SearchError;
use pathstar_core::engine::{DenseStore, Gainers, Guide, NodeId, Order, Priority};
use wide::f64x4;

use super::marks::Marks;
use super::metric::{Lanes, Metric};
use super::regions::Regions;
use super::turns::STATES;
use crate::map::geometry::Geometry;
use crate::map::landmarks::Landmarks;
use crate::map::layout::Layout;

/// What the heuristic measures the way to.
#[derive(Clone, Copy)]
pub(crate) enum Aim<'a> {
    /// One cell of a plain map, by its padded column and row.
    Cell((u32, u32)),
    /// The same, and the landmarks' bound to that id if it is higher.
    Landmarks((u32, u32), NodeId, &'a Landmarks),
    Regions(&'a Regions),
    /// The same, round one goal, and the landmarks' bound to it.
    RegionAndLandmarks(&'a Regions, NodeId, &'a Landmarks),
    Nowhere,
}

/// Leads a search to its goals.
pub(crate) struct ToGoal<'a> {
    pub geometry: Geometry<'a>,
    pub aim: Aim<'a>,
    pub metric: Metric,
    /// The goal if there is just one, else an id in the border.
    pub goal: NodeId,
    /// Where goals are marked, if there are several.
    pub marks: Option<&'a Marks>,
    pub order: Order,
    pub reopens: bool,
    pub takes_waves: bool,
    /// The most that a path may cost.
    pub ceiling: f64,
    /// Whether the estimate may rule a node out under that ceiling, or only its cost so far.
    pub prunes_by_estimate: bool,
    pub pruned: bool,
}

impl ToGoal<'_> {
    #[inline(always)]
    pub fn estimate(&self, id: NodeId) -> f64 {
        match self.aim {
            Aim::Cell(place) => self.metric.between(self.geometry.layout.padded(id), place),
            _ => self.uncommon_estimate(id),
        }
    }

    /// The lowest estimate among some cells, and a cell that has it.
    pub fn nearest(&self, ids: &[NodeId]) -> (f64, NodeId) {
        let lower = |best: (f64, NodeId), &id: &NodeId| match self.estimate(id) {
            estimate if estimate < best.0 => (estimate, id),
            _ => best,
        };
        let Aim::Cell(place) = self.aim else { return ids.iter().fold((f64::INFINITY, 0), lower) };
        let (fours, rest) = ids.as_chunks::<4>();
        let (mut least, mut best_four) = (f64::INFINITY, &[][..]);
        for four in fours {
            let estimates = self.estimates_to(place)(*four);
            if estimates.simd_lt(f64x4::splat(least)).any() {
                (least, best_four) =
                    (estimates.to_array().into_iter().fold(least, f64::smaller), four);
            }
        }
        best_four.iter().chain(rest).fold((f64::INFINITY, 0), lower)
    }

    /// The same guide without its options, if none is in use.
    #[inline(always)]
    pub fn direct(&self) -> Option<Direct> {
        let (Aim::Cell(place), Metric::Steps { longer, shorter }) = (self.aim, self.metric) else {
            return None;
        };
        (self.order == Order::Cheapest && self.ceiling == f64::INFINITY && self.marks.is_none())
            .then_some(Direct {
                layout: *self.geometry.layout,
                goal: self.goal,
                place,
                longer,
                shorter,
            })
    }

    #[inline(never)]
    fn uncommon_estimate(&self, id: NodeId) -> f64 {
        match self.aim {
            Aim::Landmarks(place, goal, landmarks) => self
                .metric
                .between(self.geometry.layout.padded(id), place)
                .larger(landmarks.bound(id, goal)),
            Aim::Regions(regions) => {
                regions.estimates(self.geometry, self.metric, [id; 4]).to_array()[0]
            }
            Aim::RegionAndLandmarks(regions, goal, landmarks) => {
                let estimates = regions.estimates(self.geometry, self.metric, [id; 4]);
                estimates.to_array()[0].larger(landmarks.bound(id, goal))
            }
            Aim::Cell(_) | Aim::Nowhere => 0.0,
        }
    }

    #[inline(always)]
    fn estimates_to(&self, (column, row): (u32, u32)) -> impl Fn([NodeId; 4]) -> f64x4 {
        move |ids| {
            let (columns, rows) = self.geometry.layout.padded_in_fours(ids);
            self.metric.over((columns - f64::from(column)).abs(), (rows - f64::from(row)).abs())
        }
    }
}

impl Guide<DenseStore> for ToGoal<'_> {
    #[inline(always)]
    fn priority(
        &mut self,
        _: &DenseStore,
        id: NodeId,
        cost: f64,
    ) -> Result<Option<Priority>, SearchError> {
        let estimate = self.estimate(id);
        if cost + estimate > self.ceiling && (self.prunes_by_estimate || cost > self.ceiling) {
            self.pruned = true;
            return Ok(None);
        }
        Ok(Some(self.order.trusted_priority(cost, estimate)))
    }

    #[inline(always)]
    fn takes_waves(&self) -> bool {
        self.takes_waves
    }

    #[inline(never)]
    fn prioritise(&mut self, gainers: &mut Gainers) {
        let is_capped = self.ceiling < f64::INFINITY;
        if is_capped && !self.prunes_by_estimate {
            self.pruned |= gainers.drop_above(self.ceiling);
        }
        match self.aim {
            Aim::Cell(place) => gainers.add_estimates(self.estimates_to(place)),
            Aim::Landmarks(place, goal, landmarks) => {
                let on_open_ground = self.estimates_to(place);
                gainers
                    .add_estimates(|ids| on_open_ground(ids).larger(landmarks.bounds(ids, goal)));
            }
            Aim::Regions(regions) => {
                gainers.add_estimates(|ids| regions.estimates(self.geometry, self.metric, ids))
            }
            Aim::RegionAndLandmarks(regions, goal, landmarks) => gainers.add_estimates(|ids| {
                regions
                    .estimates(self.geometry, self.metric, ids)
                    .larger(landmarks.bounds(ids, goal))
            }),
            Aim::Nowhere => {}
        }
        if is_capped && self.prunes_by_estimate {
            self.pruned |= gainers.drop_above(self.ceiling);
        }
    }

    #[inline(always)]
    fn is_goal(&mut self, _: &DenseStore, id: NodeId) -> bool {
        id == self.goal || self.marks.is_some_and(|marks| marks.is_goal(id))
    }

    #[inline(always)]
    fn reopens(&self) -> bool {
        self.reopens
    }

    fn has_pruned(&self) -> bool {
        self.pruned
    }
}

/// Leads the commonest search, A* to one cell. Jump point search offers nodes one by one, so the
/// branches of [`ToGoal`] would show in its time.
pub(crate) struct Direct {
    layout: Layout,
    goal: NodeId,
    place: (u32, u32),
    longer: f64,
    shorter: f64,
}

impl Guide<DenseStore> for Direct {
    #[inline(always)]
    fn priority(
        &mut self,
        _: &DenseStore,
        id: NodeId,
        cost: f64,
    ) -> Result<Option<Priority>, SearchError> {
        let metric = Metric::Steps { longer: self.longer, shorter: self.shorter };
        Ok(Some(
            Order::Cheapest
                .trusted_priority(cost, metric.between(self.layout.padded(id), self.place)),
        ))
    }

    #[inline(always)]
    fn is_goal(&mut self, _: &DenseStore, id: NodeId) -> bool {
        id == self.goal
    }
}

/// Leads a search whose states are cells with headings.
pub(crate) struct ByCell<'a, 'g>(pub &'a mut ToGoal<'g>);

impl Guide<DenseStore> for ByCell<'_, '_> {
    #[inline(always)]
    fn priority(
        &mut self,
        store: &DenseStore,
        id: NodeId,
        cost: f64,
    ) -> Result<Option<Priority>, SearchError> {
        self.0.priority(store, id / STATES, cost)
    }

    #[inline(always)]
    fn is_goal(&mut self, store: &DenseStore, id: NodeId) -> bool {
        self.0.is_goal(store, id / STATES)
    }

    #[inline(always)]
    fn reopens(&self) -> bool {
        self.0.reopens
    }

    fn has_pruned(&self) -> bool {
        self.0.pruned
    }
}

/// Leads one side of a bidirectional search. Averaging the distances to both ends keeps the two
/// sides' estimates consistent and their sum constant (Ikeda et al., 1994).
pub(crate) struct Balanced<'a> {
    pub layout: &'a Layout,
    pub metric: Metric,
    pub from: (u32, u32),
    pub to: (u32, u32),
    /// The distance between the ends.
    pub span: f64,
}

impl Guide<DenseStore> for Balanced<'_> {
    #[inline(always)]
    fn priority(
        &mut self,
        _: &DenseStore,
        id: NodeId,
        cost: f64,
    ) -> Result<Option<Priority>, SearchError> {
        let place = self.layout.padded(id);
        let lead = self.metric.between(place, self.to) - self.metric.between(place, self.from);
        Ok(Some(Order::Cheapest.trusted_priority(cost, (0.5 * (lead + self.span)).abs())))
    }

    #[inline(always)]
    fn is_goal(&mut self, _: &DenseStore, _: NodeId) -> bool {
        false
    }
}
