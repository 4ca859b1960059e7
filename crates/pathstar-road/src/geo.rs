//! Distances and directions on the globe, the same to the last bit on every machine.

use libm::{asin, atan2, atanh, cos, sin};

/// A longitude and a latitude, in degrees.
pub type LonLat = [f64; 2];

/// The Earth's mean radius in metres.
const RADIUS: f64 = 6_371_008.8;

/// The great-circle distance in metres.
pub fn distance(a: LonLat, b: LonLat) -> f64 {
    let haversine = |degrees: f64| {
        let sine = sin(degrees.to_radians() / 2.0);
        sine * sine
    };
    let shrink = cos(a[1].to_radians()) * cos(b[1].to_radians());
    let angle = haversine(b[1] - a[1]) + shrink * haversine(b[0] - a[0]);
    2.0 * RADIUS * asin(angle.sqrt().min(1.0))
}

/// The direction from a point to one nearby, in degrees clockwise from north.
pub fn bearing(from: LonLat, to: LonLat) -> f64 {
    let east = (to[0] - from[0]) * cos(from[1].to_radians());
    atan2(east, to[1] - from[1]).to_degrees().rem_euclid(360.0)
}

/// The Mercator projection, in degrees of longitude with north up. It keeps angles, so the nearest
/// point of a road is the same on the plane as on the globe.
pub fn mercator([lon, lat]: LonLat) -> [f64; 2] {
    [lon, atanh(sin(lat.clamp(-89.9, 89.9).to_radians())).to_degrees()]
}

/// A line without the points that lie within `tolerance` degrees of longitude of what is left
/// (Douglas and Peucker, 1973).
pub fn simplify(line: &[LonLat], tolerance: f64) -> Vec<LonLat> {
    let [first, _, .., _] = *line else { return line.to_vec() };
    let stretch = 1.0 / cos(first[1].to_radians()).max(0.01);
    let flat = |index: usize| [line[index][0], line[index][1] * stretch];
    let (mut kept, mut start, mut ends) = (vec![first], 0, vec![line.len() - 1]);
    while let Some(&end) = ends.last() {
        let gaps = (start + 1..end).map(|at| (project(flat(at), flat(start), flat(end)).1, at));
        match gaps.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((squared, farthest)) if squared > tolerance * tolerance => ends.push(farthest),
            _ => {
                kept.push(line[end]);
                start = end;
                ends.pop();
            }
        }
    }
    kept
}

/// The change from one bearing to another, from -180 (left) to 180 (right).
pub(crate) fn turn_angle(before: f64, after: f64) -> f64 {
    (after - before + 180.0).rem_euclid(360.0) - 180.0
}

/// Whether these can be a longitude and a latitude.
pub fn is_on_globe([lon, lat]: LonLat) -> bool {
    lon.abs() <= 180.0 && lat.abs() <= 90.0
}

pub(crate) fn between(a: [f64; 2], b: [f64; 2], share: f64) -> [f64; 2] {
    [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}

/// How far along a plane segment its nearest point to `point` is, and their squared distance.
pub(crate) fn project(point: [f64; 2], a: [f64; 2], b: [f64; 2]) -> (f64, f64) {
    let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
    let (along, squared) = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy, dx * dx + dy * dy);
    let share = if squared > 0.0 { (along / squared).clamp(0.0, 1.0) } else { 0.0 };
    let [x, y] = between(a, b, share);
    (share, (x - point[0]) * (x - point[0]) + (y - point[1]) * (y - point[1]))
}

/// The least and the greatest of each coordinate.
pub fn bounds(points: impl IntoIterator<Item = [f64; 2]>) -> [[f64; 2]; 2] {
    points.into_iter().fold([[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]], |[low, high], [x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}
