//! Maps with portals, barriers, wrapped edges or hexagons.

use anyhow::Result;
use pathstar::{Direction, Moves, Rules, Wrap};

use super::{Stage, shortest};
use crate::grid_peer::{DIAGONAL, HEADINGS, STRAIGHT};

impl Stage<'_> {
    pub(super) fn portals_and_barriers(&mut self) -> Result<()> {
        let (ends, mut grid) = (self.free_cells(16), self.grid.clone());
        ends.chunks(2).try_for_each(|pair| grid.set_link(pair[0], pair[1], 5.0))?;
        let links: Vec<(u32, u32)> =
            ends.chunks(2).map(|pair| (self.peer.id(pair[0]), self.peer.id(pair[1]))).collect();
        self.compare_map("8 portals", &grid, |from, to| {
            let after =
                links.iter().map(|link| 5 * STRAIGHT + self.peer.estimate(link.1, to)).min()?;
            let estimate = |&id: &u32| {
                links
                    .iter()
                    .map(|link| self.peer.estimate(id, link.0) + after)
                    .fold(self.peer.estimate(id, to), u64::min)
            };
            let exits = |id| {
                links.iter().filter(move |link| link.0 == id).map(|link| (link.1, 5 * STRAIGHT))
            };
            shortest(from, |&id| self.moves(id).chain(exits(id)), estimate, |&id| id == to)
        })?;

        // Both kinds of barrier come down to a set of forbidden steps for each cell, which the peer is given.
        let count = self.grid.free_cells() as usize / 50;
        for is_one_way in [false, true] {
            let (mut grid, mut forbidden) = (self.grid.clone(), vec![0u16; self.peer.cells.len()]);
            let mut forbid =
                |id: u32, (dx, dy): (i32, i32)| forbidden[id as usize] |= 1 << (dy * 3 + dx + 4);
            for cell in
                self.free_cells(count).into_iter().filter(|cell| cell.x + 1 < self.grid.width())
            {
                let at = |dx: i32, dy: i32| {
                    self.peer.id(cell).wrapping_add_signed(dy * self.peer.stride as i32 + dx)
                };
                for dy in -1..=1 {
                    forbid(at(1, -dy), (-1, dy));
                    if is_one_way {
                        forbid(at(0, 0), (-1, dy));
                    } else {
                        [(at(0, 0), 1), (at(0, -dy), 1), (at(1, 0), -1)]
                            .into_iter()
                            .for_each(|(id, dx)| forbid(id, (dx, dy)));
                    }
                }
                match is_one_way {
                    true => grid.set_one_way(cell, Some(Direction::East))?,
                    false => grid.set_wall_between(cell, (cell.x + 1, cell.y), true)?,
                }
            }
            let stride = self.peer.stride as i32;
            let is_allowed = |id: u32, next: u32| {
                let step = next as i32 - id as i32;
                let dy = i32::from(step > 1) - i32::from(step < -1);
                forbidden[id as usize] >> (dy * 3 + step - dy * stride + 4) & 1 == 0
            };
            self.compare_map(
                if is_one_way { "one-way cells" } else { "walls between cells" },
                &grid,
                |from, to| {
                    let successors =
                        |&id: &u32| self.moves(id).filter(move |next| is_allowed(id, next.0));
                    shortest(from, successors, |&id| self.peer.estimate(id, to), |&id| id == to)
                },
            )?;
        }
        Ok(())
    }

    pub(super) fn shapes(&self) -> Result<()> {
        let (width, height, stride) =
            (self.grid.width() as i32, self.grid.height() as i32, self.peer.stride);
        let place = |id: u32| ((id % stride) as i32 - 1, (id / stride) as i32 - 1);
        let cost_at =
            |(x, y): (i32, i32)| u64::from(self.cost(((y + 1) * stride as i32 + x + 1) as u32));
        self.compare_map(
            "wrap",
            &self.under(Rules { wrap: Wrap::Xy, ..Rules::default() })?,
            |from, to| {
                let around = |at: i32, len: i32| {
                    if at < 0 {
                        len - 1
                    } else if at == len {
                        0
                    } else {
                        at
                    }
                };
                let successors = |&(x, y): &(i32, i32)| {
                    HEADINGS.iter().filter_map(move |&(dx, dy)| {
                        let (next, is_straight) =
                            ((around(x + dx, width), around(y + dy, height)), dx == 0 || dy == 0);
                        let legal = cost_at(next) != 0
                            && (is_straight
                                || cost_at((next.0, y)) != 0 && cost_at((x, next.1)) != 0);
                        legal.then(|| {
                            (next, cost_at(next) * if is_straight { STRAIGHT } else { DIAGONAL })
                        })
                    })
                };
                let (goal, gap) = (place(to), |a: i32, b: i32, len: i32| {
                    (a - b).abs().min(len - (a - b).abs()) as u64
                });
                let estimate = |&(x, y): &(i32, i32)| {
                    let (columns, rows) = (gap(x, goal.0, width), gap(y, goal.1, height));
                    columns.max(rows) * STRAIGHT + columns.min(rows) * (DIAGONAL - STRAIGHT)
                };
                shortest(place(from), successors, estimate, |&at| at == goal)
            },
        )?;
        self.compare_map("hex", &self.under(Moves::Hex.into())?, |from, to| {
            let successors = |&(x, y): &(i32, i32)| {
                let slant = x + 2 * (y & 1) - 1;
                let around = [
                    (x - 1, y),
                    (x + 1, y),
                    (x, y - 1),
                    (x, y + 1),
                    (slant, y - 1),
                    (slant, y + 1),
                ];
                around
                    .into_iter()
                    .map(|next| (next, cost_at(next) * STRAIGHT))
                    .filter(|step| step.1 != 0)
            };
            let goal = place(to);
            let estimate = |&(x, y): &(i32, i32)| {
                let (halves, rows) =
                    ((2 * x + (y & 1)).abs_diff(2 * goal.0 + (goal.1 & 1)), y.abs_diff(goal.1));
                u64::from(rows.max((halves + rows) / 2)) * STRAIGHT
            };
            shortest(place(from), successors, estimate, |&at| at == goal)
        })
    }
}
