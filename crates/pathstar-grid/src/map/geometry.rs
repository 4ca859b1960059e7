//! Where cells lie: their neighbours across joined edges, the stagger of hexagons, and distances
//! in a straight line.

use pathstar_core::engine::NodeId;
use wide::f64x4;

use super::direction::{HEADINGS, STRAIGHTS};
use super::layout::{Layout, nearest_whole};
use crate::{Cell, HexLayout, Moves, Rules, Wrap};

/// The square of the distance between rows of hexagons.
pub(crate) const HEX_ROW_SQUARED: f64 = 0.75;

/// A point measured along the map's lines (rows, or columns of flat-topped hexagons) and across
/// them. A staggered line is shifted along by a half.
pub(crate) type Place = (f64, f64);

/// A cell's neighbours, and the quickest way to look them up.
pub(crate) struct Around<'a> {
    layout: &'a Layout,
    id: NodeId,
    is_on_seam: bool,
    pub ids: [NodeId; 8],
}

impl Around<'_> {
    /// Their entries in an array over the map.
    #[inline(always)]
    pub fn entries<'c, T>(&self, cells: &'c [T]) -> [&'c T; 8] {
        match self.is_on_seam {
            true => self.ids.map(|id| &cells[id as usize]),
            false => self.layout.around(cells, self.id),
        }
    }
}

/// The moves of one kind of cell.
pub(crate) struct Compass {
    pub allowed: u8,
    /// The way that each move really points. From a hexagon, a step down a column is a slanted one.
    pub headings: [u8; 8],
}

const SAME: [u8; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
static FOUR: Compass = Compass { allowed: STRAIGHTS, headings: SAME };
static EIGHT: Compass = Compass { allowed: u8::MAX, headings: SAME };
/// By whether lines are columns, then by whether the cell's line is the shifted one.
static HEX: [[Compass; 2]; 2] = [
    [
        Compass { allowed: 0b0110_1111, headings: [0, 4, 2, 7, 4, 5, 6, 7] },
        Compass { allowed: 0b1001_1111, headings: [0, 5, 2, 6, 4, 5, 6, 7] },
    ],
    [
        Compass { allowed: 0b1100_1111, headings: [4, 1, 5, 3, 4, 5, 6, 7] },
        Compass { allowed: 0b0011_1111, headings: [7, 1, 6, 3, 4, 5, 6, 7] },
    ],
];

#[derive(Clone, Copy)]
pub(crate) struct Geometry<'a> {
    pub layout: &'a Layout,
    pub rules: &'a Rules,
}

