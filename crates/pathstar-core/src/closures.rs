//! One-call searches, over a space that closures describe.

use std::hash::Hash;

use crate::state_search::Answer;
use crate::{Algorithm, Cost, Engine, SearchOptions, search, search_between, space};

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
