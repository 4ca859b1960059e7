//! The path that a depth-first search is on, with a constant-time test for coming back to it.
//!
//! Nodes leave in the reverse order of their arrival, so the one that leaves is always first in
//! its hash chain.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;

use crate::SearchError;
use crate::engine::Meter;

const NONE: u32 = u32::MAX;

/// With this many chains for each node, nearly every test ends at an empty one.
const SPARSENESS: usize = 8;

struct Visit<N> {
    node: N,
    chain: u32,
    /// The depth of the next node in the same chain.
    next: u32,
}

pub(super) struct Trail<N> {
    visits: Vec<Visit<N>>,
    chains: Vec<u32>,
    hasher: RandomState,
}

impl<N: Eq + Hash> Trail<N> {
    pub fn new() -> Self {
        Self { visits: Vec::new(), chains: Vec::new(), hasher: RandomState::default() }
    }

    #[inline(always)]
    pub fn get(&self, depth: usize) -> Option<&N> {
        self.visits.get(depth).map(|visit| &visit.node)
    }

    pub fn nodes(&self) -> impl Iterator<Item = &N> + Clone {
        self.visits.iter().map(|visit| &visit.node)
    }

    /// Steps on to `node`, unless it is on the path already.
    #[inline(always)]
    pub fn push(&mut self, node: N, meter: &Meter) -> Result<bool, SearchError> {
        if self.visits.len() == self.visits.capacity() {
            self.grow(meter)?;
        }
        let chain = self.hasher.hash_one(&node) as usize & (self.chains.len() - 1);
        let next = self.chains[chain];
        let mut depth = next;
        while let Some(visit) = self.visits.get(depth as usize) {
            if visit.node == node {
                return Ok(false);
            }
            depth = visit.next;
        }
        self.chains[chain] = self.visits.len() as u32;
        self.visits.push(Visit { node, chain: chain as u32, next });
        Ok(true)
    }

    /// Steps back until `depth` nodes are left.
    #[inline(always)]
    pub fn truncate(&mut self, depth: usize, mut on_leaving: impl FnMut(&N)) {
        if let Some(leaving) = self.visits.get(depth..) {
            for visit in leaving.iter().rev() {
                self.chains[visit.chain as usize] = visit.next;
                on_leaving(&visit.node);
            }
            self.visits.truncate(depth);
        }
    }

    #[cold]
    fn grow(&mut self, meter: &Meter) -> Result<(), SearchError> {
        let capacity = (2 * self.visits.len()).max(16);
        if capacity >= NONE as usize {
            return Err(meter.refuse());
        }
        // A very long path does better with a table that stays in the cache.
        let chain_count = (capacity * SPARSENESS).min(4096).max(capacity);
        meter.grow_to(&mut self.visits, capacity)?;
        meter.free(std::mem::take(&mut self.chains));
        self.chains = meter.vec(chain_count)?;
        self.chains.resize(chain_count, NONE);
        for (depth, visit) in self.visits.iter_mut().enumerate() {
            let chain = self.hasher.hash_one(&visit.node) as usize & (chain_count - 1);
            visit.chain = chain as u32;
            visit.next = std::mem::replace(&mut self.chains[chain], depth as u32);
        }
        Ok(())
    }
}
