//! The game rules written out plainly, and a plain Dijkstra over cells with headings.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};

use pathstar_grid::{Cell, Corners, Direction, GridOptions, HexLayout, Moves, Rules};

pub const WALL: f64 = f64::INFINITY;

type Offset = (i32, i32);

/// The signs of a move's true change in x and y. A portal has none.
pub type Heading = Option<(i32, i32)>;

#[derive(Clone, Debug)]
pub struct Scene {
    pub width: u32,
    pub height: u32,
    pub costs: Vec<f64>,
    pub rules: Rules,
    pub links: BTreeMap<(Cell, Cell), f64>,
    pub thin_walls: HashSet<(Cell, Cell)>,
    pub one_way: HashMap<Cell, Direction>,
    pub options: GridOptions,
}

impl Scene {
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell { x, y }))
    }

    pub fn shifted(&self, cell: Cell, dx: i32, dy: i32) -> Option<Cell> {
        let shift = |from: u32, by: i32, len: u32, wraps: bool| {
            let to = from as i32 + by;
            (wraps || (0..len as i32).contains(&to)).then(|| to.rem_euclid(len as i32) as u32)
        };
        let wrap = self.rules.wrap.name();
        let x = shift(cell.x, dx, self.width, wrap.contains('x'))?;
        Some(Cell { x, y: shift(cell.y, dy, self.height, wrap.contains('y'))? })
    }

    /// The centre of a cell, which may be off the map.
    fn centre(&self, x: i32, y: i32) -> (f64, f64) {
        let half = |line: i32, parity| if line.rem_euclid(2) == parity { 0.5 } else { 0.0 };
        let (fx, fy, squash) = (f64::from(x), f64::from(y), 0.75f64.sqrt());
        match (self.rules.moves, self.rules.hex_layout) {
            (Moves::Hex, HexLayout::OddR) => (fx + half(y, 1), fy * squash),
            (Moves::Hex, HexLayout::EvenR) => (fx + half(y, 0), fy * squash),
            (Moves::Hex, HexLayout::OddQ) => (fx * squash, fy + half(x, 1)),
            (Moves::Hex, HexLayout::EvenQ) => (fx * squash, fy + half(x, 0)),
            _ => (fx, fy),
        }
    }

    pub fn straight_line(&self, a: Cell, b: Cell) -> f64 {
        let laps = |axis, len: u32| {
            if self.rules.wrap.name().contains(axis) {
                vec![0, len as i32, -(len as i32)]
            } else {
                vec![0]
            }
        };
        let from = self.centre(a.x as i32, a.y as i32);
        let images = laps('x', self.width)
            .into_iter()
            .flat_map(|x| laps('y', self.height).into_iter().map(move |y| (x, y)));
        let images = images.map(|(x, y)| self.centre(b.x as i32 + x, b.y as i32 + y));
        images.map(|to| (to.0 - from.0).hypot(to.1 - from.1)).fold(WALL, f64::min)
    }

    pub fn cost(&self, cell: Cell) -> f64 {
        let own = self.costs[(cell.y * self.width + cell.x) as usize];
        let listed = self.options.terrain_costs.iter().find(|(class, _)| f64::from(*class) == own);
        listed.map_or(own, |(_, cost)| *cost)
    }

    pub fn fits(&self, cell: Cell) -> bool {
        let size = self.options.size as i32;
        let is_free = |cell| self.cost(cell) != WALL && !self.options.blocked.contains(&cell);
        (0..size).all(|dy| (0..size).all(|dx| self.shifted(cell, dx, dy).is_some_and(is_free)))
    }

    pub fn has_thin_wall(&self, a: Cell, b: Cell) -> bool {
        self.thin_walls.contains(&(a.min(b), a.max(b)))
    }

    /// The neighbours that a move could lead to, with its offset, its length and its heading.
    pub fn neighbours(&self, cell: Cell) -> Vec<(Cell, Offset, f64, Offset)> {
        let offsets = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
        let from = self.centre(cell.x as i32, cell.y as i32);
        let neighbour = |(dx, dy): (i32, i32)| {
            let to = self.centre(cell.x as i32 + dx, cell.y as i32 + dy);
            let length = match (to.0 - from.0).hypot(to.1 - from.1) {
                distance if (distance - 1.0).abs() < 1e-9 => 1.0,
                distance if distance > 1.0 && self.rules.moves == Moves::Eight => {
                    self.rules.diagonal_cost
                }
                _ => return None,
            };
            let heading = (to.0.total_cmp(&from.0) as i32, to.1.total_cmp(&from.1) as i32);
            Some((self.shifted(cell, dx, dy)?, (dx, dy), length, heading))
        };
        offsets.filter_map(neighbour).collect()
    }

    pub fn goes_against(&self, cell: Cell, (dx, dy): (i32, i32)) -> bool {
        self.one_way.get(&cell).is_some_and(|way| match way {
            Direction::East => dx < 0,
            Direction::West => dx > 0,
            Direction::South => dy < 0,
            Direction::North => dy > 0,
        })
    }

    pub fn moves(&self, from: Cell) -> Vec<(Cell, f64, Heading)> {
        let mut moves = Vec::new();
        for (to, (dx, dy), length, heading) in self.neighbours(from) {
            let passes = if self.rules.moves == Moves::Eight && dx != 0 && dy != 0 {
                let sides = [(dx, 0), (0, dy)].map(|(dx, dy)| self.shifted(from, dx, dy).unwrap());
                let unwalled = sides
                    .map(|side| !self.has_thin_wall(from, side) && !self.has_thin_wall(side, to));
                let open = [0, 1].map(|side| unwalled[side] && self.fits(sides[side]));
                match self.rules.corners {
                    Corners::Never => open[0] && open[1],
                    Corners::OneSide => open[0] || open[1],
                    Corners::Always => unwalled[0] || unwalled[1],
                }
            } else {
                !self.has_thin_wall(from, to)
            };
            if passes
                && self.fits(to)
                && !self.goes_against(from, heading)
                && !self.goes_against(to, heading)
            {
                moves.push((to, length * self.cost(to), Some(heading)));
            }
        }
        let links =
            self.links.iter().filter(|((entrance, exit), _)| *entrance == from && self.fits(*exit));
        moves.extend(links.map(|((_, exit), cost)| (*exit, *cost, None)));
        moves
    }

    /// The least cost from any start to each cell that can be reached.
    pub fn distances(&self, starts: &[Cell], turn_cost: f64) -> HashMap<Cell, f64> {
        let starts = starts.iter().filter(|&&start| self.fits(start));
        let mut open: BinaryHeap<_> = starts.map(|&start| Reverse((0, start, None))).collect();
        let (mut closed, mut best) = (HashSet::new(), HashMap::new());
        while let Some(Reverse((bits, cell, heading))) = open.pop() {
            if closed.insert((cell, heading)) {
                best.entry(cell).or_insert(f64::from_bits(bits));
                for (next, cost, onward) in self.moves(cell) {
                    let total = f64::from_bits(bits) + cost + turn(heading, onward) * turn_cost;
                    open.push(Reverse((total.to_bits(), next, onward.filter(|_| turn_cost > 0.0))));
                }
            }
        }
        best
    }

    /// The least that walking these cells can cost; infinity if some move is illegal.
    pub fn price(&self, path: &[Cell], turn_cost: f64) -> f64 {
        let mut ways = vec![(None, if self.fits(path[0]) { 0.0 } else { WALL })];
        for pair in path.windows(2) {
            let moves = self.moves(pair[0]).into_iter().filter(|(to, ..)| *to == pair[1]);
            let cheapest = |(_, cost, onward): (Cell, f64, Heading)| {
                let totals = ways
                    .iter()
                    .map(|&(heading, sum)| sum + cost + turn(heading, onward) * turn_cost);
                (onward, totals.fold(WALL, f64::min))
            };
            ways = moves.map(cheapest).collect();
        }
        ways.into_iter().map(|(_, sum)| sum).fold(WALL, f64::min)
    }

    /// The cells among `candidates` that are nearest any of `points`, and within `radius`.
    pub fn nearest(&self, candidates: &[Cell], points: &[Cell], radius: f64) -> Vec<Cell> {
        let distance =
            |cell| points.iter().map(|&point| self.straight_line(cell, point)).fold(WALL, f64::min);
        let least = candidates.iter().map(|&cell| distance(cell)).fold(radius, f64::min);
        candidates.iter().copied().filter(|&cell| distance(cell) <= least + 1e-9).collect()
    }

    pub fn snapped(&self, cells: &[Cell]) -> Vec<Cell> {
        let free: Vec<Cell> = self.cells().filter(|&cell| self.fits(cell)).collect();
        cells.iter().flat_map(|&cell| self.nearest(&free, &[cell], self.options.snap)).collect()
    }
}

fn turn(from: Heading, to: Heading) -> f64 {
    f64::from(from.zip(to).is_some_and(|(from, to)| from != to))
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64) {
    let is_close = actual == expected || (actual - expected).abs() <= 1e-9 * actual.min(expected);
    assert!(is_close, "{actual} is not {expected}");
}
