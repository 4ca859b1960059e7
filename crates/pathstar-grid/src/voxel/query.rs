//! Runs one query under a plan.

use pathstar_core::engine::{BucketQueue, Budget, Outcome, Queue, Search};
use pathstar_core::{Engine, Route, SearchError, Status};

use super::estimate::ToGoals;
use super::nearest::{Nearest, squared_gap};
use super::plan::Plan;
use super::steps::Steps;
use super::store::BrickStore;
use super::{Place, Voxel, VoxelGrid, both_ends, sight};

/// A few microseconds of work between looks at the clock and the cancel flag.
const POLL_INTERVAL: u64 = 256;

pub(super) type VoxelSearch = Search<BrickStore, BucketQueue>;

/// The memory that one query works in: a search from the starts, and one from the goals.
pub(super) type Scratch = [VoxelSearch; 2];

pub(super) struct Query<'a> {
    grid: &'a VoxelGrid,
    plan: &'a Plan<'a>,
    scratch: &'a mut Scratch,
    /// A partial path takes several searches, which share the limits.
    budget: Budget<'a>,
    expanded: u64,
}

impl<'a> Query<'a> {
    pub fn new(grid: &'a VoxelGrid, plan: &'a Plan, scratch: &'a mut Scratch) -> Self {
        let budget = Budget::new(&plan.options.search.limits, POLL_INTERVAL);
        Self { grid, plan, scratch, budget, expanded: 0 }
    }

    pub fn answer(
        mut self,
        starts: &[Place],
        goals: &[Place],
    ) -> Result<Route<Voxel>, SearchError> {
        let (grid, plan, options) = (self.grid, self.plan, self.plan.options);
        let (free_starts, free_goals) = (self.free(starts), self.free(goals));
        let (status, mut path) = match (&free_starts[..], &free_goals[..]) {
            ([], _) => (Status::StartBlocked, Vec::new()),
            (_, []) => (Status::GoalBlocked, Vec::new()),
            (starts, goals) => self.search(starts, goals)?,
        };
        let mut route = Route::new(status, plan.engine, plan.guarantee);
        if options.partial && path.is_empty() && !free_starts.is_empty() {
            let aims = if free_goals.is_empty() { goals } else { &free_goals };
            (route.status, path) = self.approach(&free_starts, aims, status)?;
            route.partial = true;
        }
        route.expanded = self.expanded;
        let were_moved =
            |asked: &[Place], used: Option<&Place>| used.is_some_and(|it| !asked.contains(it));
        route.snapped.start = were_moved(starts, path.first().or(free_starts.first()));
        let goal = path.last().filter(|_| route.is_found());
        route.snapped.goal = were_moved(goals, goal.or(free_goals.first()));
        if !path.is_empty() {
            let cost = if options.smooth {
                sight::smooth(grid, &mut path)
            } else {
                sight::price(grid, &path)
            };
            if options.smooth || options.waypoints {
                sight::keep_bends(&mut path);
            }
            (route.cost, route.path) = (Some(cost), path.into_iter().map(Voxel::at).collect());
        }
        Ok(route)
    }

    /// The ends that are free, or have been snapped to a voxel that is.
    fn free(&self, ends: &[Place]) -> Vec<Place> {
        let (blocked, radius) = (self.grid.blocked(), self.plan.options.snap);
        let snap = |end: &Place| {
            if !blocked.contains(*end) {
                return Some(*end);
            }
            let (gap, ties) = Nearest::new(blocked, &[*end], radius).next_ties(|_| true)?;
            ((gap as f64).sqrt() <= radius).then_some(ties[0])
        };
        ends.iter().filter_map(snap).collect()
    }

    fn search(
        &mut self,
        starts: &[Place],
        goals: &[Place],
    ) -> Result<(Status, Vec<Place>), SearchError> {
        if let Some(&both) = starts.iter().find(|start| goals.contains(start)) {
            return Ok((Status::Found, vec![both]));
        }
        self.scratch.iter_mut().for_each(VoxelSearch::clear);
        let Self { grid, plan, scratch, budget, expanded } = self;
        if plan.engine == Engine::Bidirectional {
            let outcome =
                both_ends::search(grid, plan, [starts, goals], scratch, (budget, *expanded))?;
            *expanded += scratch[0].expanded + scratch[1].expanded;
            let Outcome::Found(meeting) = outcome else {
                return Ok((outcome.status(), Vec::new()));
            };
            let mut path = self.path_to(meeting);
            path.extend(self.scratch[1].store.trail(meeting).skip(1));
            return Ok((Status::Found, path));
        }
        let (search, mut guide) = (&mut scratch[0], ToGoals { plan, goals, pruned: false });
        if let Some(buckets_per_unit) = plan.buckets_per_unit {
            search.queue.use_buckets(buckets_per_unit, plan.least_estimate(starts, goals));
        }
        starts.iter().try_for_each(|&start| search.seed(start, 0.0, &mut guide, &mut ()))?;
        search.expanded = *expanded;
        let outcome =
            search.run(&mut Steps::new(grid, plan, false), &mut guide, &mut (), budget)?;
        *expanded = search.expanded;
        Ok(match outcome {
            Outcome::Found(goal) => {
                (Status::Found, self.path_to(self.scratch[0].store.place(goal)))
            }
            _ => (outcome.status(), Vec::new()),
        })
    }

    fn path_to(&self, end: Place) -> Vec<Place> {
        let mut path: Vec<Place> = self.scratch[0].store.trail(end).collect();
        path.reverse();
        path
    }

    /// The path to the reachable voxel nearest a goal, after a failure with this `status`.
    ///
    /// Flooding the map could take billions of steps. So this aims at the nearest free voxels in
    /// turn, and strikes out each pocket that the search from there finds itself shut in.
    fn approach(
        &mut self,
        starts: &[Place],
        goals: &[Place],
        status: Status,
    ) -> Result<(Status, Vec<Place>), SearchError> {
        let mut candidates = Nearest::new(self.grid.blocked(), goals, f64::INFINITY);
        let (mut shut_in, mut last) = (self.grid.walls().emptied(), status);
        loop {
            let has_seen_all =
                last == Status::Unreachable && self.scratch[0].queue.floor().is_none();
            if last == Status::Limit || has_seen_all {
                let gap = |place| goals.iter().map(|&goal| squared_gap(place, goal)).min();
                let reached =
                    self.scratch[0].store.closed().chain(starts.iter().map(|&it| (it, 0.0)));
                let nearest =
                    reached.map(|(place, cost)| (gap(place), cost.to_bits(), place)).min();
                let path = self.path_to(nearest.map_or(starts[0], |(_, _, place)| place));
                return Ok((if has_seen_all { status } else { Status::Limit }, path));
            }
            if last == Status::Unreachable {
                self.scratch[1].store.closed().for_each(|(place, _)| shut_in.set(place, true));
            }
            let ties = candidates.next_ties(|place| !shut_in.contains(place));
            let (found, path) = self.search(starts, &ties.expect("a start can be reached").1)?;
            if found == Status::Found {
                return Ok((status, path));
            }
            last = found;
        }
    }
}
