//! The best-first loop (Hart, Nilsson and Raphael, 1968).
//!
//! Invariant: until a goal is closed, some node of a cheapest path is open at its true cost. With
//! an admissible heuristic, a goal is therefore optimal once no lower `f` is left in the queue.

use super::{Budget, Improvement, NodeId, Priority, Queue, Store};
use crate::{EventKind, SearchError, Status};

/// A space's moves.
pub trait Expand<S: Store> {
    /// Offers each successor of the node `id`, which costs `cost` to reach, to `sink`.
    fn expand(
        &mut self,
        id: NodeId,
        cost: S::Cost,
        sink: &mut impl Sink<S>,
    ) -> Result<(), SearchError>;
}

/// Takes the successors of the node being expanded.
pub trait Sink<S: Store> {
    /// What the search knows so far.
    fn store(&self) -> &S;

    /// Offers a path to `node` that costs `cost` in all.
    fn offer(&mut self, node: S::Node, cost: S::Cost, link: u32) -> Result<(), SearchError>;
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
    /// Called once the store reflects the event.
    fn notice(&mut self, store: &S, kind: EventKind, id: NodeId);
}

impl<S: Store> Observer<S> for () {
    #[inline(always)]
    fn notice(&mut self, _: &S, _: EventKind, _: NodeId) {}
}

impl<S: Store, F: FnMut(&S, EventKind, NodeId)> Observer<S> for F {
    #[inline(always)]
    fn notice(&mut self, store: &S, kind: EventKind, id: NodeId) {
        self(store, kind, id);
    }
}

/// What one turn of the loop did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// It expanded this node.
    Expanded(NodeId),
    /// It closed this goal, without expanding it.
    Goal(NodeId),
    /// The open list is empty.
    Exhausted,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome<T = NodeId> {
    /// At this goal.
    Found(T),
    /// With every reachable node expanded.
    Exhausted,
    /// With every node within the limit on cost expanded.
    TooCostly,
    /// With the budget spent. The search can go on under a new one.
    Paused,
}

impl<T> Outcome<T> {
    /// The status to report.
    pub fn status(&self) -> Status {
        match self {
            Self::Found(_) => Status::Found,
            Self::Exhausted => Status::Unreachable,
            Self::TooCostly | Self::Paused => Status::Limit,
        }
    }
}

/// The state of one search. It borrows nothing, so it can be pooled, or kept between frames.
#[derive(Default)]
pub struct Search<S, Q> {
    /// The nodes reached.
    pub store: S,
    /// How many nodes have been closed.
    pub expanded: u64,
    /// How many closed nodes have been opened again.
    pub reopened: u64,
    /// The open list.
    pub queue: Q,
}

impl<S: Store, Q: Queue> Search<S, Q> {
    /// A search with nothing in it.
    pub fn new(store: S, queue: Q) -> Self {
        Self { store, expanded: 0, reopened: 0, queue }
    }

    /// Forgets the last search, and keeps its memory.
    pub fn clear(&mut self) {
        self.store.clear();
        self.queue.clear();
        (self.expanded, self.reopened) = (0, 0);
    }

    /// The memory that this search uses.
    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.queue.bytes()
    }

    /// Adds a start. There may be several.
    #[inline]
    pub fn seed(
        &mut self,
        node: S::Node,
        cost: S::Cost,
        guide: &mut impl Guide<S>,
        observer: &mut impl Observer<S>,
    ) -> Result<(), SearchError> {
        Frontier { search: self, guide, observer, f: 0 }.offer(node, cost, super::NO_LINK)
    }

    /// Closes the best open node and, unless it is a goal, expands it.
    #[inline(always)]
    pub fn step(
        &mut self,
        space: &mut impl Expand<S>,
        guide: &mut impl Guide<S>,
        observer: &mut impl Observer<S>,
    ) -> Result<Step, SearchError> {
        while let Some((f, id)) = self.queue.pop() {
            let Some(cost) = self.store.open_cost(id) else { continue };
            let is_goal = guide.is_goal(&self.store, id);
            if is_goal && self.queue.holds_lower(f) {
                self.queue.push(Priority { f, h: 0 }, id);
                continue;
            }
            self.store.close(id);
            self.expanded += 1;
            observer.notice(&self.store, EventKind::Expand, id);
            if is_goal {
                return Ok(Step::Goal(id));
            }
            space.expand(id, cost, &mut Frontier { search: self, guide, observer, f })?;
            return Ok(Step::Expanded(id));
        }
        Ok(Step::Exhausted)
    }

    /// Steps until a goal, an empty open list or the end of the budget.
    #[inline(never)]
    pub fn run(
        &mut self,
        space: &mut impl Expand<S>,
        guide: &mut impl Guide<S>,
        observer: &mut impl Observer<S>,
        budget: &Budget,
    ) -> Result<Outcome, SearchError> {
        loop {
            let allowance = budget.allowance(self.expanded, || self.bytes());
            if allowance == 0 {
                return Ok(Outcome::Paused);
            }
            for _ in 0..allowance {
                match self.step(space, guide, observer)? {
                    Step::Expanded(_) => {}
                    Step::Goal(id) => return Ok(Outcome::Found(id)),
                    Step::Exhausted if guide.has_pruned() => return Ok(Outcome::TooCostly),
                    Step::Exhausted => return Ok(Outcome::Exhausted),
                }
            }
        }
    }
}

struct Frontier<'a, S, Q, G, O> {
    search: &'a mut Search<S, Q>,
    guide: &'a mut G,
    observer: &'a mut O,
    /// The priority of the node being expanded.
    f: u64,
}

impl<S: Store, Q: Queue, G: Guide<S>, O: Observer<S>> Sink<S> for Frontier<'_, S, Q, G, O> {
    #[inline(always)]
    fn store(&self) -> &S {
        &self.search.store
    }

    #[inline(always)]
    fn offer(&mut self, node: S::Node, cost: S::Cost, link: u32) -> Result<(), SearchError> {
        let Search { store, queue, expanded, reopened } = self.search;
        let Some((id, improvement)) = store.improve(node, cost, link, self.guide.reopens()) else {
            return Ok(());
        };
        if improvement == Improvement::Reopened {
            *reopened += 1;
            // Rough order may repeat a little work, but never more than a fixed share of it.
            if *reopened > 16 + *expanded / 16 {
                queue.sharpen(self.f);
            }
        }
        if let Some(priority) = self.guide.priority(store, id, cost)? {
            queue.push(priority, id);
            let is_new = improvement == Improvement::Opened;
            self.observer.notice(
                store,
                if is_new { EventKind::Open } else { EventKind::Update },
                id,
            );
        }
        Ok(())
    }
}
