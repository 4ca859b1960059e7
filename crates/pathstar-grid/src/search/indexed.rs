//! Which queries a prepared grid's index serves. All others search as if there were none.

use std::time::Duration;

use pathstar_core::{Algorithm, Cancel, Engine, Route, SearchError, Status};

use super::bends::price;
use super::{Detail, Plan, Purpose, Query, Scratch};
use crate::map::landmarks::Landmarks;
use crate::prepared::Index;
use crate::{Cell, Grid, GridOptions, Heuristic};

impl<'a> Plan<'a> {
    #[inline(always)]
    pub fn new(
        base: &'a Grid,
        options: &'a GridOptions,
        purpose: Purpose,
    ) -> Result<Self, SearchError> {
        let mut plan = Self::unindexed(base, options, purpose);
        plan.iter_mut().for_each(Self::adopt_index);
        plan
    }

    /// A close estimate puts long runs of nodes in one bucket, so the buckets must be narrower.
    pub fn use_landmarks(&mut self, landmarks: Option<&'a Landmarks>) {
        if landmarks.is_some() {
            self.landmarks = landmarks;
            self.buckets_per_unit = self.buckets_per_unit.map(|buckets| 5.0 * buckets);
        }
    }

    #[inline(always)]
    fn adopt_index(&mut self) {
        let (Some(index), options) = (self.base.index.as_deref(), self.options) else { return };
        let is_auto =
            (options.search.algorithm, options.heuristic) == (Algorithm::Auto, Heuristic::Auto);
        let seeks_goal = matches!(self.purpose, Purpose::Path | Purpose::WholePath);
        if !is_auto || !seeks_goal || self.is_partial() || options.size > 1 || self.table.is_some()
        {
            return;
        }
        match index {
            Index::Labels(labels) => {
                // A look-up takes no time or memory to speak of, but zero means zero.
                let limits = &options.search.limits;
                let may_work = limits.max_expansions != Some(0)
                    && limits.max_memory != Some(0)
                    && limits.timeout != Some(Duration::ZERO);
                self.labels = (self.is_plain && may_work).then_some(labels);
            }
            // Blocked cells and turns only add cost, but on even ground they change the unit.
            // Rounded bounds are not consistent, which weighted A* would need.
            Index::Landmarks(landmarks) => {
                let is_even = self.base.is_plain() && self.base.terrain.census.is_uniform();
                let applies = (self.is_plain || !is_even) && options.search.weight == 1.0;
                self.use_landmarks(applies.then_some(landmarks));
            }
        }
    }
}

impl Query<'_> {
    /// The route from hub labels, if the plan has them and the ends are two free cells.
    #[inline(always)]
    pub(super) fn look_up(
        &self,
        scratch: &mut Scratch,
        starts: &[Cell],
        goals: &[Cell],
        detail: &Detail,
    ) -> Option<Route<Cell>> {
        let (Self { grid, plan }, limits) = (*self, &self.plan.options.search.limits);
        let (Some(labels), &[from], &[to], Detail::Cost | Detail::Path | Detail::Explored(_)) =
            (plan.labels, starts, goals, detail)
        else {
            return None;
        };
        let are_free = grid.cost(from).is_finite() && grid.cost(to).is_finite();
        if !are_free || limits.cancel.as_ref().is_some_and(Cancel::is_requested) {
            return None;
        }
        scratch.bends.clear();
        scratch.marks.clear();
        let mut route = Route::new(Status::Found, Engine::Labels, plan.guarantee);
        if !labels.look_up(grid, &mut scratch.desk, (from, to), &mut scratch.bends) {
            // A partial path needs what a failed search leaves behind.
            route.status = Status::Unreachable;
            return (!plan.options.partial).then_some(route);
        }
        // Smoothing lowers the cost, but the limit applies to the path that was found.
        if limits.max_cost.is_some() && price(grid, &scratch.bends) > limits.cost_ceiling() {
            route.status = Status::Limit;
            return (!plan.options.partial).then_some(route);
        }
        self.present(scratch, detail, &mut route);
        Some(route)
    }
}
