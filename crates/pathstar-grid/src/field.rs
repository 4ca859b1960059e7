//! Fields: the distance between a few cells and every other, and the way to go from each.

mod listed;

use std::hint::select_unpredictable;
use std::ops::Range;

use pathstar_core::engine::{DenseNode, NO_LINK, NodeId, Queue, Store};
use pathstar_core::{Limits, Status};

use crate::map::direction::{STRAIGHTS, each, opposite};
use crate::map::layout::{Area, Layout};
use crate::search::{Mover, Plan, Purpose, Query, Scratch, Trail};
use crate::{Cell, Grid, GridError, GridOptions, Moves};

/// Marks a cell with no next step; it is an id in the border.
const NOWHERE: NodeId = 0;

const NO_WINDOW: Area = Area { columns: 0..0, rows: 0..0 };

/// Copying this many cells of a window takes about as long as listing one.
const CELLS_PER_LISTED: u64 = 16;

/// Rows are copied this many cells at a time, so that solid rock need not be read.
const BLOCK: usize = 32;

fn blocks(ids: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let end = ids.end;
    ids.step_by(BLOCK).map(move |first| first..end.min(first + BLOCK))
}

/// A distance map and a flow field. Under `max_cost` it is the range within that budget, and its
/// size follows that range, not the map.
#[derive(Clone, Debug)]
pub struct Field {
    /// `Found`; or `StartBlocked` or `GoalBlocked` if no seed was free; or `Limit` if something other
    /// than `max_cost` stopped the search. The cells that the field has are exact in any case.
    pub status: Status,
    /// How many nodes were expanded.
    pub expanded: u64,
    layout: Layout,
    /// The part of the map that the two arrays cover, but for `scattered` cells.
    window: Area,
    /// The ids that they cover instead, in order, where a window round those would be mostly empty.
    scattered: Vec<NodeId>,
    distances: Vec<f64>,
    next: Vec<NodeId>,
}

impl Grid {
    /// The cost from every cell to the nearest of `goals`, and each cell's next step there.
    ///
    /// ```
    /// # use pathstar_grid::*;
    /// let grid = Grid::from_costs(3, 1, [1.0, 5.0, 2.0], Rules::default())?;
    /// let field = grid.field_to([(2, 0)], &GridOptions::default())?;
    /// assert_eq!(field.distances(), [7.0, 2.0, 0.0]);
    /// assert_eq!(field.next((0, 0)), Some(Cell { x: 1, y: 0 }));
    /// # Ok::<(), GridError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no goal, one is outside the map, or an option applies to single paths only.
    pub fn field_to(
        &self,
        goals: impl IntoIterator<Item: Into<Cell>>,
        options: &GridOptions,
    ) -> Result<Field, GridError> {
        self.field(&goals.into_iter().map(Into::into).collect::<Vec<_>>(), options, true)
    }

    /// The cost from the nearest of `starts` to every cell. A cell's next step leads back there.
    /// Errors are those of [`field_to`](Self::field_to).
    pub fn field_from(
        &self,
        starts: impl IntoIterator<Item: Into<Cell>>,
        options: &GridOptions,
    ) -> Result<Field, GridError> {
        self.field(&starts.into_iter().map(Into::into).collect::<Vec<_>>(), options, false)
    }

    fn field(
        &self,
        seeds: &[Cell],
        options: &GridOptions,
        backward: bool,
    ) -> Result<Field, GridError> {
        if seeds.is_empty() {
            return Err(GridError::NoEnds);
        }
        let plan = Plan::new(self, options, Purpose::Field { backward })?;
        let Limits { max_cost, max_expansions, max_memory, .. } = options.search.limits;
        let is_whole = (max_cost, max_expansions, max_memory) == (None, None, None);
        let mut scratch = self.borrow_scratch_for(is_whole);
        let status = Query::new(&plan).flood(&mut scratch, seeds, |_| false)?;
        let (scattered, distances, next) = Default::default();
        let mut field = Field {
            status,
            expanded: 0,
            layout: self.layout,
            window: NO_WINDOW,
            scattered,
            distances,
            next,
        };
        match status {
            Status::StartBlocked if backward => field.status = Status::GoalBlocked,
            Status::StartBlocked => {}
            _ => field.copy_from(&plan, &mut scratch, backward),
        }
        Ok(field)
    }
}

