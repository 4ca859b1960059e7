//! The suites for plain queries on grids.

use anyhow::Result;
use fastrand::Rng;
use pathstar::{Algorithm, Batch, Grid, GridOptions, Moves, Rules};

use crate::grid_data::{TARGET_MAPS, Workload, strewn};
use crate::grid_peer::Peer;
use crate::{Settings, report};

const WALL: f64 = f64::INFINITY;

pub fn time_peer(settings: &Settings, work: &Workload) -> Result<f64> {
    let peer = Peer::new(&work.grid);
    if settings.alone { Ok(f64::NAN) } else { work.time(settings, |from, to| peer.find(from, to)) }
}

pub fn time_ours(settings: &Settings, work: &Workload, options: &GridOptions) -> Result<f64> {
    work.time(settings, |from, to| {
        std::hint::black_box(work.grid.find_with(from, to, options)).ok()?.cost
    })
}

pub fn as_bends() -> GridOptions {
    GridOptions { waypoints: true, ..GridOptions::default() }
}

pub fn uniform(settings: &Settings) -> Result<()> {
    let columns = ["Map", "pathfinding", "astar", "×", "auto, bends", "×", "auto, every cell", "×"];
    report::heading("Grids: µs per query", &columns);
    let mut ratios = Vec::new();
    for name in TARGET_MAPS.into_iter().filter(|name| settings.wants(name)) {
        let work = Workload::moving_ai(settings, name, 200)?;
        let peer = time_peer(settings, &work)?;
        let astar = time_ours(settings, &work, &Algorithm::AStar.into())?;
        let bends = time_ours(settings, &work, &as_bends())?;
        let cells = time_ours(settings, &work, &GridOptions::default())?;
        report::row(name, &[peer, astar, peer / astar, bends, peer / bends, cells, peer / cells]);
        ratios.push([astar, bends, cells].map(|ours| peer / ours));
    }
    report::mean("astar", ratios.iter().map(|ratio| ratio[0]), Some(6.5));
    report::mean("auto, bends", ratios.iter().map(|ratio| ratio[1]), Some(167.0));
    report::mean("auto, every cell", ratios.iter().map(|ratio| ratio[2]), None);
    Ok(())
}

/// Prints a row for `auto` with every cell, and gives its ratio.
fn compare_auto(settings: &Settings, work: &Workload) -> Result<f64> {
    let peer = time_peer(settings, work)?;
    let ours = time_ours(settings, work, &GridOptions::default())?;
    report::row(&work.name, &[peer, ours, peer / ours]);
    Ok(peer / ours)
}

pub fn weighted(settings: &Settings) -> Result<()> {
    report::heading("Weighted grids: µs per query", &["Map", "pathfinding", "auto", "×"]);
    let mut ratios = Vec::new();
    for name in
        ["noise64", "noise1024", "blobs1024"].into_iter().filter(|name| settings.wants(name))
    {
        for moves in [Moves::Four, Moves::Eight] {
            ratios.push(compare_auto(settings, &Workload::weighted(settings, name, moves)?)?);
        }
    }
    report::mean("weighted", ratios, Some(6.0));
    Ok(())
}

/// Maps of other shapes than the published ones, as a check against tuning to those.
pub fn generated(settings: &Settings) -> Result<()> {
    report::heading("Generated grids: µs per query", &["Map", "pathfinding", "auto", "×"]);
    let kinds = [
        ("32², blocks", 32, 25, 4, &[WALL][..], Moves::Eight),
        ("512², 1% specks", 512, 2_600, 1, &[WALL], Moves::Eight),
        ("512², 4% specks", 512, 10_500, 1, &[WALL], Moves::Eight),
        ("512², 30% specks", 512, 93_000, 1, &[WALL], Moves::Eight),
        ("512², small blocks", 512, 7_000, 5, &[WALL], Moves::Eight),
        ("512², small blocks, 4 moves", 512, 7_000, 5, &[WALL], Moves::Four),
        ("2048², few large blocks", 2048, 60, 200, &[WALL], Moves::Eight),
        ("512², swamps and walls", 512, 400, 30, &[WALL, 3.0, 8.0], Moves::Eight),
        ("512², costs up to 250", 512, 9_000, 12, &[5.0, 40.0, 250.0], Moves::Eight),
    ];
    for (name, side, blocks, longest, costs, moves) in kinds {
        if settings.wants(name) {
            let rng = &mut Rng::with_seed(blocks.into());
            let grid = strewn(side, blocks, longest, costs, moves.into(), rng)?;
            compare_auto(settings, &Workload::sampled(name, grid, 30, rng)?)?;
        }
    }
    Ok(())
}

pub fn batch(settings: &Settings) -> Result<()> {
    report::heading("Whole scenario files: ms", &["Map", "1 thread", "2 threads", "×"]);
    let mut ratios = Vec::new();
    for name in TARGET_MAPS.into_iter().filter(|name| settings.wants(name)) {
        let work = Workload::moving_ai(settings, name, usize::MAX)?;
        let time = |threads| -> Result<f64> {
            let batch = Batch { threads: Some(threads), ..Batch::default() };
            let (seconds, routes) =
                settings.time(|| work.grid.find_many(&work.queries, &as_bends(), &batch));
            work.check(routes?.iter().map(|route| route.cost))?;
            Ok(seconds * 1e3)
        };
        let (one, two) = (time(1)?, time(2)?);
        report::row(name, &[one, two, one / two]);
        ratios.push(one / two);
    }
    report::mean("two threads", ratios, Some(1.8));
    Ok(())
}

pub fn one_step(settings: &Settings) -> Result<()> {
    const QUERIES: u32 = 100_000;
    let columns =
        ["Side", "build, ms", "one step, ns", "round a wall, ns", "one step with costs, ns"];
    report::heading("Short queries on open maps", &columns);
    for side in [64, 1024, 8192] {
        let open =
            || Grid::from_walls(side, side, (0..side * side).map(|_| false), Rules::default());
        let (build, grid) = settings.time(open);
        let (mut grid, middle) = (grid?, side / 2);
        let time = |grid: &Grid, steps: u32| {
            let find = |_| grid.find((middle, middle), (middle + steps, middle));
            settings
                .time(|| (0..QUERIES).map(find).for_each(|route| drop(std::hint::black_box(route))))
                .0
        };
        let step = time(&grid, 1);
        grid.set_cost((middle + 2, middle), WALL)?;
        let around = time(&grid, 4);
        grid.set_cost((0, 0), 2.0)?;
        let [step, around, weighted] =
            [step, around, time(&grid, 1)].map(|s| s * 1e9 / f64::from(QUERIES));
        report::row(&side.to_string(), &[build * 1e3, step, around, weighted]);
    }
    Ok(())
}
