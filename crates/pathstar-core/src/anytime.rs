//! Anytime search: rounds of weighted A* under a falling weight, each going on from the last
//! (Likhachev, Gordon and Thrun, "ARA*", 2003).
//!
//! Invariant: a node that a round leaves out stays open in the store. So until the best path is
//! known, some node of it is open at its true cost, and the lowest g + h of the open nodes bounds
//! the optimum from below, whether or not the heuristic is consistent.

use std::ops::ControlFlow;

use crate::engine::{Budget, Guide, Meter, NodeId, Order, Outcome, Priority, Queue, Store};
use crate::space_parts::{Estimates, SearchOf, Shared, StoreOf, free_path, path_cost};
use crate::state_search::{POLL_INTERVAL, status_of};
use crate::{Algorithm, Cost, Engine, Guarantee, Route, SearchError, SearchOptions, Space, Status};

/// The first round's weight, unless the options give one.
const FIRST_WEIGHT: f64 = 3.0;
/// A round under a lower weight would be nearly as much work as the exact one.
const LEAST_WEIGHT: f64 = 1.05;

/// The best path that an [`anytime`] search knows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoundedRoute<N, C = f64> {
    /// The path. Its status is `found` from the first one on, even if a limit ends the search.
    pub route: Route<N, C>,
    /// If the heuristic never overestimates, the path costs at most this many times the optimum.
    /// It is 1 once the path is proven the cheapest, and infinite while nothing is proven.
    pub bound: f64,
}

/// Finds a path quickly, then better ones, until it has proven the optimum or reaches a limit.
///
/// `on_better` is called whenever the path gets cheaper or its bound tighter, and may end the
/// search. A `weight` above 1 is that of the first round; the default is 3.
///
/// ```
/// # use pathstar_core::{SearchOptions, anytime, space};
/// use std::ops::ControlFlow;
/// let steps = |&n: &u32| [(n + 1, 2), (n + 7, 9), (n + 10, 19)];
/// let mut numbers = space(steps, |&n| 100_u32.saturating_sub(n), |&n| n == 100);
/// let mut options = SearchOptions::default();
/// options.limits.timeout = Some(std::time::Duration::from_secs(60));
/// let best = anytime(&mut numbers, 0, &options, |better| {
///     println!("{:?}, within {} times the optimum", better.route.cost, better.bound);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!((best.route.cost, best.bound), (Some(130), 1.0));
/// # Ok::<(), pathstar_core::SearchError>(())
/// ```
///
/// # Errors
/// Those of [`astar`](crate::astar), and an algorithm other than `Auto` or `AStar`.
pub fn anytime<P: Space>(
    space: &mut P,
    start: P::Node,
    options: &SearchOptions,
    on_better: impl FnMut(&BoundedRoute<P::Node, P::Cost>) -> ControlFlow<()>,
) -> Result<BoundedRoute<P::Node, P::Cost>, SearchError> {
    if !matches!(options.algorithm, Algorithm::Auto | Algorithm::AStar) {
        return Err(options.algorithm.conflict("anytime search", "that search is weighted A*"));
    }
    let meter = Meter::new(options.limits.max_memory);
    let shared = Shared::new(space, &meter);
    let mut estimates = shared.estimates(Engine::AStar, options)?;
    if estimates.order == Order::Cheapest {
        estimates.order = Order::Weighted(FIRST_WEIGHT);
    }
    let route = Route::new(Status::Limit, Engine::AStar, Guarantee::IfAdmissible);
    let mut rounds = Rounds {
        shared: &shared,
        search: shared.search(),
        round: Round { estimates, meter: &meter, to_beat: None, closed: Vec::new(), floor: None },
        budget: Budget::new(&options.limits, POLL_INTERVAL),
        best: BoundedRoute { route, bound: f64::INFINITY },
        floor: 0.0,
    };
    let status = status_of(rounds.run(start, on_better))?;
    rounds.update_bound();
    let mut best = rounds.best;
    if !best.route.is_found() {
        best.route.status = status;
    }
    Ok(best)
}

struct Rounds<'s, 'a, P: Space> {
    shared: &'s Shared<'a, P>,
    search: SearchOf<'a, P>,
    round: Round<'s, 'a, P>,
    budget: Budget<'s>,
    best: BoundedRoute<P::Node, P::Cost>,
    /// No path costs less.
    floor: f64,
}

