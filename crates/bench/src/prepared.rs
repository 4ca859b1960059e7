//! The suites for prepared grids: building, opening and querying.

use std::time::Instant;

use anyhow::Result;
use pathstar::io::{LoadOptions, Map, Source, write_grid};
use pathstar::{GridOptions, Moves, PrepareOptions};

use crate::grid_data::{TARGET_MAPS, Workload};
use crate::grids::{as_bends, time_ours, time_peer};
use crate::{Settings, report};

/// The ratio to `pathfinding` leaves out these maps, as its target does.
const UNRATED: [&str; 2] = ["random512-10-0", "scene_mp_2p_01"];

/// Prepares the workload's grid, and replaces it by a saved and reopened copy. Gives the
/// milliseconds to build and to open, and the megabytes of the index and of the file.
fn prepare(settings: &Settings, work: &mut Workload) -> Result<[f64; 4]> {
    let started = Instant::now();
    let index = work.grid.prepare(&PrepareOptions::default())?.index;
    let (build, mut bytes) = (started.elapsed().as_secs_f64(), Vec::new());
    write_grid(&mut bytes, &work.grid, &[], &[])?;
    // Copying the bytes stands in for reading a cached file.
    let open = || Source::from_bytes("map.pathstar", bytes.clone()).load(&LoadOptions::default());
    let (opening, map) = settings.time(open);
    let Map::Grid(map) = map? else { anyhow::bail!("the file does not hold a grid") };
    work.grid = map.grid;
    let memory = index.map_or(0, |index| index.bytes());
    Ok([build * 1e3, opening * 1e3, memory as f64 / 1e6, bytes.len() as f64 / 1e6])
}

const COSTS: [&str; 4] = ["build, ms", "open, ms", "index, MB", "file, MB"];

pub fn uniform(settings: &Settings) -> Result<()> {
    let times = ["Map", "pathfinding", "auto", "bends", "×", "every cell", "whole file, bends"];
    report::heading("Prepared grids: µs per query", &[&times[..], &COSTS].concat());
    let mut ratios = Vec::new();
    for name in TARGET_MAPS.into_iter().chain([UNRATED[1]]).filter(|name| settings.wants(name)) {
        let (mut work, is_rated) =
            (Workload::moving_ai(settings, name, 200)?, !UNRATED.contains(&name));
        let peer = if is_rated { time_peer(settings, &work)? } else { f64::NAN };
        let auto = time_ours(settings, &work, &as_bends())?;
        let costs = prepare(settings, &mut work)?;
        let bends = time_ours(settings, &work, &as_bends())?;
        let cells = time_ours(settings, &work, &GridOptions::default())?;
        let mut whole = Workload::moving_ai(settings, name, usize::MAX)?;
        whole.grid = work.grid;
        let whole = time_ours(settings, &whole, &as_bends())?;
        report::row(name, &[&[peer, auto, bends, peer / bends, cells, whole][..], &costs].concat());
        ratios.extend(is_rated.then_some(peer / bends));
    }
    report::mean("prepared, bends", ratios, Some(2200.0));
    Ok(())
}

pub fn weighted(settings: &Settings) -> Result<()> {
    let times = ["Map", "auto", "prepared", "×"];
    report::heading("Prepared weighted grids: µs per query", &[times, COSTS].concat());
    let mut ratios = Vec::new();
    for name in ["noise1024", "blobs1024"].into_iter().filter(|name| settings.wants(name)) {
        for moves in [Moves::Four, Moves::Eight] {
            let mut work = Workload::weighted(settings, name, moves)?;
            let auto = time_ours(settings, &work, &GridOptions::default())?;
            let costs = prepare(settings, &mut work)?;
            let prepared = time_ours(settings, &work, &GridOptions::default())?;
            report::row(
                &work.name,
                &[[auto, prepared, auto / prepared].as_slice(), &costs].concat(),
            );
            ratios.push(auto / prepared);
        }
    }
    report::mean("prepared, weighted", ratios, Some(5.0));
    Ok(())
}
