//! The best-first loop (Hart, Nilsson and Raphael, 1968).
//!
//! Invariant: until a goal is closed, some node of a cheapest path is open at its true cost. With
//! an admissible heuristic, a goal is therefore optimal once no lower `f` is left in the queue.

use super::{
    Budget, Expand, Gainers, Guide, Improvement, MAX_OFFERS, MAX_WAVE, NodeId, Observer, Priority,
    Queue, Sink, Store,
};
use crate::{Cost, EventKind, SearchError, Status};

/// What one turn of the loop did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// It expanded this node, and perhaps others in the same wave.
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
    gainers: Gainers,
}

impl<S: Store, Q: Queue> Search<S, Q> {
    /// A search with nothing in it.
    pub fn new(store: S, queue: Q) -> Self {
        Self { store, expanded: 0, reopened: 0, queue, gainers: Gainers::default() }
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

    /// Adds many starts at no cost, a wave at a time.
    #[inline]
    pub fn seed_all(
        &mut self,
        nodes: &[S::Node],
        guide: &mut impl Guide<S>,
        observer: &mut impl Observer<S>,
    ) -> Result<(), SearchError>
    where
        S::Node: Copy,
    {
        let mut frontier = Frontier { search: self, guide, observer, f: 0 };
        nodes.chunks(MAX_OFFERS).try_for_each(|nodes| {
            frontier.offer_all(nodes.len(), |index| (nodes[index], S::Cost::ZERO, super::NO_LINK))
        })
    }

    /// Closes the best open node and, unless it is a goal, expands it.
    #[inline(always)]
    pub fn step(
        &mut self,
        space: &mut impl Expand<S>,
        guide: &mut impl Guide<S>,
        observer: &mut impl Observer<S>,
    ) -> Result<Step, SearchError> {
        self.step_wave(1, space, guide, observer)
    }

    /// Closes up to `most` of the best open nodes, and expands them or stops at a goal.
    #[inline(always)]
    pub(super) fn step_wave(
        &mut self,
        most: usize,
        space: &mut impl Expand<S>,
        guide: &mut impl Guide<S>,
        observer: &mut impl Observer<S>,
    ) -> Result<Step, SearchError> {
        while let Some((f, id)) = self.queue.pop() {
            // An entry whose node is closed is outdated.
            let Some(cost) = self.store.open_cost(id) else { continue };
            let is_goal = guide.is_goal(&self.store, id);
            if is_goal && self.queue.holds_lower(f) {
                self.queue.push(Priority { f, h: 0 }, id);
                continue;
            }
            self.store.close(id);
            self.expanded += 1;
            observer.notice(&self.store, EventKind::Expand, id);
            let mut frontier = Frontier { search: self, guide, observer, f };
            match is_goal {
                true => return Ok(Step::Goal(id)),
                false if most == 1 => space.expand(id, cost, &mut frontier)?,
                false => frontier.expand_with_others(id, most, space)?,
            }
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
            let stop = self.expanded.saturating_add(allowance);
            while self.expanded < stop {
                // A wave may run past a poll, so that being cancellable never changes a path.
                let most = space.wave(self.expanded).min(MAX_WAVE) as u64;
                let most = most.min(budget.left(self.expanded)).max(1) as usize;
                match self.step_wave(most, space, guide, observer)? {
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
        let improved = self.search.store.improve(node, cost, link, self.guide.reopens());
        let Some((id, improvement)) = improved else { return Ok(()) };
        self.count_reopened(u64::from(improvement == Improvement::Reopened));
        if self.enqueue(id, cost)? {
            let is_new = improvement == Improvement::Opened;
            let kind = if is_new { EventKind::Open } else { EventKind::Update };
            self.observer.notice(&self.search.store, kind, id);
        }
        Ok(())
    }

    #[inline(always)]
    fn offer_all(
        &mut self,
        count: usize,
        offer: impl Fn(usize) -> (S::Node, S::Cost, u32),
    ) -> Result<(), SearchError> {
        if O::WATCHES || count <= 4 || !self.guide.takes_waves() {
            return (0..count)
                .map(offer)
                .try_for_each(|(node, cost, link)| self.offer(node, cost, link));
        }
        let Search { store, queue, gainers, .. } = self.search;
        let reopened = store.improve_all(count, offer, gainers);
        self.guide.prioritise(gainers);
        queue.push_all(gainers);
        self.count_reopened(reopened);
        Ok(())
    }
}

impl<S: Store, Q: Queue, G: Guide<S>, O: Observer<S>> Frontier<'_, S, Q, G, O> {
    /// Expands the node just closed in a wave of up to `most`.
    #[inline(always)]
    fn expand_with_others(
        &mut self,
        first: NodeId,
        most: usize,
        space: &mut impl Expand<S>,
    ) -> Result<(), SearchError> {
        let Search { store, queue, expanded, .. } = self.search;
        // Nodes to expand fill the wave from the front, and goals from the back.
        let (mut wave, mut len, mut goals) = ([first; MAX_WAVE], 1, MAX_WAVE);
        // The queue hands entries over a chunk at a time, and the first may be nearly spent.
        for _ in 0..2 {
            for id in queue.pop_alike(most - len - (MAX_WAVE - goals).min(most - len)) {
                let is_open = store.open_cost(id).is_some();
                if self.guide.is_goal(store, id) && is_open {
                    goals -= 1;
                    wave[goals] = id;
                    continue;
                }
                store.close(id);
                wave[len % MAX_WAVE] = id;
                len += usize::from(is_open);
            }
        }
        *expanded += len as u64 - 1;
        wave[1..len].iter().for_each(|&id| self.observer.notice(store, EventKind::Expand, id));
        space.expand_wave(&wave[..len], self)?;
        // Queued last, a goal comes out first, to be judged on its own.
        for &goal in &wave[goals..] {
            self.enqueue(goal, self.search.store.cost(goal))?;
        }
        Ok(())
    }

    /// Puts a node on the open list, unless the guide leaves it out.
    #[inline(always)]
    fn enqueue(&mut self, id: NodeId, cost: S::Cost) -> Result<bool, SearchError> {
        let Some(priority) = self.guide.priority(&self.search.store, id, cost)? else {
            return Ok(false);
        };
        self.search.queue.push(priority, id);
        Ok(true)
    }

    /// Rough order may repeat a little work, but never more than a fixed share of it.
    #[inline(always)]
    fn count_reopened(&mut self, count: u64) {
        let Search { queue, expanded, reopened, .. } = self.search;
        *reopened += count;
        if count > 0 && *reopened > 16 + *expanded / 8 {
            queue.sharpen(self.f);
        }
    }
}
