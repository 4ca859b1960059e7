//! An open list with constant-time push and pop, for `f64` priorities that mostly rise.
//!
//! A ring of narrow buckets (after Dial, 1969) covers the priorities just above the current one.
//! A bucket is a stack, so among equals the search runs straight on towards the goal. Whatever
//! falls outside the ring, on either side, goes to an exact heap. Order within a bucket is only
//! rough; when that matters, the bucket is moved to the heap. So a poor bucket width costs time,
//! at worst a heap's, and never the answer.

use super::stacks::{Entry, RING, Stacks};
use super::{Gainers, HeapQueue, NodeId, Priority, Queue};

/// Adding this to a float leaves its nearest integer in the low bits. Larger floats keep their
/// order, so bucket numbers never wrap or saturate.
const INTEGER_SHIFT: f64 = (1u64 << 52) as f64;

/// Priorities this many units in the last place apart, about 1e-12, differ only by rounding.
const ROUNDING_NOISE: u64 = 1 << 12;

/// A bucket above that of any float: with the ring here, everything goes to the heap.
const EXACT: u64 = 1 << 63;

/// See the module's description. A new queue is in exact order until it is given a bucket width.
pub struct BucketQueue {
    /// The ring holds the buckets from this one up.
    current: u64,
    /// The bucket of the ring that was last popped. Lower entries, which a slightly inconsistent
    /// heuristic makes all the time, count as in it.
    popped: u64,
    buckets_per_unit: f64,
    /// The bucket of the heap's lowest entry.
    heap_bucket: u64,
    /// Priorities this close count as equal.
    noise: u64,
    took_from_heap: bool,
    heap: HeapQueue,
    ring: Stacks,
}

impl Default for BucketQueue {
    fn default() -> Self {
        Self {
            current: EXACT,
            popped: 0,
            buckets_per_unit: 1.0,
            heap_bucket: u64::MAX,
            noise: ROUNDING_NOISE,
            took_from_heap: false,
            heap: HeapQueue::default(),
            ring: Stacks::default(),
        }
    }
}

impl BucketQueue {
    /// Switches an empty queue from exact order to buckets, for priorities from `lowest` up.
    /// The ring spans 4,096 buckets, which should cover the rise of `f` in most single steps.
    #[inline]
    pub fn use_buckets(&mut self, buckets_per_unit: f64, lowest: f64) {
        self.buckets_per_unit = buckets_per_unit;
        (self.current, self.noise) = (self.bucket(lowest.to_bits()), ROUNDING_NOISE);
    }

    /// For this search, no difference in priority is put down to rounding.
    pub fn heed_every_difference(&mut self) {
        self.noise = 0;
    }

    #[inline(always)]
    fn bucket(&self, f: u64) -> u64 {
        (f64::from_bits(f) * self.buckets_per_unit + INTEGER_SHIFT).to_bits()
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

    /// Moves up to the lowest bucket that holds anything, in the ring or the heap.
    #[inline(always)]
    fn advance(&mut self) -> Option<()> {
        if self.heap_bucket > self.current {
            let next = self.ring.next_occupied(self.current).min(self.heap_bucket);
            self.current = (next != u64::MAX).then_some(next)?;
        }
        Some(())
    }
}

impl Queue for BucketQueue {
    #[inline(always)]
    fn push(&mut self, priority: Priority, id: NodeId) {
        let bucket = self.bucket(priority.f).max(self.popped);
        if bucket.wrapping_sub(self.current) < RING as u64 {
            self.ring.push_sparse(bucket, Entry { f: priority.f, id });
        } else {
            self.push_heap(priority, id);
        }
    }

    #[inline(never)]
    fn push_all(&mut self, gainers: &Gainers) {
        for (id, f) in gainers.iter() {
            let bucket = self.bucket(f).max(self.popped);
            match bucket.wrapping_sub(self.current) < RING as u64 {
                true => self.ring.push(bucket, Entry { f, id }),
                false => self.push_heap(Priority { f, h: f }, id),
            }
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u64, NodeId)> {
        self.advance()?;
        self.took_from_heap = self.heap_bucket <= self.current;
        if self.took_from_heap {
            return self.pop_heap();
        }
        self.popped = self.current;
        let entry = self.ring.pop(self.current, 1)[0];
        Some((entry.f, entry.id))
    }

    #[inline(always)]
    fn pop_alike(&mut self, most: usize) -> impl Iterator<Item = NodeId> {
        let has_more = !self.took_from_heap && !self.ring.is_empty(self.current);
        let entries = if has_more { self.ring.pop(self.current, most) } else { &[] };
        entries.iter().map(|entry| entry.id)
    }

    fn holds_lower(&mut self, f: u64) -> bool {
        let noise = self.noise;
        let clearly_lower = |other: u64| other + noise < f;
        if self.ring.iter(self.current).any(|entry| clearly_lower(entry.f)) {
            self.sharpen(f);
        }
        self.heap.floor().is_some_and(clearly_lower)
    }

    #[cold]
    fn sharpen(&mut self, f: u64) {
        if self.bucket(f).max(self.popped) == self.current {
            while !self.ring.is_empty(self.current) {
                let Entry { f, id } = self.ring.pop(self.current, 1)[0];
                self.push_heap(Priority { f, h: f }, id);
            }
            self.current += 1;
        }
    }

    #[inline]
    fn floor(&mut self) -> Option<u64> {
        self.advance()?;
        if self.heap_bucket < self.current {
            return self.heap.floor();
        }
        let below = (f64::from_bits(self.current - 1) - INTEGER_SHIFT) / self.buckets_per_unit;
        Some(below.max(0.0).to_bits())
    }

    fn bytes(&self) -> usize {
        self.ring.bytes() + self.heap.bytes()
    }

    fn clear(&mut self) {
        self.ring.clear();
        self.heap.clear();
        (self.current, self.popped, self.heap_bucket) = (EXACT, 0, u64::MAX);
    }
}
