//! Reads a path back from a finished search, as its bends, and prices it.

use pathstar_core::Engine;
use pathstar_core::engine::{DenseStore, NO_LINK, NodeId, Store};

use super::{Plan, jumps};
use crate::map::direction::{STRAIGHTS, each, opposite};
use crate::{Cell, Grid, Moves};

/// The links that a search left behind.
pub(crate) struct Trail<'a> {
    pub grid: &'a Grid,
    pub plan: &'a Plan<'a>,
    pub store: &'a DenseStore,
}

impl Trail<'_> {
    /// The node from which `id` was reached.
    #[inline(always)]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        match self.store.link(id) {
            NO_LINK => None,
            link if self.plan.engine == Engine::Jps => Some(jumps::parent(link)),
            direction => Some(self.grid.layout.step(id, opposite(direction as usize % 8))),
        }
    }

    /// Adds the way from `id` back to the search's start to `bends`.
    pub fn follow(&self, mut id: NodeId, bends: &mut Vec<Cell>) {
        let (grid, plan) = (self.grid, self.plan);
        let may_zigzag = plan.lengths[4] == 1.0
            && plan.buckets_per_unit.is_some()
            && grid.rules.moves == Moves::Eight;
        let mut cell = grid.layout.cell(id);
        extend(bends, cell);
        while let Some(parent) = self.parent(id) {
            id = if may_zigzag { self.straight_parent(id).unwrap_or(parent) } else { parent };
            let before = grid.layout.cell(id);
            if plan.engine == Engine::Jps {
                extend(bends, jumps::turn(before, cell, grid.rules.moves));
            }
            extend(bends, before);
            cell = before;
        }
    }

    /// When diagonals cost no more than straight moves, a zigzag ties with the straight line. This
    /// finds a straight move into `id` that is as good as the recorded one.
    fn straight_parent(&self, id: NodeId) -> Option<NodeId> {
        let Self { grid, plan, store } = self;
        let step = if plan.reads_costs { grid.terrain.cost(id) } else { 1.0 };
        let cost = store.cost(id);
        let neighbours = each(grid.moves[id as usize] & STRAIGHTS).map(|d| grid.layout.step(id, d));
        neighbours.into_iter().find(|&n| store.cost(n) < cost && store.cost(n) + step <= cost)
    }
}

/// Adds a cell to a list of bends, in place of the last if that lies on the way.
#[inline(always)]
fn extend(bends: &mut Vec<Cell>, cell: Cell) {
    match bends.as_mut_slice() {
        [.., last] if *last == cell => {}
        [.., before, last] if before.heading(*last) == last.heading(cell) => *last = cell,
        _ => bends.push(cell),
    }
}

/// The cost of the path with these bends, from the map's true lengths and costs.
pub(crate) fn price(grid: &Grid, bends: &[Cell]) -> f64 {
    let census = grid.terrain.census;
    let (mut straight, mut diagonal) = (0.0, 0.0);
    for leg in bends.windows(2) {
        let (cells, (columns, rows)) = (leg[0].line_to(leg[1]), leg[0].gaps(leg[1]));
        let cost = match census.is_uniform() {
            true => cells.len() as f64,
            false => cells.map(|cell| grid.terrain.cost(grid.layout.id(cell))).sum(),
        };
        diagonal += if columns == rows { cost } else { 0.0 };
        straight += if columns == rows { 0.0 } else { cost };
    }
    let unit = if census.is_uniform() { census.typical } else { 1.0 };
    (straight + diagonal * grid.rules.diagonal_cost) * unit
}
