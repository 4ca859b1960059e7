//! Each game option, beside the same search written on the `pathfinding` crate.
//!
//! The two sides share no search code, so their costs check each other.

use std::hash::Hash;

use anyhow::{Result, ensure};
use fastrand::Rng;
use pathfinding::prelude::{astar, dijkstra_all, dijkstra_reach};
use pathstar::{Cell, Direction, Grid, GridOptions, Moves, Rules, SlicedSearch, Wrap};

use crate::grid_data::{Workload, strewn};
use crate::grid_peer::{DIAGONAL, HEADINGS, Peer, STRAIGHT};
use crate::{Settings, report};

const WALL: f64 = f64::INFINITY;

/// A map, its queries, and the peer's copy of it.
struct Stage<'a> {
    settings: &'a Settings,
    name: String,
    grid: Grid,
    queries: Vec<(Cell, Cell)>,
    peer: Peer,
    rng: Rng,
}

fn shortest<N: Clone + Eq + Hash, I: IntoIterator<Item = (N, u64)>>(
    start: N,
    successors: impl FnMut(&N) -> I,
    heuristic: impl FnMut(&N) -> u64,
    is_goal: impl FnMut(&N) -> bool,
) -> Option<f64> {
    let found = std::hint::black_box(astar(&start, successors, heuristic, is_goal));
    found.map(|(_, cost)| cost as f64 / STRAIGHT as f64)
}

