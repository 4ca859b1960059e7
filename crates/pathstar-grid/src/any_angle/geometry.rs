//! Points, and the fixed-point form in which every question of geometry is answered exactly.

use std::fmt;

use crate::Cell;

/// A position on a grid. Whole numbers are the centres of cells, so their corners are at halves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Along the columns.
    pub x: f64,
    /// Along the rows.
    pub y: f64,
}

impl Point {
    /// The top-left corner of a cell, where benchmark scenarios start and end.
    pub fn top_left(cell: Cell) -> Self {
        Self { x: f64::from(cell.x) - 0.5, y: f64::from(cell.y) - 0.5 }
    }

    /// The length of the straight line to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        let (x, y) = (self.x - other.x, self.y - other.y);
        (x * x + y * y).sqrt()
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

/// The centre of the cell.
impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self { x: cell.x.into(), y: cell.y.into() }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

const FRACTION_BITS: u32 = 32;
const CELL: i64 = 1 << FRACTION_BITS;
/// Inside, corners are at whole numbers, and a border of wall takes row 0 and column 0.
const SHIFT: f64 = 1.5;

/// A place on the bordered map, or the way from one to another, in units of 2⁻³² cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixed {
    pub x: i64,
    pub y: i64,
}

impl Fixed {
    #[inline(always)]
    pub fn whole(x: i32, y: i32) -> Self {
        Self { x: i64::from(x) * CELL, y: i64::from(y) * CELL }
    }

    pub fn nearest(point: Point) -> Self {
        let fix = |value: f64| (value * CELL as f64).round() as i64 + (SHIFT * CELL as f64) as i64;
        Self { x: fix(point.x), y: fix(point.y) }
    }

    #[inline(always)]
    pub fn to(self, other: Self) -> Self {
        Self { x: other.x - self.x, y: other.y - self.y }
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.y) - i128::from(self.y) * i128::from(other.x)
    }

    #[inline(always)]
    pub fn length(self) -> f64 {
        let (x, y) = (in_cells(self.x), in_cells(self.y));
        (x * x + y * y).sqrt()
    }

    /// Whether this direction lies in the quadrant or along one of its edges.
    #[inline(always)]
    pub fn heads_into(self, quadrant: Quadrant) -> bool {
        (self.x * i64::from(quadrant.x) >= 0) & (self.y * i64::from(quadrant.y) >= 0)
    }

    /// The cell that is entered from here on heading into the quadrant.
    #[inline(always)]
    pub fn cell_towards(self, quadrant: Quadrant) -> (i32, i32) {
        let cell = |value: i64, sign: i8| ((value - i64::from(sign < 0)) >> FRACTION_BITS) as i32;
        (cell(self.x, quadrant.x), cell(self.y, quadrant.y))
    }

    /// Whether this is on a line between columns, and whether on one between rows.
    #[inline(always)]
    pub fn on_lines(self) -> (bool, bool) {
        (self.x % CELL == 0, self.y % CELL == 0)
    }

    pub fn point(self) -> Point {
        Point { x: in_cells(self.x) - SHIFT, y: in_cells(self.y) - SHIFT }
    }
}

#[inline(always)]
pub fn in_cells(value: i64) -> f64 {
    value as f64 / CELL as f64
}

/// A quarter of all directions, by its signs: each is 1 or -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quadrant {
    pub x: i8,
    pub y: i8,
}

impl Quadrant {
    /// Where a cell lies from its top-left corner.
    pub const OWN: Self = Self { x: 1, y: 1 };
    pub const ALL: [Self; 4] =
        [Self::OWN, Self { x: -1, y: 1 }, Self { x: 1, y: -1 }, Self { x: -1, y: -1 }];

    /// A quadrant that holds the direction.
    #[inline(always)]
    pub fn of(way: Fixed) -> Self {
        Self { x: if way.x < 0 { -1 } else { 1 }, y: if way.y < 0 { -1 } else { 1 } }
    }
}

/// A direction from some origin.
#[derive(Clone, Copy)]
pub struct Ray {
    pub way: Fixed,
    /// Columns for each row: infinite along a row.
    pub slope: f64,
}

impl Ray {
    #[inline(always)]
    pub fn new(way: Fixed) -> Self {
        Self { way, slope: way.x as f64 / way.y.abs() as f64 }
    }

    /// The floor and the ceiling of x where the ray meets a line between rows, which lies ahead.
    /// A ray that has left a map of so many `columns` is held inside its border.
    #[inline(always)]
    pub fn crossing(self, origin: Fixed, line: i32, columns: i32) -> (i32, i32) {
        /// Far above the rounding error of `x` on the widest map.
        const DOUBT: f64 = 1e-5;
        let depth = (i64::from(line) * CELL - origin.y).abs();
        let x = in_cells(origin.x) + self.slope * in_cells(depth);
        let x = x.max(0.5).min(f64::from(columns) - 0.5);
        let (below, above) = ((x - DOUBT) as i32, (x + DOUBT) as i32);
        if below == above {
            return (below, below + 1);
        }
        let to_whole = Fixed { x: i64::from(above) * CELL - origin.x, y: depth };
        let excess = Fixed { x: self.way.x, y: self.way.y.abs() }.cross(to_whole);
        (above - i32::from(excess < 0), above + i32::from(excess > 0))
    }
}
