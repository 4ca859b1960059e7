//! The space that a search moves in: one voxel at a time, with the map's moves or against them.

use pathstar_core::SearchError;
use pathstar_core::engine::{Expand, NodeId, Sink, Store};

use super::bricks::offset;
use super::moves::{MoveTable, NO_MOVE, axes};
use super::plan::Plan;
use super::store::BrickStore;
use super::walls::set_bits;
use super::{VoxelGrid, moved};

pub(super) struct Steps<'a> {
    grid: &'a VoxelGrid,
    table: &'a MoveTable,
    plan: &'a Plan<'a>,
    backward: bool,
    /// Each move's length, and its price for climbing.
    lengths: [f64; 26],
    climbs: [f64; 26],
}

impl<'a> Steps<'a> {
    pub fn new(grid: &'a VoxelGrid, plan: &'a Plan, backward: bool) -> Self {
        let (table, up) = (MoveTable::of(grid.rules()), if backward { -1 } else { 1 });
        let lengths = table.steps.map(|step| plan.lengths[axes(step) - 1]);
        let climbs = table.steps.map(|step| if step[2] == up { plan.climb } else { 0.0 });
        Self { grid, table, plan, backward, lengths, climbs }
    }
}

impl Expand<BrickStore> for Steps<'_> {
    /// Long moves are offered last, so among equals they are tried first, as canonical paths do.
    #[inline(always)]
    fn expand(
        &mut self,
        id: NodeId,
        cost: f64,
        sink: &mut impl Sink<BrickStore>,
    ) -> Result<(), SearchError> {
        let place = sink.store().place(id);
        let before = if self.plan.skips_moves { sink.store().link(id) as usize } else { NO_MOVE };
        let moves = self.table.after(before, self.grid.surroundings.blocked(place));
        for index in set_bits(moves.into()).map(|index| index as usize) {
            let next = moved(place, self.table.steps[index]);
            let mut price = self.lengths[index];
            if let Some(costs) = self.plan.costs {
                let entered = if self.backward { place } else { next };
                price *= costs.page(entered)[offset(entered)];
            }
            sink.offer(next, cost + (price + self.climbs[index]), index as u32)?;
        }
        Ok(())
    }
}
