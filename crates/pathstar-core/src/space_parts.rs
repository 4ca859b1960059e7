//! Splits a user's [`Space`] into the moves and the guide that the loop takes.

use std::cell::RefCell;

use crate::engine::{
    Expand, Guide, HashStore, HeapQueue, NodeId, Order, Priority, Search, Side, Sink,
};
use crate::{Cost, Engine, SearchError, SearchOptions, Space};

type StoreOf<P> = HashStore<<P as Space>::Node, <P as Space>::Cost>;
pub(crate) type SearchOf<P> = Search<StoreOf<P>, HeapQueue>;
type SideOf<'a, 'p, P> = Side<'a, StoreOf<P>, HeapQueue, Moves<'a, 'p, P>, Estimates<'a, 'p, P>>;

/// Seeds `search` with `start`, and pairs it with the parts of `space`.
pub(crate) fn seeded_side<'a, 'p, P: Space>(
    search: &'a mut SearchOf<P>,
    space: &'a RefCell<&'p mut P>,
    start: P::Node,
    engine: Engine,
    options: &SearchOptions,
) -> Result<SideOf<'a, 'p, P>, SearchError> {
    let (order, ceiling) = (options.order()?, options.limits.cost_ceiling());
    let mut guide = Estimates { space, engine, order, ceiling, pruned: false };
    search.seed(start, P::Cost::ZERO, &mut guide, &mut ())?;
    Ok(Side { search, space: Moves { space, successors: Vec::new() }, guide })
}

pub(crate) struct Moves<'a, 'p, P: Space> {
    space: &'a RefCell<&'p mut P>,
    /// Held here so that the space is free to estimate each one as it is offered.
    successors: Vec<(P::Node, P::Cost)>,
}

impl<P: Space> Expand<StoreOf<P>> for Moves<'_, '_, P> {
    #[inline(always)]
    fn expand(
        &mut self,
        id: NodeId,
        cost: P::Cost,
        sink: &mut impl Sink<StoreOf<P>>,
    ) -> Result<(), SearchError> {
        self.successors.extend(self.space.borrow_mut().successors(sink.store().node(id)));
        for (next, step) in self.successors.drain(..) {
            if !step.is_infinite() {
                sink.offer(next, cost.plus(step)?, id)?;
            }
        }
        Ok(())
    }
}

pub(crate) struct Estimates<'a, 'p, P> {
    space: &'a RefCell<&'p mut P>,
    engine: Engine,
    order: Order,
    ceiling: f64,
    pruned: bool,
}

impl<P: Space> Guide<StoreOf<P>> for Estimates<'_, '_, P> {
    #[inline(always)]
    fn priority(
        &mut self,
        store: &StoreOf<P>,
        id: NodeId,
        cost: P::Cost,
    ) -> Result<Option<Priority>, SearchError> {
        let estimate = match self.engine {
            Engine::AStar | Engine::Greedy => self.space.borrow_mut().heuristic(store.node(id)),
            _ => P::Cost::ZERO,
        };
        if estimate.is_infinite() {
            return Ok(None);
        }
        let priority = self.order.priority(cost, estimate)?;
        // Greedy search asks nothing of its heuristic, so that is no ground to leave a node out.
        let trusted = if self.order == Order::Greedy { 0.0 } else { estimate.to_f64() };
        let too_costly = cost.to_f64() + trusted > self.ceiling;
        self.pruned |= too_costly;
        Ok((!too_costly).then_some(priority))
    }

    #[inline(always)]
    fn is_goal(&mut self, store: &StoreOf<P>, id: NodeId) -> bool {
        self.engine != Engine::Bidirectional && self.space.borrow_mut().is_goal(store.node(id))
    }

    #[inline(always)]
    fn reopens(&self) -> bool {
        self.order != Order::Greedy
    }

    fn has_pruned(&self) -> bool {
        self.pruned
    }
}
