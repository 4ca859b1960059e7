//! Lower bounds from exact distances to and from a few cells (Goldberg and Harrelson, 2005).
//!
//! Each cell has a row of potentials: its distance to a landmark, or a constant minus that from
//! one. By the triangle inequality, no path from a cell to the goal costs less than any potential
//! falls. Distances are rounded down to 16 bits and capped, so that a row is one cache line.

use pathstar_core::engine::{DenseNode, NodeId, prefetch};
use pathstar_core::{PrepareOptions, SearchError, Status};
use wide::{f64x4, i16x8, u16x8};

use super::direction::{STRAIGHTS, each};
use crate::search::{Plan, Purpose, Query};
use crate::{Cell, Grid, GridError, GridOptions, Moves};

/// A block holds both potentials of this many landmarks.
pub(crate) const PER_BLOCK: usize = 4;
const BLOCKS_PER_CACHE_LINE: usize = 4;

/// In a landmark's shadow all cells tie, but for rounding, and a search in rough order keeps
/// reopening them. Slightly lower bounds tilt that plateau, so that it is crossed from one side.
const TILT: f64 = 0.9992;

pub(crate) struct Landmarks {
    /// From `first` on, a row for each id. Cells that the landmarks do not reach have equal rows.
    blocks: Vec<u16x8>,
    first: usize,
    blocks_per_row: usize,
    /// What a potential of 1 stands for, in the units of a plain search.
    pub quantum: f64,
    /// The quanta that a bound gives up to rounding.
    slack: f64,
    /// What a bound counts for each quantum.
    rate: f64,
}

impl Landmarks {
    pub const BYTES_PER_LANDMARK_AND_CELL: usize = 2 * size_of::<u16>();

    /// Whether landmarks are sound on this map: whatever reaches a cell is reached from it.
    pub fn suit(grid: &Grid) -> bool {
        grid.fixtures.portals.is_empty() && !grid.fixtures.has_barriers()
    }

    fn blank(grid: &Grid, count: usize, quantum: f64) -> Self {
        let blocks_per_row = count / PER_BLOCK;
        let blocks: Vec<u16x8> =
            bytemuck::zeroed_vec(grid.layout.len() * blocks_per_row + BLOCKS_PER_CACHE_LINE);
        let first = (blocks.as_ptr().addr() / size_of::<u16x8>()).wrapping_neg();
        let (slack, rate) = match has_whole_distances(grid) && quantum == 1.0 {
            true => (0.0, quantum),
            // One quantum for rounding down, and a little for the error of sums.
            false => (1.001, quantum * TILT),
        };
        Self { blocks, first: first % BLOCKS_PER_CACHE_LINE, blocks_per_row, quantum, slack, rate }
    }

    /// Landmarks round the edge of a region. `count` is a multiple of [`PER_BLOCK`].
    pub fn new(
        grid: &Grid,
        region: &Region,
        count: usize,
        options: &PrepareOptions,
    ) -> Result<Self, GridError> {
        // Exact bounds let a search run straight across a plateau of equally good cells.
        let finest = region.span() / f64::from(u16::MAX);
        let quantum = if has_whole_distances(grid) { finest.max(1.0) } else { finest };
        let mut landmarks = Self::blank(grid, count, quantum);
        let (scale, blocks_per_row) = (1.0 / landmarks.quantum, landmarks.blocks_per_row);
        for (block, cells) in region.outposts(grid, count).chunks(PER_BLOCK).enumerate() {
            let floods: Vec<_> =
                cells.iter().flat_map(|&cell| [(cell, true), (cell, false)]).collect();
            let columns = options.run(&floods, |&(cell, backward)| {
                let flip = if backward { 0 } else { u16::MAX };
                flood(grid, cell, backward, options, |node| (node.cost() * scale) as u16 ^ flip)
            })?;
            let columns = columns.into_iter().collect::<Result<Vec<_>, _>>()?;
            let rows =
                landmarks.blocks[landmarks.first + block..].iter_mut().step_by(blocks_per_row);
            for (id, row) in rows.take(grid.layout.len()).enumerate() {
                *row = std::array::from_fn(|column| columns[column][id]).into();
            }
            options.report((block + 1) as f64 / (blocks_per_row + 1) as f64);
        }
        Ok(landmarks)
    }

