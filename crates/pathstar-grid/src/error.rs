//! Why a grid could not be built or searched.

use pathstar_core::SearchError;

use crate::{COST_LIMITS, Cell, MAX_CELLS, MAX_SIDE};

/// Bad input to a grid. Finding no path is a status, not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The map has no rows or no columns.
    #[error("the map is empty")]
    Empty,
    /// The map is past [`MAX_CELLS`] or [`MAX_SIDE`].
    #[error(
        "a map of {width} x {height} cells is too large: the limit is {MAX_CELLS} cells \
         (16384 x 16384), and {MAX_SIDE} on a side"
    )]
    TooLarge {
        /// The columns asked for.
        width: u64,
        /// The rows asked for.
        height: u64,
    },
    /// The number of values is not width × height.
    #[error("a map of {width} x {height} cells needs exactly one value for each")]
    WrongLength {
        /// The map's columns.
        width: u32,
        /// The map's rows.
        height: u32,
    },
    /// A cost is NaN, not positive, or outside [`COST_LIMITS`].
    #[error("cell {cell} has a cost that is {}", GridError::cost_fault(*.value))]
    BadCost {
        /// Where.
        cell: Cell,
        /// The cost given.
        value: f64,
    },
    /// A point is not on the map.
    #[error(
        "{x},{y} is outside the map, which is {width} wide and {height} high{}",
        if *.fits_swapped { "; it would fit with the axes swapped (the order is x,y: column, row)" } else { "" }
    )]
    Outside {
        /// The column asked for.
        x: i64,
        /// The row asked for.
        y: i64,
        /// The map's columns.
        width: u32,
        /// The map's rows.
        height: u32,
        /// Whether `y,x` is on the map.
        fits_swapped: bool,
    },
    /// A wall between cells was asked for where two cells share no side.
    #[error("cells {a} and {b} share no side, so no wall can stand between them")]
    NotNeighbours {
        /// One cell.
        a: Cell,
        /// The other.
        b: Cell,
    },
    /// The list of starts or of goals is empty.
    #[error("at least one start and one goal are needed")]
    NoEnds,
    /// An option is out of range, or conflicts with another.
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl GridError {
    /// What is wrong with a bad cost, to follow "a cost that is".
    pub fn cost_fault(value: f64) -> String {
        let (least, most) = COST_LIMITS.into_inner();
        if value.is_nan() {
            "NaN; a wall is inf".to_owned()
        } else if value < 0.0 {
            format!("negative ({value}); costs must be above zero")
        } else if value == 0.0 {
            "zero; costs must be above zero, and a wall is inf".to_owned()
        } else {
            format!(
                "{value:e}; sums would overflow outside {least:e} to {most:e}, and a wall is inf"
            )
        }
    }
}
