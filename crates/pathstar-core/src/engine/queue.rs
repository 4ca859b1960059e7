//! The open list: what orders it, and an exactly ordered one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Gainers, NodeId};
use crate::{Cost, SearchError};

/// A node's place in the open list: lowest `f` first, then lowest `h`. Both are [`Cost::rank`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority {
    /// What the [`Order`] makes of the cost so far and the estimate.
    pub f: u64,
    /// The estimate.
    pub h: u64,
}

/// How the cost so far, g, and the estimate, h, rank a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// g + h: A*, and Dijkstra's algorithm when h is zero.
    Cheapest,
    /// g + weight × h (Pohl, 1970).
    Weighted(f64),
    /// h alone.
    Greedy,
}

impl Order {
    /// The priority of a node.
    ///
    /// # Errors
    /// If `h` is negative or NaN, or g + h overflows.
    #[inline(always)]
    pub fn priority<C: Cost>(self, g: C, h: C) -> Result<Priority, SearchError> {
        let sum = g.plus(h)?;
        let f = match self {
            Self::Cheapest => sum.rank(),
            _ => self.value(g.to_f64(), h.to_f64()).to_bits(),
        };
        Ok(Priority { f, h: h.rank() })
    }

    /// The priority of a node whose costs are known to be sound.
    #[inline(always)]
    pub fn trusted_priority(self, g: f64, h: f64) -> Priority {
        Priority { f: self.value(g, h).to_bits(), h: h.to_bits() }
    }

    /// The number that a textbook calls f.
    #[inline(always)]
    pub fn value(self, g: f64, h: f64) -> f64 {
        match self {
            Self::Cheapest => g + h,
            Self::Weighted(weight) => g + weight * h,
            Self::Greedy => h.abs(),
        }
    }
}

/// An open list. A node that improves is pushed again, and the loop skips the outdated entry.
///
/// A queue may pop in only roughly the right order, provided that the loop may reopen nodes and
/// that [`holds_lower`](Queue::holds_lower) tells it when a goal came out too soon.
pub trait Queue {
    /// Adds an entry.
    fn push(&mut self, priority: Priority, id: NodeId);

    /// Removes an entry with the lowest `f`, or nearly, and gives its `f` and node.
    fn pop(&mut self) -> Option<(u64, NodeId)>;

    /// Adds a wave's gainers, each at its `f`.
    fn push_all(&mut self, gainers: &Gainers) {
        gainers.iter().for_each(|(id, f)| self.push(Priority { f, h: f }, id));
    }

    /// Removes up to `most` entries that may be expanded together with the one just popped.
    fn pop_alike(&mut self, _most: usize) -> impl Iterator<Item = NodeId> {
        std::iter::empty()
    }

    /// Whether any entry is below the `f` just popped. If so, those entries come out next.
    fn holds_lower(&mut self, _f: u64) -> bool {
        false
    }

    /// Asks for exact order among the entries close to the `f` just popped.
    fn sharpen(&mut self, _f: u64) {}

    /// A lower bound on every `f` that is left, or `None` if nothing is.
    fn floor(&mut self) -> Option<u64>;

    /// The memory that this search uses.
    fn bytes(&self) -> usize;

    /// Removes every entry, and keeps the memory.
    fn clear(&mut self);
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// `f`, then `h`: one comparison in place of two branches.
    priority: u128,
    /// The order of arrival, then the node.
    ticket: u64,
}

/// A binary heap in textbook order: lowest `f`, then lowest `h`, then first come.
#[derive(Default)]
pub struct HeapQueue {
    entries: BinaryHeap<Reverse<Entry>>,
    arrivals: u32,
}

impl Queue for HeapQueue {
    #[inline]
    fn push(&mut self, Priority { f, h }: Priority, id: NodeId) {
        self.arrivals = self.arrivals.wrapping_add(1);
        let priority = u128::from(f) << 64 | u128::from(h);
        let ticket = u64::from(self.arrivals) << 32 | u64::from(id);
        self.entries.push(Reverse(Entry { priority, ticket }));
    }

    #[inline]
    fn pop(&mut self) -> Option<(u64, NodeId)> {
        let Reverse(entry) = self.entries.pop()?;
        Some(((entry.priority >> 64) as u64, entry.ticket as NodeId))
    }

    #[inline]
    fn floor(&mut self) -> Option<u64> {
        self.entries.peek().map(|Reverse(entry)| (entry.priority >> 64) as u64)
    }

    fn bytes(&self) -> usize {
        self.entries.len() * size_of::<Entry>()
    }

    fn clear(&mut self) {
        self.entries.clear();
        self.arrivals = 0;
    }
}
