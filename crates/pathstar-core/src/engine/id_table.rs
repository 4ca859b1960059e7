//! A hash table of node ids, five bytes a slot.
//!
//! Slots come in groups of eight, with a word of one-byte tags that is compared at once. Nothing is
//! ever removed, so a group fills from its first slot, and a search ends at one that is not full.
//! A library's table would do, but the compiler may not inline its probe, at twice the time.

use super::{Meter, NodeId};
use crate::SearchError;

const GROUP: usize = 8;
/// How many ids a group holds, on average, when the table is full.
const FILL: usize = 7;
const LOW_BITS: u64 = 0x0101_0101_0101_0101;
/// A tag has its high bit set, and an empty slot does not.
const HIGH_BITS: u64 = LOW_BITS << 7;

#[derive(Default)]
pub(super) struct IdTable {
    tags: Vec<u64>,
    ids: Vec<[NodeId; GROUP]>,
}

/// A free slot.
#[derive(Clone, Copy)]
pub(super) struct Vacancy {
    group: usize,
    slot: usize,
}

impl IdTable {
    /// An empty table whose [`capacity`](Self::capacity) is at least `capacity`.
    pub fn new(capacity: usize, meter: &Meter) -> Result<Self, SearchError> {
        let groups = capacity.div_ceil(FILL);
        let (mut tags, mut ids) = (meter.vec(groups)?, meter.vec(groups)?);
        tags.resize(groups, 0);
        ids.resize(groups, [0; GROUP]);
        Ok(Self { tags, ids })
    }

    /// The most ids that it should be given.
    #[inline(always)]
    pub fn capacity(&self) -> usize {
        FILL * self.tags.len()
    }

    pub fn bytes(&self) -> usize {
        self.tags.len() * (size_of::<u64>() + size_of::<[NodeId; GROUP]>())
    }

    /// The place for a key that is known to be new.
    #[inline(always)]
    pub fn vacancy(&self, hash: u64) -> Vacancy {
        let mut group = self.home(hash);
        while !self.tags[group] & HIGH_BITS == 0 {
            group = self.after(group);
        }
        Vacancy { group, slot: first(!self.tags[group] & HIGH_BITS) }
    }

    /// The id that `is_wanted` accepts, or the place for it. The table must have some capacity.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_wanted: impl Fn(NodeId) -> bool) -> Result<NodeId, Vacancy> {
        let mut group = self.home(hash);
        loop {
            let tags = self.tags[group];
            let mut candidates = matches(tags, hash);
            while candidates != 0 {
                let id = self.ids[group][first(candidates)];
                if is_wanted(id) {
                    return Ok(id);
                }
                candidates &= candidates - 1;
            }
            if !tags & HIGH_BITS != 0 {
                return Err(Vacancy { group, slot: first(!tags & HIGH_BITS) });
            }
            group = self.after(group);
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, Vacancy { group, slot }: Vacancy, hash: u64, id: NodeId) {
        self.tags[group] |= tag(hash) << (8 * slot);
        self.ids[group][slot] = id;
    }

    #[inline(always)]
    fn after(&self, group: usize) -> usize {
        if group + 1 == self.tags.len() { 0 } else { group + 1 }
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.tags.len() as u128) >> 64) as usize
    }
}

#[inline(always)]
fn tag(hash: u64) -> u64 {
    hash & 0x7f | 0x80
}

/// The high bit of each byte that holds the key's tag, and rarely of another that is in use.
#[inline(always)]
fn matches(tags: u64, hash: u64) -> u64 {
    let difference = tags ^ (tag(hash) * LOW_BITS);
    difference.wrapping_sub(LOW_BITS) & !difference & HIGH_BITS
}

#[inline(always)]
fn first(high_bits: u64) -> usize {
    high_bits.trailing_zeros() as usize / 8 % GROUP
}
