//! Searches over a [`Space`] whose states are found as the search goes.

use crate::engine::{Budget, Meter, NodeId, Outcome, Side, Store, meet};
use crate::ida::deepen;
use crate::space_parts::{Shared, StoreOf, path_cost};
use crate::{
    Algorithm, Cost, Engine, Event, EventKind, Guarantee, Route, SearchError, SearchOptions, Space,
    Status,
};

pub(crate) type Answer<N, C> = Result<Route<N, C>, SearchError>;

/// A user's closures may be slow, so the clock and the cancel flag are read often.
pub(crate) const POLL_INTERVAL: u64 = 16;

/// Searches `space` from `start`, with a choice of algorithm, weight and limits.
///
/// # Errors
/// Those of [`astar`](crate::astar), and options that do not apply to a state space.
pub fn search<P: Space>(
    space: &mut P,
    start: P::Node,
    options: &SearchOptions,
) -> Answer<P::Node, P::Cost> {
    match options.algorithm {
        Algorithm::Ida => deepen(space, start, options),
        _ => watched(space, start, options, &mut ()),
    }
}

/// The same search as [`search`], which also tells `on_event` of each step.
///
/// Among nodes of equal `f` and `h`, the latest tends to be expanded first. Under `Bfs`, `g` counts
/// steps. The heuristic is asked again for each event.
///
/// # Errors
/// Those of [`search`], and `Algorithm::Ida`, which has no open list to report on.
pub fn search_traced<P: Space>(
    space: &mut P,
    start: P::Node,
    options: &SearchOptions,
    mut on_event: impl FnMut(Event<P::Node>),
) -> Answer<P::Node, P::Cost> {
    watched(space, start, options, &mut on_event)
}

/// Takes events. `()` never has one made.
trait Watcher<N> {
    fn watch(&mut self, _event: impl FnOnce() -> Event<N>) {}
}

impl<N> Watcher<N> for () {}

impl<N, F: FnMut(Event<N>)> Watcher<N> for F {
    fn watch(&mut self, event: impl FnOnce() -> Event<N>) {
        self(event());
    }
}

fn watched<P: Space>(
    space: &mut P,
    start: P::Node,
    options: &SearchOptions,
    watcher: &mut impl Watcher<P::Node>,
) -> Answer<P::Node, P::Cost> {
    let refusal = |with, reason| Err(options.algorithm.conflict(with, reason));
    let engine = match options.algorithm {
        Algorithm::Auto | Algorithm::AStar => Engine::AStar,
        Algorithm::Dijkstra => Engine::Dijkstra,
        Algorithm::Greedy => Engine::Greedy,
        Algorithm::Bfs => return fewest_steps(space, start, options, watcher),
        Algorithm::Bidirectional => {
            return refusal("successors alone", "it needs the goal and predecessors");
        }
        Algorithm::Jps => return refusal("a state space", "it runs on grids only"),
        Algorithm::Ida => return refusal("a trace", "it has no open list"),
    };
    best_first(space, start, engine, options, watcher)
}

fn best_first<P: Space>(
    space: &mut P,
    start: P::Node,
    engine: Engine,
    options: &SearchOptions,
    watcher: &mut impl Watcher<P::Node>,
) -> Answer<P::Node, P::Cost> {
    let meter = Meter::new(options.limits.max_memory);
    let shared = Shared::new(space, &meter);
    let (mut search, mut guide) = (shared.search(), shared.estimates(engine, options)?);
    let reporter = guide.clone();
    let mut observer = |store: &StoreOf<P>, kind: EventKind, id: NodeId| {
        watcher.watch(|| reporter.event(store, kind, id));
    };
    let guarantee = match engine {
        Engine::AStar => Guarantee::IfAdmissible,
        _ => options.guarantee(engine, false),
    };
    let mut route = Route::new(Status::Limit, engine, guarantee);
    let run = || {
        let budget = Budget::new(&options.limits, POLL_INTERVAL);
        shared.seed(&mut search, start, &mut guide, &mut observer)?;
        let outcome = search.run(&mut shared.moves(), &mut guide, &mut observer, &budget)?;
        if let Outcome::Found(goal) = outcome {
            route.path = shared.path_to(&search.store, goal)?;
            // A node that was reopened may have made the path cheaper than the goal knows.
            route.cost = Some(match search.reopened {
                0 => search.store.cost(goal),
                _ => path_cost(&mut **shared.space.borrow_mut(), &route.path)?,
            });
        }
        Ok(outcome.status())
    };
    route.status = status_of(run())?;
    route.expanded = search.expanded;
    Ok(route)
}

