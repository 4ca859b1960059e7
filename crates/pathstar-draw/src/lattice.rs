//! Where cells lie in a picture.
//!
//! A place is `(x, y)` with rows and columns a unit apart, and the first cell's centre at 0 unless
//! its line of hexagons is shifted by a half. [`Lattice::stretch`] then makes hexagons regular.

use pathstar_grid::{Cell, Grid, HexLayout, Moves};

/// A point of a picture.
pub type Place = (f64, f64);

/// The distance between lines of regular hexagons.
const HEX_LINE: f64 = 0.866_025_403_784_438_6;

/// The shape and arrangement of a grid's cells.
#[derive(Clone, Copy)]
pub struct Lattice {
    hex: Option<HexLayout>,
    width: u32,
    height: u32,
}

impl Lattice {
    pub(crate) fn of(grid: &Grid) -> Self {
        let hex = (grid.rules().moves == Moves::Hex).then_some(grid.rules().hex_layout);
        Self { hex, width: grid.width(), height: grid.height() }
    }

    /// Whether the cells are hexagons.
    pub fn is_hex(self) -> bool {
        self.hex.is_some()
    }

    pub(crate) fn has_flat_tops(self) -> bool {
        matches!(self.hex, Some(HexLayout::OddQ | HexLayout::EvenQ))
    }

    /// Turns a pair that is along and across the lines of hexagons into x and y, or back.
    fn oriented<T>(self, (a, b): (T, T)) -> (T, T) {
        if self.has_flat_tops() { (b, a) } else { (a, b) }
    }

    fn shift(self, line: f64) -> f64 {
        match self.hex {
            None => 0.0,
            Some(HexLayout::OddR | HexLayout::OddQ) => line.rem_euclid(2.0) / 2.0,
            Some(_) => (line + 1.0).rem_euclid(2.0) / 2.0,
        }
    }

    /// The centre of a cell.
    pub fn centre(self, cell: Cell) -> Place {
        let (along, line) = self.oriented((f64::from(cell.x), f64::from(cell.y)));
        self.oriented((along + self.shift(line), line))
    }

    /// The corners of the cell with this centre, in order.
    pub fn corners(self, (x, y): Place) -> Vec<Place> {
        const THIRD: f64 = 1.0 / 3.0;
        let half: &[Place] = match self.hex {
            None => &[(-0.5, -0.5), (0.5, -0.5)],
            Some(_) => &[(-0.5, -THIRD), (0.0, -2.0 * THIRD), (0.5, -THIRD)],
        };
        let all = half.iter().copied().chain(half.iter().map(|&(a, b)| (-a, -b)));
        all.map(|corner| self.oriented(corner)).map(|(dx, dy)| (x + dx, y + dy)).collect()
    }

    /// The true length of a unit of x, and of y.
    pub fn stretch(self) -> Place {
        self.oriented((1.0, if self.is_hex() { HEX_LINE } else { 1.0 }))
    }

    /// The top left of the picture, and its extent.
    fn bounds(self) -> (Place, Place) {
        let (stagger, tip) = if self.is_hex() { (0.5, 1.0 / 6.0) } else { (0.0, 0.0) };
        let (along, across) = self.oriented((f64::from(self.width), f64::from(self.height)));
        (self.oriented((-0.5, -0.5 - tip)), self.oriented((along + stagger, across + 2.0 * tip)))
    }

    /// A place in true lengths from the picture's top left.
    pub(crate) fn on_page(self, (x, y): Place) -> Place {
        let (((left, top), _), (across, down)) = (self.bounds(), self.stretch());
        ((x - left) * across, (y - top) * down)
    }

    /// The picture's width and height in true lengths.
    pub(crate) fn page(self) -> Place {
        let ((_, (width, height)), (across, down)) = (self.bounds(), self.stretch());
        (width * across, height * down)
    }

    /// The hexagon at a point of the page.
    pub(crate) fn hexagon_at(self, (x, y): Place) -> Option<Cell> {
        let (((left, top), _), (wide, high)) = (self.bounds(), self.stretch());
        let (along, across) = self.oriented((x / wide + left, y / high + top));
        let [above, below] = [across.floor(), across.floor() + 1.0].map(|line| {
            let offset = along - self.shift(line);
            let gaps = (offset - offset.round(), (across - line) * HEX_LINE);
            (gaps.0 * gaps.0 + gaps.1 * gaps.1, (offset.round(), line))
        });
        let (x, y) = self.oriented(if above.0 <= below.0 { above.1 } else { below.1 });
        let fits = |at: f64, cells: u32| (0.0..f64::from(cells)).contains(&at);
        (fits(x, self.width) && fits(y, self.height)).then_some(Cell { x: x as u32, y: y as u32 })
    }
}
