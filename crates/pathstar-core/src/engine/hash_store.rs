//! A node store for states that are found as the search goes.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::{Improvement, NO_LINK, NodeId, Store};
use crate::Cost;

struct Record<N, C> {
    node: N,
    cost: C,
    parent: NodeId,
}

/// States in the order first reached, with a hash table of their ids. Links are parents.
pub struct HashStore<N, C> {
    records: Vec<Record<N, C>>,
    closed: Vec<bool>,
    ids: HashTable<NodeId>,
    hasher: RandomState,
}

impl<N, C> Default for HashStore<N, C> {
    fn default() -> Self {
        let (records, closed) = (Vec::new(), Vec::new());
        Self { records, closed, ids: HashTable::new(), hasher: RandomState::default() }
    }
}

impl<N, C> HashStore<N, C> {
    /// The state with this id.
    #[inline(always)]
    pub fn node(&self, id: NodeId) -> &N {
        &self.records[id as usize].node
    }

    /// A state and its ancestors, back to the start.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = &N> {
        let parent =
            |&id: &NodeId| Some(self.records[id as usize].parent).filter(|&p| p != NO_LINK);
        std::iter::successors(Some(id), parent).map(|id| self.node(id))
    }
}

impl<N: Eq + Hash, C: Cost> Store for HashStore<N, C> {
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
        let Self { records, closed, ids, hasher } = self;
        let is_node = |&id: &NodeId| records[id as usize].node == node;
        let rehash = |&id: &NodeId| hasher.hash_one(&records[id as usize].node);
        match ids.entry(hasher.hash_one(&node), is_node, rehash) {
            Entry::Vacant(entry) => {
                let id = records.len() as NodeId;
                entry.insert(id);
                records.push(Record { node, cost, parent });
                closed.push(false);
                Some((id, Improvement::Opened))
            }
            Entry::Occupied(entry) => {
                let id = *entry.get();
                let (record, closed) = (&mut records[id as usize], &mut closed[id as usize]);
                if cost >= record.cost || (*closed && !reopen) {
                    return None;
                }
                (record.cost, record.parent) = (cost, parent);
                let was_closed = std::mem::take(closed);
                Some((id, if was_closed { Improvement::Reopened } else { Improvement::Updated }))
            }
        }
    }

    #[inline(always)]
    fn open_cost(&self, id: NodeId) -> Option<C> {
        (!self.closed[id as usize]).then(|| self.cost(id))
    }

    #[inline(always)]
    fn close(&mut self, id: NodeId) {
        self.closed[id as usize] = true;
    }

    #[inline(always)]
    fn cost(&self, id: NodeId) -> C {
        self.records[id as usize].cost
    }

    fn link(&self, id: NodeId) -> u32 {
        self.records[id as usize].parent
    }

    fn find(&self, other: &Self, id: NodeId) -> Option<NodeId> {
        let node = other.node(id);
        self.ids.find(self.hasher.hash_one(node), |&id| self.node(id) == node).copied()
    }

    fn bytes(&self) -> usize {
        self.records.capacity() * (size_of::<Record<N, C>>() + 1) + self.ids.allocation_size()
    }

    fn clear(&mut self) {
        *self = Self::default();
    }
}
