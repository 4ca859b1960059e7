//! Searches over a [`Space`] whose states are found as the search goes.

use std::cell::RefCell;
use std::hash::Hash;

use crate::engine::{Budget, Outcome, Search, Store, meet};
use crate::ida::deepen;
use crate::space_parts::seeded_side;
use crate::{Algorithm, Cost, Engine, Guarantee, Route, SearchError, SearchOptions, Space, space};

pub(crate) type Answer<N, C> = Result<Route<N, C>, SearchError>;

/// A user's closures may be slow, so the clock and the cancel flag are read often.
pub(crate) const POLL_INTERVAL: u64 = 16;

/// The cheapest path from `start` to a goal, if `heuristic` never overestimates.
///
/// ```
/// # use pathstar_core::astar;
/// // From 1 to 10, by adding one (cost 1) or doubling (cost 1.5).
/// let route = astar(1, |&n| [(n + 1, 1.0), (n * 2, 1.5)], |_| 0.0, |&n| n == 10)?;
/// assert_eq!((route.path, route.cost), (vec![1, 2, 4, 5, 10], Some(5.0)));
/// # Ok::<(), pathstar_core::SearchError>(())
/// ```
///
/// # Errors
/// If a cost or estimate is negative or NaN, or a sum overflows.
pub fn astar<N: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (N, C)>>(
    start: N,
    successors: impl FnMut(&N) -> I,
    heuristic: impl FnMut(&N) -> C,
    is_goal: impl FnMut(&N) -> bool,
) -> Answer<N, C> {
    search(&mut space(successors, heuristic, is_goal), start, &Algorithm::AStar.into())
}

/// What [`astar`] finds, in memory proportional to the length of the path.
///
/// A state is searched again for every path that reaches it. That suits puzzles, where few paths
/// meet, and takes exponential time on grids and road maps. Errors are those of [`astar`].
///
/// ```
/// # use pathstar_core::idastar;
/// let route = idastar(1, |&n| [(n + 1, 1.0), (n * 2, 1.5)], |_| 0.0, |&n| n == 10)?;
/// assert_eq!(route.cost, Some(5.0));
/// # Ok::<(), pathstar_core::SearchError>(())
/// ```
pub fn idastar<N: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (N, C)>>(
    start: N,
    successors: impl FnMut(&N) -> I,
    heuristic: impl FnMut(&N) -> C,
    is_goal: impl FnMut(&N) -> bool,
) -> Answer<N, C> {
    search(&mut space(successors, heuristic, is_goal), start, &Algorithm::Ida.into())
}

/// The cheapest path from `start` to a goal, without a heuristic. Errors are those of [`astar`].
pub fn dijkstra<N: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (N, C)>>(
    start: N,
    successors: impl FnMut(&N) -> I,
    is_goal: impl FnMut(&N) -> bool,
) -> Answer<N, C> {
    search(&mut space(successors, |_| C::ZERO, is_goal), start, &Algorithm::Dijkstra.into())
}

/// Some path from `start` to a goal, by always following the lowest estimate. Errors are those of
/// [`astar`].
pub fn greedy<N: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (N, C)>>(
    start: N,
    successors: impl FnMut(&N) -> I,
    heuristic: impl FnMut(&N) -> C,
    is_goal: impl FnMut(&N) -> bool,
) -> Answer<N, C> {
    search(&mut space(successors, heuristic, is_goal), start, &Algorithm::Greedy.into())
}

/// The path with the fewest steps from `start` to a goal. Its cost is that number of steps.
pub fn bfs<N: Clone + Eq + Hash, I: IntoIterator<Item = N>>(
    start: N,
    mut successors: impl FnMut(&N) -> I,
    is_goal: impl FnMut(&N) -> bool,
) -> Answer<N, u32> {
    let unit_steps = |node: &N| successors(node).into_iter().map(|next| (next, 1));
    let mut route = dijkstra(start, unit_steps, is_goal)?;
    route.engine = Engine::Bfs;
    Ok(route)
}

/// The cheapest path from `start` to `goal`, searching from both. `predecessors` gives the states
/// with a step *to* a node. Errors are those of [`astar`].
pub fn bidirectional<N, C, I, J>(
    start: N,
    goal: N,
    successors: impl FnMut(&N) -> I,
    predecessors: impl FnMut(&N) -> J,
) -> Answer<N, C>
where
    N: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (N, C)>,
    J: IntoIterator<Item = (N, C)>,
{
    let forward = &mut space(successors, |_| C::ZERO, |_| false);
    let backward = &mut space(predecessors, |_| C::ZERO, |_| false);
    search_between(forward, backward, start, goal, &SearchOptions::default())
}

