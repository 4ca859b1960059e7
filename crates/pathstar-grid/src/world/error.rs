//! Why a map in world units could not be built or searched.

use pathstar_core::SearchError;

use super::Position;
use crate::{GridError, VoxelError};

/// Bad input to a [`World`](super::World). Finding no path is a status, not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// This kind of map needs an option that was not given.
    #[error("--{option} is needed: {meaning}")]
    Missing {
        /// The option's name.
        option: &'static str,
        /// What to give.
        meaning: &'static str,
    },
    /// The map's data is unsound, as the message explains.
    #[error("{0}")]
    Invalid(String),
    /// A position is not on the map.
    #[error(
        "{position} is outside the map, which covers {extent}{}",
        if *.fits_swapped { "; it would fit with the axes swapped (the order is x,y or lon,lat)" } else { "" }
    )]
    Outside {
        /// The position asked for.
        position: Position,
        /// What the map covers, in words.
        extent: String,
        /// Whether `y,x` is on the map.
        fits_swapped: bool,
    },
    /// The cells do not make a grid.
    #[error(transparent)]
    Grid(GridError),
    /// The cells do not make a voxel map.
    #[error(transparent)]
    Voxels(VoxelError),
    /// An option is out of range, or conflicts with another.
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl From<GridError> for WorldError {
    fn from(error: GridError) -> Self {
        match error {
            GridError::Search(error) => Self::Search(error),
            _ => Self::Grid(error),
        }
    }
}

impl From<VoxelError> for WorldError {
    fn from(error: VoxelError) -> Self {
        match error {
            VoxelError::Search(error) => Self::Search(error),
            _ => Self::Voxels(error),
        }
    }
}
