//! Jump point search as a space: the successors of a cell are the next cells at which a canonical
//! path has a choice to make.
//!
//! A *scan* runs straight until a wall or a forced move. A *sweep* runs diagonally with two scans
//! from each cell, and offers what they find, not its own cells (Harabor and Grastien, 2014). So a
//! node is reached by a sweep and then a scan, and its link holds the parent and the last direction.

use pathstar_core::SearchError;
use pathstar_core::engine::{DenseStore, Expand, NO_LINK, NodeId, Sink, Store};

use super::Plan;
use crate::map::canonical::Canonical;
use crate::map::direction::{HEADINGS, each, towards};
use crate::map::jump_planes::JumpPlanes;
use crate::map::layout::Layout;
use crate::{Cell, Grid, Moves};

#[inline(always)]
pub(crate) fn parent(link: u32) -> NodeId {
    link >> 3
}

#[inline(always)]
fn link(parent: NodeId, direction: usize) -> u32 {
    parent << 3 | direction as u32
}

/// The cell at which the canonical path between two cells turns from its sweep to its scan.
#[inline]
pub(crate) fn turn(from: Cell, to: Cell, moves: Moves) -> Cell {
    let (columns, rows) = from.gaps(to);
    match moves {
        Moves::Four => Cell { x: to.x, y: from.y },
        Moves::Eight => from.moved(from.heading(to), columns.min(rows)),
    }
}

pub(crate) struct Jumps<'a> {
    layout: Layout,
    moves: &'a [u8],
    planes: &'a JumpPlanes,
    canonical: &'a Canonical,
    rule: Moves,
    lengths: [f64; 8],
    goal: NodeId,
    /// The goal's position in each plane.
    goal_positions: [u32; 4],
    /// How far scans and sweeps run before they stop at an ordinary cell. It follows the length of
    /// the query, so that a short one on a huge open map stays short.
    reach: u32,
}

/// A cell that scans start from.
#[derive(Clone, Copy)]
struct Origin {
    id: NodeId,
    cost: f64,
    /// The node being expanded.
    parent: NodeId,
}

impl<'a> Jumps<'a> {
    pub fn new(grid: &'a Grid, plan: &Plan, start: Cell, goal: Cell) -> Self {
        let (layout, planes) = (grid.layout, grid.planes());
        let (columns, rows) = start.gaps(goal);
        let goal = layout.id(goal);
        Self {
            layout,
            moves: &grid.moves,
            planes,
            canonical: Canonical::of(grid.rules),
            rule: grid.rules.moves,
            lengths: plan.lengths,
            goal,
            goal_positions: [0, 1, 2, 3].map(|scan| planes.position(scan, layout.padded(goal))),
            reach: 64 + 4 * columns.max(rows),
        }
    }

    /// The cost of the canonical path from `id` to the goal, if nothing is in its way.
    fn clear_run(&self, id: NodeId) -> Option<f64> {
        let (from, to) = (self.layout.cell(id), self.layout.cell(self.goal));
        let bend = turn(from, to, self.rule);
        let (mut id, mut cost) = (id, 0.0);
        for (from, to) in [(from, bend), (bend, to)] {
            let direction = towards(from.heading(to));
            for _ in from.line_to(to) {
                if self.moves[id as usize] >> direction & 1 == 0 {
                    return None;
                }
                (id, cost) = (self.layout.step(id, direction), cost + self.lengths[direction]);
            }
        }
        Some(cost)
    }

    #[inline(always)]
    fn scan(
        &self,
        from: Origin,
        direction: usize,
        position: u32,
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        let direction = direction % 4;
        let to_goal = self.goal_positions[direction].wrapping_sub(position);
        let steps = self.planes.scan(position, self.reach).min(to_goal);
        let end = from.id.wrapping_add(self.layout.offsets[direction].wrapping_mul(steps));
        if self.moves[end as usize] == 0 {
            return Ok(());
        }
        sink.offer(end, from.cost + f64::from(steps), link(from.parent, direction))
    }

    #[inline(always)]
    fn sweep(
        &self,
        mut at: Origin,
        direction: usize,
        place: (u32, u32),
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        let (dx, dy) = HEADINGS[direction];
        let [left, right] = self.canonical.branches[direction];
        let shifts = [left, right].map(|scan| self.planes.shift(scan, (dx as u32, dy as u32)));
        let mut positions = [left, right].map(|scan| self.planes.position(scan, place));
        let mut steps = 0;
        loop {
            at.id = self.layout.step(at.id, direction);
            at.cost += self.lengths[direction];
            positions = [0, 1].map(|side| positions[side].wrapping_add(shifts[side]));
            steps += 1;
            let legal = self.moves[at.id as usize];
            if self.canonical.forced(direction, legal) != 0 || steps == self.reach {
                return sink.offer(at.id, at.cost, link(at.parent, direction));
            }
            // A scan from the goal itself offers it, after no steps.
            self.scan(at, left, positions[0], sink)?;
            self.scan(at, right, positions[1], sink)?;
            if legal >> direction & 1 == 0 {
                return Ok(());
            }
        }
    }
}

impl Expand<DenseStore> for Jumps<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        id: NodeId,
        cost: f64,
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        let arrival = match sink.store().link(id) {
            NO_LINK => match self.clear_run(id) {
                Some(run) => return sink.offer(self.goal, cost + run, link(id, 0)),
                None => 8,
            },
            link => link as usize % 8,
        };
        let directions = self.canonical.successors[arrival][self.moves[id as usize] as usize];
        let (from, place) = (Origin { id, cost, parent: id }, self.layout.padded(id));
        for direction in each(directions & self.canonical.scans) {
            self.scan(from, direction, self.planes.position(direction, place), sink)?;
        }
        for direction in each(directions & !self.canonical.scans) {
            self.sweep(from, direction, place, sink)?;
        }
        Ok(())
    }
}
