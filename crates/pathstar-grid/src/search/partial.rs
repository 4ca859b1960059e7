//! Where a path ends when it cannot reach a goal: at the reachable cell nearest one in a straight
//! line and, of equals, the cheapest.

use pathstar_core::engine::{NodeId, Store};
use pathstar_core::{Limits, Route, Status};

use super::turns::STATES;
use super::{Detail, Mover, Plan, Purpose, Query, Scratch};
use crate::map::geometry::Place;
use crate::{Cell, GridError};

/// How far from a goal to look for the end of a partial path, before flooding the map instead.
const NEARBY: f64 = 96.0;

impl Query<'_> {
    /// Most queries that allow a partial path have a whole one, or a goal just inside a wall. Both
    /// are answered by the fastest engine, without visiting every cell.
    pub(super) fn partial_without_flooding(
        &self,
        scratch: &mut Scratch,
        starts: &[Cell],
        goals: &[Cell],
        detail: &Detail,
    ) -> Result<Option<Route<Cell>>, GridError> {
        let Self { grid, plan } = *self;
        let Limits {
            max_cost: None, max_expansions: None, max_memory: None, timeout: None, ..
        } = plan.options.search.limits
        else {
            return Ok(None);
        };
        let detail = || match detail {
            Detail::Cost => Some(Detail::Cost),
            Detail::Path => Some(Detail::Path),
            Detail::Explored(_) | Detail::Events(_) => None,
        };
        let (Some(first), Some(second)) = (detail(), detail()) else { return Ok(None) };
        let whole_plan = Plan::new(plan.base, plan.options, Purpose::WholePath)?;
        let whole = Query::new(&whole_plan).answer(scratch, starts, goals, first)?;
        let goal = match (whole.status, goals) {
            (Status::GoalBlocked, &[goal]) => goal,
            (Status::Unreachable, &[goal])
                if grid.separates(&scratch.ends.sources, &scratch.ends.targets) =>
            {
                goal
            }
            (Status::GoalBlocked | Status::Unreachable, _) => return Ok(None),
            _ => return Ok(Some(whole)),
        };
        let (mover, sources, mut nearest) =
            (Mover::new(plan, &scratch.marks, false), &scratch.ends.sources, Vec::new());
        let may_reach = |id| mover.can_stand(id) && !grid.separates(sources, &[id]);
        grid.geometry().nearest(goal, NEARBY, may_reach, &mut nearest);
        if nearest.is_empty() {
            return Ok(None);
        }
        let nearest: Vec<Cell> = nearest.into_iter().map(|id| grid.layout.cell(id)).collect();
        let mut route = Query::new(&whole_plan).answer(scratch, starts, &nearest, second)?;
        route.partial = route.is_found();
        (route.status, route.snapped, route.expanded) =
            (whole.status, whole.snapped, whole.expanded + route.expanded);
        Ok(route.partial.then_some(route))
    }

    /// The expanded node at which a partial path ends.
    pub(super) fn nearest_expanded(&self, scratch: &Scratch) -> Option<NodeId> {
        let (geometry, store) = (self.grid.geometry(), &scratch.active(self.plan).store);
        let place = |id| geometry.place(geometry.layout.cell(id));
        // Sorted along the map, with their images across a joined edge, few goals need a look.
        let period = geometry.periods().0;
        let images = |goal: Place| [0.0, period, -period].map(|shift| (goal.0 + shift, goal));
        let mut goals: Vec<_> = scratch
            .ends
            .wanted
            .iter()
            .flat_map(|&id| images(place(id)))
            .filter(|image| image.0.is_finite())
            .collect();
        goals.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let states = if self.plan.has_turns() { STATES } else { 1 };
        let (mut best, mut reach) = (None, f64::INFINITY);
        for id in store.closed_ids() {
            let here = place(id / states);
            let first = goals.partition_point(|goal| goal.0 < here.0 - reach);
            for &(along, goal) in &goals[first..] {
                if along > here.0 + reach {
                    break;
                }
                let rank = (geometry.distance_squared(here, goal), store.cost(id), id);
                if best.is_none_or(|best| rank < best) {
                    (best, reach) = (Some(rank), rank.0.sqrt() + 0.25);
                }
            }
        }
        best.map(|(_, _, id)| id)
    }
}
