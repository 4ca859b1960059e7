//! Jump point search as a space: the successors of a cell are the next cells at which a canonical
//! path has a choice to make.
//!
//! A *scan* runs straight until a wall or a forced move. A *sweep* runs diagonally with two scans
//! from each cell, and offers what they find, not its own cells (Harabor and Grastien, 2014). So a
//! node is reached by a sweep and then a scan, and its link holds the parent and the last direction.

use std::hint::select_unpredictable;

use pathstar_core::SearchError;
use pathstar_core::engine::{DenseStore, Expand, NO_LINK, NodeId, Sink, Store};

use super::Plan;
use crate::map::canonical::Canonical;
use crate::map::direction::{HEADINGS, opposite, towards};
use crate::map::jump_planes::JumpPlanes;
use crate::map::layout::Layout;
use crate::map::prospects::SIGHT;
use crate::{Cell, Moves};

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
        _ => from.moved(from.heading(to), columns.min(rows)),
    }
}

/// The cost of the canonical path from `id` to `goal` on even ground, if nothing is in its way.
#[inline(never)]
pub(crate) fn clear_run(plan: &Plan, id: NodeId, goal: NodeId) -> Option<f64> {
    let grid = plan.grid();
    let (from, to) = (grid.layout.cell(id), grid.layout.cell(goal));
    let bend = turn(from, to, grid.rules.moves);
    let (mut id, mut cost) = (id, 0.0);
    for (from, to) in [(from, bend), (bend, to)] {
        let direction = towards(from.heading(to));
        for _ in from.line_to(to) {
            if grid.moves[id as usize] >> direction & 1 == 0 {
                return None;
            }
            (id, cost) = (grid.layout.step(id, direction), cost + plan.lengths[direction]);
        }
    }
    Some(cost)
}

pub(crate) struct Jumps<'a> {
    plan: &'a Plan<'a>,
    layout: Layout,
    moves: &'a [u8],
    prospects: &'a [u8],
    planes: &'a JumpPlanes,
    canonical: &'a Canonical,
    rule: Moves,
    lengths: [f64; 8],
    goal: NodeId,
    /// The goal's padded column and row.
    goal_place: (u32, u32),
    /// By direction: a scan this long cannot end at the goal, as a wall is in the way.
    goal_walls: [u32; 4],
    knows_goal_walls: bool,
    /// How far scans and sweeps run before they stop at an ordinary cell. It follows the length of
    /// the query, so that a short one on a huge open map stays short.
    reach: u32,
}

impl<'a> Jumps<'a> {
    #[inline(always)]
    pub fn new(plan: &'a Plan, goal: NodeId, distance: u32) -> Self {
        let (grid, layout) = (plan.grid(), plan.grid().layout);
        Self {
            plan,
            layout,
            moves: &grid.moves,
            prospects: &grid.prospects().bytes,
            planes: grid.planes(),
            canonical: Canonical::of(grid.rules),
            rule: grid.rules.moves,
            lengths: plan.lengths,
            goal,
            goal_place: layout.padded(goal),
            knows_goal_walls: false,
            goal_walls: [u32::MAX; 4],
            reach: 5 * distance.max(1),
        }
    }

    #[inline(never)]
    fn find_goal_walls(&mut self) {
        self.knows_goal_walls = true;
        for (direction, wall) in self.goal_walls.iter_mut().enumerate() {
            let (back, mut steps) = (opposite(direction), 0);
            let position = self.planes.position(back, self.goal_place);
            while steps < self.reach && *wall == u32::MAX {
                steps += self.planes.scan(position + steps, self.reach);
                if self.moves[self.layout.run(self.goal, back, steps) as usize] == 0 {
                    *wall = steps;
                }
            }
        }
    }

