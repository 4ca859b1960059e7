//! A node store for states that are found as the search goes.
//!
//! A state is kept once, with its cost and four bytes more. The hash table holds only ids, and is
//! rebuilt from the states when it fills, so the old table and the new never coexist.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;

use super::chunks::Chunks;
use super::id_table::IdTable;
use super::{Improvement, Meter, NO_LINK, NodeId, Store};
use crate::{Cost, SearchError};

/// The bit of `Record::parent` that marks a closed node.
const CLOSED: u32 = 1 << 31;
/// The parent of a start. Ids stay below it.
const NO_PARENT: u32 = NO_LINK & !CLOSED;
const MOST_STATES: usize = 2_100_000_000;

/// Aligned to four bytes, so that a record needs no padding for the sake of its cost.
#[repr(Rust, packed(4))]
struct Packed<C>(C);

struct Record<N, C> {
    node: N,
    cost: Packed<C>,
    parent: u32,
}

/// States in the order first reached. Links are parents.
///
/// A state for which there is no room is dropped, and [`Meter::check`] then says so.
pub struct HashStore<'m, N, C> {
    records: Chunks<Record<N, C>>,
    ids: IdTable,
    hasher: RandomState,
    meter: &'m Meter,
}

impl<'m, N: Eq + Hash, C: Cost> HashStore<'m, N, C> {
    /// An empty store that takes its memory through `meter`.
    pub fn new(meter: &'m Meter) -> Self {
        Self {
            records: Chunks::new(),
            ids: IdTable::default(),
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

    #[cold]
    fn grow_table(&mut self) -> Result<(), SearchError> {
        let count = self.count() as usize;
        if count >= MOST_STATES {
            return Err(self.meter.refuse());
        }
        self.meter.give_back(std::mem::take(&mut self.ids).bytes());
        // A small table costs more to rebuild than to keep.
        let capacity = if count < 1000 { 4 * count } else { 2 * count };
        self.ids = IdTable::new(capacity.clamp(56, MOST_STATES), self.meter)?;
        for (first, chunk) in self.records.chunks() {
            for (id, record) in (first..).zip(chunk) {
                let hash = self.hasher.hash_one(&record.node);
                self.ids.fill(self.ids.vacancy(hash), hash, id);
            }
        }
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
        if self.count() as usize >= self.ids.capacity() {
            self.meter.check().and_then(|()| self.grow_table()).ok()?;
        }
        let (hash, parent) = (self.hasher.hash_one(&node), parent & !CLOSED);
        let id = match self.ids.find(hash, |id| *self.node(id) == node) {
            Ok(id) => id,
            Err(vacancy) => {
                let record = Record { node, cost: Packed(cost), parent };
                let id = self.records.push(record, self.meter).ok()?;
                self.ids.fill(vacancy, hash, id);
                return Some((id, Improvement::Opened));
            }
        };
        let record = &mut self.records[id];
        let (known, was_closed) = (record.cost.0, record.parent & CLOSED != 0);
        if cost >= known || (was_closed && (!reopen || cost.differs_by_rounding(known))) {
            return None;
        }
        (record.cost, record.parent) = (Packed(cost), parent);
        Some((id, if was_closed { Improvement::Reopened } else { Improvement::Updated }))
    }

    #[inline(always)]
    fn open_cost(&self, id: NodeId) -> Option<C> {
        let record = &self.records[id];
        (record.parent & CLOSED == 0).then_some(record.cost.0)
    }

    #[inline(always)]
    fn close(&mut self, id: NodeId) {
        self.records[id].parent |= CLOSED;
    }

    #[inline(always)]
    fn cost(&self, id: NodeId) -> C {
        self.records[id].cost.0
    }

    fn link(&self, id: NodeId) -> u32 {
        self.parent(id).unwrap_or(NO_LINK)
    }

    fn find(&self, other: &Self, id: NodeId) -> Option<NodeId> {
        let node = other.node(id);
        self.ids.find(self.hasher.hash_one(node), |id| self.node(id) == node).ok()
    }

    fn bytes(&self) -> usize {
        self.records.bytes() + self.ids.bytes()
    }

    fn clear(&mut self) {
        self.meter.give_back(self.bytes());
        *self = Self::new(self.meter);
    }
}
