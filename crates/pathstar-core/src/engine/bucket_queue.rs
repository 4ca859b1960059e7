//! An open list with constant-time push and pop, for `f64` priorities that mostly rise.
//!
//! A ring of narrow buckets (after Dial, 1969) covers the priorities just above the current one.
//! A bucket is a stack, so among equals the search runs straight on towards the goal. Whatever
//! falls outside the ring, on either side, goes to an exact heap. Order within a bucket is only
//! rough; when that matters, the bucket is moved to the heap. So a poor bucket width costs time,
//! at worst a heap's, and never the answer.

use super::{HeapQueue, NodeId, Priority, Queue};

const RING: usize = 4096;
const WORDS: usize = RING / 64;
const END: u32 = u32::MAX;

/// Adding this to a float leaves its nearest integer in the low bits. Larger floats keep their
/// order, so bucket numbers never wrap or saturate.
const INTEGER_SHIFT: f64 = (1u64 << 52) as f64;

/// Priorities this many units in the last place apart, about 1e-12, differ only by rounding.
const ROUNDING_NOISE: u64 = 1 << 12;

#[derive(Clone, Copy)]
struct Entry {
    f: u64,
    id: NodeId,
    next: u32,
}

/// See the module's description. A new queue is in exact order until it is given a bucket width.
pub struct BucketQueue {
    /// The ring holds the buckets from this one up.
    current: u64,
    buckets_per_unit: f64,
    /// The bucket of the heap's lowest entry.
    heap_bucket: u64,
    /// The first of a list of entries to reuse.
    spare: u32,
    entries: Vec<Entry>,
    heap: HeapQueue,
    /// A bit for each bucket in use. That of the current one may outlast its entries.
    occupied: [u64; WORDS],
    heads: [u32; RING],
}

impl Default for BucketQueue {
    fn default() -> Self {
        Self {
            current: EXACT,
            buckets_per_unit: 1.0,
            heap_bucket: u64::MAX,
            spare: END,
            entries: Vec::new(),
            heap: HeapQueue::default(),
            occupied: [0; WORDS],
            heads: [END; RING],
        }
    }
}

/// A bucket above that of any float: with the ring here, everything goes to the heap.
const EXACT: u64 = 1 << 63;

impl BucketQueue {
    /// Switches an empty queue from exact order to buckets, for priorities from `lowest` up.
    /// The ring spans 4,096 buckets, which should cover the rise of `f` in most single steps.
    #[inline]
    pub fn use_buckets(&mut self, buckets_per_unit: f64, lowest: f64) {
        self.buckets_per_unit = buckets_per_unit;
        self.current = self.bucket(lowest.to_bits());
    }

    #[inline(always)]
    fn bucket(&self, f: u64) -> u64 {
        (f64::from_bits(f) * self.buckets_per_unit + INTEGER_SHIFT).to_bits()
    }

    #[inline(always)]
    fn slot(&self) -> usize {
        self.current as usize % RING
    }

    #[inline(never)]
    fn push_heap(&mut self, priority: Priority, id: NodeId) {
        self.heap_bucket = self.heap_bucket.min(self.bucket(priority.f));
        self.heap.push(priority, id);
    }

    #[inline(never)]
    fn pop_heap(&mut self) -> Option<(u64, NodeId)> {
        let entry = self.heap.pop();
        self.heap_bucket = self.heap.floor().map_or(u64::MAX, |f| self.bucket(f));
        entry
    }

    /// Leaves the current bucket, which is empty, for the next in the ring or the heap.
    #[inline(always)]
    fn advance(&mut self) -> Option<()> {
        let slot = self.slot();
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        let rest_of_word = self.occupied[slot / 64] >> (slot % 64);
        let next = if rest_of_word != 0 {
            self.current + u64::from(rest_of_word.trailing_zeros())
        } else {
            self.next_in_later_word()
        };
        let next = next.min(self.heap_bucket);
        (next != u64::MAX).then(|| self.current = next)
    }

    #[inline]
    fn next_in_later_word(&self) -> u64 {
        let word_start = self.current & !63;
        for first in (1..=WORDS as u64).map(|words| word_start + 64 * words) {
            let word = self.occupied[first as usize % RING / 64];
            if word != 0 {
                return first + u64::from(word.trailing_zeros());
            }
        }
        u64::MAX
    }

    fn current_entries(&self) -> impl Iterator<Item = &Entry> {
        let first = self.entries.get(self.heads[self.slot()] as usize);
        std::iter::successors(first, |entry| self.entries.get(entry.next as usize))
    }

    #[inline(always)]
    fn pop_current(&mut self) -> Option<(u64, NodeId)> {
        let slot = self.slot();
        let index = self.heads[slot];
        let entry = self.entries.get_mut(index as usize)?;
        self.heads[slot] = std::mem::replace(&mut entry.next, self.spare);
        self.spare = index;
        Some((entry.f, entry.id))
    }
}

impl Queue for BucketQueue {
    #[inline(always)]
    fn push(&mut self, priority: Priority, id: NodeId) {
        let bucket = self.bucket(priority.f);
        if bucket.wrapping_sub(self.current) >= RING as u64 {
            return self.push_heap(priority, id);
        }
        let slot = bucket as usize % RING;
        let entry = Entry { f: priority.f, id, next: self.heads[slot] };
        self.occupied[slot / 64] |= 1 << (slot % 64);
        if let Some(spare) = self.entries.get_mut(self.spare as usize) {
            self.heads[slot] = self.spare;
            self.spare = std::mem::replace(spare, entry).next;
        } else {
            self.heads[slot] = self.entries.len() as u32;
            self.entries.push(entry);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u64, NodeId)> {
        loop {
            if self.heap_bucket <= self.current {
                return self.pop_heap();
            }
            if let Some(entry) = self.pop_current() {
                return Some(entry);
            }
            self.advance()?;
        }
    }

    fn holds_lower(&mut self, f: u64) -> bool {
        let clearly_lower = |other: u64| other + ROUNDING_NOISE < f;
        if self.current_entries().any(|entry| clearly_lower(entry.f)) {
            self.sharpen(f);
        }
        self.heap.floor().is_some_and(clearly_lower)
    }

    #[cold]
    fn sharpen(&mut self, f: u64) {
        if self.bucket(f) == self.current {
            while let Some((f, id)) = self.pop_current() {
                self.push_heap(Priority { f, h: f }, id);
            }
            let slot = self.slot();
            self.occupied[slot / 64] &= !(1 << (slot % 64));
            self.current += 1;
        }
    }

    #[inline]
    fn floor(&mut self) -> Option<u64> {
        if self.heap_bucket > self.current && self.heads[self.slot()] == END {
            self.advance()?;
        }
        if self.heap_bucket < self.current {
            return self.heap.floor();
        }
        let below = (f64::from_bits(self.current - 1) - INTEGER_SHIFT) / self.buckets_per_unit;
        Some(below.max(0.0).to_bits())
    }

    fn bytes(&self) -> usize {
        self.entries.len() * size_of::<Entry>() + self.heap.bytes()
    }

    fn clear(&mut self) {
        for (word, heads) in self.occupied.iter_mut().zip(self.heads.chunks_exact_mut(64)) {
            if std::mem::take(word) != 0 {
                heads.fill(END);
            }
        }
        self.entries.clear();
        self.heap.clear();
        (self.current, self.heap_bucket, self.spare) = (EXACT, u64::MAX, END);
    }
}
