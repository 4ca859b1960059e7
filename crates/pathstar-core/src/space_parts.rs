//! Splits a user's [`Space`] into the moves and the guide that the loop takes.

use std::cell::RefCell;

use crate::engine::{
    Expand, Guide, HashStore, Meter, NodeId, Observer, Order, Priority, RunQueue, Search, Sink,
    Store,
};
use crate::{Cost, Engine, Event, EventKind, SearchError, SearchOptions, Space};

pub(crate) type StoreOf<'m, P> = HashStore<'m, <P as Space>::Node, <P as Space>::Cost>;
pub(crate) type SearchOf<'m, P> = Search<StoreOf<'m, P>, RunQueue<'m, <P as Space>::Cost>>;

/// What the parts of one search share.
pub(crate) struct Shared<'a, P> {
    pub space: RefCell<&'a mut P>,
    pub meter: &'a Meter,
}

impl<'a, P: Space> Shared<'a, P> {
    pub fn new(space: &'a mut P, meter: &'a Meter) -> Self {
        Self { space: RefCell::new(space), meter }
    }

    pub fn search(&self) -> SearchOf<'a, P> {
        Search::new(HashStore::new(self.meter), RunQueue::new(self.meter))
    }

    pub fn moves(&self) -> Moves<'_, 'a, P> {
        Moves { shared: self, successors: Vec::new() }
    }

    pub fn estimates(
        &self,
        engine: Engine,
        options: &SearchOptions,
    ) -> Result<Estimates<'_, 'a, P>, SearchError> {
        let (order, ceiling) = (options.order()?, options.limits.cost_ceiling());
        Ok(Estimates { shared: self, engine, order, ceiling, pruned: false })
    }

    pub fn seed(
        &self,
        search: &mut SearchOf<'a, P>,
        start: P::Node,
        guide: &mut impl Guide<StoreOf<'a, P>>,
        observer: &mut impl Observer<StoreOf<'a, P>>,
    ) -> Result<(), SearchError> {
        self.meter.take(self.heap_bytes(&start))?;
        search.seed(start, P::Cost::ZERO, guide, observer)?;
        self.meter.check()
    }

    /// The path from the start to `end`, within the limit on memory.
    pub fn path_to(&self, store: &StoreOf<P>, end: NodeId) -> Result<Vec<P::Node>, SearchError> {
        let mut path = self.copy(store.lineage(end))?;
        path.reverse();
        Ok(path)
    }

    pub fn copy<'n>(
        &self,
        nodes: impl Iterator<Item = &'n P::Node> + Clone,
    ) -> Result<Vec<P::Node>, SearchError>
    where
        P::Node: 'n,
    {
        copy_path(&**self.space.borrow(), self.meter, nodes)
    }

    #[inline(always)]
    fn heap_bytes(&self, node: &P::Node) -> usize {
        self.space.borrow().heap_bytes(node)
    }
}

pub(crate) struct Moves<'s, 'a, P: Space> {
    shared: &'s Shared<'a, P>,
    /// Held here so that the space is free to estimate each one as it is offered.
    successors: Vec<(P::Node, P::Cost)>,
}

impl<'a, P: Space> Expand<StoreOf<'a, P>> for Moves<'_, 'a, P> {
    #[inline(always)]
    fn expand(
        &mut self,
        id: NodeId,
        cost: P::Cost,
        sink: &mut impl Sink<StoreOf<'a, P>>,
    ) -> Result<(), SearchError> {
        let Self { shared, successors } = self;
        let (meter, store) = (shared.meter, sink.store());
        // A step back never gains, and a small state is compared sooner than it is looked up.
        let is_small = size_of::<P::Node>() <= 16 && !std::mem::needs_drop::<P::Node>();
        let parent = store.parent(id).filter(|_| is_small).map(|parent| store.node(parent));
        for (next, step) in shared.space.borrow_mut().successors(store.node(id)) {
            if !step.is_infinite() {
                let cost = cost.plus(step)?;
                if Some(&next) != parent {
                    meter.push(successors, (next, cost))?;
                }
            }
        }
        meter.take(successors.iter().map(|(next, _)| shared.heap_bytes(next)).sum())?;
        for (next, cost) in successors.drain(..) {
            let (bytes, known) = (shared.heap_bytes(&next), sink.store().count());
            sink.offer(next, cost, id)?;
            if bytes != 0 && sink.store().count() == known {
                meter.give_back(bytes);
            }
        }
        meter.check()
    }
}

