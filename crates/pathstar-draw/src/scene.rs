//! What a picture shows.

use pathstar_grid::{Cell, Field, Grid, Point};

use crate::{Lattice, Place};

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
    /// An any-angle path. Its ends are marked.
    pub line: &'a [Point],
    /// How many cells the agent covers each way.
    pub size: u32,
    /// The cells that are walls for this query only.
    pub blocked: &'a [Cell],
    /// Distances to show as a heat map, in PNG and SVG.
    pub field: Option<&'a Field>,
}

impl<'a> Scene<'a> {
    /// The map alone.
    pub fn new(grid: &'a Grid) -> Self {
        Scene {
            grid,
            explored: &[],
            path: &[],
            starts: &[],
            goals: &[],
            line: &[],
            size: 1,
            blocked: &[],
            field: None,
        }
    }

    /// The arrangement of the cells.
    pub fn lattice(&self) -> Lattice {
        Lattice::of(self.grid)
    }

    /// The middle of the agent when it stands at this cell.
    pub(crate) fn middle(&self, cell: Cell) -> Place {
        let ((x, y), reach) = (self.lattice().centre(cell), f64::from(self.size - 1) / 2.0);
        (x + reach, y + reach)
    }

    /// Where the starts are marked, and the goals.
    pub fn markers(&self) -> (Vec<Place>, Vec<Place>) {
        let places = |cells: &[Cell], end: Option<&Point>| {
            cells
                .iter()
                .map(|&cell| self.middle(cell))
                .chain(end.map(|end| (end.x, end.y)))
                .collect()
        };
        (places(self.starts, self.line.first()), places(self.goals, self.line.last()))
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
