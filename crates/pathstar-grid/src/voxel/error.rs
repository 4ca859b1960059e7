//! Why a voxel map could not be built or searched.

use pathstar_core::SearchError;

use super::{MAX_VOXEL_SIDE, MAX_VOXELS, Voxel};
use crate::GridError;

/// Bad input to a voxel map. Finding no path is a status, not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum VoxelError {
    /// A side is zero.
    #[error("the map is empty")]
    Empty,
    /// This size is past [`MAX_VOXELS`] or [`MAX_VOXEL_SIDE`].
    #[error(
        "a map of {} voxels is too large: the limit is {MAX_VOXELS} voxels (2048 x 2048 x 512), \
         with each side rounded up to a multiple of 8, and {MAX_VOXEL_SIDE} on a side",
        sides(.0)
    )]
    TooLarge([u64; 3]),
    /// The number of values does not match this size.
    #[error("a map of {} voxels needs exactly one value for each", sides(.0))]
    WrongLength([u32; 3]),
    /// A cost is NaN, not positive, or outside [`COST_LIMITS`](crate::COST_LIMITS).
    #[error("voxel {voxel} has a cost that is {}", GridError::cost_fault(*.value))]
    BadCost {
        /// Where.
        voxel: Voxel,
        /// The cost given.
        value: f64,
    },
    /// A point is not on the map.
    #[error(
        "{},{},{} is outside the map, which is {} voxels{}", .point[0], .point[1], .point[2], sides(.size),
        if *.fits_swapped { "; it would fit with the axes swapped (the order is x,y,z)" } else { "" }
    )]
    Outside {
        /// The x, y and z asked for.
        point: [i64; 3],
        /// The map's size.
        size: [u32; 3],
        /// Whether `z,y,x` is on the map.
        fits_swapped: bool,
    },
    /// There is no start, or no goal.
    #[error("a query needs a start and a goal")]
    NoEnds,
    /// An option is out of range, or conflicts with another.
    #[error(transparent)]
    Search(#[from] SearchError),
}

fn sides([x, y, z]: &[impl std::fmt::Display; 3]) -> String {
    format!("{x} x {y} x {z}")
}