pub(crate) struct Estimates<'s, 'a, P> {
    shared: &'s Shared<'a, P>,
    engine: Engine,
    pub order: Order,
    ceiling: f64,
    pruned: bool,
}

impl<P> Clone for Estimates<'_, '_, P> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<P: Space> Estimates<'_, '_, P> {
    pub fn event(&self, store: &StoreOf<P>, kind: EventKind, id: NodeId) -> Event<P::Node> {
        let node = store.node(id).clone();
        let parent = store.parent(id).map(|parent| store.node(parent).clone());
        let (g, h) = (store.cost(id).to_f64(), self.estimate(&node).to_f64());
        Event { kind, node, parent, g, h, f: self.order.value(g, h) }
    }

    #[inline(always)]
    fn estimate(&self, node: &P::Node) -> P::Cost {
        match self.engine {
            Engine::AStar | Engine::Greedy => self.shared.space.borrow_mut().heuristic(node),
            _ => P::Cost::ZERO,
        }
    }
}

impl<'a, P: Space> Guide<StoreOf<'a, P>> for Estimates<'_, 'a, P> {
    #[inline(always)]
    fn priority(
        &mut self,
        store: &StoreOf<P>,
        id: NodeId,
        cost: P::Cost,
    ) -> Result<Option<Priority>, SearchError> {
        let estimate = self.estimate(store.node(id));
        if estimate.is_infinite() {
            return Ok(None);
        }
        let priority = self.order.priority(cost, estimate)?;
        if self.ceiling < f64::INFINITY {
            // Greedy search asks nothing of its heuristic, so that is no ground to drop a node.
            let trusted = if self.order == Order::Greedy { 0.0 } else { estimate.to_f64() };
            if cost.to_f64() + trusted > self.ceiling {
                self.pruned = true;
                return Ok(None);
            }
        }
        Ok(Some(priority))
    }

    #[inline(always)]
    fn is_goal(&mut self, store: &StoreOf<P>, id: NodeId) -> bool {
        self.engine != Engine::Bidirectional
            && self.shared.space.borrow_mut().is_goal(store.node(id))
    }

    /// Under a limit on cost, the way to the goal may be open only to a cheaper path.
    #[inline(always)]
    fn reopens(&self) -> bool {
        self.order != Order::Greedy || self.ceiling < f64::INFINITY
    }

    fn has_pruned(&self) -> bool {
        self.pruned
    }
}

/// Clones the nodes of a path, within the limit on memory.
pub(crate) fn copy_path<'n, P: Space<Node: 'n>>(
    space: &P,
    meter: &Meter,
    nodes: impl Iterator<Item = &'n P::Node> + Clone,
) -> Result<Vec<P::Node>, SearchError> {
    meter.take(nodes.clone().map(|node| space.heap_bytes(node)).sum())?;
    let mut path = meter.vec(nodes.clone().count())?;
    path.extend(nodes.cloned());
    Ok(path)
}

/// Frees what [`copy_path`] made.
pub(crate) fn free_path<P: Space>(space: &P, meter: &Meter, path: Vec<P::Node>) {
    meter.give_back(path.iter().map(|node| space.heap_bytes(node)).sum());
    meter.free(path);
}

/// Adds up a path, taking the cheapest of parallel steps.
pub(crate) fn path_cost<P: Space>(space: &mut P, path: &[P::Node]) -> Result<P::Cost, SearchError> {
    path.windows(2).try_fold(P::Cost::ZERO, |cost, pair| {
        let steps = space.successors(&pair[0]).into_iter().filter(|(next, _)| *next == pair[1]);
        let cheapest = steps.map(|(_, step)| step).min_by_key(|step| step.rank());
        cost.plus(cheapest.unwrap_or(P::Cost::ZERO))
    })
}
