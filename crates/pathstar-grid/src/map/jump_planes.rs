//! Where straight scans stop: one plane of bits for each straight direction.
//!
//! A bit is set at each cell with a forced move, and at each wall that a scan can run into. Every
//! plane is laid out so that its scans run towards higher positions, which makes a scan one load
//! and a count of trailing zeros (after Harabor and Grastien, 2014).

use super::canonical::Canonical;
use super::direction::{STRAIGHTS, each, opposite};
use super::layout::{Area, Layout};

/// The bits that one unaligned load is sure to hold.
const WINDOW: u32 = 56;

#[derive(Clone)]
pub(crate) struct JumpPlanes {
    bits: Vec<u8>,
    axes: [Axes; 4],
    /// By legal moves: the scans that have a forced move at such a cell.
    forced: [u8; 256],
    /// How many cells have a forced move in some direction.
    pub jump_points: u64,
}

/// A cell's position in one plane is `origin + column × per_column + row × per_row`, wrapping.
#[derive(Clone, Copy)]
struct Axes {
    origin: u32,
    per_column: u32,
    per_row: u32,
}

impl JumpPlanes {
    pub fn new(layout: &Layout, moves: &[u8], terrain: &[u8], canonical: &Canonical) -> Self {
        let (len, stride, rows) = (layout.len() as u32, layout.stride, layout.height + 2);
        let axes = |origin, per_column, per_row| Axes { origin, per_column, per_row };
        let forced = std::array::from_fn(|legal| {
            let arrivals = each(canonical.scans).filter(|&d| legal >> opposite(d) & 1 != 0);
            let stops = arrivals.filter(|&d| canonical.forced(d, legal as u8) != 0);
            stops.fold(0, |set, direction| set | 1 << direction)
        });
        let mut planes = Self {
            bits: vec![0; layout.len() / 2 + 16],
            axes: [
                axes(0, 1, stride),
                axes(len, rows, 1),
                axes(3 * len - 1, u32::MAX, stride.wrapping_neg()),
                axes(4 * len - 1, rows.wrapping_neg(), u32::MAX),
            ],
            forced,
            jump_points: 0,
        };
        planes.jump_points = planes.mark(layout, &layout.whole(), moves, terrain);
        planes
    }

    /// The position in `direction`'s plane of a padded column and row.
    #[inline(always)]
    pub fn position(&self, direction: usize, (column, row): (u32, u32)) -> u32 {
        let Axes { origin, per_column, per_row } = self.axes[direction % 4];
        origin.wrapping_add(column.wrapping_mul(per_column)).wrapping_add(row.wrapping_mul(per_row))
    }

    /// How many steps from a free cell's `position` the first stop is. If none is within about
    /// `reach`, the number of steps that are clear.
    #[inline(always)]
    pub fn scan(&self, position: u32, reach: u32) -> u32 {
        let mut passed = 0;
        loop {
            let next = (position + passed + 1) as usize;
            let bytes = self.bits[next / 8..next / 8 + 8].try_into().expect("eight bytes");
            let stops = u64::from_le_bytes(bytes) >> (next % 8);
            if stops != 0 {
                return passed + stops.trailing_zeros() + 1;
            }
            passed += WINDOW;
            if passed >= reach {
                return passed;
            }
        }
    }

    /// The scans that find a jump point at a cell with these legal moves.
    #[inline(always)]
    pub fn stops(&self, legal: u8) -> u8 {
        self.forced[legal as usize]
    }

    /// Forgets an area whose moves are about to change.
    pub fn erase(&mut self, layout: &Layout, area: &Area, moves: &[u8]) {
        for id in layout.spans(&layout.grown(area)).flatten() {
            self.jump_points -= u64::from(self.forced[moves[id] as usize] != 0);
        }
        for id in layout.spans(area).flatten() {
            for direction in 0..4 {
                let position = self.position(direction, layout.padded(id as u32));
                self.bits[position as usize / 8] &= !(1 << (position % 8));
            }
        }
    }

    /// Fills in an area that was erased.
    pub fn restore(&mut self, layout: &Layout, area: &Area, moves: &[u8], terrain: &[u8]) {
        // A wall's bits are set by the free cells next to it.
        self.jump_points += self.mark(layout, &layout.grown(area), moves, terrain);
    }

    fn mark(&mut self, layout: &Layout, area: &Area, moves: &[u8], terrain: &[u8]) -> u64 {
        const RUN: usize = 16;
        let mut jump_points = 0;
        for span in layout.spans(area) {
            let (first_column, row) = layout.padded(span.start as u32);
            let runs = moves[span.clone()].chunks(RUN).zip(terrain[span].chunks(RUN));
            for (column, (moves, terrain)) in (first_column..).step_by(RUN).zip(runs) {
                // Most of a map is open ground or solid wall.
                if moves == [u8::MAX; RUN] || terrain == [0; RUN] {
                    continue;
                }
                for (column, (&legal, &byte)) in (column..).zip(moves.iter().zip(terrain)) {
                    if legal != u8::MAX && byte != 0 {
                        jump_points += u64::from(self.mark_cell((column, row), legal));
                    }
                }
            }
        }
        jump_points
    }

    /// Sets the bits that a free cell gives rise to, and says whether it is a jump point.
    #[inline(always)]
    fn mark_cell(&mut self, place: (u32, u32), legal: u8) -> bool {
        let (forced, blocked) = (self.forced[legal as usize], !legal & STRAIGHTS);
        for direction in 0..4 {
            let position = self.position(direction, place) as usize;
            let pair = u16::from(forced >> direction & 1 | (blocked >> direction & 1) << 1);
            let [here, next] = (pair << (position % 8)).to_le_bytes();
            self.bits[position / 8] |= here;
            self.bits[position / 8 + 1] |= next;
        }
        forced != 0
    }
}
