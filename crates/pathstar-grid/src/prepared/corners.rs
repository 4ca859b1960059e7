//! The corners of a map: free cells diagonally beside the tip of a wall. They are its jump points,
//! and some shortest path between any two cells bends round nothing else.

use pathstar_core::engine::NodeId;

use crate::map::direction::{opposite, towards};
use crate::search::turn;
use crate::{Cell, Grid, Moves};

/// Step lengths whose ratio is √2 within 2.3e-10, so that sums are exact and equal paths tie.
pub(super) const STRAIGHT: u32 = 33_461;
pub(super) const DIAGONAL: u32 = 47_321;

/// With these limits, a label's distance and one more leg fit a `u32`.
pub(super) const MAX_SIDE: u32 = 1 << 15;
pub(super) const MAX_DISTANCE: u32 = 1 << 31;

/// A corner's number fits this many bits.
pub(super) const CORNER_BITS: u32 = 21;

/// The length of the shortest path across open ground.
#[inline(always)]
pub(super) fn octile(from: Cell, to: Cell) -> u32 {
    let (columns, rows) = from.gaps(to);
    columns.max(rows) * STRAIGHT + columns.min(rows) * (DIAGONAL - STRAIGHT)
}

pub(super) struct Corner {
    pub cell: Cell,
    pub legal: u8,
    /// The straight directions in which it is a jump point.
    pub arrivals: u8,
    /// By direction: how many moves are possible from here.
    pub room: [u16; 8],
}

impl Corner {
    /// Where the path to `other` that takes its diagonals first turns, if no wall is in its way.
    #[inline]
    pub fn clear_turn(&self, other: &Self) -> Option<Cell> {
        let bend = turn(self.cell, other.cell, Moves::Eight);
        let reaches = |end: &Self| {
            let (columns, rows) = end.cell.gaps(bend);
            columns.max(rows) <= end.room[towards(end.cell.heading(bend))].into()
        };
        (reaches(self) && reaches(other)).then_some(bend)
    }
}

/// Corners are numbered row by row.
pub(super) struct CornerSet {
    pub all: Vec<Corner>,
    /// For each 64 ids: a bit at each corner, and the number of earlier corners.
    ranks: Vec<(u64, u32)>,
}

impl CornerSet {
    pub fn new(grid: &Grid) -> Self {
        let (layout, planes) = (&grid.layout, grid.planes());
        let (mut all, mut ranks) = (Vec::new(), Vec::new());
        for (first, moves) in (0..).step_by(64).zip(grid.moves.chunks(64)) {
            let (earlier, mut bits) = (all.len() as u32, 0);
            if moves != [u8::MAX; 64] && moves != [0; 64] {
                for (id, &legal) in (first..).zip(moves).filter(|cell| planes.stops(*cell.1) != 0) {
                    let (cell, arrivals) = (layout.cell(id), planes.stops(legal));
                    all.push(Corner { cell, legal, arrivals, room: [0; 8] });
                    bits |= 1 << (id % 64);
                }
            }
            ranks.push((bits, earlier));
        }
        let mut corners = Self { all, ranks };
        // East and the three ways south lead to higher numbers.
        [0, 1, 4, 5].into_iter().for_each(|direction| corners.measure_room(grid, direction));
        corners
    }

    #[inline(always)]
    pub fn holds(&self, id: NodeId) -> bool {
        self.ranks[id as usize / 64].0 >> (id % 64) & 1 != 0
    }

    /// The number of the corner at `id`, if there is one.
    #[inline(always)]
    pub fn at(&self, id: NodeId) -> Option<u32> {
        let (bits, earlier) = self.ranks[id as usize / 64];
        self.holds(id).then(|| earlier + (bits & ((1 << (id % 64)) - 1)).count_ones())
    }

    /// Walks from `id` to the next corner or wall. Gives the moves made, and any corner.
    #[inline]
    fn walk(&self, grid: &Grid, mut id: NodeId, direction: usize) -> (u16, Option<usize>) {
        let mut steps = 0;
        while grid.moves[id as usize] >> direction & 1 != 0 {
            (id, steps) = (grid.layout.step(id, direction), steps + 1);
            if let Some(corner) = self.at(id) {
                return (steps, Some(corner as usize));
            }
        }
        (steps, None)
    }

    /// Fills in `room` both ways along one axis. Each cell is walked over at most once.
    fn measure_room(&mut self, grid: &Grid, ahead: usize) {
        let (count, back) = (self.all.len(), opposite(ahead));
        let forwards = (0..count).map(|corner| (corner, back));
        for (corner, direction) in forwards.chain((0..count).rev().map(|corner| (corner, ahead))) {
            let (steps, next) = self.walk(grid, grid.layout.id(self.all[corner].cell), direction);
            let beyond = next.map_or(0, |next| self.all[next].room[direction]);
            self.all[corner].room[direction] = steps + beyond;
        }
    }
}
