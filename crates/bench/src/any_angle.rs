//! Exact any-angle paths: whole scenario files, and single queries on large maps never seen before.

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use pathstar::io::{LoadOptions, Map, Queries, Source};
use pathstar::{AnyAngle, Grid, GridError, Point, Rules};

use crate::{Settings, report};

/// Each scenario file, and the folder of its map.
const SCENARIOS: [(&str, &str); 5] = [
    ("aurora.euclid", "any-angle"),
    ("16room_000.euclid", "grids/bench"),
    ("AcrosstheCape.euclid", "grids/bench"),
    ("AcrosstheCape.published", "grids/bench"),
    ("brc202d.euclid", "grids/bench"),
];

pub fn scenarios(settings: &Settings) -> Result<()> {
    let columns = ["Scenarios", "Set-up (ms)", "With set-up", "Second pass", "`polyanya`"];
    report::heading("Any-angle, µs per query", &columns);
    let mut ratios = Vec::new();
    for (name, folder) in SCENARIOS.into_iter().filter(|(name, _)| settings.wants(name)) {
        let map_name = name.split('.').next().unwrap_or(name);
        let map_file = settings.data.join(format!("{folder}/{map_name}.map"));
        let grid = match pathstar::io::load(&map_file, &LoadOptions::default())? {
            Map::Grid(map) => map.grid,
            _ => bail!("{map_name} is not a grid"),
        };
        let (set_up, map) = settings.time(|| AnyAngle::new(&grid));
        let (map, file) = (map?, settings.data.join(format!("any-angle/{name}.scen")));
        let queries = Source::open(&file)?.any_angle_queries(&grid, &map)?;
        let (cold, costs) = settings.time(|| answer(&AnyAngle::new(&grid)?, &queries.pairs));
        check(name, &queries, &costs?, |_| 1e-6)?;
        answer(&map, &queries.pairs)?;
        let (warm, costs) = settings.time(|| answer(&map, &queries.pairs));
        check(name, &queries, &costs?, |_| 1e-6)?;
        let has_peer = map_name == "aurora" && !settings.alone;
        let peer = if has_peer { time_peer(settings, &queries)? } else { f64::NAN };
        ratios.extend(has_peer.then_some(peer / cold));
        let [cold, warm, peer] =
            [cold, warm, peer].map(|all| all * 1e6 / queries.pairs.len() as f64);
        report::row(name, &[set_up * 1e3, cold, warm, peer]);
    }
    report::mean("With set-up, over `polyanya`", ratios, Some(4.0));
    Ok(())
}

pub fn fresh_maps(settings: &Settings) -> Result<()> {
    const SIDE: u32 = 4096;
    let columns = ["Walls", "Set-up", "First query, 100 cells", "First query, across"];
    report::heading("Any-angle on a fresh 4096² map of scattered walls, ms", &columns);
    for density in [0.001, 0.01, 0.1] {
        let mut rng = Rng::with_seed(1);
        let walls = (0..SIDE * SIDE).map(|_| rng.f64() < density);
        let mut grid = Grid::from_walls(SIDE, SIDE, walls, Rules::default())?;
        let [start, near, far] = [(50, 700), (130, 760), (4040, 3100)].map(pathstar::Cell::from);
        [start, near, far].into_iter().try_for_each(|cell| grid.set_cost(cell, 1.0))?;
        let mut figures = vec![settings.time(|| AnyAngle::new(&grid)).0 * 1e3];
        for goal in [near, far] {
            let fresh = (0..settings.repeats.max(1)).map(|_| AnyAngle::new(&grid));
            let maps = fresh.collect::<Result<Vec<_>, _>>()?;
            let mut unused = maps.iter();
            let (seconds, route) = settings.time(|| unused.next().map(|map| map.find(start, goal)));
            let there = route.transpose()?.and_then(|route| route.cost);
            let gap = there.zip(maps[0].find(goal, start)?.cost).map(|(a, b)| (a - b).abs());
            ensure!(gap.is_some_and(|gap| gap < 1e-6), "the way back from {goal} is not as long");
            figures.push(seconds * 1e3);
        }
        report::row(&format!("{}%", density * 100.0), &figures);
    }
    Ok(())
}

fn answer(map: &AnyAngle, pairs: &[(Point, Point)]) -> Result<Vec<Option<f64>>, GridError> {
    pairs.iter().map(|&(from, to)| Ok(map.find(from, to)?.cost)).collect()
}

fn check(
    name: &str,
    queries: &Queries<Point>,
    costs: &[Option<f64>],
    tolerance: impl Fn(f64) -> f64,
) -> Result<()> {
    for ((&cost, expected), line) in costs.iter().zip(&queries.expected).zip(&queries.lines) {
        let wanted = expected.map_or(f64::NAN, |expected| expected.cost);
        let agrees = cost.is_some_and(|cost| (cost - wanted).abs() <= tolerance(wanted));
        ensure!(agrees, "{name}, line {line}: the length is {wanted}, not {cost:?}");
    }
    Ok(())
}

/// The seconds for all the queries. The peer's mesh is made and baked outside the timing.
#[cfg(polyanya)]
fn time_peer(settings: &Settings, queries: &Queries<Point>) -> Result<f64> {
    let bytes = std::fs::read(settings.data.join("any-angle/aurora-merged.mesh"))?;
    let mut mesh = polyanya::Mesh::try_from(polyanya::PolyanyaFile::from_bytes(&bytes))?;
    mesh.bake();
    let corner = |point: Point| glam::Vec2::new(point.x as f32 + 0.5, point.y as f32 + 0.5);
    let length = |&(from, to)| mesh.path(corner(from), corner(to)).map(|path| path.length.into());
    let (seconds, costs) = settings.time(|| queries.pairs.iter().map(length).collect::<Vec<_>>());
    // It counts in `f32`.
    check("polyanya", queries, &costs, |length| length * 1e-4)?;
    Ok(seconds)
}

#[cfg(not(polyanya))]
fn time_peer(_: &Settings, _: &Queries<Point>) -> Result<f64> {
    eprintln!("To time the polyanya crate, build with RUSTFLAGS=\"--cfg polyanya\".");
    Ok(f64::NAN)
}