    /// Landmarks from stored rows of little-endian potentials, unless they cannot be this map's.
    pub fn restore(grid: &Grid, count: usize, quantum: f64, rows: &[u8]) -> Option<Self> {
        const CELLS_CHECKED: usize = 1 << 14;
        let len = grid.layout.len();
        let bytes = count.checked_mul(Self::BYTES_PER_LANDMARK_AND_CELL)?.checked_mul(len)?;
        let dearest = grid.cost_range()?.1.max(1.0);
        let is_sound = quantum > 0.0 && quantum <= dearest * len as f64 && Self::suit(grid);
        (is_sound && count > 0 && count.is_multiple_of(PER_BLOCK) && rows.len() == bytes)
            .then_some(())?;
        let mut landmarks = Self::blank(grid, count, quantum);
        let potentials: &mut [u16] =
            bytemuck::cast_slice_mut(&mut landmarks.blocks[landmarks.first..]);
        let stored = rows.as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes));
        potentials.iter_mut().zip(stored).for_each(|(slot, potential)| *slot = potential);

        let (geometry, terrain) = (grid.geometry(), &grid.terrain);
        let unit = if terrain.census.is_uniform() && grid.is_plain() {
            terrain.census.typical
        } else {
            1.0
        };
        let is_feasible = |id: NodeId| {
            let is_hex = grid.rules.moves == Moves::Hex;
            let sides = if is_hex { geometry.compass(id).allowed } else { STRAIGHTS };
            let mut nexts = each(sides).map(|side| geometry.neighbours(id)[side]);
            nexts.all(|next| landmarks.bound(id, next) <= terrain.cost(next) / unit)
        };
        let ids = (0..len as NodeId).step_by((len / CELLS_CHECKED) | 1);
        ids.filter(|&id| terrain.is_free(id)).all(is_feasible).then_some(landmarks)
    }

    pub fn count(&self) -> usize {
        self.blocks_per_row * PER_BLOCK
    }

    /// All rows, one after another.
    pub fn potentials(&self) -> &[u16] {
        bytemuck::cast_slice(
            &self.blocks[self.first..][..self.blocks.len() - BLOCKS_PER_CACHE_LINE],
        )
    }

    #[inline(always)]
    fn row(&self, id: NodeId) -> &[u16x8] {
        &self.blocks[self.first + id as usize * self.blocks_per_row..][..self.blocks_per_row]
    }

    /// A lower bound on the cost from `id` to `goal`, which may be below zero.
    #[inline(always)]
    pub fn bound(&self, id: NodeId, goal: NodeId) -> f64 {
        self.bounds([id; 4], goal).to_array()[0]
    }

    /// The same for four ids at once.
    #[inline(always)]
    pub fn bounds(&self, [a, b, c, d]: [NodeId; 4], goal: NodeId) -> f64x4 {
        let (rows, mut falls) =
            ([self.row(a), self.row(b), self.row(c), self.row(d)], [u16x8::ZERO; 4]);
        for (block, &there) in self.row(goal).iter().enumerate() {
            for lane in 0..4 {
                falls[lane] = falls[lane].max(rows[lane][block].saturating_sub(there));
            }
        }
        // Signed lanes have a quick horizontal maximum, and flipping the top bit keeps the order.
        let largest = |lane: usize| {
            let signed: i16x8 = bytemuck::cast(falls[lane] ^ u16x8::splat(1 << 15));
            f64::from(signed.reduce_max())
        };
        let largest = f64x4::from([largest(0), largest(1), largest(2), largest(3)]);
        (largest + (32768.0 - self.slack)) * self.rate
    }

    /// Starts loading a row, which is seldom in the cache.
    #[inline(always)]
    pub fn prefetch(&self, id: NodeId) {
        prefetch(&self.blocks, self.first + id as usize * self.blocks_per_row);
    }
}

fn has_whole_distances(grid: &Grid) -> bool {
    let has_whole_steps =
        grid.rules.moves != Moves::Eight || grid.rules.diagonal_cost.fract() == 0.0;
    has_whole_steps && grid.terrain.floats.is_none()
}

/// What `read` makes of each id's node, after a search to or from `cell`.
fn flood<T>(
    grid: &Grid,
    cell: Cell,
    backward: bool,
    options: &PrepareOptions,
    read: impl Fn(&DenseNode) -> T,
) -> Result<Vec<T>, GridError> {
    let mut search = GridOptions::default();
    search.search.limits.cancel = options.cancel.clone();
    let (plan, mut scratch) =
        (Plan::new(grid, &search, Purpose::Field { backward })?, grid.borrow_scratch());
    match Query::new(&plan).flood(&mut scratch, &[cell], |_| false)? {
        Status::Found => Ok(scratch.search.store.nodes().iter().map(read).collect()),
        _ => options.check().and(Err(SearchError::OutOfMemory)).map_err(Into::into),
    }
}