impl<P: Space> Rounds<'_, '_, P> {
    /// Gives the status to report if there is no path.
    fn run(
        &mut self,
        start: P::Node,
        mut on_better: impl FnMut(&BoundedRoute<P::Node, P::Cost>) -> ControlFlow<()>,
    ) -> Result<Status, SearchError> {
        let mut moves = self.shared.moves();
        self.shared.seed(&mut self.search, start, &mut self.round, &mut ())?;
        self.floor = self.round.floor.unwrap_or(0.0);
        loop {
            let known = (self.best.route.cost, self.best.bound);
            let was_exact = self.round.estimates.order == Order::Cheapest;
            match self.search.run(&mut moves, &mut self.round, &mut (), &self.budget)? {
                Outcome::Paused => return Ok(Status::Limit),
                Outcome::Found(goal) => self.keep_path(goal)?,
                Outcome::Exhausted | Outcome::TooCostly => {}
            }
            let next = if was_exact { Ok(NextRound::Needless) } else { self.prepare_round() };
            if next == Ok(NextRound::Needless) {
                self.floor = f64::INFINITY;
            }
            self.update_bound();
            let is_better = (self.best.route.cost, self.best.bound) != known;
            if is_better && on_better(&self.best).is_break() {
                return Ok(Status::Limit);
            }
            match next? {
                NextRound::Ready => {}
                NextRound::Needless if !self.round.has_pruned() => return Ok(Status::Unreachable),
                NextRound::Needless | NextRound::Stopped => return Ok(Status::Limit),
            }
        }
    }

    fn keep_path(&mut self, goal: NodeId) -> Result<(), SearchError> {
        let path = self.shared.path_to(&self.search.store, goal)?;
        let space = &mut **self.shared.space.borrow_mut();
        let cost = path_cost(space, &path)?;
        let route = &mut self.best.route;
        let is_cheaper = route.cost.is_none_or(|best| cost < best);
        let unwanted = if is_cheaper {
            (route.status, route.cost, self.round.to_beat) =
                (Status::Found, Some(cost), Some(cost));
            std::mem::replace(&mut route.path, path)
        } else {
            path
        };
        free_path(space, self.shared.meter, unwanted);
        Ok(())
    }

    fn update_bound(&mut self) {
        self.best.route.expanded = self.search.expanded;
        if let Some(cost) = self.best.route.cost.map(Cost::to_f64) {
            self.best.bound = if cost <= self.floor { 1.0 } else { cost / self.floor };
        }
    }

    /// Lowers the weight, queues the open nodes under it, and raises the floor.
    fn prepare_round(&mut self) -> Result<NextRound, SearchError> {
        self.update_bound();
        let Self { search, round, .. } = self;
        if let Order::Weighted(weight) = round.estimates.order {
            let lower = (1.0 + weight.min(self.best.bound)) / 2.0;
            round.estimates.order =
                if lower < LEAST_WEIGHT { Order::Cheapest } else { Order::Weighted(lower) };
        }
        round.closed.clear();
        round.floor = None;
        search.queue.clear();
        for id in 0..search.store.count() {
            if u64::from(id) % (8 * POLL_INTERVAL) == 0 && self.budget.allowance(0, || 0) == 0 {
                return Ok(NextRound::Stopped);
            }
            let Some(cost) = search.store.open_cost(id) else { continue };
            if let Some(priority) = round.priority(&search.store, id, cost)? {
                search.queue.push(priority, id);
            }
        }
        self.shared.meter.check()?;
        let Some(floor) = round.floor else { return Ok(NextRound::Needless) };
        self.floor = self.floor.max(floor);
        Ok(NextRound::Ready)
    }
}

#[derive(PartialEq)]
enum NextRound {
    Ready,
    /// No open node can lead to a cheaper path.
    Needless,
    Stopped,
}

/// The guide of one round.
struct Round<'s, 'a, P: Space> {
    estimates: Estimates<'s, 'a, P>,
    meter: &'a Meter,
    to_beat: Option<P::Cost>,
    /// A bit for each node closed in this round. Under a weight it waits for the next, since
    /// expanding it again can cost more than the weight saves.
    closed: Vec<u64>,
    /// The lowest g + h seen that is below `to_beat`.
    floor: Option<f64>,
}

impl<'a, P: Space> Guide<StoreOf<'a, P>> for Round<'_, 'a, P> {
    #[inline(always)]
    fn priority(
        &mut self,
        store: &StoreOf<'a, P>,
        id: NodeId,
        cost: P::Cost,
    ) -> Result<Option<Priority>, SearchError> {
        if self.closed.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 != 0) {
            return Ok(None);
        }
        let Some(priority) = self.estimates.priority(store, id, cost)? else { return Ok(None) };
        let least = cost.plus(P::Cost::from_rank(priority.h))?;
        if self.to_beat.is_some_and(|best| least >= best) {
            return Ok(None);
        }
        self.floor = Some(self.floor.map_or(least.to_f64(), |floor| floor.min(least.to_f64())));
        let is_weighted = self.estimates.order != Order::Cheapest;
        let can_wait = |best: P::Cost| is_weighted && f64::from_bits(priority.f) >= best.to_f64();
        Ok((!self.to_beat.is_some_and(can_wait)).then_some(priority))
    }

    /// The loop asks this just before it closes a node.
    #[inline(always)]
    fn is_goal(&mut self, store: &StoreOf<'a, P>, id: NodeId) -> bool {
        if self.estimates.order != Order::Cheapest {
            let word = id as usize / 64;
            while self.closed.len() <= word && self.meter.push(&mut self.closed, 0).is_ok() {}
            if let Some(word) = self.closed.get_mut(word) {
                *word |= 1 << (id % 64);
            }
        }
        self.estimates.is_goal(store, id)
    }

    fn has_pruned(&self) -> bool {
        self.estimates.has_pruned()
    }
}
