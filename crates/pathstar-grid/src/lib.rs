//! Square grids with walls and cell costs, and the searches that are fastest on them.
//!
//! Programs use this through the `pathstar` crate. `map` holds what is known before any query,
//! and `search` what a query does with it.

mod any_angle;
#[cfg(feature = "parallel")]
mod batches;
mod cell;
mod edits;
mod error;
mod field;
mod grid;
mod map;
#[cfg(feature = "parallel")]
mod matrices;
mod options;
mod prepared;
mod queries;
mod search;
mod sliced;
mod voxel;
mod world;

pub use any_angle::{AnyAngle, Point};
pub use cell::{Cell, cells_along};
pub use edits::check_link_cost;
pub use error::GridError;
pub use field::Field;
pub use grid::Grid;
pub use map::layout::{MAX_CELLS, MAX_SIDE, check_size};
pub use map::terrain::COST_LIMITS;
pub use options::{Corners, Direction, GridOptions, Heuristic, HexLayout, Moves, Rules, Wrap};
pub use prepared::{GridIndex, NoLabels, PreparedGrid, StoredIndex};
pub use sliced::SlicedSearch;
pub use voxel::{
    MAX_VOXEL_SIDE, MAX_VOXELS, Voxel, VoxelError, VoxelGrid, VoxelMoves, VoxelRules, VoxelWalls,
    check_voxel_size,
};
pub use world::{
    Clearance, Obstacle, Occupancy, OccupancyCounts, Outline, Pose, Position, Unknown, World,
    WorldError, WorldMoves, WorldOptions, WorldRoute,
};
