//! A plain visibility graph. It counts in eighths of a cell from the map's top-left corner, and
//! tests each segment against every wall.

use pathstar_grid::{AnyAngle, Grid, Point, Rules};

pub const CELL: i64 = 8;
pub type Spot = (i64, i64);

pub fn point((x, y): Spot) -> Point {
    Point { x: x as f64 / CELL as f64 - 0.5, y: y as f64 / CELL as f64 - 0.5 }
}

pub fn spot(point: Point) -> Spot {
    (((point.x + 0.5) * CELL as f64) as i64, ((point.y + 0.5) * CELL as f64) as i64)
}

#[derive(Debug)]
pub struct World {
    pub width: i64,
    pub height: i64,
    pub walls: Vec<bool>,
}

impl World {
    pub fn map(&self) -> AnyAngle {
        let (width, height, walls) = (self.width as u32, self.height as u32, self.walls.clone());
        AnyAngle::new(&Grid::from_walls(width, height, walls, Rules::default()).unwrap()).unwrap()
    }

    fn wall(&self, x: i64, y: i64) -> bool {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        !is_inside || self.walls[(y * self.width + x) as usize]
    }

    /// The cells that touch a spot: up and left, up, left, and its own.
    fn around(&self, (x, y): Spot) -> [bool; 4] {
        [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)]
            .map(|(x, y)| self.wall(x.div_euclid(CELL), y.div_euclid(CELL)))
    }

    fn is_pinch(&self, spot: Spot) -> bool {
        matches!(self.around(spot), [true, false, false, true] | [false, true, true, false])
    }

    pub fn is_free(&self, spot: Spot) -> bool {
        let around = self.around(spot);
        if self.is_pinch(spot) { !around[3] } else { around.contains(&false) }
    }

    fn lattice(&self) -> impl Iterator<Item = Spot> {
        (0..=self.height).flat_map(|y| (0..=self.width).map(move |x| (x * CELL, y * CELL)))
    }

    pub fn is_clear(&self, a: Spot, b: Spot) -> bool {
        let (low, high) = ((a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0), a.1.max(b.1)));
        let side = |p: Spot| ((b.0 - a.0) * (p.1 - a.1) - (b.1 - a.1) * (p.0 - a.0)).signum();
        let enters = |(x, y): Spot, (right, bottom): Spot| {
            let sides = [(x, y), (right, y), (x, bottom), (right, bottom)].map(side);
            let overlaps = low.0 < right && high.0 > x && low.1 < bottom && high.1 > y;
            overlaps && sides.contains(&1) && sides.contains(&-1)
        };
        let blocks = |(column, row): (i64, i64)| {
            let corner @ (x, y) = (column * CELL, row * CELL);
            // Two walls side by side are one box, so that nothing runs between them.
            let boxes = [(0, 0), (1, 0), (0, 1)].into_iter().any(|(dx, dy)| {
                self.wall(column, row)
                    && self.wall(column + dx, row + dy)
                    && enters(corner, (x + (dx + 1) * CELL, y + (dy + 1) * CELL))
            });
            let is_met =
                side(corner) == 0 && (low.0..=high.0).contains(&x) && (low.1..=high.1).contains(&y);
            // A pinch may only be an end from which the segment heads right or down.
            boxes || is_met && self.is_pinch(corner) && low != corner
        };
        let (columns, rows) = (low.0 / CELL - 1..=high.0 / CELL, low.1 / CELL - 1..=high.1 / CELL);
        !rows.flat_map(|row| columns.clone().map(move |column| (column, row))).any(blocks)
    }

    pub fn shortest(&self, from: Spot, to: Spot) -> Option<f64> {
        let bends = self.lattice().filter(|&spot| {
            !self.is_pinch(spot) && self.is_free(spot) && self.around(spot).contains(&true)
        });
        let mut open: Vec<_> = bends.chain([to]).map(|spot| (f64::INFINITY, spot)).collect();
        let (mut cost, mut here) = (0.0, from);
        while here != to {
            for (best, spot) in &mut open {
                let through = cost + point(here).distance(point(*spot));
                if through < *best && self.is_clear(here, *spot) {
                    *best = through;
                }
            }
            let nearest = (0..open.len()).min_by(|&a, &b| open[a].0.total_cmp(&open[b].0))?;
            (cost, here) = open.swap_remove(nearest);
        }
        cost.is_finite().then_some(cost)
    }
}
