//! An index as plain numbers, for the crate that reads and writes files.

use super::{Index, Labels};
use crate::Grid;
use crate::map::landmarks::Landmarks;

/// The part of an index that does not follow quickly from its map.
#[doc(hidden)]
pub enum StoredIndex<'a> {
    Labels { bends: &'a [u64] },
    Landmarks { count: usize, quantum: f64, potentials: &'a [u16] },
}

#[doc(hidden)]
impl Grid {
    pub fn stored_index(&self) -> Option<StoredIndex<'_>> {
        Some(match self.index.as_deref()? {
            Index::Labels(labels) => StoredIndex::Labels { bends: &labels.bends },
            Index::Landmarks(landmarks) => StoredIndex::Landmarks {
                count: landmarks.count(),
                quantum: landmarks.quantum,
                potentials: landmarks.potentials(),
            },
        })
    }

    /// Takes stored labels, and says whether they fit this map.
    #[must_use]
    pub fn restore_labels(&mut self, bends: Vec<u64>) -> bool {
        let labels = self.obstacle().is_none().then(|| Labels::restore(self, bends));
        self.set_index(labels.flatten().map(Index::Labels));
        self.index.is_some()
    }

    /// The same for landmarks, whose potentials come as little-endian bytes.
    #[must_use]
    pub fn restore_landmarks(&mut self, count: usize, quantum: f64, potentials: &[u8]) -> bool {
        self.set_index(Landmarks::restore(self, count, quantum, potentials).map(Index::Landmarks));
        self.index.is_some()
    }
}
