//! Grid search on the `pathfinding` crate, written as a user who cares for speed would: integer
//! nodes and costs, a padded array, the octile heuristic, and no allocation for successors.

use pathstar::{Cell, Grid, Moves};

/// Step lengths whose ratio is √2 within 1e-10.
pub const STRAIGHT: u64 = 80_782;
pub const DIAGONAL: u64 = 114_243;

pub const HEADINGS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

pub struct Peer {
    pub stride: u32,
    /// Whole costs, with 0 for a wall and a border of walls.
    pub cells: Vec<u8>,
    diagonals: bool,
    cheapest: u64,
}

impl Peer {
    /// The grid must have whole costs up to 255, and must not cut corners.
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.width() + 2;
        let cells = (0..stride * (grid.height() + 2)).map(|id| {
            let cost = grid.cost(((id % stride).wrapping_sub(1), (id / stride).wrapping_sub(1)));
            if cost.is_finite() { cost as u8 } else { 0 }
        });
        let cheapest = grid.cost_range().map_or(1, |(least, _)| least as u64);
        let diagonals = grid.rules().moves == Moves::Eight;
        Self { stride, cells: cells.collect(), diagonals, cheapest }
    }

    #[inline]
    pub fn id(&self, cell: Cell) -> u32 {
        (cell.y + 1) * self.stride + cell.x + 1
    }

    #[inline]
    pub fn estimate(&self, from: u32, to: u32) -> u64 {
        let columns = u64::from((from % self.stride).abs_diff(to % self.stride));
        let rows = u64::from((from / self.stride).abs_diff(to / self.stride));
        let extra = if self.diagonals { DIAGONAL - STRAIGHT } else { STRAIGHT };
        (columns.max(rows) * STRAIGHT + columns.min(rows) * extra) * self.cheapest
    }

    /// The moves from `id`, where `cost_of` gives each cell's cost, 0 for a wall.
    #[inline]
    pub fn moves(&self, id: u32, cost_of: impl Fn(u32) -> u8) -> impl Iterator<Item = (u32, u64)> {
        let stride = self.stride as i32;
        HEADINGS[..if self.diagonals { 8 } else { 4 }].iter().filter_map(move |&(dx, dy)| {
            let at = |dx: i32, dy: i32| id.wrapping_add_signed(dy * stride + dx);
            let (cost, is_straight) = (u64::from(cost_of(at(dx, dy))), dx == 0 || dy == 0);
            let legal =
                cost != 0 && (is_straight || cost_of(at(dx, 0)) != 0 && cost_of(at(0, dy)) != 0);
            legal.then(|| (at(dx, dy), cost * if is_straight { STRAIGHT } else { DIAGONAL }))
        })
    }

    /// The cost of the shortest path. The crate builds the path too.
    pub fn find(&self, from: Cell, to: Cell) -> Option<f64> {
        let goal = self.id(to);
        let found = pathfinding::prelude::astar(
            &self.id(from),
            |&id| self.moves(id, |id| self.cells[id as usize]),
            |&id| self.estimate(id, goal),
            |&id| id == goal,
        );
        std::hint::black_box(found).map(|(_, cost)| cost as f64 / STRAIGHT as f64)
    }
}
