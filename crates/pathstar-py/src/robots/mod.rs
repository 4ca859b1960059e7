//! Maps for robots and drones: the classes `VoxelGrid` and `World`, their routes and their keywords.

mod options;
mod trip;
mod voxels;
mod world;

use pyo3::prelude::*;

pub use self::options::Movement;
pub use self::trip::Trip;
pub use self::voxels::VoxelGrid;
pub use self::world::{Ground, World};

crate::helpers_in!("pathstar._robots");
