//! The walls inside a border, their convex corners, and lines of sight among them.

use super::bits::BitRows;
use super::geometry::{Fixed, Quadrant, Ray};
use crate::Grid;

/// A point where one wall meets three free cells. Shortest paths bend nowhere else.
#[derive(Clone, Copy)]
pub struct Corner {
    x: i32,
    y: i32,
    /// Where its wall lies.
    pub wall: Quadrant,
}

impl Corner {
    #[inline(always)]
    pub fn place(self) -> Fixed {
        Fixed::whole(self.x, self.y)
    }

    /// Whether a line in this direction grazes the wall, rather than running into it.
    #[inline(always)]
    pub fn is_grazed(self, way: Fixed) -> bool {
        way.x.signum() * way.y.signum() * i64::from(self.wall.x * self.wall.y) <= 0
    }

    /// One of the two quadrants beside the wall. On side 0 the wall's edge runs along a column.
    #[inline(always)]
    pub fn side(self, side: usize) -> Quadrant {
        let sign = 2 * side as i8 - 1;
        Quadrant { x: self.wall.x * sign, y: -self.wall.y * sign }
    }
}

#[derive(Clone)]
pub struct Walls {
    /// The size, border included.
    pub columns: i32,
    pub rows: i32,
    pub cells: BitRows,
    /// Set where the top-left corner of a cell is a [`Corner`].
    pub corner_bits: BitRows,
    /// How many corners come before each word of `corner_bits`.
    corners_before: Vec<u32>,
    /// Row by row.
    pub corners: Vec<Corner>,
}

impl Walls {
    pub fn new(grid: &Grid) -> Self {
        let (columns, rows) = (grid.width() as i32 + 2, grid.height() as i32 + 2);
        let stride = (columns as usize).div_ceil(64);
        let mut cells = BitRows { words: vec![u64::MAX; stride * rows as usize], stride };
        let (mut x, mut y, mut free) = (1, 1, 0);
        grid.costs().for_each(|cost| {
            free |= u64::from(cost < f64::INFINITY) << (x & 63);
            let ends_row = x == columns - 2;
            if ends_row || x & 63 == 63 {
                let word = cells.word(x, y);
                cells.words[word] = !std::mem::take(&mut free);
            }
            (x, y) = if ends_row { (1, y + 1) } else { (x + 1, y) };
        });

        let mut corner_bits = BitRows { words: vec![0; cells.words.len()], stride };
        let (mut corners_before, mut corners) = (vec![0; cells.words.len()], Vec::new());
        // A row ends in wall, so the bit carried over from the row before is as good as a border.
        let and_left = |word: usize| {
            let carry = word.checked_sub(1).map_or(1, |before| cells.words[before] >> 63);
            (cells.words[word], cells.words[word] << 1 | carry)
        };
        for (word, before) in corners_before.iter_mut().enumerate().skip(stride) {
            let ((own, left), (up, up_left)) = (and_left(word), and_left(word - stride));
            let mut lone = (own ^ left ^ up ^ up_left) & !(own & left | up & up_left);
            (corner_bits.words[word], *before) = (lone, corners.len() as u32);
            while lone != 0 {
                let bit = lone.trailing_zeros();
                let sign = |walls: u64| if walls >> bit & 1 != 0 { 1 } else { -1 };
                let (x, y) = ((word % stride * 64) as i32 + bit as i32, (word / stride) as i32);
                corners.push(Corner {
                    x,
                    y,
                    wall: Quadrant { x: sign(own | up), y: sign(own | left) },
                });
                lone &= lone - 1;
            }
        }
        Self { columns, rows, cells, corner_bits, corners_before, corners }
    }

    /// The index of the corner at this place.
    #[inline(always)]
    pub fn corner_at(&self, x: i32, y: i32) -> u32 {
        let word = self.corner_bits.word(x, y);
        let earlier = self.corner_bits.words[word] & ((1 << (x & 63)) - 1);
        self.corners_before[word] + earlier.count_ones()
    }

    /// Whether two walls meet only diagonally at the top-left corner of this cell.
    fn is_pinch(&self, x: i32, y: i32) -> bool {
        let wall = |left, up| self.cells.get(x - left, y - up);
        wall(0, 0) == wall(1, 1) && wall(1, 0) == wall(0, 1) && wall(0, 0) != wall(1, 0)
    }

    /// The quadrants by which a path may leave a place. Between two walls that meet diagonally,
    /// a place belongs to the cell whose top-left corner it is.
    pub fn exits(&self, place: Fixed) -> impl Iterator<Item = Quadrant> {
        let (x, y) = place.cell_towards(Quadrant::OWN);
        let is_pinched = place.on_lines() == (true, true) && self.is_pinch(x, y);
        Quadrant::ALL.into_iter().take(if is_pinched { 1 } else { 4 }).filter(move |&quadrant| {
            let (x, y) = place.cell_towards(quadrant);
            !self.cells.get(x, y)
        })
    }

    /// Whether a path may go straight from one free place to another.
    pub fn sees(&self, from: Fixed, to: Fixed) -> bool {
        let way = from.to(to);
        let leaves = |end, way: Fixed| self.exits(end).any(|quadrant| way.heads_into(quadrant));
        let is_clear = match from.on_lines() {
            _ if from == to => true,
            (true, _) if way.x == 0 => self.is_clear_along_line(from, to),
            (_, true) if way.y == 0 => self.is_clear_along_line(from, to),
            _ => self.is_clear_across_cells(from, to),
        };
        is_clear && leaves(from, way) && leaves(to, to.to(from))
    }

    fn is_clear_along_line(&self, from: Fixed, to: Fixed) -> bool {
        let (low, high) = if (from.x, from.y) < (to.x, to.y) { (from, to) } else { (to, from) };
        let (x, y) = low.cell_towards(Quadrant::OWN);
        let last = high.cell_towards(Quadrant { x: -1, y: -1 });
        let (dx, dy, steps) = if from.y == to.y { (1, 0, last.0 - x) } else { (0, 1, last.1 - y) };
        (0..=steps).all(|step| {
            let (x, y) = (x + step * dx, y + step * dy);
            let is_between_walls = self.cells.get(x, y) && self.cells.get(x - dy, y - dx);
            !(is_between_walls || step > 0 && self.is_pinch(x, y))
        })
    }

    fn is_clear_across_cells(&self, from: Fixed, to: Fixed) -> bool {
        let (ray, ahead) = (Ray::new(from.to(to)), Quadrant::of(from.to(to)));
        let (mut enters, mut row) = from.cell_towards(ahead);
        let last = to.cell_towards(Quadrant { x: -ahead.x, y: -ahead.y });
        let is_free = |row, one: i32, other: i32| {
            let end = one.max(other) + 1;
            self.cells.first(true, row, one.min(other), end) == end
        };
        while row != last.1 {
            let line = row + i32::from(ahead.y > 0);
            let (floor, ceiling) = ray.crossing(from, line, self.columns);
            let (leaves, next) =
                if ahead.x > 0 { (ceiling - 1, floor) } else { (floor, ceiling - 1) };
            if !is_free(row, enters, leaves) || floor == ceiling && self.is_pinch(floor, line) {
                return false;
            }
            (enters, row) = (next, row + i32::from(ahead.y));
        }
        is_free(row, enters, last.0)
    }
}