/// Searches `space` from `start`, with a choice of algorithm, weight and limits.
///
/// # Errors
/// Those of [`astar`], and options that do not apply to a state space.
pub fn search<P: Space>(
    space: &mut P,
    start: P::Node,
    options: &SearchOptions,
) -> Answer<P::Node, P::Cost> {
    let engine = match options.algorithm {
        Algorithm::Auto | Algorithm::AStar => Engine::AStar,
        Algorithm::Dijkstra => Engine::Dijkstra,
        Algorithm::Greedy => Engine::Greedy,
        Algorithm::Bfs => return fewest_steps(space, start, options),
        other @ Algorithm::Bidirectional => {
            return Err(other.conflict("successors alone", "it needs the goal and predecessors"));
        }
        Algorithm::Ida => return deepen(space, start, options),
        other @ Algorithm::Jps => {
            return Err(other.conflict("a state space", "this search does not run on one"));
        }
    };
    best_first(space, start, engine, options)
}

fn best_first<P: Space>(
    space: &mut P,
    start: P::Node,
    engine: Engine,
    options: &SearchOptions,
) -> Answer<P::Node, P::Cost> {
    let shared = RefCell::new(space);
    let mut search = Search::default();
    let mut side = seeded_side(&mut search, &shared, start, engine, options)?;
    let budget = Budget::new(&options.limits, POLL_INTERVAL);
    let outcome = side.search.run(&mut side.space, &mut side.guide, &mut (), &budget)?;
    let guarantee = match engine {
        Engine::AStar => Guarantee::IfAdmissible,
        _ => options.guarantee(engine, false),
    };
    let mut route = Route::new(outcome.status(), engine, guarantee);
    route.expanded = side.search.expanded;
    if let Outcome::Found(goal) = outcome {
        let store = &side.search.store;
        route.path = store.lineage(goal).cloned().collect();
        route.path.reverse();
        // A node that was reopened may have made the path cheaper than the goal knows.
        route.cost = Some(match side.search.reopened {
            0 => store.cost(goal),
            _ => path_cost(&mut **shared.borrow_mut(), &route.path)?,
        });
    }
    Ok(route)
}

/// Bidirectional search between two states, with limits. `backward` gives predecessors as its
/// successors. Heuristics and goal tests are not consulted.
///
/// # Errors
/// Those of [`astar`], and an algorithm other than `Auto` or `Bidirectional`.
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
    let (forward, backward) = (RefCell::new(forward), RefCell::new(backward));
    let mut searches = (Search::default(), Search::default());
    let mut ahead = seeded_side(&mut searches.0, &forward, start, engine, options)?;
    let mut behind = seeded_side(&mut searches.1, &backward, goal, engine, options)?;
    let budget = Budget::new(&options.limits, POLL_INTERVAL);
    let ceiling = options.limits.cost_ceiling();
    let outcome = meet(&mut ahead, &mut behind, 0.0, ceiling, &budget)?;
    let mut route = Route::new(outcome.status(), engine, Guarantee::Optimal);
    route.expanded = ahead.search.expanded + behind.search.expanded;
    if let Outcome::Found(meeting) = outcome {
        route.path = ahead.search.store.lineage(meeting.forward).cloned().collect();
        route.path.reverse();
        route.path.extend(behind.search.store.lineage(meeting.backward).skip(1).cloned());
        route.cost = Some(meeting.cost);
    }
    Ok(route)
}

/// Breadth-first search is Dijkstra's with every step counted as one.
fn fewest_steps<P: Space>(
    inner: &mut P,
    start: P::Node,
    options: &SearchOptions,
) -> Answer<P::Node, P::Cost> {
    if options.limits.max_cost.is_some() {
        return Err(Algorithm::Bfs.conflict("max-cost", "it does not look at costs"));
    }
    let mut counting = CountingSteps { inner, error: None };
    let counted = best_first(&mut counting, start, Engine::Bfs, options)?;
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
}

/// Adds up a path, taking the cheapest of parallel steps.
pub(crate) fn path_cost<P: Space>(space: &mut P, path: &[P::Node]) -> Result<P::Cost, SearchError> {
    path.windows(2).try_fold(P::Cost::ZERO, |cost, pair| {
        let steps = space.successors(&pair[0]).into_iter().filter(|(next, _)| *next == pair[1]);
        let cheapest = steps.map(|(_, step)| step).min_by_key(|step| step.rank());
        cost.plus(cheapest.unwrap_or(P::Cost::ZERO))
    })
}