impl Stage<'_> {
    /// Times both sides on every query, prints the row, and checks that their results agree.
    fn compare(
        &self,
        option: &str,
        ours: impl Fn(Cell, Cell) -> Option<f64>,
        peer: impl Fn(u32, u32) -> Option<f64>,
    ) -> Result<()> {
        let name = format!("{option}, {}", self.name);
        if !self.settings.wants(&name) {
            return Ok(());
        }
        let time = |answer: &dyn Fn(Cell, Cell) -> Option<f64>| {
            let all =
                || self.queries.iter().map(|&(from, to)| answer(from, to)).collect::<Vec<_>>();
            let (seconds, results) = self.settings.time(all);
            (seconds * 1e6 / self.queries.len() as f64, results)
        };
        let (our_time, our_results) = time(&ours);
        let (peer_time, peer_results) = match self.settings.alone {
            true => (f64::NAN, Vec::new()),
            false => time(&|from, to| peer(self.peer.id(from), self.peer.id(to))),
        };
        for (ours, peers) in our_results.into_iter().zip(peer_results) {
            let agree = ours.zip(peers).map_or(ours == peers, |(a, b)| (a - b).abs() <= 1e-6 * a);
            ensure!(agree, "{name}: {ours:?} against the peer's {peers:?}");
        }
        report::row(&name, &[peer_time, our_time, peer_time / our_time]);
        Ok(())
    }

    fn compare_options(
        &self,
        option: &str,
        options: GridOptions,
        peer: impl Fn(u32, u32) -> Option<f64>,
    ) -> Result<()> {
        self.compare(option, |from, to| self.grid.find_with(from, to, &options).ok()?.cost, peer)
    }

    fn compare_map(
        &self,
        option: &str,
        grid: &Grid,
        peer: impl Fn(u32, u32) -> Option<f64>,
    ) -> Result<()> {
        self.compare(option, |from, to| grid.find(from, to).ok()?.cost, peer)
    }

    fn cost(&self, id: u32) -> u8 {
        self.peer.cells[id as usize]
    }

    fn moves(&self, id: u32) -> impl Iterator<Item = (u32, u64)> {
        self.peer.moves(id, |id| self.cost(id))
    }

    /// The peer's search, where `cost_of` gives each cell's cost.
    fn over(&self, cost_of: impl Fn(u32) -> u8, from: u32, to: u32) -> Option<f64> {
        (cost_of(from) != 0 && cost_of(to) != 0).then_some(())?;
        shortest(
            from,
            |&id| self.peer.moves(id, &cost_of),
            |&id| self.peer.estimate(id, to),
            |&id| id == to,
        )
    }

    fn free_cells(&mut self, count: usize) -> Vec<Cell> {
        let (grid, rng) = (&self.grid, &mut self.rng);
        let cells = std::iter::repeat_with(|| Cell {
            x: rng.u32(..grid.width()),
            y: rng.u32(..grid.height()),
        });
        cells.filter(|&cell| grid.cost(cell).is_finite()).take(count).collect()
    }

    fn under(&self, rules: Rules) -> Result<Grid> {
        Ok(Grid::from_costs(self.grid.width(), self.grid.height(), self.grid.costs(), rules)?)
    }

    /// A table with a flag for each of these cells.
    fn flags(&self, cells: &[Cell]) -> Vec<bool> {
        let mut flags = vec![false; self.peer.cells.len()];
        cells.iter().for_each(|&cell| flags[self.peer.id(cell) as usize] = true);
        flags
    }

    fn units(&mut self) -> Result<()> {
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

    fn turns(&self) -> Result<()> {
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

    fn portals_and_barriers(&mut self) -> Result<()> {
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

    fn shapes(&self) -> Result<()> {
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

    fn ends(&mut self) -> Result<()> {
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

    fn the_rest(&self) -> Result<()> {
        let unaided = |from, to| self.over(|id| self.cost(id), from, to);
        self.compare("no option", |from, to| self.grid.find(from, to).ok()?.cost, unaided)?;
        self.compare(
            "slices of 100",
            |from, to| {
                let mut search = SlicedSearch::new([from], [to], GridOptions::default());
                std::iter::repeat_with(|| search.advance(&self.grid, 100))
                    .find_map(Result::transpose)?
                    .ok()?
                    .cost
            },
            unaided,
        )?;
        // The peer is let off the smoothing itself, so only the existence of a path is compared.
        let smooth = GridOptions { smooth: true, ..GridOptions::default() };
        let exists = |cost: Option<f64>| cost.map(|_| 1.0);
        self.compare(
            "smooth",
            |from, to| exists(self.grid.find_with(from, to, &smooth).ok()?.cost),
            |from, to| exists(unaided(from, to)),
        )?;

        let mut capped = GridOptions::default();
        capped.search.limits.max_cost = Some(30.0);
        self.compare(
            "range of 30",
            |from, _| Some(self.grid.field_from([from], &capped).ok()?.cells().count() as f64),
            |from, _| {
                Some(
                    dijkstra_reach(&from, |&id| self.moves(id))
                        .take_while(|node| node.total_cost <= 30 * STRAIGHT)
                        .count() as f64,
                )
            },
        )?;
        self.compare(
            "field",
            |from, to| {
                Some(self.grid.field_from([from], &GridOptions::default()).ok()?.distance(to))
            },
            |from, to| {
                Some(
                    dijkstra_all(&from, |&id| self.moves(id))
                        .get(&to)
                        .map_or(0.0, |found| found.1 as f64 / STRAIGHT as f64),
                )
            },
        )
    }
}

pub fn options(settings: &Settings) -> Result<()> {
    const QUERIES: usize = 12;
    report::heading("Game options: µs per query", &["Option, map", "pathfinding", "pathstar", "×"]);
    let mut rng = Rng::with_seed(5);
    let swamps = strewn(384, 260, 28, &[WALL, 3.0, 8.0], Rules::default(), &mut rng)?;
    for work in [
        Workload::moving_ai(settings, "brc202d", QUERIES)?,
        Workload::sampled("swamps", swamps, QUERIES, &mut rng)?,
    ] {
        let Workload { name, grid, queries, .. } = work;
        let mut stage =
            Stage { settings, name, peer: Peer::new(&grid), grid, queries, rng: rng.fork() };
        stage.units()?;
        stage.turns()?;
        stage.portals_and_barriers()?;
        stage.shapes()?;
        stage.ends()?;
        stage.the_rest()?;
    }
    Ok(())
}
