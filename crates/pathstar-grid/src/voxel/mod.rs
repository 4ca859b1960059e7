//! Maps in three dimensions, for drones.
//!
//! Such maps are huge and nearly empty, so the map and the search both keep their data in bricks
//! of 8 × 8 × 8 voxels that exist only once they are written to.

mod both_ends;
mod bricks;
mod error;
mod estimate;
mod grid;
mod margin;
mod moves;
mod nearest;
mod plan;
mod queries;
mod query;
mod rules;
mod sight;
mod steps;
mod store;
mod surroundings;
mod walls;

pub use bricks::{MAX_VOXEL_SIDE, MAX_VOXELS, check_voxel_size};
pub use error::VoxelError;
pub use grid::{Voxel, VoxelGrid};
pub(crate) use rules::check_amount;
pub use rules::{VoxelMoves, VoxelRules};
pub use walls::VoxelWalls;

/// A voxel's x, y and z, signed so that a step off the map can be expressed.
type Place = [i32; 3];

#[inline(always)]
fn moved(place: Place, by: Place) -> Place {
    [place[0] + by[0], place[1] + by[1], place[2] + by[2]]
}

#[inline(always)]
fn between(from: Place, to: Place) -> Place {
    [to[0] - from[0], to[1] - from[1], to[2] - from[2]]
}

/// Every place in the box with these corners, both included, with x changing fastest.
fn places(low: Place, high: Place) -> impl Iterator<Item = Place> {
    let rows = (low[2]..=high[2]).flat_map(move |z| (low[1]..=high[1]).map(move |y| (y, z)));
    rows.flat_map(move |(y, z)| (low[0]..=high[0]).map(move |x| [x, y, z]))
}
