//! A list that grows a block at a time, so that it never copies much or holds much spare room.

use std::ops::{Index, IndexMut};

use super::Meter;
use crate::SearchError;

const CHUNK: usize = 256;

pub(super) struct Chunks<T> {
    /// All but the last are full. Only the first starts small, which keeps small searches cheap.
    chunks: Vec<Vec<T>>,
    len: u32,
    capacity: usize,
}

impl<T> Chunks<T> {
    pub fn new() -> Self {
        Self { chunks: Vec::new(), len: 0, capacity: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.capacity * size_of::<T>() + self.chunks.capacity() * size_of::<Vec<T>>()
    }

    /// The items a block at a time, each block with the index of its first.
    pub fn chunks(&self) -> impl Iterator<Item = (u32, &Vec<T>)> {
        (0..).step_by(CHUNK).zip(&self.chunks)
    }

    /// Adds an item, and gives its index, which is below `u32::MAX`.
    #[inline(always)]
    pub fn push(&mut self, item: T, meter: &Meter) -> Result<u32, SearchError> {
        let index = self.len;
        if index as usize == self.capacity {
            self.grow(meter)?;
        }
        self.chunks[index as usize / CHUNK].push(item);
        self.len += 1;
        Ok(index)
    }

    #[cold]
    fn grow(&mut self, meter: &Meter) -> Result<(), SearchError> {
        let added = if self.capacity == 0 { 32 } else { self.capacity.min(CHUNK) };
        if self.capacity + added >= u32::MAX as usize {
            return Err(meter.refuse());
        }
        match self.chunks.first_mut() {
            None => {
                self.chunks = meter.vec(1)?;
                self.chunks.push(meter.vec(added)?);
            }
            Some(first) if self.capacity < CHUNK => meter.grow_to(first, self.capacity + added)?,
            _ => meter.push(&mut self.chunks, meter.vec(added)?)?,
        }
        self.capacity += added;
        Ok(())
    }
}

impl<T> Index<u32> for Chunks<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.chunks[index as usize / CHUNK][index as usize % CHUNK]
    }
}

impl<T> IndexMut<u32> for Chunks<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.chunks[index as usize / CHUNK][index as usize % CHUNK]
    }
}