/// The cells that one cell reaches, each with its distance.
pub(crate) struct Region {
    pub cells: Vec<(NodeId, f64)>,
}

impl Region {
    /// The largest of the first few regions that are found from the middle of the map outwards.
    pub fn main(grid: &Grid, options: &PrepareOptions) -> Result<Option<Self>, GridError> {
        const TRIES: usize = 8;
        let (layout, mut cells) = (&grid.layout, Vec::new());
        let middle = Cell { x: grid.width() / 2, y: grid.height() / 2 };
        let mut unseen: Vec<bool> = grid.terrain.bytes.iter().map(|&byte| byte != 0).collect();
        let mut left = grid.free_cells() as usize;
        for attempt in 0..TRIES {
            if left <= cells.len() {
                break;
            }
            let mut ids = (0..).zip(&unseen).filter_map(|(id, &unseen)| unseen.then_some(id));
            let off_centre =
                |&id: &NodeId| <[u32; 2]>::from(layout.cell(id).gaps(middle)).iter().sum::<u32>();
            // The median cell is likely to lie in a large region.
            let seed = if attempt == 0 { ids.min_by_key(off_centre) } else { ids.nth(left / 2) };
            let seed = layout.cell(seed.expect("some cell is left"));
            let distances = (0..).zip(flood(grid, seed, false, options, DenseNode::cost)?);
            let found: Vec<(NodeId, f64)> = distances.filter(|cell| cell.1.is_finite()).collect();
            found.iter().for_each(|&(id, _)| unseen[id as usize] = false);
            left -= found.len();
            if found.len() > cells.len() {
                cells = found;
            }
        }
        Ok((cells.len() > 1).then_some(Self { cells }))
    }

    /// A distance that few paths exceed. A few very dear cells must not make all potentials coarse.
    fn span(&self) -> f64 {
        let sample = self.cells.iter().step_by((self.cells.len() / 1024) | 1);
        let mut distances: Vec<f64> = sample.map(|cell| cell.1).collect();
        distances.sort_unstable_by(f64::total_cmp);
        let (median, most) = (distances[distances.len() / 2], distances[distances.len() - 1]);
        (2.2 * most).min(8.0 * median)
    }

    /// The farthest cell in each of `count` evenly spaced directions from the region's middle.
    fn outposts(&self, grid: &Grid, count: usize) -> Vec<Cell> {
        let cells = || self.cells.iter().map(|&(id, distance)| (grid.layout.cell(id), distance));
        let extent = |axis: fn(Cell) -> u32| {
            let widen = |(low, high): (u32, u32), at: u32| (low.min(at), high.max(at));
            let (low, high) = cells().map(|cell| axis(cell.0)).fold((u32::MAX, 0), widen);
            move |cell| (f64::from(axis(cell) - low) + 0.5) / f64::from(high - low + 1) - 0.5
        };
        let (across, down) = (extent(|cell| cell.x), extent(|cell| cell.y));
        let mut best = vec![None; count];
        for (cell, distance) in cells() {
            // Clockwise round the bounding box, from 0 at its top left to 8.
            let angle = match (across(cell), down(cell)) {
                (x, y) if x.abs() > y.abs() => y / x + if x > 0.0 { 3.0 } else { 7.0 },
                (_, 0.0) => 0.0,
                (x, y) => -x / y + if y > 0.0 { 5.0 } else { 1.0 },
            };
            let sector = angle / 8.0 * count as f64 + 0.5;
            // Cells at the edges of two sectors would be neighbours, so the middles come first.
            let is_central = (0.375..0.625).contains(&(sector - f64::from(sector as u32)));
            let (slot, rank) = (&mut best[sector as usize % count], (is_central, distance, cell));
            if slot.is_none_or(|best| rank > best) {
                *slot = Some(rank);
            }
        }
        let mut found: Vec<_> = best.into_iter().flatten().map(|best| best.2).collect();
        let spare = cells().step_by(self.cells.len().div_ceil(count)).map(|cell| cell.0);
        found.extend(spare.cycle().take(count - found.len()));
        found
    }
}
