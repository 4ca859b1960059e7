//! A node store for states that are found as the search goes.
//!
//! A state is kept once, with its cost and four bytes more. The hash table holds only ids, and is
//! rebuilt from the states when it fills, so the old table and the new never coexist.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::chunks::Chunks;
use super::{Improvement, Meter, NO_LINK, NodeId, Store};
use crate::{Cost, SearchError};

/// The bit of `Record::parent` that marks a closed node.
const CLOSED: u32 = 1 << 31;
/// The parent of a start. Ids stay below it.
const NO_PARENT: u32 = NO_LINK & !CLOSED;

struct Record<N, C> {
    node: N,
    cost: C,
    parent: u32,
}

/// States in the order first reached. Links are parents.
///
/// A state for which there is no room is dropped, and [`Meter::check`] then says so.
pub struct HashStore<'m, N, C> {
    records: Chunks<Record<N, C>>,
    ids: HashTable<NodeId>,
    hasher: RandomState,
    meter: &'m Meter,
}

impl<'m, N: Eq + Hash, C: Cost> HashStore<'m, N, C> {
    /// An empty store that takes its memory through `meter`.
    pub fn new(meter: &'m Meter) -> Self {
        Self {
            records: Chunks::new(),
            ids: HashTable::new(),
            hasher: RandomState::default(),
            meter,
        }
    }

    /// How many states have been reached. Their ids count up from zero.
    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.records.len()
    }

    /// The state with this id.
    #[inline(always)]
    pub fn node(&self, id: NodeId) -> &N {
        &self.records[id].node
    }

    /// The state before this one on the best path to it.
    #[inline(always)]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        Some(self.records[id].parent & !CLOSED).filter(|&parent| parent != NO_PARENT)
    }

    /// A state and its ancestors, back to the start.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = &N> + Clone {
        std::iter::successors(Some(id), |&id| self.parent(id)).map(|id| self.node(id))
    }

    #[inline(always)]
    fn insert(&mut self, hash: u64, record: Record<N, C>) -> Result<NodeId, SearchError> {
        if self.ids.len() == self.ids.capacity() {
            self.grow_table()?;
        }
        let id = self.records.push(record, self.meter)?;
        self.ids.insert_unique(hash, id, |_| unreachable!());
        Ok(id)
    }

    #[cold]
    fn grow_table(&mut self) -> Result<(), SearchError> {
        let len = self.ids.len();
        let wanted = if len < 1 << 14 { (4 * len).max(224) } else { 2 * len };
        self.meter.give_back(self.ids.allocation_size());
        self.meter.take(wanted / 7 * 8 * 5 + 16)?;
        self.ids = HashTable::new();
        self.ids.try_reserve(wanted, |_| 0).map_err(|_| self.meter.refuse())?;
        let mut id = 0;
        self.records.iter().for_each(|record| {
            self.ids.insert_unique(self.hasher.hash_one(&record.node), id, |_| unreachable!());
            id += 1;
        });
        Ok(())
    }
}

impl<N: Eq + Hash, C: Cost> Store for HashStore<'_, N, C> {
    type Node = N;
    type Cost = C;

    #[inline(always)]
    fn improve(
        &mut self,
        node: N,
        cost: C,
        parent: u32,
        reopen: bool,
    ) -> Option<(NodeId, Improvement)> {
        let (hash, parent) = (self.hasher.hash_one(&node), parent & !CLOSED);
        let Some(&id) = self.ids.find(hash, |&id| *self.node(id) == node) else {
            let id = self.insert(hash, Record { node, cost, parent }).ok()?;
            return Some((id, Improvement::Opened));
        };
        let record = &mut self.records[id];
        if cost >= record.cost {
            return None;
        }
        let was_closed = record.parent & CLOSED != 0;
        if was_closed && (!reopen || cost.differs_by_rounding(record.cost)) {
            return None;
        }
        (record.cost, record.parent) = (cost, parent);
        Some((id, if was_closed { Improvement::Reopened } else { Improvement::Updated }))
    }

    #[inline(always)]
    fn open_cost(&self, id: NodeId) -> Option<C> {
        let record = &self.records[id];
        (record.parent & CLOSED == 0).then_some(record.cost)
    }

    #[inline(always)]
    fn close(&mut self, id: NodeId) {
        self.records[id].parent |= CLOSED;
    }

    #[inline(always)]
    fn cost(&self, id: NodeId) -> C {
        self.records[id].cost
    }

    fn link(&self, id: NodeId) -> u32 {
        self.parent(id).unwrap_or(NO_LINK)
    }

    fn find(&self, other: &Self, id: NodeId) -> Option<NodeId> {
        let node = other.node(id);
        self.ids.find(self.hasher.hash_one(node), |&id| self.node(id) == node).copied()
    }

    fn bytes(&self) -> usize {
        self.records.bytes() + self.ids.allocation_size()
    }

    fn clear(&mut self) {
        self.meter.give_back(self.bytes());
        *self = Self::new(self.meter);
    }
}
