//! What a kind of map supplies to the loop.

use super::{Gainers, NodeId, Priority, Store};
use crate::{EventKind, SearchError};

/// A space's moves.
pub trait Expand<S: Store> {
    /// Offers each successor of the node `id`, which costs `cost` to reach, to `sink`.
    fn expand(
        &mut self,
        id: NodeId,
        cost: S::Cost,
        sink: &mut impl Sink<S>,
    ) -> Result<(), SearchError>;

    /// How many nodes of about equal priority to expand together, `expanded` nodes into a search.
    /// A wave is faster for each node, but spreads out among ties where one node would run on.
    #[inline(always)]
    fn wave(&self, _expanded: u64) -> usize {
        1
    }

    /// Expands up to [`MAX_WAVE`](super::MAX_WAVE) nodes.
    #[inline(always)]
    fn expand_wave(&mut self, ids: &[NodeId], sink: &mut impl Sink<S>) -> Result<(), SearchError> {
        for &id in ids {
            self.expand(id, sink.store().cost(id), sink)?;
        }
        Ok(())
    }
}

/// Takes the successors of the node being expanded.
pub trait Sink<S: Store> {
    /// What the search knows so far.
    fn store(&self) -> &S;

    /// Offers a path to `node` that costs `cost` in all.
    fn offer(&mut self, node: S::Node, cost: S::Cost, link: u32) -> Result<(), SearchError>;

    /// Makes a wave's offers, at most [`MAX_OFFERS`](super::MAX_OFFERS). `offer` gives the node, the
    /// cost and the link of each. Any gain counts, so the space must leave out mere rounding noise.
    fn offer_all(
        &mut self,
        count: usize,
        offer: impl Fn(usize) -> (S::Node, S::Cost, u32),
    ) -> Result<(), SearchError>;
}

/// The heuristic, the ordering and the goal.
pub trait Guide<S: Store> {
    /// The node's place in the open list, or `None` to leave it out.
    fn priority(
        &mut self,
        store: &S,
        id: NodeId,
        cost: S::Cost,
    ) -> Result<Option<Priority>, SearchError>;

    /// Whether [`prioritise`](Guide::prioritise) may stand in for [`priority`](Guide::priority): ties
    /// need no breaking, and closed nodes reopen.
    fn takes_waves(&self) -> bool {
        false
    }

    /// Turns the cost of each of a wave's gainers into its `f`, and may leave some out.
    fn prioritise(&mut self, _gainers: &mut Gainers) {}

    /// Whether the search ends at this node.
    fn is_goal(&mut self, store: &S, id: NodeId) -> bool;

    /// Whether a closed node is expanded again when a cheaper path reaches it. Only a consistent
    /// heuristic with an exact queue stays optimal without.
    fn reopens(&self) -> bool {
        true
    }

    /// Whether a limit on cost has left a node out, so that an empty queue proves nothing.
    fn has_pruned(&self) -> bool {
        false
    }
}

/// Watches a search. `()` watches nothing and compiles to nothing.
pub trait Observer<S: Store> {
    /// Whether [`notice`](Observer::notice) does anything.
    const WATCHES: bool = true;

    /// Called once the store reflects the event.
    fn notice(&mut self, store: &S, kind: EventKind, id: NodeId);
}

impl<S: Store> Observer<S> for () {
    const WATCHES: bool = false;

    #[inline(always)]
    fn notice(&mut self, _: &S, _: EventKind, _: NodeId) {}
}

impl<S: Store, F: FnMut(&S, EventKind, NodeId)> Observer<S> for F {
    #[inline(always)]
    fn notice(&mut self, store: &S, kind: EventKind, id: NodeId) {
        self(store, kind, id);
    }
}