impl<'a> Geometry<'a> {
    #[inline(always)]
    pub fn around(self, id: NodeId) -> Around<'a> {
        Around {
            layout: self.layout,
            id,
            is_on_seam: self.is_on_seam(id),
            ids: self.neighbours(id),
        }
    }

    #[inline(always)]
    pub fn is_hex(self) -> bool {
        self.rules.moves == Moves::Hex
    }

    /// Whether the map's lines are its columns.
    #[inline(always)]
    pub fn is_transposed(self) -> bool {
        matches!(self.rules.hex_layout, HexLayout::OddQ | HexLayout::EvenQ)
    }

    /// The parity of the lines that are shifted.
    #[inline(always)]
    pub fn shifted_parity(self) -> u32 {
        u32::from(matches!(self.rules.hex_layout, HexLayout::OddR | HexLayout::OddQ))
    }

    #[inline(always)]
    fn along_and_across<T>(self, x: T, y: T) -> (T, T) {
        if self.is_transposed() { (y, x) } else { (x, y) }
    }

    #[inline(always)]
    pub fn compass(self, id: NodeId) -> &'static Compass {
        match self.rules.moves {
            Moves::Four => &FOUR,
            Moves::Eight => &EIGHT,
            Moves::Hex => {
                let (column, row) = self.layout.padded(id);
                let is_shifted =
                    (self.along_and_across(column, row).1 + 1) % 2 == self.shifted_parity();
                &HEX[usize::from(self.is_transposed())][usize::from(is_shifted)]
            }
        }
    }

    /// The moves that [`compass`](Self::compass) allows a hexagon, for use in a tight loop.
    #[inline(always)]
    pub fn hex_sides(self) -> impl Fn(NodeId) -> u8 + use<> {
        let (layout, is_transposed) = (*self.layout, self.is_transposed());
        let by_parity = [0, 1].map(|line| self.compass(line * (layout.stride + 1)).allowed);
        move |id| {
            let (column, row) = layout.padded(id);
            by_parity[if is_transposed { column } else { row } as usize % 2]
        }
    }

    /// The cell in each direction: across the edge where the map wraps, else in the border.
    #[inline(always)]
    pub fn neighbours(self, id: NodeId) -> [NodeId; 8] {
        match self.is_on_seam(id) {
            true => self.neighbours_at_edge(id),
            false => self.layout.offsets.map(|offset| id.wrapping_add(offset)),
        }
    }

    /// Whether the cell is at the edge of a map that wraps.
    #[inline(always)]
    pub fn is_on_seam(self, id: NodeId) -> bool {
        self.rules.wrap != Wrap::None && {
            let (Cell { x, y }, Layout { width, height, .. }) =
                (self.layout.cell(id), *self.layout);
            (x == 0) | (y == 0) | (x + 1 == width) | (y + 1 == height)
        }
    }

    #[cold]
    fn neighbours_at_edge(self, id: NodeId) -> [NodeId; 8] {
        let cell = self.layout.cell(id);
        std::array::from_fn(|direction| {
            let (dx, dy) = HEADINGS[direction];
            let next = self.offset(cell, dx.into(), dy.into());
            next.map_or(self.layout.step(id, direction), |next| self.layout.id(next))
        })
    }

    /// The cell so many columns and rows away, if there is one.
    #[inline]
    pub fn offset(self, cell: Cell, dx: i64, dy: i64) -> Option<Cell> {
        let shift = |from: u32, by: i64, len: u32, wraps: bool| match i64::from(from) + by {
            to if (0..len.into()).contains(&to) => Some(to as u32),
            to => wraps.then(|| to.rem_euclid(len.into()) as u32),
        };
        let (wraps_x, wraps_y) = self.rules.wrap.axes();
        let x = shift(cell.x, dx, self.layout.width, wraps_x)?;
        Some(Cell { x, y: shift(cell.y, dy, self.layout.height, wraps_y)? })
    }

    #[inline]
    pub fn place(self, cell: Cell) -> Place {
        let (along, across) = self.along_and_across(cell.x, cell.y);
        let is_shifted = self.is_hex() && across % 2 == self.shifted_parity();
        (f64::from(along) + if is_shifted { 0.5 } else { 0.0 }, across.into())
    }

    /// [`place`](Self::place) for four ids at once.
    #[inline(always)]
    pub fn places(self, ids: [NodeId; 4]) -> (f64x4, f64x4) {
        let (columns, rows) = self.layout.padded_in_fours(ids);
        let (along, across) = self.along_and_across(columns - 1.0, rows - 1.0);
        if !self.is_hex() {
            return (along, across);
        }
        let halved = (across + f64::from(1 - self.shifted_parity())) * 0.5;
        (along + (halved - nearest_whole(halved)).abs(), across)
    }

    /// How far it is round the map along and across its lines; infinity where it does not wrap.
    #[inline(always)]
    pub fn periods(self) -> Place {
        let period = |len: u32, wraps| if wraps { len.into() } else { f64::INFINITY };
        let (wraps_x, wraps_y) = self.rules.wrap.axes();
        self.along_and_across(
            period(self.layout.width, wraps_x),
            period(self.layout.height, wraps_y),
        )
    }

    /// The square of the straight-line distance, the short way round. It is exact.
    #[inline]
    pub fn distance_squared(self, from: Place, to: Place) -> f64 {
        let periods = self.periods();
        let gap = |a: f64, b: f64, period: f64| (a - b).abs().min(period - (a - b).abs());
        let (along, across) = (gap(from.0, to.0, periods.0), gap(from.1, to.1, periods.1));
        along * along + across * across * if self.is_hex() { HEX_ROW_SQUARED } else { 1.0 }
    }

    /// Adds the accepted cells that are nearest `centre`, if any is within `radius`.
    pub fn nearest(
        self,
        centre: Cell,
        radius: f64,
        accept: impl Fn(NodeId) -> bool,
        found: &mut Vec<NodeId>,
    ) {
        let (first, origin, mut best) =
            (found.len(), self.place(centre), radius * radius * (1.0 + 1e-12));
        let (width, height) = (i64::from(self.layout.width), i64::from(self.layout.height));
        // No cell of a ring is nearer than this, even among hexagons.
        let may_hold = |ring: i64, best: f64| HEX_ROW_SQUARED * (ring as f64 - 0.5).powi(2) <= best;
        for ring in 1..width.max(height) {
            if !may_hold(ring, best) {
                break;
            }
            let (columns, rows) = (ring.min(width), (ring - 1).min(height));
            let ends = (-columns..=columns).flat_map(|dx| [(dx, -ring), (dx, ring)]);
            let sides = (-rows..=rows).flat_map(|dy| [(-ring, dy), (ring, dy)]);
            let offsets =
                ends.take_while(|_| ring < height).chain(sides.take_while(|_| ring < width));
            for cell in offsets.filter_map(|(dx, dy)| self.offset(centre, dx, dy)) {
                let (id, distance) =
                    (self.layout.id(cell), self.distance_squared(origin, self.place(cell)));
                if distance <= best && accept(id) {
                    if distance < best {
                        found.truncate(first);
                    }
                    best = distance;
                    found.push(id);
                }
            }
        }
    }
}
