//! How cells are numbered: row by row, inside a border of walls, so no move needs a bounds test.

use std::ops::Range;

use pathstar_core::engine::NodeId;
use wide::f64x4;

use super::direction::HEADINGS;
use crate::{Cell, GridError};

/// The most cells in a grid: 16,384 × 16,384, or any other shape of that area.
pub const MAX_CELLS: u64 = 1 << 28;

/// The most cells along one side. With [`MAX_CELLS`], it keeps padded ids within 29 bits.
pub const MAX_SIDE: u64 = 1 << 24;

/// Checks a size, such as one that a file claims, before anything is allocated for it.
///
/// # Errors
/// If the map would be empty or too large.
pub fn check_size(width: u64, height: u64) -> Result<(u32, u32), GridError> {
    if width.max(height) > MAX_SIDE || width * height > MAX_CELLS {
        Err(GridError::TooLarge { width, height })
    } else if width * height == 0 {
        Err(GridError::Empty)
    } else {
        Ok((width as u32, height as u32))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub width: u32,
    pub height: u32,
    /// The ids in one padded row.
    pub stride: u32,
    /// The change of id in each direction, wrapping.
    pub offsets: [u32; 8],
    /// 2^64 / stride, rounded up, which turns division into multiplication (Lemire et al., 2019).
    reciprocal: u64,
    inverse: f64,
}

impl Layout {
    pub fn new(width: u32, height: u32) -> Result<Self, GridError> {
        check_size(width.into(), height.into())?;
        let stride = width + 2;
        let offsets = HEADINGS.map(|(dx, dy)| (dy * stride as i32 + dx) as u32);
        let (reciprocal, inverse) = (u64::MAX / u64::from(stride) + 1, 1.0 / f64::from(stride));
        Ok(Self { width, height, stride, offsets, reciprocal, inverse })
    }

    /// The number of ids, with the border.
    pub fn len(&self) -> usize {
        self.stride as usize * (self.height as usize + 2)
    }

    #[inline(always)]
    pub fn id(&self, cell: Cell) -> NodeId {
        (cell.y + 1) * self.stride + cell.x + 1
    }

    /// The column and row of an id, counting the border.
    #[inline(always)]
    pub fn padded(&self, id: NodeId) -> (u32, u32) {
        let row = ((u128::from(id) * u128::from(self.reciprocal)) >> 64) as u32;
        (id - row * self.stride, row)
    }

    /// [`padded`](Self::padded) for four ids at once.
    #[inline(always)]
    pub fn padded_in_fours(&self, ids: [NodeId; 4]) -> (f64x4, f64x4) {
        let (ids, stride) =
            (f64x4::from(ids.map(|id| f64::from(id as i32))), f64::from(self.stride));
        let rows = nearest_whole((ids - (stride - 1.0) / 2.0) * self.inverse);
        (ids - rows * stride, rows)
    }

    #[inline(always)]
    pub fn cell(&self, id: NodeId) -> Cell {
        let (column, row) = self.padded(id);
        Cell { x: column - 1, y: row - 1 }
    }

    #[inline(always)]
    pub fn step(&self, id: NodeId, direction: usize) -> NodeId {
        id.wrapping_add(self.offsets[direction])
    }

    #[inline(always)]
    pub fn run(&self, id: NodeId, direction: usize, steps: u32) -> NodeId {
        id.wrapping_add(self.offsets[direction].wrapping_mul(steps))
    }

    /// The entries of a cell's eight neighbours, by direction.
    #[inline(always)]
    pub fn around<'a, T>(&self, cells: &'a [T], id: NodeId) -> [&'a T; 8] {
        let (id, stride) = (id as usize, self.stride as usize);
        let block = &cells[id - stride - 1..][..2 * stride + 3];
        let row = |first: usize| block[first..].first_chunk::<3>().expect("three entries");
        let ([nw, n, ne], [w, _, e], [sw, s, se]) = (row(0), row(stride), row(2 * stride));
        [e, s, w, n, se, sw, nw, ne]
    }

    pub fn whole(&self) -> Area {
        Area { columns: 0..self.width, rows: 0..self.height }
    }

    /// An area with a margin of one cell, kept on the map.
    pub fn grown(&self, area: &Area) -> Area {
        let grow =
            |range: &Range<u32>, end| range.start.saturating_sub(1)..(range.end + 1).min(end);
        Area { columns: grow(&area.columns, self.width), rows: grow(&area.rows, self.height) }
    }

    /// The ids of an area, a row at a time.
    pub fn spans(&self, area: &Area) -> impl Iterator<Item = Range<usize>> + use<> {
        let (layout, columns) = (*self, area.columns.clone());
        area.rows.clone().map(move |y| {
            let first = layout.id(Cell { x: columns.start, y }) as usize;
            first..first + columns.len()
        })
    }
}

/// Adding and removing 1.5 × 2^52 rounds, on any processor.
#[inline(always)]
pub(crate) fn nearest_whole(values: f64x4) -> f64x4 {
    const SHIFT: f64 = (3u64 << 51) as f64;
    values + SHIFT - SHIFT
}

/// A rectangle of cells on the map.
#[derive(Clone, Debug)]
pub(crate) struct Area {
    pub columns: Range<u32>,
    pub rows: Range<u32>,
}

impl Area {
    /// The smallest area that holds these cells.
    pub fn around(cells: impl Iterator<Item = Cell>) -> Self {
        let join = |a: Range<u32>, b: Range<u32>| a.start.min(b.start)..a.end.max(b.end);
        let areas = cells.map(|Cell { x, y }| Self { columns: x..x + 1, rows: y..y + 1 });
        let joined = areas.reduce(|a, b| Self {
            columns: join(a.columns, b.columns),
            rows: join(a.rows, b.rows),
        });
        joined.unwrap_or(Self { columns: 0..0, rows: 0..0 })
    }
}
