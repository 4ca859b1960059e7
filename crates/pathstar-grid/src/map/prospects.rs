//! One byte per cell that tells a sweep all it needs, so that it starts only the scans worth making.
//!
//! The bit of a scan's direction is clear when that scan runs into a nearby wall without meeting a
//! jump point, as most do. The bit of a sweep's direction is set when the sweep just carries on.
//! A wall's byte means nothing.

use pathstar_core::engine::NodeId;

use super::canonical::Canonical;
use super::direction::{HEADINGS, each, opposite};
use super::jump_planes::JumpPlanes;
use super::layout::{Area, Layout};
use crate::Cell;

/// How far ahead a wall is noticed. It bounds the cells that one edit can affect.
pub(crate) const SIGHT: u32 = 500;

#[derive(Clone)]
pub(crate) struct Prospects {
    pub bytes: Vec<u8>,
    /// By legal moves: the byte of a cell with no wall in sight.
    unobstructed: [u8; 256],
}

/// What prospects are worked out from.
pub(crate) struct Ground<'a> {
    pub layout: &'a Layout,
    pub moves: &'a [u8],
    pub planes: &'a JumpPlanes,
    pub canonical: &'a Canonical,
}

impl Prospects {
    pub fn new(ground: &Ground) -> Self {
        let Ground { moves, canonical, .. } = *ground;
        let unobstructed: [u8; 256] = std::array::from_fn(|legal| {
            let sweeps = each(legal as u8).filter(|&d| canonical.forced(d, legal as u8) == 0);
            sweeps.fold(canonical.scans, |set, direction| set | 1 << direction)
        });
        let bytes = moves.iter().map(|&legal| unobstructed[legal as usize]).collect();
        let mut prospects = Self { bytes, unobstructed };
        for (first, run) in (0..).step_by(16).zip(moves.chunks(16)) {
            if run == [0; 16] || run == [u8::MAX; 16] {
                continue;
            }
            for (id, &legal) in (first..).zip(run).filter(|(_, legal)| **legal != 0) {
                for scan in each(!legal & canonical.scans) {
                    prospects.walk_back(ground, id, scan, 1, 0);
                }
            }
        }
        prospects
    }

    /// Follows a change of moves in `area`. The planes must be up to date.
    pub fn repair(&mut self, ground: &Ground, area: &Area) {
        let Ground { layout, moves, planes, canonical } = *ground;
        for id in layout.spans(area).flatten() {
            self.bytes[id] = self.unobstructed[moves[id] as usize];
        }
        for scan in each(canonical.scans) {
            let (dx, dy) = HEADINGS[scan];
            let (along, across) =
                if dy == 0 { (&area.columns, &area.rows) } else { (&area.rows, &area.columns) };
            let far = if dx + dy > 0 { along.end - 1 } else { along.start };
            for line in across.clone() {
                let id = layout.id(Cell::from(if dy == 0 { (far, line) } else { (line, far) }));
                let to_wall = if moves[id as usize] >> scan & 1 == 0 {
                    1
                } else {
                    let steps = planes.scan(planes.position(scan, layout.padded(id)), SIGHT);
                    if moves[layout.run(id, scan, steps) as usize] == 0 { steps } else { SIGHT }
                };
                self.walk_back(ground, id, scan, to_wall, along.len() as u32);
            }
        }
    }

    /// Writes the bit of `scan` from `id` backwards, where a scan from `id` meets a wall after
    /// `to_wall` steps. It passes at least `changed` cells, and then stops where nothing can differ.
    #[inline(always)]
    fn walk_back(
        &mut self,
        ground: &Ground,
        mut id: NodeId,
        scan: usize,
        mut to_wall: u32,
        changed: u32,
    ) {
        let (bit, back) = (1 << scan, opposite(scan));
        for passed in 0..changed + SIGHT {
            let byte = &mut self.bytes[id as usize];
            *byte = *byte & !bit | if to_wall < SIGHT { 0 } else { bit };
            let legal = ground.moves[id as usize];
            let (is_cut_off, is_jump_point) =
                (legal >> back & 1 == 0, ground.planes.stops(legal) & bit != 0);
            to_wall += 1;
            if is_cut_off | is_jump_point {
                if passed >= changed || is_cut_off && passed + 1 == changed {
                    return;
                }
                to_wall = if is_jump_point { SIGHT } else { 1 };
            }
            id = ground.layout.step(id, back);
        }
    }
}
