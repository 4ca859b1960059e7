//! Where a large agent fits.
//!
//! The first query for a size works that out for the whole map, as a grid on which the agent is a
//! point, so every engine runs on it as it is. Later queries share it, and edits repair it.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::classes::Classes;
use super::layout::Area;
use crate::{Cell, Grid};

/// The kinds of agent remembered. One more replaces the least recently used.
const KINDS_KEPT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Footprint {
    pub size: u32,
    /// The terrain that the agent cannot cover.
    pub forbidden: Classes,
}

#[derive(Default)]
pub(crate) struct Clearances(Mutex<Vec<(Footprint, Arc<Grid>)>>);

impl Clone for Clearances {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Clearances {
    pub fn get(&self, base: &Grid, footprint: Footprint) -> Arc<Grid> {
        let mut kinds = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kind = match kinds.iter().position(|kind| kind.0 == footprint) {
            Some(index) => kinds.remove(index),
            None => (footprint, Arc::new(footprint.view_of(base))),
        };
        kinds.truncate(KINDS_KEPT - 1);
        kinds.insert(0, kind);
        kinds[0].1.clone()
    }

    pub fn views(&mut self) -> impl Iterator<Item = (Footprint, &mut Grid)> {
        let kinds = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        kinds.iter_mut().map(|(footprint, view)| (*footprint, Arc::make_mut(view)))
    }
}

impl Footprint {
    fn view_of(self, base: &Grid) -> Grid {
        let (layout, mut terrain) = (base.layout, base.terrain.clone());
        self.test(base, &layout.whole(), |cell, fits| {
            if !fits {
                terrain.wall_up(layout.id(cell));
            }
        });
        terrain.take_census();
        let mut view = Grid::new(layout, base.rules, terrain);
        view.fixtures.add_portals(layout.len(), &base.fixtures.portals);
        view
    }

    /// Brings `view` up to date with an edit of `base`.
    pub fn repair(self, base: &Grid, edited: &Area, view: &mut Grid) {
        let (wraps_x, wraps_y) = base.rules.wrap.axes();
        // The agent is named by its top-left cell, so an edit reaches up and to the left.
        let reach = |range: &Range<u32>, len: u32, wraps: bool| {
            let overhang = (self.size - 1).saturating_sub(range.start).min(len);
            let wrapped = (wraps && overhang > 0).then(|| len - overhang..len);
            std::iter::once(range.start.saturating_sub(self.size - 1)..range.end).chain(wrapped)
        };
        for rows in reach(&edited.rows, base.height(), wraps_y) {
            for columns in reach(&edited.columns, base.width(), wraps_x) {
                let (area, mut walls_changed) = (Area { columns, rows: rows.clone() }, false);
                self.test(base, &area, |cell, fits| {
                    let cost = if fits { base.cost(cell) } else { f64::INFINITY };
                    walls_changed |= view.terrain.set(base.layout.id(cell), cost);
                });
                view.finish_edit(&area, walls_changed);
            }
        }
    }

    /// Tells, for each cell of an area, whether the agent fits with its top left there.
    fn test(self, base: &Grid, area: &Area, mut tell: impl FnMut(Cell, bool)) {
        let (geometry, size) = (base.geometry(), self.size);
        let is_open = |x: u32, y: u32| {
            let cell = geometry.offset(Cell::default(), x.into(), y.into());
            let class = cell.map_or(0, |cell| base.terrain.bytes[base.layout.id(cell) as usize]);
            class != 0 && !self.forbidden.contains(class)
        };
        // For each column, how many rows from here down are open for the agent's width.
        let mut open_rows = vec![0; area.columns.len()];
        for y in (area.rows.start..area.rows.end + size - 1).rev() {
            let mut run = 0;
            for x in (area.columns.start..area.columns.end + size - 1).rev() {
                run = if is_open(x, y) { run + 1 } else { 0 };
                if let Some(rows) = open_rows.get_mut((x - area.columns.start) as usize) {
                    *rows = if run >= size { *rows + 1 } else { 0 };
                    if y < area.rows.end {
                        tell(Cell { x, y }, *rows >= size);
                    }
                }
            }
        }
    }
}
