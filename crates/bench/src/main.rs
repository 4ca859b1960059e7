//! Times pathstar beside its peers in one run, checks every cost, and prints the ratios.

mod any_angle;
mod closure_problems;
mod closures;
mod games;
mod graphs;
mod grid_data;
mod grid_peer;
mod grids;
#[path = "../../pathstar-core/tests/states/heap.rs"]
mod heap;
mod prepared;
mod prepared_graphs;
mod replay;
mod report;
mod robots;
mod voxels;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;

type Suite = fn(&Settings) -> Result<()>;

const SUITES: &[(&str, Suite)] = &[
    // First, as it reports the peak memory of the process.
    ("voxel", voxels::scenarios),
    ("grid", grids::uniform),
    ("weighted", grids::weighted),
    ("generated", grids::generated),
    ("batch", grids::batch),
    ("one-step", grids::one_step),
    ("prepared", prepared::uniform),
    ("prepared-weighted", prepared::weighted),
    ("replay", replay::replays),
    ("games", games::options),
    ("any-angle", any_angle::scenarios),
    ("any-angle-fresh", any_angle::fresh_maps),
    ("graph", graphs::published),
    ("generated-graph", graphs::generated),
    ("prepared-graph", prepared_graphs::published),
    ("prepared-generated-graph", prepared_graphs::generated),
    ("robot", robots::costmaps),
    ("closures", closures::astar),
    ("closures-ida", closures::ida),
];

/// Times pathstar beside its peers, and checks every cost.
#[derive(Parser)]
struct Settings {
    /// The folder of benchmark data, which holds grids/, weighted/ and so on.
    data: PathBuf,
    /// The suites to run; by default all.
    #[arg(value_parser = SUITES.iter().map(|suite| suite.0).collect::<Vec<_>>())]
    suites: Vec<String>,
    /// Only the inputs whose names contain one of these.
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// How often to repeat each measurement; the fastest counts.
    #[arg(long, default_value_t = 3)]
    repeats: usize,
    /// Leave the peers out, to profile pathstar.
    #[arg(long)]
    alone: bool,
}

impl Settings {
    fn wants(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|part| name.contains(part))
    }

    /// The seconds that the fastest run of `work` takes, and the last run's result.
    fn time<T>(&self, mut work: impl FnMut() -> T) -> (f64, T) {
        let mut run = || {
            let started = Instant::now();
            let result = std::hint::black_box(work());
            (started.elapsed().as_secs_f64(), result)
        };
        (1..self.repeats).fold(run(), |(best, _), _| {
            let (seconds, result) = run();
            (best.min(seconds), result)
        })
    }
}

fn main() -> Result<()> {
    let settings = Settings::parse();
    let chosen = |name| settings.suites.is_empty() || settings.suites.iter().any(|s| s == name);
    SUITES.iter().filter(|suite| chosen(suite.0)).try_for_each(|suite| suite.1(&settings))
}
