//! Finds the corners in sight of a place by casting beams from row to row, as Anya does with its
//! intervals (Harabor, Grastien, Öz and Aksakalli, 2016).
//!
//! Invariant: a beam is open, so it leaves out the two rays that bound it. It therefore never slips
//! between walls that meet diagonally, and sees only the first corner on any ray. A path that goes
//! straight on past a corner is found from that corner.

use std::collections::VecDeque;

use super::geometry::{Fixed, Quadrant, Ray, in_cells};
use super::walls::Walls;

/// A straight line to a corner, which it grazes.
#[derive(Clone, Copy)]
pub struct Edge {
    pub way: Fixed,
    pub length: f64,
    pub corner: u32,
}

/// The rays between two others, about to cross a row.
#[derive(Clone, Copy)]
pub struct Beam {
    pub left: Ray,
    pub right: Ray,
    row: i32,
    /// A cell of the free stretch by which it enters the row.
    column: i32,
    /// 1 if it goes down, and -1 if up.
    step: i32,
}

impl Beam {
    /// The shortest way from the origin through the beam's front to the goal, were there no walls:
    /// its lengths up to the front and after it.
    pub fn detour(&self, origin: Fixed, goal: Fixed) -> (f64, f64) {
        let front = Fixed::whole(0, self.row + i32::from(self.step < 0)).y;
        let (near, far) = (in_cells(front - origin.y).abs(), in_cells(goal.y - front).abs());
        let across = in_cells(goal.x - origin.x);
        let straight = across * near / (near + far);
        let x = straight.max(self.left.slope * near).min(self.right.slope * near);
        ((x * x + near * near).sqrt(), ((across - x) * (across - x) + far * far).sqrt())
    }
}

/// Drops the parts of a beam that a search has no use for.
pub trait Sieve {
    /// A part is dropped if neither of its rays is wanted.
    fn wants(&self, way: Fixed) -> bool;

    /// Whether to drop a part whose front has this corner at one end, and this other end and width.
    fn is_outrun(&self, corner: u32, far_end: Fixed, width: f64) -> bool;
}

/// Drops nothing.
impl Sieve for () {
    fn wants(&self, _: Fixed) -> bool {
        true
    }

    fn is_outrun(&self, _: u32, _: Fixed, _: f64) -> bool {
        false
    }
}

/// What a sweep has seen, and the beams that it has yet to follow.
#[derive(Default)]
pub struct Sweep {
    pub edges: Vec<Edge>,
    pub beams: VecDeque<Beam>,
}

impl Sweep {
    /// Looks into a quadrant that opens on a free cell, edges included, for about `work` steps.
    pub fn look(
        &mut self,
        walls: &Walls,
        origin: Fixed,
        quadrant: Quadrant,
        work: usize,
        sieve: &impl Sieve,
    ) {
        let (column, row) = origin.cell_towards(quadrant);
        let (dx, dy) = (i32::from(quadrant.x), i32::from(quadrant.y));
        let (flat, upright) = (Ray::new(Fixed::whole(dx, 0)), Ray::new(Fixed::whole(0, dy)));
        let (left, right) = if dx > 0 { (upright, flat) } else { (flat, upright) };
        self.follow(walls, origin, Beam { left, right, row, column, step: dy }, work, sieve);
        let (between_columns, between_rows) = origin.on_lines();
        if between_columns {
            self.walk(walls, origin, quadrant, (0, dy));
        }
        if between_rows {
            self.walk(walls, origin, quadrant, (dx, 0));
        }
    }

    /// Starts afresh with one beam, and follows it and its parts for about `work` steps.
    pub fn follow(
        &mut self,
        walls: &Walls,
        origin: Fixed,
        beam: Beam,
        work: usize,
        sieve: &impl Sieve,
    ) {
        self.edges.clear();
        self.beams.clear();
        self.cross_row(walls, origin, beam, sieve);
        for _ in 1..work {
            let Some(beam) = self.beams.pop_front() else { break };
            self.cross_row(walls, origin, beam, sieve);
        }
    }

    #[inline(always)]
    fn cross_row(&mut self, walls: &Walls, origin: Fixed, beam: Beam, sieve: &impl Sieve) {
        let Beam { left, right, row, column, step } = beam;
        let line = row + i32::from(step > 0);
        let low = left.crossing(origin, line, walls.columns).0;
        let high = right.crossing(origin, line, walls.columns).1;
        let start = walls.cells.after_last(row, low, column);
        let end = walls.cells.first(true, row, column, high);

        let (mut x, past) = (start.max(low + 1), high.min(end + 1));
        while x < past {
            x = walls.corner_bits.first(true, line, x, past);
            if x < past {
                self.see(walls, origin, x, line);
            }
            x += 1;
        }

        let ray_to = |x| Ray::new(origin.to(Fixed::whole(x, line)));
        let row = row + step;
        for (column, end) in walls.cells.gaps(row, start, end) {
            let is_outrun_from = |x, other| {
                walls.corner_bits.get(x, line)
                    && sieve.is_outrun(
                        walls.corner_at(x, line),
                        Fixed::whole(other, line),
                        (end - column).into(),
                    )
            };
            if column > low && is_outrun_from(column, end)
                || end < high && is_outrun_from(end, column)
            {
                continue;
            }
            let left = if column > low { ray_to(column) } else { left };
            let right = if end < high { ray_to(end) } else { right };
            if sieve.wants(left.way) || sieve.wants(right.way) {
                self.beams.push_back(Beam { left, right, row, column, step });
            }
        }
    }

    /// Goes along a line between cells, until the cells on its two sides change.
    fn walk(&mut self, walls: &Walls, origin: Fixed, quadrant: Quadrant, (dx, dy): (i32, i32)) {
        let (mut x, mut y) = origin.cell_towards(quadrant);
        let (aside_x, aside_y) = (dx - i32::from(quadrant.x), dy - i32::from(quadrant.y));
        let sides = |x, y| (walls.cells.get(x, y), walls.cells.get(x + aside_x, y + aside_y));
        let first = sides(x, y);
        while sides(x, y) == first {
            (x, y) = (x + dx, y + dy);
        }
        let (x, y) = (x + i32::from(quadrant.x < 0), y + i32::from(quadrant.y < 0));
        if walls.corner_bits.get(x, y) {
            self.see(walls, origin, x, y);
        }
    }

    #[inline(always)]
    fn see(&mut self, walls: &Walls, origin: Fixed, x: i32, y: i32) {
        let (corner, way) = (walls.corner_at(x, y), origin.to(Fixed::whole(x, y)));
        if walls.corners[corner as usize].is_grazed(way) {
            self.edges.push(Edge { way, length: way.length(), corner });
        }
    }
}
