//! An open list in exact order of `f`, for costs about which nothing is known.
//!
//! In a puzzle, millions of nodes share a few priorities; with measured costs, hardly two do. So a
//! priority that repeats gets a *run*: a linked stack that stands in the heap as one entry, with
//! constant-time push and pop. Any other node is a heap entry of its own.
//!
//! Ties in `f` go to the lower `h`, compared to five binary digits. That steers as well as all of
//! them, and makes fewer and longer runs.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::chunks::Chunks;
use super::{Meter, NodeId, Priority, Queue};
use crate::Cost;

/// From the top: 64 bits of `f`, 31 of `h`, the `IS_NODE` bit, then a node or the slot of a run.
type Entry = u128;
const IS_NODE: Entry = 1 << 32;
const NOTHING: Entry = Entry::MAX;

const SLOTS: usize = 256;
const END: u32 = u32::MAX;
const CHILDREN: usize = 4;
/// The digits of an `f32` that do not count.
const FINE_DIGITS: u32 = 19;

/// The priority last seen with this hash, and its run if it has one.
#[derive(Clone, Copy)]
struct Slot {
    f: u64,
    h: u32,
    top: u32,
}

#[derive(Clone, Copy)]
struct Link {
    id: NodeId,
    below: u32,
}

/// See the module's description. An entry for which there is no room is dropped, and
/// [`Meter::check`] then says so.
pub struct RunQueue<'m, C> {
    /// An entry below all in the heap. A search that runs straight on needs no other.
    front: Entry,
    heap: Vec<Entry>,
    links: Chunks<Link>,
    /// The top of a stack of links to reuse.
    spare: u32,
    slots: [Slot; SLOTS],
    meter: &'m Meter,
    cost: PhantomData<C>,
}

impl<'m, C> RunQueue<'m, C> {
    /// An empty queue that takes its memory through `meter`.
    pub fn new(meter: &'m Meter) -> Self {
        let slots = [Slot { f: u64::MAX, h: u32::MAX, top: END }; SLOTS];
        let (heap, links) = (Vec::new(), Chunks::new());
        Self { front: NOTHING, heap, links, spare: END, slots, meter, cost: PhantomData }
    }

    #[inline(always)]
    fn lowest(&self) -> Option<Entry> {
        if self.front == NOTHING { self.heap.first().copied() } else { Some(self.front) }
    }

    #[inline(always)]
    fn insert(&mut self, mut entry: Entry) {
        if self.lowest().is_none_or(|lowest| entry < lowest) {
            entry = std::mem::replace(&mut self.front, entry);
            if entry == NOTHING {
                return;
            }
        }
        if self.meter.push(&mut self.heap, entry).is_ok() {
            self.sift_up(self.heap.len() - 1, entry);
        }
    }

    #[inline(always)]
    fn sift_up(&mut self, mut hole: usize, entry: Entry) {
        let heap = self.heap.as_mut_slice();
        while hole > 0 && entry < heap[(hole - 1) / CHILDREN] {
            heap[hole] = heap[(hole - 1) / CHILDREN];
            hole = (hole - 1) / CHILDREN;
        }
        heap[hole] = entry;
    }

    /// The hole sinks to a leaf without a branch on the entries, which no processor predicts.
    #[inline(always)]
    fn remove_lowest(&mut self) {
        if std::mem::replace(&mut self.front, NOTHING) != NOTHING {
            return;
        }
        let heap = self.heap.as_mut_slice();
        let mut hole = 0;
        while let Some(children) = heap.get(CHILDREN * hole + 1..CHILDREN * (hole + 1) + 1) {
            let lower = |a: (Entry, usize), b: (Entry, usize)| {
                let is_b = b.0 < a.0;
                (select_unpredictable(is_b, b.0, a.0), select_unpredictable(is_b, b.1, a.1))
            };
            let child = |which: usize| (children[which], which);
            let (least, which) = lower(lower(child(0), child(1)), lower(child(2), child(3)));
            heap[hole] = least;
            hole = CHILDREN * hole + 1 + which;
        }
        if let Some(least) = (CHILDREN * hole + 1..heap.len()).min_by_key(|&child| heap[child]) {
            heap[hole] = heap[least];
            hole = least;
        }
        if let Some(last) = self.heap.pop().filter(|_| hole < self.heap.len()) {
            self.sift_up(hole, last);
        }
    }
}

impl<C: Cost> Queue for RunQueue<'_, C> {
    #[inline(always)]
    fn push(&mut self, Priority { f, h }: Priority, id: NodeId) {
        let h = (C::from_rank(h).to_f64() as f32).to_bits() >> FINE_DIGITS;
        let key = Entry::from(f) << 64 | Entry::from(h) << 33;
        // The estimates of one `f` take neighbouring slots, so they never collide.
        let row = (f ^ f >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2());
        let index = (row as usize + h as usize) % SLOTS;
        let slot = &mut self.slots[index];
        let link = Link { id, below: slot.top };
        if (slot.f ^ f) | u64::from(slot.h ^ h) != 0 {
            if slot.top == END {
                (slot.f, slot.h) = (f, h);
            }
            return self.insert(key | IS_NODE | Entry::from(!id));
        }
        if self.spare == END {
            let Ok(top) = self.links.push(link, self.meter) else { return };
            slot.top = top;
        } else {
            slot.top = self.spare;
            self.spare = std::mem::replace(&mut self.links[self.spare], link).below;
        }
        if link.below == END {
            self.insert(key | index as Entry);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u64, NodeId)> {
        let entry = self.lowest()?;
        let mut popped = Link { id: !(entry as u32), below: END };
        if entry & IS_NODE == 0 {
            let top = &mut self.slots[entry as usize % SLOTS].top;
            let link = &mut self.links[*top];
            popped = *link;
            link.below = std::mem::replace(&mut self.spare, *top);
            *top = popped.below;
        }
        if popped.below == END {
            self.remove_lowest();
        }
        Some(((entry >> 64) as u64, popped.id))
    }

    #[inline]
    fn floor(&mut self) -> Option<u64> {
        self.lowest().map(|entry| (entry >> 64) as u64)
    }

    fn bytes(&self) -> usize {
        self.heap.capacity() * size_of::<Entry>() + self.links.bytes()
    }

    fn clear(&mut self) {
        self.meter.give_back(self.bytes());
        *self = Self::new(self.meter);
    }
}
