//! Options of the unit that moves: its size, what it pays and how it turns.

use anyhow::Result;
use pathstar::GridOptions;

use super::{Stage, WALL, shortest};
use crate::grid_peer::STRAIGHT;

impl Stage<'_> {
    pub(super) fn units(&mut self) -> Result<()> {
        let (plain, stride) = (GridOptions::default, self.peer.stride);
        // The peer gets its clearance map for free, as ours is built once too.
        let fits = |id: u32| {
            [0, 1, stride, stride + 1]
                .iter()
                .all(|by| self.peer.cells.get((id + by) as usize).is_some_and(|&cost| cost != 0))
        };
        let roomy: Vec<u8> = (0..)
            .zip(&self.peer.cells)
            .map(|(id, &cost)| if fits(id) { cost } else { 0 })
            .collect();
        self.compare_options("size 2", GridOptions { size: 2, ..plain() }, |from, to| {
            self.over(|id| roomy[id as usize], from, to)
        })?;

        let mut table: [u8; 256] = std::array::from_fn(|class| class as u8);
        (table[3], table[8]) = (2, 0);
        let options = GridOptions { terrain_costs: vec![(3, 2.0), (8, WALL)], ..plain() };
        self.compare_options("terrain costs", options, |from, to| {
            self.over(|id| table[self.cost(id) as usize], from, to)
        })?;

        let blocked = self.free_cells(300);
        let is_blocked = self.flags(&blocked);
        let cost_of = |id| if is_blocked[id as usize] { 0 } else { self.cost(id) };
        self.compare_options("300 blocked cells", GridOptions { blocked, ..plain() }, |from, to| {
            self.over(cost_of, from, to)
        })
    }

    pub(super) fn turns(&self) -> Result<()> {
        // The state is a cell and the step into it. Costs are scaled so that a turn can be the tie-breaker.
        let with_turns = |scale: u64, turn: u64, from: u32, to: u32| {
            let successors = |&(id, last): &(u32, u32)| {
                self.moves(id).map(move |(next, cost)| {
                    let step = next.wrapping_sub(id);
                    ((next, step), cost * scale + if last != 0 && last != step { turn } else { 0 })
                })
            };
            let cost = shortest(
                (from, 0),
                successors,
                |state| self.peer.estimate(state.0, to) * scale,
                |state| state.0 == to,
            );
            cost.map(|cost| cost / scale as f64)
        };
        let options = GridOptions { turn_cost: 2.0, ..GridOptions::default() };
        self.compare_options("turn cost", options, |from, to| {
            with_turns(1, 2 * STRAIGHT, from, to)
        })?;
        let options = GridOptions { straightest: true, ..GridOptions::default() };
        self.compare_options("straightest", options, |from, to| with_turns(1 << 16, 1, from, to))
    }
}
