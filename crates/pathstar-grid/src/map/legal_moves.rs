//! One byte per cell, with a bit for each legal move. A wall has none.
//!
//! Under four moves the diagonal bits are still filled in, as if corners could not be cut: they
//! tell the canonical searches where a wall ends. Among hexagons, the bits are the free neighbours.

use super::layout::{Area, Layout};
use crate::{Corners, Moves, Rules};

/// Works out the moves of the cells in `area` from `terrain`, in which 0 is a wall.
pub(crate) fn refresh(
    moves: &mut [u8],
    terrain: &[u8],
    layout: &Layout,
    area: &Area,
    rules: Rules,
) {
    let corners = if rules.moves == Moves::Hex { Corners::Always } else { rules.corners };
    let mask = |set: bool| if set { u8::MAX } else { 0 };
    let (one_will_do, none_will_do) =
        (mask(corners == Corners::OneSide), mask(corners == Corners::Always));
    for span in layout.spans(area) {
        let shifted = |offset: u32| &terrain[(span.start as u32).wrapping_add(offset) as usize..];
        let [e, s, w, n, se, sw, nw, ne] = layout.offsets.map(|by| &shifted(by)[..span.len()]);
        let here = &terrain[span.clone()];
        for (x, legal) in moves[span].iter_mut().enumerate() {
            let free = |row: &[u8]| mask(row[x] != 0);
            let (e, s, w, n) = (free(e), free(s), free(w), free(n));
            let past = |a: u8, b: u8| a & b | (a | b) & one_will_do | none_will_do;
            let straights = e & 1 | s & 2 | w & 4 | n & 8;
            let diagonals = free(se) & past(e, s) & 16
                | free(sw) & past(s, w) & 32
                | free(nw) & past(w, n) & 64
                | free(ne) & past(n, e) & 128;
            *legal = free(here) & (straights | diagonals);
        }
    }
}
