//! Positions on a grid.

use std::fmt;

/// A cell: its column and row, from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl From<(u32, u32)> for Cell {
    fn from((x, y): (u32, u32)) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl Cell {
    /// How many columns and rows apart two cells are.
    #[inline]
    pub(crate) fn gaps(self, other: Self) -> (u32, u32) {
        (self.x.abs_diff(other.x), self.y.abs_diff(other.y))
    }

    /// The step, of -1, 0 or 1 on each axis, that leads towards `other`.
    #[inline]
    pub(crate) fn heading(self, other: Self) -> (i32, i32) {
        (other.x.cmp(&self.x) as i32, other.y.cmp(&self.y) as i32)
    }

    #[inline]
    pub(crate) fn moved(self, (dx, dy): (i32, i32), steps: u32) -> Self {
        let shift =
            |from: u32, sign: i32| from.wrapping_add_signed(sign.wrapping_mul(steps as i32));
        Self { x: shift(self.x, dx), y: shift(self.y, dy) }
    }

    /// The cells after this one, up to `other`, which lies in one of the eight directions.
    #[inline]
    pub(crate) fn line_to(self, other: Self) -> impl ExactSizeIterator<Item = Self> {
        let ((columns, rows), heading) = (self.gaps(other), self.heading(other));
        (0..columns.max(rows)).map(move |step| self.moved(heading, step + 1))
    }
}

/// Every cell of a path that is given by its waypoints, on a square grid without portals or wrapping.
pub fn cells_along(waypoints: &[Cell]) -> Vec<Cell> {
    let legs = || waypoints.windows(2).map(|leg| leg[0].line_to(leg[1]));
    let mut cells = Vec::with_capacity(1 + legs().map(|leg| leg.len()).sum::<usize>());
    cells.extend(waypoints.first());
    legs().for_each(|leg| cells.extend(leg));
    cells
}