/// Bidirectional search between two states, with limits. `backward` gives predecessors as its
/// successors. Heuristics and goal tests are not consulted.
///
/// # Errors
/// Those of [`astar`](crate::astar), and an algorithm other than `Auto` or `Bidirectional`.
pub fn search_between<P: Space>(
    forward: &mut P,
    backward: &mut impl Space<Node = P::Node, Cost = P::Cost>,
    start: P::Node,
    goal: P::Node,
    options: &SearchOptions,
) -> Answer<P::Node, P::Cost> {
    if !matches!(options.algorithm, Algorithm::Auto | Algorithm::Bidirectional) {
        return Err(options.algorithm.conflict("search_between", "that search is bidirectional"));
    }
    let options = &SearchOptions { algorithm: Algorithm::Bidirectional, ..options.clone() };
    let engine = Engine::Bidirectional;
    let meter = Meter::new(options.limits.max_memory);
    let (forward, backward) = (Shared::new(forward, &meter), Shared::new(backward, &meter));
    let guides = (forward.estimates(engine, options)?, backward.estimates(engine, options)?);
    let mut ahead = Side { search: &mut forward.search(), space: forward.moves(), guide: guides.0 };
    let mut behind =
        Side { search: &mut backward.search(), space: backward.moves(), guide: guides.1 };
    let mut route = Route::new(Status::Limit, engine, Guarantee::Optimal);
    let run = || {
        let budget = Budget::new(&options.limits, POLL_INTERVAL);
        forward.seed(ahead.search, start, &mut ahead.guide, &mut ())?;
        backward.seed(behind.search, goal, &mut behind.guide, &mut ())?;
        let outcome = meet(&mut ahead, &mut behind, 0.0, options.limits.cost_ceiling(), &budget)?;
        if let Outcome::Found(meeting) = outcome {
            let first_half = ahead.search.store.lineage(meeting.forward);
            let second_half = behind.search.store.lineage(meeting.backward).skip(1);
            route.path = forward.copy(first_half.clone().chain(second_half))?;
            route.path[..first_half.count()].reverse();
            route.cost = Some(meeting.cost);
        }
        Ok(outcome.status())
    };
    route.status = status_of(run())?;
    route.expanded = ahead.search.expanded + behind.search.expanded;
    Ok(route)
}

/// Running out of memory is a limit like any other.
pub(crate) fn status_of(ending: Result<Status, SearchError>) -> Result<Status, SearchError> {
    match ending {
        Err(SearchError::OutOfMemory) => Ok(Status::Limit),
        other => other,
    }
}

/// Breadth-first search is Dijkstra's with every step counted as one.
fn fewest_steps<P: Space>(
    inner: &mut P,
    start: P::Node,
    options: &SearchOptions,
    watcher: &mut impl Watcher<P::Node>,
) -> Answer<P::Node, P::Cost> {
    if options.limits.max_cost.is_some() {
        return Err(Algorithm::Bfs.conflict("max-cost", "it does not look at costs"));
    }
    let mut counting = CountingSteps { inner, error: None };
    let counted = best_first(&mut counting, start, Engine::Bfs, options, watcher)?;
    if let Some(error) = counting.error {
        return Err(error);
    }
    let mut route = Route::new(counted.status, Engine::Bfs, Guarantee::None);
    route.cost = counted.cost.map(|_| path_cost(inner, &counted.path)).transpose()?;
    (route.path, route.expanded) = (counted.path, counted.expanded);
    Ok(route)
}

struct CountingSteps<'a, P> {
    inner: &'a mut P,
    error: Option<SearchError>,
}

impl<P: Space> Space for CountingSteps<'_, P> {
    type Node = P::Node;
    type Cost = u32;

    fn successors(&mut self, node: &P::Node) -> impl IntoIterator<Item = (P::Node, u32)> {
        let error = &mut self.error;
        self.inner.successors(node).into_iter().filter_map(move |(next, step)| {
            let checked = P::Cost::ZERO.plus(step).map_err(|bad| *error = Some(bad));
            checked.is_ok_and(|step| !step.is_infinite()).then_some((next, 1))
        })
    }

    fn is_goal(&mut self, node: &P::Node) -> bool {
        self.error.is_some() || self.inner.is_goal(node)
    }

    fn heap_bytes(&self, node: &P::Node) -> usize {
        self.inner.heap_bytes(node)
    }
}
