//! One query under a plan, from its ends to its route.

use pathstar_core::engine::{Budget, DenseStore, NodeId, Outcome};
use pathstar_core::{Algorithm, Engine, Event, Guarantee, Limits, Route, Status};

use super::bends::{flatten_zigzags, price};
use super::run::OnEvent;
use super::{GridSearch, Mover, Plan, Scratch, Trail};
use crate::{Cell, Grid, GridError, cells_along};

/// A few microseconds of work between looks at the clock and the cancel flag.
pub(super) const POLL_INTERVAL: u64 = 256;

/// What the caller wants to know.
pub(crate) enum Detail<'a> {
    #[cfg_attr(not(feature = "parallel"), allow(dead_code, reason = "only batches ask for this"))]
    Cost,
    Path,
    /// The path, and the cells expanded.
    Explored(&'a mut Vec<Cell>),
    /// The path, and each step as it happens.
    Events(&'a mut dyn FnMut(Event<Cell>)),
}

impl<'f> Detail<'f> {
    #[inline(always)]
    fn on_event(&mut self) -> OnEvent<'_, 'f> {
        if let Self::Events(on_event) = self { Some(*on_event) } else { None }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub grid: &'a Grid,
    pub plan: &'a Plan<'a>,
}

impl<'a> Query<'a> {
    #[inline(always)]
    pub fn new(plan: &'a Plan) -> Self {
        Self { grid: plan.grid(), plan }
    }

    #[inline(always)]
    pub fn budget<'l>(&self, limits: &'l Limits) -> Budget<'l> {
        Budget::new(limits, POLL_INTERVAL)
    }

    pub fn answer(
        &self,
        scratch: &mut Scratch,
        starts: &[Cell],
        goals: &[Cell],
        mut detail: Detail,
    ) -> Result<Route<Cell>, GridError> {
        if self.plan.is_partial()
            && let Some(route) = self.partial_without_flooding(scratch, starts, goals, &detail)?
        {
            return Ok(route);
        }
        if let Some(route) = self.begin(scratch, starts, goals, &mut detail)? {
            return Ok(route);
        }
        let budget = self.budget(&self.plan.options.search.limits);
        if self.plan.engine == Engine::Bidirectional {
            return self.search_both_ways(scratch, &budget, detail);
        }
        let outcome = self.resume(scratch, &budget, detail.on_event())?;
        Ok(self.finish(scratch, outcome, detail))
    }

    /// The route to the cell next door, which needs no scratch: any path must enter that cell, and
    /// none can do so for less.
    #[inline(always)]
    pub fn single_step(&self, from: Cell, to: Cell) -> Option<Route<Cell>> {
        let (Self { grid, plan }, options) = (*self, self.plan.options);
        let ((0, 1) | (1, 0)) = from.gaps(to) else { return None };
        let Limits {
            max_cost: None,
            max_memory: None,
            timeout: None,
            cancel: None,
            max_expansions: None | Some(2..),
        } = options.search.limits
        else {
            return None;
        };
        let applies = plan.is_plain
            && options.search.algorithm == Algorithm::Auto
            && !options.smooth
            && !options.partial;
        let cost = grid.cost(to);
        (applies && cost.is_finite() && grid.cost(from).is_finite()).then(|| {
            let mut route = Route::new(Status::Found, plan.engine, plan.guarantee);
            (route.cost, route.path, route.expanded) = (Some(cost), vec![from, to], 2);
            route
        })
    }

    /// Seeds the search, or gives the route if that needs none.
    #[inline]
    pub fn begin(
        &self,
        scratch: &mut Scratch,
        starts: &[Cell],
        goals: &[Cell],
        detail: &mut Detail,
    ) -> Result<Option<Route<Cell>>, GridError> {
        if starts.is_empty() || goals.is_empty() {
            return Err(GridError::NoEnds);
        }
        if let Some(route) = self.look_up(scratch, starts, goals, detail) {
            return Ok(Some(route));
        }
        let blocked = self.place_ends(scratch, starts, goals)?;
        let (ends, is_traced) = (&scratch.ends, matches!(detail, Detail::Events(_)));
        // Someone watching wants to see the search, even when its end is known.
        let must_search =
            self.plan.is_partial() || is_traced || matches!(detail, Detail::Explored(_));
        let status = match (blocked, &ends.sources[..], &ends.targets[..]) {
            (Some(Status::GoalBlocked), ..) if self.plan.is_partial() => None,
            (Some(status), ..) => Some(status),
            (_, [start], [goal]) if start == goal && !is_traced => Some(Status::Found),
            (_, sources, targets) if !must_search && self.grid.separates(sources, targets) => {
                Some(Status::Unreachable)
            }
            _ => None,
        };
        if let Some(status) = status {
            let mut route = self.route(scratch, status);
            if route.is_found() {
                route.cost = Some(0.0);
                route.path.extend(
                    (!matches!(detail, Detail::Cost))
                        .then(|| self.grid.layout.cell(ends.sources[0])),
                );
            }
            return Ok(Some(route));
        }
        if self.plan.engine != Engine::Bidirectional {
            self.seed(scratch, detail.on_event())?;
        }
        Ok(None)
    }

    #[inline(always)]
    pub(super) fn route(&self, scratch: &Scratch, status: Status) -> Route<Cell> {
        let mut route = Route::new(status, scratch.ends.engine, self.plan.guarantee);
        route.snapped = scratch.ends.snapped;
        route
    }

    /// The route of a search that has ended.
    #[inline]
    pub fn finish(
        &self,
        scratch: &mut Scratch,
        outcome: Outcome,
        mut detail: Detail,
    ) -> Route<Cell> {
        let Self { grid, plan } = *self;
        let mut route = self.route(scratch, outcome.status());
        route.expanded = scratch.active(plan).expanded;
        if scratch.ends.targets.is_empty() && outcome == Outcome::Exhausted {
            route.status = Status::GoalBlocked;
        } else if outcome == Outcome::Exhausted {
            grid.note_failure(route.expanded);
        }
        let last = match outcome {
            Outcome::Found(goal) => Some(goal),
            _ if plan.is_partial() => self.nearest_expanded(scratch),
            _ => None,
        };
        if let Detail::Explored(cells) = &mut detail {
            self.list_expanded(&[&scratch.active(plan).store], cells);
        }
        let Some(last) = last else { return route };
        route.partial = !route.is_found();
        if outcome == Outcome::Paused {
            route.guarantee = Guarantee::None;
        }
        let Scratch { search, turning, marks, ends, bends, hops, .. } = scratch;
        let store = &turning.as_deref().filter(|_| plan.has_turns()).unwrap_or(search).store;
        let trail =
            Trail { plan, mover: Mover::new(plan, marks, false), store, engine: ends.engine };
        bends.clear();
        hops.clear();
        trail.follow(last, bends, hops);
        if !ends.exchanged {
            bends.reverse();
            hops.reverse();
        }
        self.present(scratch, &detail, &mut route);
        route
    }

    /// Gives a route the path that is in the scratch, and its cost.
    #[inline]
    pub(super) fn present(&self, scratch: &mut Scratch, detail: &Detail, route: &mut Route<Cell>) {
        let Self { grid, plan } = *self;
        let Scratch { marks, bends, hops, .. } = scratch;
        let (mover, options) = (Mover::new(plan, marks, false), plan.options);
        let keeps_path = !matches!(detail, Detail::Cost);
        if plan.is_plain && plan.lengths[4] == 1.0 && !matches!(detail, Detail::Events(_)) {
            flatten_zigzags(grid, bends);
        }
        let (cost, path) = if options.smooth {
            self.smoothed(&mover, bends, hops)
        } else if !plan.is_plain {
            self.walked(&mover, bends[0], hops, keeps_path)
        } else if !keeps_path {
            (price(grid, bends), Vec::new())
        } else {
            (price(grid, bends), if options.waypoints { bends.clone() } else { cells_along(bends) })
        };
        (route.cost, route.path) = (Some(cost), if keeps_path { path } else { Vec::new() });
    }

    pub(super) fn list_expanded(&self, stores: &[&DenseStore], cells: &mut Vec<Cell>) {
        let states = if self.plan.has_turns() { super::turns::STATES } else { 1 };
        let mut ids: Vec<NodeId> =
            stores.iter().flat_map(|store| store.closed_ids()).map(|id| id / states).collect();
        ids.sort_unstable();
        ids.dedup();
        cells.extend(ids.into_iter().map(|id| self.grid.layout.cell(id)));
    }

    /// Runs Dijkstra's algorithm from `seeds` until it has reached all it can, or `is_enough`.
    pub fn flood(
        &self,
        scratch: &mut Scratch,
        seeds: &[Cell],
        mut is_enough: impl FnMut(&mut GridSearch) -> bool,
    ) -> Result<Status, GridError> {
        const SLICE: u64 = 2048;
        if self.place_ends(scratch, seeds, &[])? == Some(Status::StartBlocked) {
            return Ok(Status::StartBlocked);
        }
        self.seed(scratch, None)?;
        let mut budget = self.budget(&self.plan.options.search.limits);
        loop {
            let pause = scratch.search.expanded + SLICE;
            budget.pause_at(pause);
            match self.resume(scratch, &budget, None)? {
                Outcome::Paused if scratch.search.expanded < pause => return Ok(Status::Limit),
                Outcome::Paused if !is_enough(&mut scratch.search) => {}
                _ => return Ok(Status::Found),
            }
        }
    }
}
