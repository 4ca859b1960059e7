//! The rules of movement on a voxel map.

use pathstar_core::{SearchError, word_enum};

use crate::Corners;

word_enum! {
    /// The neighbours of a voxel.
    #[derive(Default)]
    pub enum VoxelMoves {
        /// Those that share a face, an edge or a corner with it.
        #[default]
        TwentySix = "26",
        /// Those that share a face or an edge.
        Eighteen = "18",
        /// Those that share a face.
        Six = "6",
    }
}

/// How a drone moves. A move costs its length, 1, √2 or √3, times the cost of the voxel entered.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct VoxelRules {
    /// The neighbours of a voxel.
    pub moves: VoxelMoves,
    /// What a diagonal move needs free: its whole bounding box, one way through that box by
    /// straight steps, or only its ends.
    pub corners: Corners,
    /// Added for each unit of height gained. Up is +z.
    pub climb_cost: f64,
    /// A voxel is blocked if any part of it is closer than this to a wall or the map's edge.
    pub radius: f64,
}

impl VoxelRules {
    /// Checks the rules, as building a map does.
    ///
    /// # Errors
    /// If a number is out of range, or a rule for corners comes with moves that pass none.
    pub fn check(&self) -> Result<(), SearchError> {
        check_amount("climb-cost", self.climb_cost)?;
        check_amount("radius", self.radius)?;
        if self.moves == VoxelMoves::Six && self.corners != Corners::Never {
            return Err(SearchError::conflict("corners", "moves 6", "there are no diagonal moves"));
        }
        Ok(())
    }
}

/// Checks a length or a price.
pub(crate) fn check_amount(option: &'static str, value: f64) -> Result<(), SearchError> {
    match (0.0..=1e9).contains(&value) {
        true => Ok(()),
        false => Err(SearchError::BadOption { option, expected: "from 0 to 1e9", value }),
    }
}
