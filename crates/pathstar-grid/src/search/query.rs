//! Runs one query under a plan.

use pathstar_core::engine::{
    BucketQueue, Budget, DenseStore, Expand, NodeId, Observer, Outcome, Side, Store, meet,
};
use pathstar_core::{Engine, Event, Route, SearchError, Status};

use super::estimate::{Balanced, ToGoal};
use super::jumps::Jumps;
use super::path::{Trail, flatten_zigzags, price};
use super::steps::{AnyCosts, Even, Gainful, StepCosts, Steps};
use super::{GridSearch, Plan, Scratch};
use crate::map::canonical::Canonical;
use crate::{Cell, Corners, Grid, GridError, Moves, cells_along};

/// A few microseconds of work between looks at the clock and the cancel flag.
const POLL_INTERVAL: u64 = 256;

/// What the caller wants to know.
pub(crate) enum Detail<'a> {
    #[cfg_attr(not(feature = "parallel"), expect(dead_code))]
    Cost,
    Path,
    /// The path, and the cells expanded.
    Explored(&'a mut Vec<Cell>),
    /// The path, and each step as it happens.
    Events(&'a mut dyn FnMut(Event<Cell>)),
}

pub(crate) struct Query<'a> {
    grid: &'a Grid,
    plan: &'a Plan<'a>,
    from: Cell,
    to: Cell,
}

impl<'a> Query<'a> {
    #[inline]
    pub fn new(
        grid: &'a Grid,
        plan: &'a Plan,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Self, GridError> {
        Ok(Self { grid, plan, from: grid.checked(from)?, to: grid.checked(to)? })
    }

    fn ends(&self) -> (NodeId, NodeId) {
        (self.grid.layout.id(self.from), self.grid.layout.id(self.to))
    }

    pub fn answer(
        &self,
        scratch: &mut Scratch,
        mut detail: Detail,
    ) -> Result<Route<Cell>, GridError> {
        let Self { grid, plan, .. } = *self;
        let (start, goal) = self.ends();
        let mut route = Route::new(Status::Found, plan.engine, plan.guarantee);
        // Someone watching wants to see the search, even when its end is known.
        let watched = matches!(detail, Detail::Events(_) | Detail::Explored(_));
        scratch.bends.clear();
        if !grid.terrain.is_free(start) {
            route.status = Status::StartBlocked;
        } else if !grid.terrain.is_free(goal) {
            route.status = Status::GoalBlocked;
        } else if start == goal && !matches!(detail, Detail::Events(_)) {
            scratch.bends.push(self.from);
        } else if !watched && grid.reachability.separates(start, goal) {
            route.status = Status::Unreachable;
        } else {
            (route.status, route.expanded) = match plan.engine {
                Engine::Bidirectional => self.search_both_ways(scratch, &mut detail)?,
                _ => self.search_one_way(scratch, &mut detail)?,
            };
            if route.status == Status::Unreachable {
                let squeezes = grid.rules.corners == Corners::Always;
                let terrain = &grid.terrain.bytes;
                grid.reachability.note_failure(route.expanded, &grid.layout, terrain, squeezes);
            }
        }
        if route.is_found() {
            if plan.lengths[4] == 1.0 && !matches!(detail, Detail::Events(_)) {
                flatten_zigzags(grid, &mut scratch.bends);
            }
            route.cost = Some(price(grid, &scratch.bends));
            route.path = match detail {
                Detail::Cost => Vec::new(),
                _ if plan.options.waypoints => scratch.bends.clone(),
                _ => cells_along(&scratch.bends),
            };
        }
        Ok(route)
    }

    fn search_one_way(
        &self,
        Scratch { search, bends }: &mut Scratch,
        detail: &mut Detail,
    ) -> Result<(Status, u64), SearchError> {
        let Self { grid, plan, .. } = *self;
        let outcome = match detail {
            Detail::Events(on_event) => self.run_traced(search, on_event)?,
            _ => self.run_fastest(search)?,
        };
        if let Outcome::Found(goal) = outcome {
            Trail { grid, plan, store: &search.store }.follow(goal, bends);
            bends.reverse();
        }
        if let Detail::Explored(cells) = detail {
            cells.extend(self.closed_cells(&[&search.store]));
        }
        Ok((outcome.status(), search.expanded))
    }

    /// Each arm is a copy of the loop, compiled for its own space.
    fn run_fastest(&self, search: &mut GridSearch) -> Result<Outcome, SearchError> {
        let Self { grid, plan, from, to } = *self;
        match (plan.engine, &grid.terrain.floats) {
            (Engine::Jps, _) => self.run(search, Jumps::new(grid, plan, from, to), ()),
            (Engine::Canonical, _) => {
                self.run(search, self.steps::<_, 8>(Canonical::of(grid.rules)), ())
            }
            _ if !plan.reads_costs => self.run_steps(search, Even),
            (_, Some(floats)) => self.run_steps(search, floats.as_slice()),
            (_, None) => self.run_steps(search, grid.terrain.bytes.as_slice()),
        }
    }

