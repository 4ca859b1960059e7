//! Each game option, beside the same search written on the `pathfinding` crate.
//!
//! The two sides share no search code, so their costs check each other.

mod answers;
mod ends;
mod maps;
mod units;

use std::hash::Hash;

use anyhow::{Result, ensure};
use fastrand::Rng;
use pathfinding::prelude::astar;
use pathstar::{Cell, Grid, GridOptions, Rules};

use crate::grid_data::{Workload, strewn};
use crate::grid_peer::{Peer, STRAIGHT};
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
        stage.answers()?;
    }
    Ok(())
}