    /// A quick test that rules out most nodes for [`clear_run`].
    #[inline(always)]
    fn may_run_to_goal(&self, (column, row): (u32, u32), directions: u8) -> bool {
        let (dx, dy) =
            (self.goal_place.0 as i32 - column as i32, self.goal_place.1 as i32 - row as i32);
        let (first, excess) = match self.rule {
            Moves::Four => {
                (towards((dx.signum(), if dx == 0 { dy.signum() } else { 0 })), -dy.abs())
            }
            _ => (towards((dx.signum(), dy.signum())), dx.abs() - dy.abs()),
        };
        let last =
            select_unpredictable(excess > 0, usize::from(dx < 0) * 2, usize::from(dy < 0) * 2 + 1);
        (excess.unsigned_abs() < self.goal_walls[last]) & (directions >> first & 1 != 0)
    }

    /// Sweeps from `node`, if `direction` is given, and makes the scans in `scans` too.
    ///
    /// Scans are gathered as bits, four for each step of the sweep, so that the sweep itself has
    /// no branch but its end.
    #[inline(always)]
    fn sweep(
        &self,
        node: Node,
        direction: Option<usize>,
        mut scans: u64,
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        let (mut goes_on, sweep) = (direction.is_some(), direction.unwrap_or(0) % 8);
        let (length, (dx, dy)) = (self.lengths[sweep], HEADINGS[sweep]);
        let branches = self.canonical.natural[sweep] & self.canonical.scans;
        let (mut end, mut first_step, mut shift) = (node.id, 0, 4);
        loop {
            while goes_on & (shift < 64) {
                end = self.layout.step(end, sweep);
                let prospects = self.prospects[end as usize];
                scans |= u64::from(prospects & branches) << shift;
                (goes_on, shift) = (prospects >> sweep & 1 != 0, shift + 4);
            }
            while scans != 0 {
                let bit = scans.trailing_zeros();
                scans &= scans - 1;
                let (steps, scan) = (first_step + bit / 4, bit as usize % 4);
                let along =
                    |from: u32, sign: i32| from.wrapping_add(steps.wrapping_mul(sign as u32));
                let position =
                    self.planes.position(scan, (along(node.place.0, dx), along(node.place.1, dy)));
                let run = self.planes.scan(position, self.reach);
                let stop = self.layout.run(self.layout.run(node.id, sweep, steps), scan, run);
                if run < SIGHT || self.moves[stop as usize] != 0 {
                    let cost = node.cost + f64::from(steps) * length + f64::from(run);
                    sink.offer(stop, cost, link(node.id, scan))?;
                }
            }
            let steps = first_step + shift / 4 - 1;
            if goes_on && steps < self.reach {
                (first_step, shift) = (first_step + 16, 0);
            } else if goes_on
                || self.canonical.forced(sweep, self.moves[end as usize]) != 0 && steps > 0
            {
                return sink.offer(
                    end,
                    node.cost + f64::from(steps) * length,
                    link(node.id, sweep),
                );
            } else {
                return Ok(());
            }
        }
    }
}

/// The node being expanded.
#[derive(Clone, Copy)]
struct Node {
    id: NodeId,
    place: (u32, u32),
    cost: f64,
}

impl Expand<DenseStore> for Jumps<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        id: NodeId,
        cost: f64,
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        let arrival = sink.store().link(id);
        let (is_start, legal) = (arrival == NO_LINK, self.moves[id as usize] as usize);
        let directions =
            self.canonical.successors[if is_start { 8 } else { arrival as usize % 8 }][legal];
        let node = Node { id, place: self.layout.padded(id), cost };
        // Dead ends are never scanned, so the goal is looked for here. No other move can beat it.
        if self.may_run_to_goal(node.place, directions)
            && let Some(run) = clear_run(self.plan, id, self.goal)
        {
            return sink.offer(self.goal, cost + run, link(id, 0));
        }
        if !self.knows_goal_walls {
            self.find_goal_walls();
        }
        let mut scans = directions & self.canonical.scans & self.prospects[id as usize];
        let mut sweeps = directions & !self.canonical.scans;
        loop {
            let sweep = (sweeps != 0).then_some(sweeps.trailing_zeros() as usize);
            self.sweep(node, sweep, std::mem::take(&mut scans).into(), sink)?;
            sweeps &= sweeps.wrapping_sub(1);
            if sweeps == 0 {
                return Ok(());
            }
        }
    }
}