    fn run_steps(
        &self,
        search: &mut GridSearch,
        costs: impl StepCosts,
    ) -> Result<Outcome, SearchError> {
        match self.grid.rules.moves {
            Moves::Four => self.run(search, self.steps::<_, 4>(Gainful(costs)), ()),
            Moves::Eight => self.run(search, self.steps::<_, 8>(Gainful(costs)), ()),
        }
    }

    fn run_traced(
        &self,
        search: &mut GridSearch,
        on_event: &mut dyn FnMut(Event<Cell>),
    ) -> Result<Outcome, SearchError> {
        let Self { grid, plan, from, to } = *self;
        let guide = self.guide();
        let counts_steps = plan.reads_costs || plan.engine == Engine::Bfs;
        let unit = if counts_steps { 1.0 } else { grid.terrain.census.typical };
        let report = |store: &DenseStore, kind, id| {
            let parent = Trail { grid, plan, store }.parent(id).map(|id| grid.layout.cell(id));
            let (g, h) = (store.cost(id), guide.estimate(id));
            let (g, h, f) = (g * unit, h * unit, plan.order.value(g, h) * unit);
            on_event(Event { kind, node: grid.layout.cell(id), parent, g, h, f });
        };
        match plan.engine {
            Engine::Jps => self.run(search, Jumps::new(grid, plan, from, to), report),
            _ => self.run(search, self.any_steps(false), report),
        }
    }

    #[inline]
    fn run(
        &self,
        search: &mut GridSearch,
        mut space: impl Expand<DenseStore>,
        mut observer: impl Observer<DenseStore>,
    ) -> Result<Outcome, SearchError> {
        let (start, mut guide) = (self.ends().0, self.guide());
        self.reset(search, guide.estimate(start));
        search.seed(start, 0.0, &mut guide, &mut observer)?;
        search.run(&mut space, &mut guide, &mut observer, &self.budget())
    }

    /// The backward side borrows a second scratch.
    fn search_both_ways(
        &self,
        Scratch { search, bends }: &mut Scratch,
        detail: &mut Detail,
    ) -> Result<(Status, u64), SearchError> {
        let Self { grid, plan, .. } = *self;
        let ((start, goal), layout, metric) = (self.ends(), &grid.layout, plan.metric);
        let span = self.guide().estimate(start);
        let mut second = grid.borrow_scratch();
        self.reset(search, span);
        self.reset(&mut second.search, span);
        let side = |search, from, to, backward| {
            let (from_place, to) = (layout.padded(from), layout.padded(to));
            let guide = Balanced { layout, metric, from: from_place, to, span };
            let mut side = Side::<DenseStore, BucketQueue, _, _> {
                search,
                space: self.any_steps(backward),
                guide,
            };
            side.search.seed(from, 0.0, &mut side.guide, &mut ()).map(|()| side)
        };
        let mut ahead = side(search, start, goal, false)?;
        let mut behind = side(&mut second.search, goal, start, true)?;
        let outcome = meet(&mut ahead, &mut behind, span, plan.ceiling, &self.budget())?;
        let stores = [&ahead.search.store, &behind.search.store];
        if let Outcome::Found(meeting) = outcome {
            Trail { grid, plan, store: stores[0] }.follow(meeting.forward, bends);
            bends.reverse();
            Trail { grid, plan, store: stores[1] }.follow(meeting.backward, bends);
        }
        if let Detail::Explored(cells) = detail {
            cells.extend(self.closed_cells(&stores));
        }
        Ok((outcome.status(), ahead.search.expanded + behind.search.expanded))
    }

    fn reset(&self, search: &mut GridSearch, lowest_priority: f64) {
        search.clear();
        if let Some(buckets_per_unit) = self.plan.buckets_per_unit {
            search.queue.use_buckets(buckets_per_unit, lowest_priority);
        }
    }

    fn budget(&self) -> Budget<'a> {
        Budget::new(&self.plan.options.search.limits, POLL_INTERVAL)
    }

    fn guide(&self) -> ToGoal<'a> {
        let (plan, layout, goal) = (self.plan, &self.grid.layout, self.ends().1);
        let Plan { metric, order, ceiling, admissible, .. } = *plan;
        let (place, reopens) = (layout.padded(goal), plan.reopens());
        let takes_waves = plan.buckets_per_unit.is_some() && ceiling == f64::INFINITY;
        ToGoal {
            layout,
            goal,
            place,
            metric,
            order,
            reopens,
            ceiling,
            admissible,
            takes_waves,
            pruned: false,
        }
    }

    fn any_steps(&self, backward: bool) -> Steps<'a, Gainful<AnyCosts<'a>>, 8> {
        let terrain = self.plan.reads_costs.then_some(&self.grid.terrain);
        self.steps(Gainful(AnyCosts { terrain, backward }))
    }

    fn steps<C, const DIRECTIONS: usize>(&self, choice: C) -> Steps<'a, C, DIRECTIONS> {
        let (columns, rows) = self.from.gaps(self.to);
        Steps::new(self.grid, self.plan, choice, columns + rows)
    }

    fn closed_cells(&self, stores: &[&DenseStore]) -> impl Iterator<Item = Cell> {
        let layout = &self.grid.layout;
        let is_closed = |&id: &usize| stores.iter().any(|store| store.nodes()[id].is_closed());
        (0..layout.len()).filter(is_closed).map(|id| layout.cell(id as NodeId))
    }
}
