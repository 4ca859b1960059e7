//! The path of a plain query, held as its start, its bends and its goal.

use crate::map::direction::towards;
use crate::{Cell, Grid};

/// Adds a cell to a list of bends, in place of the last if that lies on the way.
#[inline(always)]
pub(crate) fn extend(bends: &mut Vec<Cell>, cell: Cell) {
    extend_after(0, bends, cell);
}

/// The same, for a list that starts at the index `first`.
#[inline(always)]
fn extend_after(first: usize, bends: &mut Vec<Cell>, cell: Cell) {
    match &mut bends[first..] {
        [.., last] if *last == cell => {}
        [.., before, last] if before.heading(*last) == last.heading(cell) => *last = cell,
        _ => bends.push(cell),
    }
}

/// When diagonals cost no more than straight moves, going out and back ties with going straight.
/// This flattens each such bulge where the straight way is legal and no dearer.
pub(crate) fn flatten_zigzags(grid: &Grid, bends: &mut Vec<Cell>) {
    let count = bends.len();
    // The new bends are built behind the old ones, and a flattened bulge may uncover another.
    for index in 0..count {
        let mut next = Some(bends[index]);
        while let Some(cell) = next.take() {
            extend_after(count, bends, cell);
            let Some((legs, ends)) = bulge(grid, &bends[count..]) else { break };
            bends.truncate(bends.len() - legs);
            ends.into_iter().for_each(|end| extend_after(count, bends, end));
            next = Some(cell);
        }
    }
    bends.drain(..count);
}

/// If the last two or three legs are a bulge that can be cut off: how many, and the cut's ends.
fn bulge(grid: &Grid, bends: &[Cell]) -> Option<(usize, [Cell; 2])> {
    [2, 3].into_iter().find_map(|legs| {
        let part = &bends[bends.len().checked_sub(legs + 1)?..];
        let (first, left, right, last) = (part[0], part[1], part[legs - 1], part[legs]);
        let (out, back) = (first.heading(left), right.heading(last));
        let ahead = ((out.0 + back.0) / 2, (out.1 + back.1) / 2);
        let are_mirrored = out.0 * out.1 * back.0 * back.1 == -1;
        if !are_mirrored || legs == 3 && left.heading(right) != ahead {
            return None;
        }
        let depth = first.gaps(left).0.min(right.gaps(last).0);
        let (from, to) = (left.moved((-out.0, -out.1), depth), right.moved(back, depth));
        let allows = |cell| grid.moves[grid.layout.id(cell) as usize] >> towards(ahead) & 1 != 0;
        let is_legal = from.line_to(to).all(|cell| allows(cell.moved((-ahead.0, -ahead.1), 1)));
        let is_no_dearer =
            || price(grid, &[from, to]) <= price(grid, &[from, left, right, to]) * (1.0 + 1e-13);
        (is_legal && is_no_dearer()).then_some((legs, [from, to]))
    })
}

/// The cost of the path with these bends, from the map's true lengths and costs.
pub(crate) fn price(grid: &Grid, bends: &[Cell]) -> f64 {
    let census = grid.terrain.census;
    if census.is_uniform() {
        let gaps = bends.iter().zip(bends.iter().skip(1)).map(|(&from, &to)| from.gaps(to));
        let (spans, diagonal) = gaps.fold((0, 0), |(spans, diagonal), (columns, rows)| {
            (spans + (columns | rows), diagonal + (columns & rows))
        });
        let length = f64::from(spans - diagonal) + f64::from(diagonal) * grid.rules.diagonal_cost;
        return length * census.typical;
    }
    let (mut straight, mut diagonal) = (0.0, 0.0);
    for leg in bends.windows(2) {
        let (cells, (columns, rows)) = (leg[0].line_to(leg[1]), leg[0].gaps(leg[1]));
        let cost: f64 = cells.map(|cell| grid.terrain.cost(grid.layout.id(cell))).sum();
        diagonal += if columns == rows { cost } else { 0.0 };
        straight += if columns == rows { 0.0 } else { cost };
    }
    straight + diagonal * grid.rules.diagonal_cost
}
