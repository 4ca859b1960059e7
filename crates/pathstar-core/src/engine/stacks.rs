//! A ring of stacks that share one arena, for the bucket queue.
//!
//! A stack is a chain of chunks. Within a chunk, pushes and pops are plain array accesses, where a
//! linked list would wait on a load for each entry. Chunks are reused, the warmest first.

use std::hint::select_unpredictable;

use super::NodeId;

pub(super) const RING: usize = 4096;
const WORDS: usize = RING / 64;
const CHUNK: u32 = 32;

/// The top of an empty stack. Like that of a full chunk, it is a multiple of [`CHUNK`].
const EMPTY: u32 = 0;

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(super) struct Entry {
    pub f: u64,
    pub id: NodeId,
}

pub(super) struct Stacks {
    entries: Vec<Entry>,
    /// For a chunk in use, the top of the stack beneath it. For a spare one, the end of the next.
    below: Vec<u32>,
    /// The end of the first spare chunk, or [`EMPTY`].
    spare: u32,
    /// A bit for each stack that is not empty.
    occupied: [u64; WORDS],
    /// The index after each stack's top entry.
    tops: [u32; RING],
}

impl Default for Stacks {
    fn default() -> Self {
        let (entries, below) = Default::default();
        Self { entries, below, spare: EMPTY, occupied: [0; _], tops: [EMPTY; _] }
    }
}

impl Stacks {
    #[inline(always)]
    pub fn is_empty(&self, bucket: u64) -> bool {
        self.tops[bucket as usize % RING] == EMPTY
    }

    /// For many entries into few stacks, where a new chunk is rare.
    #[inline(always)]
    pub fn push(&mut self, bucket: u64, entry: Entry) {
        let slot = bucket as usize % RING;
        let mut top = self.tops[slot];
        if top.is_multiple_of(CHUNK) {
            if self.spare == EMPTY {
                self.add_chunk();
            }
            let start = self.spare - CHUNK;
            self.spare = std::mem::replace(&mut self.below[(start / CHUNK) as usize], top);
            self.occupied[slot / 64] |= 1 << (slot % 64);
            top = start;
        }
        self.entries[top as usize] = entry;
        self.tops[slot] = top + 1;
    }

    /// The same without a branch, for when stacks are so short that a new chunk is a toss-up.
    #[inline(always)]
    pub fn push_sparse(&mut self, bucket: u64, entry: Entry) {
        if self.spare == EMPTY {
            self.add_chunk();
        }
        let (slot, start) = (bucket as usize % RING, self.spare - CHUNK);
        let (top, link) = (self.tops[slot], &mut self.below[(start / CHUNK) as usize]);
        let is_full = top.is_multiple_of(CHUNK);
        (self.spare, *link) = (
            select_unpredictable(is_full, *link, self.spare),
            select_unpredictable(is_full, top, *link),
        );
        let top = select_unpredictable(is_full, start, top);
        self.occupied[slot / 64] |= 1 << (slot % 64);
        self.entries[top as usize] = entry;
        self.tops[slot] = top + 1;
    }

    #[cold]
    fn add_chunk(&mut self) {
        self.below.push(EMPTY);
        let end = self.below.len() * CHUNK as usize;
        self.entries.resize(end.max(self.entries.len()), Entry::default());
        self.spare = end as u32;
    }

    /// Removes up to `most` entries from the top chunk of a stack that is not empty. The last one
    /// given is the newest.
    #[inline(always)]
    pub fn pop(&mut self, bucket: u64, most: usize) -> &[Entry] {
        let slot = bucket as usize % RING;
        let top = self.tops[slot];
        let start = (top - 1) / CHUNK * CHUNK;
        let first = top - (top - start).min(most as u32);
        let (link, is_spent) = (&mut self.below[(start / CHUNK) as usize], first == start);
        let new_top = select_unpredictable(is_spent, *link, first);
        (*link, self.spare) = (
            select_unpredictable(is_spent, self.spare, *link),
            select_unpredictable(is_spent, start + CHUNK, self.spare),
        );
        self.tops[slot] = new_top;
        self.occupied[slot / 64] &= !(u64::from(new_top == EMPTY) << (slot % 64));
        &self.entries[first as usize..top as usize]
    }

    pub fn iter(&self, bucket: u64) -> impl Iterator<Item = &Entry> {
        let chunk =
            |top: u32| (top != EMPTY).then(|| ((top - 1) / CHUNK * CHUNK) as usize..top as usize);
        let first = chunk(self.tops[bucket as usize % RING]);
        std::iter::successors(first, move |above| chunk(self.below[above.start / CHUNK as usize]))
            .flat_map(|range| &self.entries[range])
    }

    /// The first bucket from this one up whose stack is not empty, or `u64::MAX`.
    #[inline(always)]
    pub fn next_occupied(&self, bucket: u64) -> u64 {
        let word = |bucket: u64| self.occupied[bucket as usize % RING / 64];
        let rest = word(bucket) >> (bucket % 64);
        if rest != 0 {
            return bucket + u64::from(rest.trailing_zeros());
        }
        let mut later = (1..WORDS as u64 + 1).map(|words| (bucket & !63) + 64 * words);
        let first = later.find(|&first| word(first) != 0);
        first.map_or(u64::MAX, |first| first + u64::from(word(first).trailing_zeros()))
    }

    pub fn bytes(&self) -> usize {
        self.below.len() * (CHUNK as usize * size_of::<Entry>() + size_of::<u32>())
    }

    pub fn clear(&mut self) {
        for (word, tops) in self.occupied.iter_mut().zip(self.tops.as_chunks_mut::<64>().0) {
            if *word != 0 {
                (*word, *tops) = (0, [EMPTY; _]);
            }
        }
        self.below.clear();
        self.spare = EMPTY;
    }
}
