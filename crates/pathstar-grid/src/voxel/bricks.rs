//! A sparse array: one page for each brick of 8 × 8 × 8 voxels that has been written to.
//!
//! All other bricks share page 0, so reading never branches. The directory starts as zeroed
//! memory, which costs nothing until it is touched.

use super::{Place, VoxelError};

/// The most voxels in a map, with each side rounded up to a multiple of 8: 2,048 × 2,048 × 512, or
/// any other shape of that volume.
pub const MAX_VOXELS: u64 = 1 << 31;

/// The most voxels along one side.
pub const MAX_VOXEL_SIDE: u64 = 1 << 16;

pub(super) const BRICK: usize = 512;

/// Checks a size, such as one that a file claims, before anything is allocated for it.
///
/// # Errors
/// If the map would be empty or too large.
pub fn check_voxel_size(size: [u64; 3]) -> Result<[u32; 3], VoxelError> {
    let volume = || size.iter().map(|side| side.next_multiple_of(8)).product::<u64>();
    if size.contains(&0) {
        Err(VoxelError::Empty)
    } else if size.iter().any(|&side| side > MAX_VOXEL_SIDE) || volume() > MAX_VOXELS {
        Err(VoxelError::TooLarge(size))
    } else {
        Ok(size.map(|side| side as u32))
    }
}

/// A voxel's index within its brick.
#[inline(always)]
pub(super) fn offset([x, y, z]: Place) -> usize {
    (x & 7 | (y & 7) << 3 | (z & 7) << 6) as usize
}

#[derive(Clone)]
pub(super) struct Bricks<P> {
    /// The bricks along each axis.
    counts: [usize; 3],
    directory: Vec<u32>,
    pub pages: Vec<P>,
    /// The lowest voxel of each page's brick.
    pub corners: Vec<Place>,
}

impl<P: Clone> Bricks<P> {
    pub fn new(size: [u32; 3], blank: P) -> Self {
        let counts = size.map(|side| side.div_ceil(8) as usize);
        let directory = vec![0; counts.iter().product()];
        Self { counts, directory, pages: vec![blank], corners: vec![[0; 3]] }
    }

    #[inline(always)]
    fn entry(&self, place: Place) -> usize {
        let [x, y, z] = place.map(|coordinate| (coordinate >> 3) as usize);
        (z * self.counts[1] + y) * self.counts[0] + x
    }

    /// The number of the page that holds a place on the map.
    #[inline(always)]
    pub fn number(&self, place: Place) -> usize {
        self.directory[self.entry(place)] as usize
    }

    #[inline(always)]
    pub fn page(&self, place: Place) -> &P {
        &self.pages[self.number(place)]
    }

    /// The number of a page that belongs to this place's brick alone.
    #[inline(always)]
    pub fn claim(&mut self, place: Place) -> usize {
        match self.number(place) {
            0 => self.add_page(place),
            number => number,
        }
    }

    #[inline(always)]
    pub fn page_mut(&mut self, place: Place) -> &mut P {
        let number = self.claim(place);
        &mut self.pages[number]
    }

    #[cold]
    fn add_page(&mut self, place: Place) -> usize {
        let (entry, number) = (self.entry(place), self.pages.len());
        self.directory[entry] = number as u32;
        self.pages.extend_from_within(..1);
        self.corners.push(place.map(|coordinate| coordinate & !7));
        number
    }

    /// Each brick that has been written to: its lowest voxel, and its page.
    pub fn written(&self) -> impl Iterator<Item = (Place, &P)> {
        self.corners.iter().copied().zip(&self.pages).skip(1)
    }

    /// Makes every brick blank again, and keeps the memory.
    pub fn clear(&mut self) {
        for number in 1..self.corners.len() {
            let entry = self.entry(self.corners[number]);
            self.directory[entry] = 0;
        }
        self.pages.truncate(1);
        self.corners.truncate(1);
    }
}
