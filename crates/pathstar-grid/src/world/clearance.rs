//! The exact least distance between a path and the obstacles' cells.
//!
//! A pyramid of ever larger squares says which hold an obstacle. A leg of the path descends only
//! into those that could be nearer than the nearest so far.

use crate::Cell;

type Point = [f64; 2];

#[derive(Clone)]
pub(super) struct Pyramid {
    /// From single cells up to one square for the whole map: the width, and each square by rows.
    levels: Vec<(usize, Vec<bool>)>,
    /// The map's size, if its edge is an obstacle.
    fence: Option<Point>,
}

impl Pyramid {
    pub fn new(obstacles: Vec<bool>, size: [u32; 2], fenced: bool) -> Self {
        let halve = |(width, squares): &(usize, Vec<bool>)| {
            let mut halved = Vec::new();
            for rows in squares.chunks(2 * width) {
                let (upper, lower) =
                    (rows[..*width].chunks(2), rows[rows.len() - width..].chunks(2));
                halved.extend(
                    upper.zip(lower).map(|(a, b)| a[0] | a[a.len() - 1] | b[0] | b[b.len() - 1]),
                );
            }
            (squares.len() > 1).then_some((width.div_ceil(2), halved))
        };
        let levels = std::iter::successors(Some((size[0] as usize, obstacles)), halve).collect();
        Self { levels, fence: fenced.then_some(size.map(f64::from)) }
    }

    pub fn holds(&self, Cell { x, y }: Cell) -> bool {
        let (width, cells) = &self.levels[0];
        (x as usize) < *width && cells.get(y as usize * width + x as usize) == Some(&true)
    }

    /// In cells, for a path of columns and rows that enters no obstacle. Infinity if there are none.
    pub fn least_distance(&self, bends: &[Point]) -> f64 {
        let mut least = f64::INFINITY;
        for (index, &to) in bends.iter().enumerate() {
            let leg = [bends[index.saturating_sub(1)], to].map(|end| end.map(|along| along + 0.5));
            if let Some(size) = self.fence {
                let [x, y] = leg[1];
                least = least.min(x.min(y).min(size[0] - x).min(size[1] - y).powi(2));
            }
            self.descend(self.levels.len() - 1, [0, 0], leg, &mut least);
        }
        least.sqrt()
    }

    /// Lowers `least`, a squared distance, to that of the obstacles in one square.
    fn descend(&self, level: usize, [x, y]: [usize; 2], leg: [Point; 2], least: &mut f64) {
        let (width, squares) = &self.levels[level];
        if x >= *width || squares.get(y * width + x) != Some(&true) {
            return;
        }
        let side = (1u32 << level) as f64;
        let low = [x as f64 * side, y as f64 * side];
        if gap_to_square(leg, low, side) >= *least {
            return;
        }
        if level == 0 {
            let corners = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
            let from_corners = corners.map(|[dx, dy]| gap_to_leg([low[0] + dx, low[1] + dy], leg));
            let from_ends = leg.map(|end| gap_to_square([end; 2], low, side));
            *least = from_corners.into_iter().chain(from_ends).fold(*least, f64::min);
            return;
        }
        let centre = low.map(|along| along + side / 2.0);
        if gap_to_leg(centre, leg) < (least.sqrt() + 0.71 * side).powi(2) {
            // The quarter that the leg starts towards comes first, to tighten the bound early.
            let near = [0, 1].map(|axis| usize::from(leg[0][axis] > centre[axis]));
            for [dx, dy] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
                let quarter = [2 * x + (near[0] ^ dx), 2 * y + (near[1] ^ dy)];
                self.descend(level - 1, quarter, leg, least);
            }
        }
    }
}

/// The squared distance from a leg's bounding box to a square.
fn gap_to_square([a, b]: [Point; 2], low: Point, side: f64) -> f64 {
    let gap = |i: usize| (low[i] - a[i].max(b[i])).max(a[i].min(b[i]) - low[i] - side).max(0.0);
    gap(0).powi(2) + gap(1).powi(2)
}

/// The squared distance from a point to a leg.
fn gap_to_leg(point: Point, [a, b]: [Point; 2]) -> f64 {
    let ([dx, dy], [px, py]) = ([b[0] - a[0], b[1] - a[1]], [point[0] - a[0], point[1] - a[1]]);
    let share = ((px * dx + py * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (px - share * dx).powi(2) + (py - share * dy).powi(2)
}
