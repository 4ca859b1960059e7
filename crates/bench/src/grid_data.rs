//! Maps and queries for the grid suites: read from the data folder, or generated.

use std::path::Path;

use anyhow::{Result, ensure};
use fastrand::Rng;
use pathstar::io::{Expected, LoadOptions, Map, Source};
use pathstar::{Algorithm, Cell, Grid, Moves, Rules};

use crate::Settings;

/// The maps over which the grid targets are stated.
pub const TARGET_MAPS: [&str; 8] = [
    "ht_chantry",
    "brc202d",
    "AR0011SR",
    "AcrosstheCape",
    "Berlin_0_1024",
    "maze512-8-0",
    "random512-10-0",
    "16room_000",
];

pub struct Workload {
    pub name: String,
    pub grid: Grid,
    pub queries: Vec<(Cell, Cell)>,
    expected: Vec<Expected>,
}

impl Workload {
    /// A map with at most `count` evenly spaced queries of a file.
    fn read(name: String, map: &Path, queries: &Path, rules: Rules, count: usize) -> Result<Self> {
        let Map::Grid(map) = pathstar::io::load(map, &LoadOptions { rules, ..Default::default() })?
        else {
            anyhow::bail!("{name} is not a grid")
        };
        let all = Source::open(queries)?.grid_queries(&map.grid)?;
        let count = count.min(all.pairs.len());
        let picks = (0..count).map(|pick| pick * all.pairs.len() / count);
        let (queries, expected) =
            picks.filter_map(|i| Some((all.pairs[i], all.expected[i]?))).unzip();
        Ok(Self { name, grid: map.grid, queries, expected })
    }

    pub fn moving_ai(settings: &Settings, name: &str, count: usize) -> Result<Self> {
        let file = |extension| settings.data.join(format!("grids/bench/{name}.{extension}"));
        Self::read(name.to_owned(), &file("map"), &file("map.scen"), Rules::default(), count)
    }

    pub fn weighted(settings: &Settings, name: &str, moves: Moves) -> Result<Self> {
        let file = |extension: &str| settings.data.join(format!("weighted/{name}.{extension}"));
        let (label, queries) =
            (format!("{name}, {moves} moves"), file(&format!("moves{moves}.csv")));
        Self::read(label, &file("npy"), &queries, moves.into(), usize::MAX)
    }

    /// Random queries that have a path, with Dijkstra's answers.
    pub fn sampled(name: &str, grid: Grid, count: usize, rng: &mut Rng) -> Result<Self> {
        let (mut queries, mut expected) = (Vec::new(), Vec::new());
        while queries.len() < count {
            let [from, to] =
                [(); 2].map(|()| Cell::from((rng.u32(..grid.width()), rng.u32(..grid.height()))));
            if let Some(cost) = grid.find_with(from, to, &Algorithm::Dijkstra.into())?.cost {
                queries.push((from, to));
                expected.push(Expected { cost, tolerance: 1e-9 * cost });
            }
        }
        Ok(Self { name: name.to_owned(), grid, queries, expected })
    }

    /// The mean microseconds that `answer` takes for a query. Every cost is checked.
    pub fn time(
        &self,
        settings: &Settings,
        mut answer: impl FnMut(Cell, Cell) -> Option<f64>,
    ) -> Result<f64> {
        let (seconds, costs) = settings
            .time(|| self.queries.iter().map(|&(from, to)| answer(from, to)).collect::<Vec<_>>());
        self.check(costs)?;
        Ok(seconds * 1e6 / self.queries.len() as f64)
    }

    pub fn check(&self, costs: impl IntoIterator<Item = Option<f64>>) -> Result<()> {
        for ((cost, expected), (from, to)) in
            costs.into_iter().zip(&self.expected).zip(&self.queries)
        {
            let (name, wanted) = (&self.name, expected.cost);
            ensure!(expected.matches(cost), "{name}: {from} to {to} costs {wanted}, not {cost:?}");
        }
        Ok(())
    }
}

/// A square map of cost 1, strewn with `blocks` rectangles that each have one of `costs`.
pub fn strewn(
    side: u32,
    blocks: u32,
    longest: u32,
    costs: &[f64],
    rules: Rules,
    rng: &mut Rng,
) -> Result<Grid> {
    let mut cells = vec![1.0; (side * side) as usize];
    for _ in 0..blocks {
        let (x, y, cost) = (rng.u32(..side), rng.u32(..side), costs[rng.usize(..costs.len())]);
        let (right, bottom) =
            (side.min(x + rng.u32(1..=longest)), side.min(y + rng.u32(1..=longest)));
        (y..bottom)
            .for_each(|y| cells[(y * side + x) as usize..(y * side + right) as usize].fill(cost));
    }
    Ok(Grid::from_costs(side, side, cells, rules)?)
}
