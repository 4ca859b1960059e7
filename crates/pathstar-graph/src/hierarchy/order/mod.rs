//! Ranks nodes by nested dissection (George, 1973): a small set of nodes that splits the graph
//! ranks highest, and each part is ranked in the same way.
//!
//! The order depends on the graph alone. Parts are split level by level, each on its own, so
//! threads change nothing.

mod cell;
mod cutter;
mod peel;

use std::ops::Range;

use pathstar_core::PrepareOptions;

use self::cell::Cell;
use super::{Arcs, HierarchyError, require};

/// Cuts are balanced, so only a graph that resists them takes this many levels.
const MOST_LEVELS: usize = 256;

/// An order of the nodes, and the separators that it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Dissection {
    /// Every node once, from the least important to the most.
    pub order: Vec<u32>,
    /// The stretches of `order` that are separators, level by level from the top. The nodes
    /// before the first of these places lie on chains and dead ends, and are in no separator.
    pub separators: Vec<Range<usize>>,
}

/// Orders the nodes of a graph. `points` holds a place for each node, in any unit, and helps to
/// find separators. The directions of arcs play no part.
///
/// # Errors
/// If the arguments do not fit together, the graph has no small separators, or on cancellation.
pub fn dissect(
    arcs: Arcs,
    points: Option<&[[f64; 2]]>,
    options: &PrepareOptions,
) -> Result<Dissection, HierarchyError> {
    arcs.check()?;
    options.check()?;
    require(points.is_none_or(|points| points.len() == arcs.nodes), "each node needs one point")?;
    let (mut order, core) = peel::peel(arcs);
    let mut cells = core.parts(&[]);
    order.resize(arcs.nodes, 0);
    let mut separators = Vec::new();
    let (whole, mut done) = (cells.iter().map(Cell::effort).sum::<f64>(), 0.0_f64);
    for _ in 0..MOST_LEVELS {
        if cells.is_empty() {
            return Ok(Dissection { order, separators });
        }
        let split = |cell: &Cell, threads| {
            let separator = cell.separator(points, threads)?;
            Ok::<_, HierarchyError>((cell.parts(&separator), separator))
        };
        // While one cell is most of the work, the threads share its directions.
        let size: usize = cells.iter().map(Cell::len).sum();
        let splits = if cells.iter().any(|cell| cell.len() > 4096 && cell.len() * 4 > size * 3) {
            let threads = |cell: &Cell| (cell.len() > 4096).then_some(options);
            cells.iter().map(|cell| split(cell, threads(cell))).collect()
        } else {
            options.run(&cells, |cell| split(cell, None))?
        };
        let mut next = Vec::new();
        for (cell, split) in cells.iter().zip(splits) {
            let (parts, separator) = split?;
            let end = cell.start + cell.len();
            let places = end - separator.len()..end;
            let nodes = separator.iter().map(|&member| cell.nodes[member as usize]);
            order[places.clone()].iter_mut().zip(nodes).for_each(|(place, node)| *place = node);
            separators.push(places);
            next.extend(parts);
        }
        cells = next;
        done = done.max(1.0 - cells.iter().map(Cell::effort).sum::<f64>() / whole);
        options.report(done);
    }
    Err(HierarchyError::NoSmallSeparators)
}
