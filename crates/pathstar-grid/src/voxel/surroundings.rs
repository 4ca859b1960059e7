//! Which of the 27 voxels around a place are blocked, in one look-up.
//!
//! Each brick near a wall keeps a copy of its voxels with a rim of one, 10 × 10 × 10 bits in all.

use super::bricks::Bricks;
use super::{Place, VoxelWalls, moved, places};

/// The bit that stands for the voxel at this step from the centre.
pub(super) const fn bit([x, y, z]: Place) -> u32 {
    1 << (13 + x + 3 * y + 9 * z)
}

/// For each axis, the nine voxels on the low side, and how far their bits are from the high side's.
const FACES: [(u32, u32); 3] = [(0o111_111_111, 2), (0o007_007_007, 6), (0o777, 18)];

#[derive(Clone)]
pub(super) struct Surroundings {
    bricks: Bricks<[u128; 10]>,
    last: Place,
}

impl Surroundings {
    pub fn new(walls: &VoxelWalls) -> Self {
        let mut all = Self { bricks: Bricks::new(walls.size, [0; 10]), last: walls.last() };
        for (corner, _) in walls.bricks.written() {
            for near in bricks_near(walls, corner) {
                if all.bricks.number(near) == 0 {
                    all.copy(walls, near);
                }
            }
        }
        all
    }

    /// Catches up with a change to one voxel.
    pub fn repair(&mut self, walls: &VoxelWalls, place: Place) {
        bricks_near(walls, place.map(|side| side & !7)).for_each(|near| self.copy(walls, near));
    }

    fn copy(&mut self, walls: &VoxelWalls, corner: Place) {
        let mut layers = [0; 10];
        // The rows or layers of a neighbouring brick that lie in this one's copy.
        let shared = |side: i32| (-1 - 8 * side).max(0)..(9 - 8 * side).min(8);
        for side @ [dx, dy, dz] in places([-1; 3], [1; 3]) {
            let near = moved(corner, side.map(|step| step * 8));
            if walls.spans(near) && walls.bricks.number(near) != 0 {
                let page = walls.bricks.page(near);
                for (z, y) in shared(dz).flat_map(|z| shared(dy).map(move |y| (z, y))) {
                    let row = (page[z as usize] >> (8 * y) & 255) << (8 + 8 * dx) >> 7 & 1023;
                    layers[(z + 8 * dz + 1) as usize] |= u128::from(row) << (10 * (y + 8 * dy + 1));
                }
            }
        }
        *self.bricks.page_mut(corner) = layers;
    }

    /// The [`bit`]s of the voxels around a place that are blocked or off the map.
    #[inline(always)]
    pub fn blocked(&self, place: Place) -> u32 {
        let mut blocked = 0;
        let number = self.bricks.number(place);
        if number != 0 {
            let [x, y, z] = place.map(|side| (side & 7) as usize);
            for (index, layer) in self.bricks.pages[number][z..z + 3].iter().enumerate() {
                let rows = (layer >> (10 * y + x)) as u32 & (7 | 7 << 10 | 7 << 20);
                blocked |= ((rows | rows >> 7 | rows >> 14) & 511) << (9 * index);
            }
        }
        for (axis, (face, across)) in FACES.into_iter().enumerate() {
            blocked |= if place[axis] == 0 { face } else { 0 };
            blocked |= if place[axis] == self.last[axis] { face << across } else { 0 };
        }
        blocked
    }
}

/// The corners of a brick and of its neighbours on the map.
fn bricks_near(walls: &VoxelWalls, corner: Place) -> impl Iterator<Item = Place> {
    let corners = places([-1; 3], [1; 3]).map(move |side| moved(corner, side.map(|by| by * 8)));
    corners.filter(|&near| walls.spans(near))
}
