//! Queries with many ends, or with a goal that cannot be entered.

use anyhow::Result;
use pathfinding::prelude::dijkstra_reach;
use pathstar::{Cell, GridOptions};

use super::{Stage, WALL, shortest};
use crate::grid_peer::STRAIGHT;

impl Stage<'_> {
    pub(super) fn ends(&mut self) -> Result<()> {
        // Goals in one part of the map, as resources are; the peer heads for the box around them.
        let mut goals = self.free_cells(12_000);
        goals.sort_by_key(|cell| cell.x + cell.y);
        goals.truncate(2000);
        let (ids, corner) = (
            goals.iter().map(|&cell| self.peer.id(cell)).collect::<Vec<_>>(),
            |axis: fn(&Cell) -> u32| goals.iter().map(axis).max().unwrap_or(0) + 1,
        );
        let (right, bottom, stride) =
            (corner(|cell| cell.x), corner(|cell| cell.y), self.peer.stride);
        let plain = GridOptions::default();
        self.compare(
            "2,000 goals",
            |from, _| self.grid.find_any(&[from], &goals, &plain).ok()?.cost,
            |from, _| {
                let is_goal = self.flags(&goals);
                let estimate = |&id: &u32| {
                    self.peer
                        .estimate(id, (id / stride).min(bottom) * stride + (id % stride).min(right))
                };
                shortest(from, |&id| self.moves(id), estimate, |&id| is_goal[id as usize])
            },
        )?;
        // The crate takes one start, so node 0 leads to them all.
        self.compare(
            "2,000 starts",
            |_, to| self.grid.find_any(&goals, &[to], &plain).ok()?.cost,
            |_, to| {
                let successors = |&id: &u32| {
                    let seeds = if id == 0 { ids.as_slice() } else { &[] };
                    seeds
                        .iter()
                        .map(|&id| (id, 0))
                        .chain((id != 0).then(|| self.moves(id)).into_iter().flatten())
                };
                shortest(
                    0,
                    successors,
                    |&id| if id == 0 { 0 } else { self.peer.estimate(id, to) },
                    |&id| id == to,
                )
            },
        )?;

        // Each goal is moved to the first wall on its right.
        let in_wall = |to: Cell| {
            (to.x..self.grid.width())
                .map(|x| Cell { x, ..to })
                .find(|&cell| self.grid.cost(cell) == WALL)
                .unwrap_or(to)
        };
        let cell = |id: u32| Cell { x: id % stride - 1, y: id / stride - 1 };
        let gap = |a: Cell, b: Cell| a.x.abs_diff(b.x).pow(2) + a.y.abs_diff(b.y).pow(2);
        let partial = GridOptions { partial: true, ..GridOptions::default() };
        self.compare(
            "partial",
            |from, to| self.grid.find_with(from, in_wall(to), &partial).ok()?.cost,
            |from, to| {
                let goal = in_wall(cell(to));
                let mut best = (u32::MAX, 0);
                for reached in dijkstra_reach(&from, |&id| self.moves(id)) {
                    best = best.min((gap(cell(reached.node), goal), reached.total_cost));
                    // Nothing is nearer a wall than its neighbour, and the first reached is the cheapest.
                    if best.0 <= u32::from(self.grid.cost(goal) == WALL) {
                        break;
                    }
                }
                Some(best.1 as f64 / STRAIGHT as f64)
            },
        )?;
        let snap = GridOptions { snap: 1.0, ..GridOptions::default() };
        self.compare(
            "snap",
            |from, to| self.grid.find_with(from, in_wall(to), &snap).ok()?.cost,
            |from, to| {
                let goal = self.peer.id(in_wall(cell(to)));
                let (slack, near) = if self.cost(goal) == 0 {
                    (STRAIGHT, [goal - 1, goal + 1, goal - stride, goal + stride])
                } else {
                    (0, [goal; 4])
                };
                shortest(
                    from,
                    |&id| self.moves(id),
                    |&id| self.peer.estimate(id, goal).saturating_sub(slack),
                    |id| near.contains(id),
                )
            },
        )
    }
}
