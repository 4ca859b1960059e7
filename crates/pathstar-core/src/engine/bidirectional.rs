//! Two searches that meet in the middle.
//!
//! The first node that both reach need not lie on the cheapest path, so they go on until their
//! lowest priorities add up to the best path seen (Goldberg and Harrelson, 2005).

use super::{Budget, Expand, Guide, MAX_WAVE, NodeId, Outcome, Queue, Search, Sink, Store};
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
    let (mut allowance, mut wave) = (0, [0; MAX_WAVE]);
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
        if allowance == 0 {
            return Ok(Outcome::Paused);
        }
        let left = budget.left(expanded_ahead + expanded_behind);
        let is_forward = expanded_ahead <= expanded_behind;
        let expanded = if is_forward {
            advance(forward, left, &mut wave, &mut floors.0)?
        } else {
            advance(backward, left, &mut wave, &mut floors.1)?
        };
        allowance = allowance.saturating_sub(expanded.len() as u64);
        let stores = (&forward.search.store, &backward.search.store);
        let shared = expanded.iter().filter_map(|&id| match is_forward {
            true => Some((id, stores.1.find(stores.0, id)?)),
            false => Some((stores.0.find(stores.1, id)?, id)),
        });
        for (ahead, behind) in shared {
            match stores.0.cost(ahead).plus(stores.1.cost(behind)) {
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

/// Expands one node, or a wave of up to `left` if the side takes waves, lists them, and updates
/// the floor of its queue.
#[inline(always)]
fn advance<'w, S: Store, Q: Queue>(
    Side { search, space, guide }: &mut Side<S, Q, impl Expand<S>, impl Guide<S>>,
    left: u64,
    ids: &'w mut [NodeId; MAX_WAVE],
    floor: &mut Option<u64>,
) -> Result<&'w [NodeId], SearchError> {
    let wave = if guide.takes_waves() { space.wave(search.expanded) } else { 1 };
    let most = left.min(wave.clamp(1, MAX_WAVE) as u64) as usize;
    let mut listing = Listing { space, ids, len: 0 };
    search.step_wave(most, &mut listing, guide, &mut ())?;
    *floor = search.queue.floor();
    let len = listing.len;
    Ok(&ids[..len])
}

/// A space that notes which nodes it expands.
struct Listing<'a, X> {
    space: &'a mut X,
    ids: &'a mut [NodeId; MAX_WAVE],
    len: usize,
}

impl<S: Store, X: Expand<S>> Expand<S> for Listing<'_, X> {
    #[inline(always)]
    fn expand(
        &mut self,
        id: NodeId,
        cost: S::Cost,
        sink: &mut impl Sink<S>,
    ) -> Result<(), SearchError> {
        (self.ids[0], self.len) = (id, 1);
        self.space.expand(id, cost, sink)
    }

    #[inline(always)]
    fn expand_wave(&mut self, ids: &[NodeId], sink: &mut impl Sink<S>) -> Result<(), SearchError> {
        self.ids[..ids.len()].copy_from_slice(ids);
        self.len = ids.len();
        self.space.expand_wave(ids, sink)
    }
}
