//! Distances in the plane, written plainly.

pub type Point = [f64; 2];

fn to_segment(point: Point, [a, b]: [Point; 2]) -> f64 {
    let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
    let along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy);
    let along = if along.is_nan() { 0.0 } else { along.clamp(0.0, 1.0) };
    (a[0] + along * dx - point[0]).hypot(a[1] + along * dy - point[1])
}

pub fn between_segments(p: [Point; 2], q: [Point; 2]) -> f64 {
    let side = |[a, b]: [Point; 2], c: Point| {
        (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    };
    if side(p, q[0]) * side(p, q[1]) < -1e-20 && side(q, p[0]) * side(q, p[1]) < -1e-20 {
        return 0.0;
    }
    let gaps = [to_segment(p[0], q), to_segment(p[1], q), to_segment(q[0], p), to_segment(q[1], p)];
    gaps.into_iter().fold(f64::INFINITY, f64::min)
}

pub fn edges(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    (0..ring.len()).map(|index| [ring[index], ring[(index + 1) % ring.len()]])
}

pub fn is_inside([x, y]: Point, rings: &[Vec<Point>]) -> bool {
    let crosses = |[a, b]: &[Point; 2]| {
        (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
    };
    rings.iter().flat_map(|ring| edges(ring)).filter(crosses).count() % 2 == 1
}

/// The least distance from a path to the edges of some rings.
pub fn least_gap(path: &[pathstar_grid::Pose], rings: &[Vec<Point>]) -> f64 {
    let at = |index: usize| [path[index].x, path[index].y];
    let legs = (0..path.len()).map(|index| [at(index.saturating_sub(1)), at(index)]);
    let gaps = legs.flat_map(|leg| {
        rings.iter().flat_map(|ring| edges(ring)).map(move |edge| between_segments(leg, edge))
    });
    gaps.fold(f64::INFINITY, f64::min)
}
