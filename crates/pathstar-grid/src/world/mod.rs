//! Maps in world units, for robots and drones: occupancy grids and polygons.
//!
//! Both become cells, from which those too near an obstacle are struck out. So any line through free
//! cells is safe, and plain, smoothed and any-angle paths need no check of their own.

mod build;
mod clearance;
mod costmap;
pub(crate) mod distance;
mod error;
mod frame;
mod obstacles;
mod occupancy;
mod options;
mod queries;
mod radius;
mod route;
mod spans;

pub use build::World;
pub use error::WorldError;
pub use frame::Position;
pub use obstacles::{Obstacle, Outline};
pub use occupancy::{Occupancy, OccupancyCounts};
pub use options::{Clearance, Unknown, WorldMoves, WorldOptions};
pub use route::{Pose, WorldRoute};
