//! A set of solid voxels, one bit each, in the bricks that hold any.

use super::bricks::{Bricks, offset};
use super::{Place, Voxel, VoxelError, check_voxel_size, moved, places};

/// The walls of a voxel map, while it is put together. It starts with none.
#[derive(Clone)]
pub struct VoxelWalls {
    pub(super) size: [u32; 3],
    /// A word for each layer of a brick, and in it a byte for each row.
    pub(super) bricks: Bricks<[u64; 8]>,
}

impl VoxelWalls {
    /// Empty space of this size along x, y and z.
    ///
    /// # Errors
    /// If the size is zero or past the limit.
    pub fn new(size: [u32; 3]) -> Result<Self, VoxelError> {
        check_voxel_size(size.map(u64::from))?;
        Ok(Self { size, bricks: Bricks::new(size, [0; 8]) })
    }

    /// The voxel at x, y and z.
    ///
    /// # Errors
    /// If that is outside the map.
    pub fn voxel(&self, point: [i64; 3]) -> Result<Voxel, VoxelError> {
        let ([x, y, z], size) = (point, self.size);
        let fits = |point: [i64; 3]| (0..3).all(|i| (0..size[i].into()).contains(&point[i]));
        match fits(point) {
            true => Ok(point.map(|coordinate| coordinate as u32).into()),
            false => Err(VoxelError::Outside { point, size, fits_swapped: fits([z, y, x]) }),
        }
    }

    /// Makes a wall of the box with these opposite corners, both included.
    ///
    /// # Errors
    /// If either is outside the map.
    pub fn fill(
        &mut self,
        corner: impl Into<Voxel>,
        opposite: impl Into<Voxel>,
    ) -> Result<(), VoxelError> {
        let (a, b) = (self.checked(corner.into())?, self.checked(opposite.into())?);
        self.fill_box([0, 1, 2].map(|i| a[i].min(b[i])), [0, 1, 2].map(|i| a[i].max(b[i])));
        Ok(())
    }

    /// Every wall, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = Voxel> {
        self.bricks.written().flat_map(|(corner, page)| {
            (0..).zip(page).flat_map(move |(z, &layer)| {
                set_bits(layer).map(move |bit| Voxel::at(moved(corner, [bit & 7, bit >> 3, z])))
            })
        })
    }

    /// How many walls there are.
    pub fn count(&self) -> u64 {
        self.bricks.pages.as_flattened().iter().map(|layer| u64::from(layer.count_ones())).sum()
    }

    /// Empty space of the same size.
    pub(super) fn emptied(&self) -> Self {
        Self { size: self.size, bricks: Bricks::new(self.size, [0; 8]) }
    }

    pub(super) fn checked(&self, Voxel { x, y, z }: Voxel) -> Result<Place, VoxelError> {
        self.voxel([x, y, z].map(i64::from)).map(|_| [x, y, z].map(|side| side as i32))
    }

    /// The voxel with the highest coordinates.
    pub(super) fn last(&self) -> Place {
        self.size.map(|side| side as i32 - 1)
    }

    #[inline]
    pub(super) fn spans(&self, place: Place) -> bool {
        (0..3).all(|axis| (place[axis] as u32) < self.size[axis])
    }

    #[inline]
    pub(super) fn contains(&self, place: Place) -> bool {
        self.bricks.page(place)[offset(place) / 64] >> (offset(place) % 64) & 1 != 0
    }

    #[inline]
    pub(super) fn set(&mut self, place: Place, is_wall: bool) {
        let layer = &mut self.bricks.page_mut(place)[offset(place) / 64];
        let bit = offset(place) % 64;
        *layer = *layer & !(1 << bit) | u64::from(is_wall) << bit;
    }

    pub(super) fn fill_box(&mut self, low: Place, high: Place) {
        for brick in places(low.map(|side| side >> 3), high.map(|side| side >> 3)) {
            let corner = brick.map(|side| side << 3);
            let [xs, ys, zs] =
                [0, 1, 2].map(|i| (low[i] - corner[i]).max(0)..(high[i] - corner[i]).min(7) + 1);
            let row = (1u64 << xs.end) - (1 << xs.start);
            let layer = ys.fold(0, |layer, y| layer | row << (8 * y));
            let page = self.bricks.page_mut(corner);
            zs.for_each(|z| page[z as usize] |= layer);
        }
    }
}

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as i32);
        word &= word.wrapping_sub(1);
        bit
    })
}
