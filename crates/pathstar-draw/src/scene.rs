//! What a picture shows.

use pathstar_grid::{Cell, Grid};

/// A grid and a search on it. Every cell named must lie in the grid.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The map.
    pub grid: &'a Grid,
    /// The cells that the search expanded.
    pub explored: &'a [Cell],
    /// The path, as every cell or only its bends.
    pub path: &'a [Cell],
    /// The cells to mark as starts.
    pub starts: &'a [Cell],
    /// The cells to mark as goals.
    pub goals: &'a [Cell],
}

impl<'a> Scene<'a> {
    /// The map alone.
    pub fn new(grid: &'a Grid) -> Self {
        Scene { grid, explored: &[], path: &[], starts: &[], goals: &[] }
    }

    /// The path without the cells where it goes straight on.
    pub(crate) fn bends(&self) -> Vec<Cell> {
        let step =
            |a: Cell, b: Cell| (i64::from(b.x) - i64::from(a.x), i64::from(b.y) - i64::from(a.y));
        let is_bend = |&index: &usize| match self.path.get(index.saturating_sub(1)..index + 2) {
            Some(&[before, here, after]) => step(before, here) != step(here, after),
            _ => true,
        };
        (0..self.path.len()).filter(is_bend).map(|index| self.path[index]).collect()
    }
}

/// The sizes of a picture's marks, in cells. They grow with the map, so as to stay visible.
pub(crate) struct Marks {
    pub line_width: f64,
    pub marker_radius: f64,
}

impl Marks {
    pub fn for_grid(grid: &Grid) -> Self {
        let side = f64::from(grid.width().max(grid.height()));
        Marks { line_width: (side / 350.0).max(0.2), marker_radius: (side / 130.0).max(0.32) }
    }
}
