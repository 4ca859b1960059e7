//! Two searches that meet in the middle.
//!
//! The first node that both reach need not lie on the cheapest path, so they go on until their
//! lowest priorities add up to the best path seen (Goldberg and Harrelson, 2005).

use super::{Budget, Expand, Guide, NodeId, Outcome, Queue, Search, Step, Store};
use crate::{Cost, SearchError};

/// One direction of a bidirectional search, already seeded. Its guide must see no goal.
pub struct Side<'a, S, Q, X, G> {
    /// Its state.
    pub search: &'a mut Search<S, Q>,
    /// Its moves; those of the backward side run against the map's.
    pub space: X,
    /// Its heuristic.
    pub guide: G,
}

/// Where the cheapest path passes from one side to the other.
#[derive(Clone, Copy, Debug)]
pub struct Meeting<C> {
    /// The node in the forward store.
    pub forward: NodeId,
    /// The same node in the backward store.
    pub backward: NodeId,
    /// The cost of the whole path.
    pub cost: C,
}

/// Runs both sides until the cheapest path that costs at most `ceiling` is proven.
///
/// The two heuristics must be consistent, and add up to `heuristic_sum` at every node.
pub fn meet<S: Store, Q: Queue>(
    forward: &mut Side<S, Q, impl Expand<S>, impl Guide<S>>,
    backward: &mut Side<S, Q, impl Expand<S>, impl Guide<S>>,
    heuristic_sum: f64,
    ceiling: f64,
    budget: &Budget,
) -> Result<Outcome<Meeting<S::Cost>>, SearchError> {
    let mut best: Option<Meeting<S::Cost>> = None;
    let mut allowance = 0;
    let mut floors = (forward.search.queue.floor(), backward.search.queue.floor());
    while let (Some(ahead), Some(behind)) = floors {
        let (ahead, behind) = (S::Cost::from_rank(ahead), S::Cost::from_rank(behind));
        let unseen_cost = ahead.to_f64() + behind.to_f64() - heuristic_sum;
        // Integers past 2^53 are compared as they are, and a sum that overflows beats nothing.
        let proves = |best: Meeting<S::Cost>| match heuristic_sum {
            0.0 => ahead.plus(behind).map_or(true, |sum| sum >= best.cost),
            _ => unseen_cost >= best.cost.to_f64(),
        };
        if best.is_some_and(proves) {
            break;
        }
        if unseen_cost > ceiling {
            return Ok(Outcome::TooCostly);
        }
        let (expanded_ahead, expanded_behind) = (forward.search.expanded, backward.search.expanded);
        if allowance == 0 {
            let bytes = || forward.search.bytes() + backward.search.bytes();
            allowance = budget.allowance(expanded_ahead + expanded_behind, bytes);
        }
        let Some(left) = allowance.checked_sub(1) else { return Ok(Outcome::Paused) };
        allowance = left;
        let shared = if expanded_ahead <= expanded_behind {
            let shared = advance(forward, &backward.search.store)?;
            floors.0 = forward.search.queue.floor();
            shared
        } else {
            let shared = advance(backward, &forward.search.store)?;
            floors.1 = backward.search.queue.floor();
            shared.map(|(behind, ahead)| (ahead, behind))
        };
        if let Some((ahead, behind)) = shared {
            match forward.search.store.cost(ahead).plus(backward.search.store.cost(behind)) {
                Ok(cost) if best.is_none_or(|best| cost < best.cost) => {
                    best = Some(Meeting { forward: ahead, backward: behind, cost });
                }
                Err(overflow) if best.is_none() => return Err(overflow),
                _ => {}
            }
        }
    }
    Ok(match best {
        Some(best) if best.cost.to_f64() <= ceiling => Outcome::Found(best),
        None if !forward.guide.has_pruned() && !backward.guide.has_pruned() => Outcome::Exhausted,
        _ => Outcome::TooCostly,
    })
}

/// Expands one node, and gives its ids on both sides if the other has reached it too.
#[inline(always)]
fn advance<S: Store, Q: Queue>(
    side: &mut Side<S, Q, impl Expand<S>, impl Guide<S>>,
    other: &S,
) -> Result<Option<(NodeId, NodeId)>, SearchError> {
    Ok(match side.search.step(&mut side.space, &mut side.guide, &mut ())? {
        Step::Expanded(id) => other.find(&side.search.store, id).map(|twin| (id, twin)),
        Step::Goal(_) | Step::Exhausted => None,
    })
}
