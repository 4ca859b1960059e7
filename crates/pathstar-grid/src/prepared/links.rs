//! The jump points that each cell reaches first, by a diagonal sweep and then a straight scan
//! (Harabor, Uras, Stuckey and Koenig, 2019).
//!
//! Along a diagonal, what one cell reaches is the tail of what the cell before it does. So each
//! diagonal has one list, in which a cell finds its place by counting bits.

use pathstar_core::engine::NodeId;

use super::corners::CornerSet;
use crate::map::canonical::Canonical;
use crate::map::direction::{HEADINGS, each, opposite};
use crate::{Cell, Grid};

/// Follows the last link of a sweep.
const END: u32 = u32::MAX;
/// The cells of a diagonal in one block.
const BAND: u32 = 16;

/// A link names a corner and the direction of arrival.
pub(super) fn link(corner: u32, arrival: usize) -> usize {
    corner as usize * 4 + arrival
}

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Block {
    /// Four bits for each cell, set for each item that it adds to the list: two links and an end.
    marks: u64,
    first: u32,
}

pub(super) struct Links {
    width: u32,
    height: u32,
    /// By diagonal direction.
    blocks: [Vec<Block>; 4],
    lists: Vec<u32>,
}

impl Links {
    fn block_count(grid: &Grid) -> usize {
        grid.height().div_ceil(BAND) as usize * (grid.width() + BAND) as usize
    }

    /// The memory for a map without walls.
    pub fn least_bytes(grid: &Grid) -> usize {
        4 * Self::block_count(grid) * size_of::<Block>()
    }

    pub fn bytes(&self) -> usize {
        4 * size_of_val(&*self.blocks[0]) + size_of_val(&*self.lists)
    }

    /// Gives nothing if the lists would take more than `max_bytes`.
    pub fn new(grid: &Grid, corners: &CornerSet, max_bytes: usize) -> Option<Self> {
        let (events, items) = events(grid, corners);
        if items > max_bytes / size_of::<u32>() || items > u32::MAX as usize {
            return None;
        }
        let blocks = std::array::from_fn(|_| vec![Block::default(); Self::block_count(grid)]);
        let (width, height) = (grid.width(), grid.height());
        let mut links = Self { width, height, blocks, lists: Vec::with_capacity(items) };
        for sweep in 4..8 {
            let top = (0..width).rev().map(|x| Cell { x, y: 0 });
            for origin in top.chain((1..height).map(|y| Cell { x: 0, y })) {
                links.add_diagonal(grid, corners, &events, sweep, origin);
            }
        }
        Some(links)
    }

    /// The map, mirrored so that `sweep` runs south-east. This is its own inverse.
    #[inline(always)]
    fn mirrored(&self, Cell { x, y }: Cell, sweep: usize) -> Cell {
        let (dx, dy) = HEADINGS[sweep];
        let flip = |at, sign: i32, size: u32| if sign > 0 { at } else { size - 1 - at };
        Cell { x: flip(x, dx, self.width), y: flip(y, dy, self.height) }
    }

    #[inline(always)]
    fn block(&self, mirrored: Cell) -> usize {
        (mirrored.y / BAND * (self.width + BAND) + mirrored.x + BAND - mirrored.y % BAND) as usize
    }

    fn add_diagonal(
        &mut self,
        grid: &Grid,
        corners: &CornerSet,
        events: &[u8],
        sweep: usize,
        mut place: Cell,
    ) {
        let (layout, planes) = (&grid.layout, grid.planes());
        let [left, right] = Canonical::of(grid.rules).branches[sweep];
        let relevant = 1 << left | 1 << right | 1 << sweep;
        let mut id = layout.id(self.mirrored(place, sweep));
        while place.x < self.width && place.y < self.height {
            let cells =
                (BAND - place.y % BAND).min(self.width - place.x).min(self.height - place.y);
            let (first, mut marks) = (self.lists.len() as u32, 0);
            for shift in (place.y % BAND..).take(cells as usize).map(|row| 4 * row) {
                let event = events[id as usize] & relevant;
                if event != 0 {
                    for (bit, scan) in [(0, left), (1, right)] {
                        if event >> scan & 1 != 0 {
                            let run =
                                planes.scan(planes.position(scan, layout.padded(id)), u32::MAX);
                            let corner = corners.at(layout.run(id, scan, run));
                            self.lists.push(link(corner.expect("a jump point"), scan) as u32);
                            marks |= 1 << (shift + bit);
                        }
                    }
                    if event >> sweep != 0 {
                        self.lists.push(END);
                        marks |= 4 << shift;
                    }
                }
                id = layout.step(id, sweep);
            }
            let block = self.block(place);
            self.blocks[sweep - 4][block] = Block { marks, first };
            place = place.moved((1, 1), cells);
        }
    }

    /// Visits the links of a free cell.
    #[inline(always)]
    pub fn for_each(&self, cell: Cell, mut visit: impl FnMut(usize)) {
        let firsts = [4, 5, 6, 7].map(|sweep| {
            let place = self.mirrored(cell, sweep);
            let Block { marks, first } = self.blocks[sweep - 4][self.block(place)];
            // Two opposite sweeps make all four scans from the cell itself, so the others skip them.
            let passed = 4 * (place.y % BAND) + 2 * (sweep as u32 % 2);
            (first + (marks & ((1 << passed) - 1)).count_ones()) as usize
        });
        for first in firsts {
            let links = self.lists[first..].iter().take_while(|&&link| link != END);
            links.for_each(|&link| visit(link as usize));
        }
    }
}

/// For each cell: the scans that find a jump point, and the sweeps that end there. Also the number
/// of items that these make in all lists.
fn events(grid: &Grid, corners: &CornerSet) -> (Vec<u8>, usize) {
    let ends = |(&legal, &cost): (&u8, &u8)| if cost == 0 { 0 } else { !legal & 0xf0 };
    let mut events: Vec<u8> = grid.moves.iter().zip(&grid.terrain.bytes).map(ends).collect();
    let mut items = events.iter().map(|event| event.count_ones() as usize).sum();
    let planes = grid.planes();
    for corner in &corners.all {
        for arrival in each(corner.arrivals) {
            let (mut id, back): (NodeId, _) = (grid.layout.id(corner.cell), opposite(arrival));
            let mut legal = corner.legal;
            while legal >> back & 1 != 0 {
                id = grid.layout.step(id, back);
                (legal, items) = (grid.moves[id as usize], items + 2);
                events[id as usize] |= 1 << arrival;
                if planes.stops(legal) >> arrival & 1 != 0 {
                    break;
                }
            }
        }
    }
    (events, items)
}
