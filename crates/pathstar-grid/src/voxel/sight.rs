//! Straight lines between voxel centres: their price, whether they touch a wall, and smoothing.

use super::estimate::length;
use super::walls::set_bits;
use super::{Place, VoxelGrid, between, moved};

/// The cost of a path of single moves.
pub(super) fn price(grid: &VoxelGrid, path: &[Place]) -> f64 {
    path.windows(2).map(|pair| move_price(grid, pair[0], pair[1])).fold(0.0, |sum, leg| sum + leg)
}

fn move_price(grid: &VoxelGrid, from: Place, to: Place) -> f64 {
    length(between(from, to)) * grid.free_cost(to) + climb_price(grid, from, to)
}

fn climb_price(grid: &VoxelGrid, from: Place, to: Place) -> f64 {
    grid.rules().climb_cost * f64::from((to[2] - from[2]).max(0))
}

/// The cost of a straight line, unless it touches a blocked voxel, be it only at a corner.
///
/// Each piece costs its length times its voxel's cost. The piece in the first voxel is charged at
/// the last one's, so that a line along the grid costs what its single moves do.
fn line_price(grid: &VoxelGrid, from: Place, to: Place) -> Option<f64> {
    let gaps = between(from, to);
    // Time runs from 0 to `whole`, in units that make every crossing of a face a whole number.
    let spans = gaps.map(|gap| i64::from(gap.abs()));
    let whole = 2 * spans.iter().map(|&span| span.max(1)).product::<i64>();
    let mut crossings = spans.map(|span| if span == 0 { i64::MAX } else { whole / (2 * span) });
    let periods = crossings.map(|first| first.saturating_mul(2));
    let (mut place, mut time, mut cost, mut sum) = (from, 0, grid.free_cost(to), 0.0);
    while place != to {
        let next = crossings[0].min(crossings[1]).min(crossings[2]);
        let crossed = (0..3).fold(0, |set, axis| set | u64::from(crossings[axis] == next) << axis);
        let across = |set: u64| {
            moved(place, [0, 1, 2].map(|axis| gaps[axis].signum() * (set >> axis & 1) as i32))
        };
        // Through an edge or a corner, the line touches every voxel that meets there.
        if (1..=crossed).any(|set| set & !crossed == 0 && grid.blocked().contains(across(set))) {
            return None;
        }
        sum += cost * ((next - time) as f64 / whole as f64);
        (place, time) = (across(crossed), next);
        cost = grid.free_cost(place);
        set_bits(crossed).for_each(|axis| crossings[axis as usize] += periods[axis as usize]);
    }
    sum += cost * ((whole - time) as f64 / whole as f64);
    Some(sum * length(gaps) + climb_price(grid, from, to))
}

/// Replaces stretches of a path by straight lines that are clear and no dearer. Gives the new cost.
pub(super) fn smooth(grid: &VoxelGrid, path: &mut Vec<Place>) -> f64 {
    let mut legs: Vec<f64> = path.windows(2).map(|two| move_price(grid, two[0], two[1])).collect();
    let before = price(grid, path);
    // The second pass starts from the first one's bends, and drops those that it can.
    for _ in 0..2 {
        let (mut bends, mut prices, mut at) = (vec![path[0]], Vec::new(), 0);
        while at < legs.len() {
            let (count, price) = longest_shortcut(grid, &path[at..], &legs[at..]);
            at += count;
            bends.push(path[at]);
            prices.push(price);
        }
        (*path, legs) = (bends, prices);
    }
    legs.iter().fold(0.0, |sum, leg| sum + leg).min(before)
}

/// How many legs one line from the start replaces, and its price. Doubling and then halving the
/// reach keeps the work near the line's length.
fn longest_shortcut(grid: &VoxelGrid, path: &[Place], legs: &[f64]) -> (usize, f64) {
    let shortcut = |count: usize| {
        let old: f64 = legs[..count].iter().sum();
        line_price(grid, path[0], path[count]).filter(|&new| new <= old * (1.0 + 1e-12))
    };
    let (mut best, mut too_far) = ((1, legs[0]), legs.len() + 1);
    while best.0 + 1 < too_far {
        let count = match too_far > legs.len() {
            true => (2 * best.0).min(legs.len()),
            false => best.0.midpoint(too_far),
        };
        match shortcut(count) {
            Some(price) => best = (count, price),
            None => too_far = count,
        }
    }
    best
}

/// Leaves only the ends and the bends of a path.
pub(super) fn keep_bends(path: &mut Vec<Place>) {
    let goes_straight_on = |[a, b, c]: [Place; 3]| {
        let [u, v] = [between(a, b), between(b, c)].map(|gaps| gaps.map(i64::from));
        (0..3).all(|i| u[i] * v[(i + 1) % 3] == v[i] * u[(i + 1) % 3] && u[i] * v[i] >= 0)
    };
    let mut bends: Vec<Place> = Vec::new();
    for &place in path.iter() {
        match &mut bends[..] {
            [.., before, last] if goes_straight_on([*before, *last, place]) => *last = place,
            _ => bends.push(place),
        }
    }
    *path = bends;
}
