//! Counts a search's memory before it is taken, so that the limit is never passed.

use std::cell::Cell;

use crate::SearchError;

/// The bytes that a search may still take, shared by all its parts.
pub struct Meter {
    left: Cell<usize>,
    refused: Cell<bool>,
}

impl Meter {
    /// A meter that grants up to `limit` bytes, or whatever the allocator does.
    pub fn new(limit: Option<usize>) -> Self {
        Self { left: Cell::new(limit.unwrap_or(usize::MAX)), refused: Cell::new(false) }
    }

    /// Counts `bytes` as taken, or refuses.
    #[inline(always)]
    pub fn take(&self, bytes: usize) -> Result<(), SearchError> {
        let Some(left) = self.left.get().checked_sub(bytes) else { return Err(self.refuse()) };
        self.left.set(left);
        Ok(())
    }

    /// Counts `bytes` as free again.
    #[inline(always)]
    pub fn give_back(&self, bytes: usize) {
        self.left.set(self.left.get().saturating_add(bytes));
    }

    /// Records that the search cannot have the room it needs.
    #[cold]
    pub fn refuse(&self) -> SearchError {
        self.refused.set(true);
        SearchError::OutOfMemory
    }

    /// Reports an earlier refusal, for parts that could not pass it on.
    #[inline(always)]
    pub fn check(&self) -> Result<(), SearchError> {
        if self.refused.get() { Err(SearchError::OutOfMemory) } else { Ok(()) }
    }

    /// An empty vector with room for `capacity` items.
    pub fn vec<T>(&self, capacity: usize) -> Result<Vec<T>, SearchError> {
        let mut items = Vec::new();
        self.grow_to(&mut items, capacity)?;
        Ok(items)
    }

    /// Frees a vector that grew through this meter.
    pub fn free<T>(&self, items: Vec<T>) {
        self.give_back(items.capacity() * size_of::<T>());
    }

    /// `Vec::push`, counted.
    #[inline(always)]
    pub fn push<T>(&self, items: &mut Vec<T>, item: T) -> Result<(), SearchError> {
        if items.len() == items.capacity() {
            self.grow_to(items, items.len().saturating_mul(2).max(16))?;
        }
        items.push(item);
        Ok(())
    }

    /// The allocator may copy, so for a moment the old block and the new both count.
    #[cold]
    pub fn grow_to<T>(&self, items: &mut Vec<T>, capacity: usize) -> Result<(), SearchError> {
        let old_bytes = items.capacity() * size_of::<T>();
        self.take(capacity.saturating_mul(size_of::<T>()))?;
        items.try_reserve_exact(capacity - items.len()).map_err(|_| self.refuse())?;
        self.give_back(old_bytes);
        Ok(())
    }
}
