//! Smoothing: replaces stretches of a path by straight segments that touch no wall and cost no more.
//!
//! Both the path and the segments are measured as [`segment_cost`] does. Each shortcut is found by
//! doubling and then halving its reach, so the work is about linear in the path's length.

use super::bends::extend;
use super::sight::segment_cost;
use super::trail::{Hop, Way};
use super::{Mover, Query};
use crate::{Cell, cells_along};

/// A point of a path, and the cost of the path up to it.
type Stop = (Cell, f64);

/// Equal costs, added up in another order, must not count as dearer.
const ROUNDING: f64 = 1.0 + 1e-12;

impl Query<'_> {
    /// The cost and the points of the smoothed path. It is given as `bends` or else as `hops`.
    pub(super) fn smoothed(&self, mover: &Mover, bends: &[Cell], hops: &[Hop]) -> (f64, Vec<Cell>) {
        let cell = |id| self.grid.layout.cell(id);
        if self.plan.is_plain {
            return self.smooth_stretch(mover, cells_along(bends));
        }
        let (mut cost, mut path, mut stretch) = (0.0, Vec::new(), vec![bends[0]]);
        // A turn into or out of a step across the edge is paid whatever the segments beside it do,
        // unless they keep their headings; so with turn costs, such a path is left as it is.
        let crosses_edge = |hop: &Hop| hop.is_leap(mover) && hop.heading(mover).is_some();
        let keeps_headings = self.plan.options.turn_cost > 0.0 && hops.iter().any(crosses_edge);
        if keeps_headings {
            let (turns_and_moves, path) = self.walked(mover, bends[0], hops, true);
            let remeasured = hops.iter().map(|hop| self.measure(mover, hop) - hop.cost(mover));
            return (turns_and_moves + remeasured.sum::<f64>(), path);
        }
        for hop in hops.iter().map(Some).chain([None]) {
            if hop.is_none_or(|hop| hop.is_leap(mover)) {
                let (stretch_cost, points) =
                    self.smooth_stretch(mover, std::mem::take(&mut stretch));
                cost += stretch_cost + hop.map_or(0.0, |hop| self.measure(mover, hop));
                path.extend(points);
            }
            stretch.extend(hop.map(|hop| cell(hop.to)));
        }
        (cost, path)
    }

    /// The cost of one move, measured as a segment.
    fn measure(&self, mover: &Mover, hop: &Hop) -> f64 {
        match hop.by {
            Way::Portal { fare } => fare,
            Way::Step { direction } => {
                step_cost(mover.cost(hop.from), mover.cost(hop.to), direction >= 4)
            }
        }
    }

    /// Smooths a run of neighbouring cells.
    fn smooth_stretch(&self, mover: &Mover, cells: Vec<Cell>) -> (f64, Vec<Cell>) {
        let (turn_cost, cost) =
            (self.plan.options.turn_cost, |cell| mover.cost(self.grid.layout.id(cell)));
        let mut stops: Vec<Stop> = vec![(cells[0], 0.0)];
        let mut bends = vec![cells[0]];
        for pair in cells.windows(2) {
            let step = step_cost(cost(pair[0]), cost(pair[1]), pair[0].gaps(pair[1]) == (1, 1));
            let (stop, bends_before) = ((pair[1], stops[stops.len() - 1].1 + step), bends.len());
            extend(&mut bends, pair[1]);
            // A shortcut between bends adds no turn; one from the middle of a leg might.
            if turn_cost > 0.0 && bends.len() == bends_before {
                stops.pop();
            }
            stops.push(stop);
        }
        let stops = self.cut_short(mover, &self.cut_short(mover, &stops));
        let mut points: Vec<Cell> = Vec::with_capacity(stops.len());
        for &(next, _) in &stops {
            if let [.., before, last] = points[..]
                && goes_straight_on(before, last, next)
            {
                points.pop();
            }
            points.push(next);
        }
        (stops[stops.len() - 1].1 + points.len().saturating_sub(2) as f64 * turn_cost, points)
    }

    fn cut_short(&self, mover: &Mover, stops: &[Stop]) -> Vec<Stop> {
        let (mut kept, mut from, last) = (vec![stops[0]], 0, stops.len() - 1);
        while from < last {
            let old_cost = |to: usize| stops[to].1 - stops[from].1;
            let shortcut = |to: usize| {
                segment_cost(self.plan, mover, stops[from].0, stops[to].0, old_cost(to) * ROUNDING)
            };
            let (mut best, mut too_far) = ((from + 1, old_cost(from + 1)), last + 1);
            while best.0 + 1 < too_far {
                let to = if too_far > last {
                    (2 * best.0 - from).min(last)
                } else {
                    best.0.midpoint(too_far)
                };
                match shortcut(to) {
                    Some(cost) => best = (to, cost.min(old_cost(to))),
                    None => too_far = to,
                }
            }
            kept.push((stops[best.0].0, kept[kept.len() - 1].1 + best.1));
            from = best.0;
        }
        kept
    }
}

/// Half of a step lies in each of its cells.
fn step_cost(from: f64, to: f64, is_diagonal: bool) -> f64 {
    (from + to) / 2.0 * if is_diagonal { std::f64::consts::SQRT_2 } else { 1.0 }
}

fn goes_straight_on(a: Cell, b: Cell, c: Cell) -> bool {
    let ((first_x, first_y), (second_x, second_y)) = (a.gaps(b), b.gaps(c));
    a.heading(b) == b.heading(c)
        && u64::from(first_x) * u64::from(second_y) == u64::from(first_y) * u64::from(second_x)
}
