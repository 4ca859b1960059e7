//! Exact turn costs, by putting the heading in the state.
//!
//! A cell has nine states: one for each heading, which may only go straight on, and one that has
//! paid for a turn and may go anywhere. That is 24 moves for each cell in place of 64, and a
//! heading is dropped as soon as the free state is no dearer.

use pathstar_core::SearchError;
use pathstar_core::engine::{DenseStore, Expand, NodeId, Sink, Store};

use super::Plan;
use super::mover::Mover;
use super::steps::FIRST_PORTAL;
use crate::map::direction::each;

pub(crate) const STATES: u32 = 9;
const FREE: u32 = 8;

/// The state in which a path begins: its first move is no turn.
#[inline(always)]
pub(crate) fn free_state(cell: NodeId) -> NodeId {
    cell * STATES + FREE
}

/// A link's move, as [`Steps`](super::steps::Steps) would record it, and the parent's state.
#[inline(always)]
pub(crate) fn split(link: u32) -> (u32, u32) {
    (link >> 4, link % 16)
}

pub(crate) struct Turns<'a> {
    pub mover: Mover<'a>,
    pub plan: &'a Plan<'a>,
}

impl Expand<DenseStore> for Turns<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        id: NodeId,
        cost: f64,
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        let (cell, state) = (id / STATES, id % STATES);
        if state != FREE && sink.store().cost(free_state(cell)) <= cost {
            return Ok(());
        }
        let exits = self.mover.exits(cell);
        let headings = exits.compass.headings;
        let ahead = (0..8).fold(0, |set, d| set | u8::from(u32::from(headings[d]) == state) << d);
        for direction in each(exits.legal & if state == FREE { u8::MAX } else { ahead }) {
            let (target, link) = (exits.targets.ids[direction], (direction as u32) << 4 | state);
            let cost = cost + self.plan.lengths[direction] * exits.rates[direction];
            if cost < sink.store().cost(free_state(target)) {
                sink.offer(target * STATES + u32::from(headings[direction]), cost, link)?;
                sink.offer(free_state(target), cost + self.plan.turn_cost, link)?;
            }
        }
        if self.mover.has_portals() {
            for (index, exit, fare) in self.mover.portals(cell) {
                sink.offer(free_state(exit), cost + fare, (FIRST_PORTAL + index) << 4 | state)?;
            }
        }
        Ok(())
    }
}
