//! The cells that a shape touches, be it only at a point, so that no thin wall leaks.
//!
//! A cell touches a polygon if an edge meets it or its centre is inside.

use std::ops::Range;

use super::Outline;
use super::frame::{Frame, HAIR};

/// Visits stretches of the touched cells, each a grid's row and some columns. They may overlap.
pub(super) fn touched(outline: &Outline, frame: &Frame, mut visit: impl FnMut(u32, Range<u32>)) {
    let [width, height] = frame.size;
    let meeting = |low: f64, high: f64, count: u32| {
        (low - HAIR) as u32..((high + HAIR + 1.0) as u32).min(count)
    };
    let mut visit = |row: u32, left: f64, right: f64| {
        let columns = meeting(left, right, width);
        if !columns.is_empty() {
            visit(height - 1 - row, columns);
        }
    };
    let is_polygon = matches!(outline, Outline::Polygon(_));
    let mut crossings = Vec::new();
    for chain in outline.chains() {
        for (index, &end) in chain.iter().enumerate() {
            let before =
                index.checked_sub(1).unwrap_or(if is_polygon { chain.len() - 1 } else { 0 });
            let [a, b] = [chain[before], end].map(|point| frame.cells_from_origin(point));
            let (a, b) = if a[1] <= b[1] { (a, b) } else { (b, a) };
            let x_at = |y: f64| a[0] + (b[0] - a[0]) * ((y - a[1]) / (b[1] - a[1])).clamp(0.0, 1.0);
            for row in meeting(a[1], b[1], height) {
                let y = f64::from(row);
                let (enters, leaves) = match a[1] == b[1] {
                    true => (a[0], b[0]),
                    false => (x_at(y - 2.0 * HAIR), x_at(y + 1.0 + 2.0 * HAIR)),
                };
                visit(row, enters.min(leaves), enters.max(leaves));
                if is_polygon && (a[1]..b[1]).contains(&(y + 0.5)) {
                    crossings.push((row, x_at(y + 0.5)));
                }
            }
        }
    }
    crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    crossings.as_chunks().0.iter().for_each(|&[(row, left), (_, right)]| visit(row, left, right));
}