impl Field {
    fn copy_from(&mut self, plan: &Plan, scratch: &mut Scratch, backward: bool) {
        // In a search cut short, only the costs below the open list's floor are sure to be final.
        let (settled, unit) = (scratch.search.queue.floor().unwrap_or(u64::MAX), plan.unit);
        let (store, layout) = (&scratch.search.store, self.layout);
        self.expanded = scratch.search.expanded;
        self.window = match self.expanded > layout.len() as u64 / 16 {
            true => layout.whole(),
            false => Area::around(store.closed_ids().map(|id| layout.cell(id))),
        };
        let mut len = self.window.columns.len() * self.window.rows.len();
        if len as u64 > CELLS_PER_LISTED * self.expanded {
            (self.window, self.scattered) = (NO_WINDOW, store.closed_ids().collect());
            self.scattered.sort_unstable();
            self.scattered.dedup();
            len = self.scattered.len();
        }
        let mover = Mover::new(plan, &scratch.marks, backward);
        let trail = Trail { plan, mover, store, engine: plan.engine };
        let is_king = plan.lengths[4] == 1.0 && mover.geometry.rules.moves == Moves::Eight;
        // A king's zigzag ties with the straight line, so a straight step that is as good goes first.
        let against = Mover::new(plan, &scratch.marks, !backward);
        let straight_step = |id| {
            let exits = against.exits(id);
            let is_as_good = |&d: &usize| {
                store.cost(exits.targets.ids[d]) < store.cost(id)
                    && store.cost(exits.targets.ids[d]) + exits.rates[d] <= store.cost(id)
            };
            each(exits.legal & STRAIGHTS).find(is_as_good).map(|d| exits.targets.ids[d])
        };
        (self.distances, self.next) = (Vec::with_capacity(len), Vec::with_capacity(len));
        let costs = &plan.grid().terrain.bytes;
        let singles = self.scattered.iter().map(|&id| id as usize..id as usize + 1);
        for span in layout.spans(&self.window).flat_map(blocks).chain(singles) {
            if plan.is_plain && costs[span.clone()].first_chunk() == Some(&[0; BLOCK]) {
                self.distances.extend([f64::INFINITY; BLOCK]);
                self.next.extend([NOWHERE; BLOCK]);
                continue;
            }
            let nodes = &store.nodes()[span.clone()];
            let is_final =
                move |node: &DenseNode| node.is_closed() & (node.cost().to_bits() <= settled);
            // A choice between integers needs no branch, as one between floats does.
            self.distances.extend(nodes.iter().map(move |node| {
                let [cost, far] = [node.cost() * unit, f64::INFINITY].map(f64::to_bits);
                f64::from_bits(select_unpredictable(is_final(node), cost, far))
            }));
            let cells = (span.start as NodeId..span.end as NodeId).zip(nodes);
            if plan.is_plain && !is_king {
                self.next.extend(cells.map(move |(id, node)| {
                    let parent = layout.step(id, opposite(node.link() as usize % 8));
                    select_unpredictable(is_final(node) & (node.link() != NO_LINK), parent, NOWHERE)
                }));
            } else {
                let step =
                    |id| is_king.then(|| straight_step(id)).flatten().or_else(|| trail.parent(id));
                self.next.extend(cells.map(|(id, node)| {
                    is_final(node).then(|| step(id)).flatten().unwrap_or(NOWHERE)
                }));
            }
        }
    }

    #[inline]
    fn index(&self, Cell { x, y }: Cell) -> Option<usize> {
        let Area { columns, rows } = &self.window;
        let is_inside = columns.contains(&x) && rows.contains(&y);
        if is_inside {
            return Some((y - rows.start) as usize * columns.len() + (x - columns.start) as usize);
        }
        let id = (x < self.width() && y < self.height()).then(|| self.layout.id(Cell { x, y }))?;
        self.scattered.binary_search(&id).ok()
    }

    /// The map's columns.
    pub fn width(&self) -> u32 {
        self.layout.width
    }

    /// The map's rows.
    pub fn height(&self) -> u32 {
        self.layout.height
    }

    /// A cell's distance: infinity if it is a wall, cut off, or out of range.
    #[inline]
    pub fn distance(&self, cell: impl Into<Cell>) -> f64 {
        self.index(cell.into()).map_or(f64::INFINITY, |index| self.distances[index])
    }

    /// The cell that follows this one on a cheapest path. A seed has none, nor has a cell out of range.
    #[inline]
    pub fn next(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let id = self.next[self.index(cell.into())?];
        (id != NOWHERE).then(|| self.layout.cell(id))
    }

    /// The cells in range with their distances, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, f64)> {
        let Area { columns, rows } = &self.window;
        let (windowed, listed) = self.distances.split_at(columns.len() * rows.len());
        let rows = rows.clone().zip(windowed.chunks(columns.len().max(1)));
        let cells = rows.flat_map(|(y, row)| columns.clone().map(move |x| Cell { x, y }).zip(row));
        let cells = cells.chain(self.scattered.iter().map(|&id| self.layout.cell(id)).zip(listed));
        cells.map(|(cell, &distance)| (cell, distance)).filter(|(_, distance)| distance.is_finite())
    }

    /// Every cell's distance, row by row.
    pub fn distances(&self) -> Vec<f64> {
        let (width, columns) = (self.width() as usize, &self.window.columns);
        let mut all = Vec::with_capacity(width * self.height() as usize);
        for (y, row) in self.window.rows.clone().zip(self.distances.chunks(columns.len().max(1))) {
            all.resize(y as usize * width + columns.start as usize, f64::INFINITY);
            all.extend_from_slice(row);
        }
        all.resize(width * self.height() as usize, f64::INFINITY);
        for (&id, &distance) in self.scattered.iter().zip(&self.distances) {
            let Cell { x, y } = self.layout.cell(id);
            all[y as usize * width + x as usize] = distance;
        }
        all
    }

    /// The distances of the whole map, row by row, if the field holds them in that form.
    pub fn as_distances(&self) -> Option<&[f64]> {
        (self.distances.len() == self.width() as usize * self.height() as usize)
            .then_some(&self.distances)
    }
}
