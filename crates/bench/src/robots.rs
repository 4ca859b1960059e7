//! ROS maps: every cell checked against Nav2's loader, and its queries beside `pathfinding`.

use std::fs::read_to_string;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use pathstar::io::{LoadOptions, Map, load};
use pathstar::{Cell, Clearance, Corners, Grid, Occupancy, Rules, Unknown, World, WorldOptions};
use sha2::{Digest, Sha256};

use crate::grid_peer::{DIAGONAL, HEADINGS, STRAIGHT};
use crate::{Settings, report};

pub fn costmaps(settings: &Settings) -> Result<()> {
    let folder = settings.data.join("ros");
    let checked = check_occupancy(&folder)?;
    let columns = [
        "map",
        "load ms",
        "costmap ms",
        "strict costmap ms",
        "query ms",
        "pathfinding ms",
        "ratio",
    ];
    report::heading("Robot costmaps", &columns);
    let rules = Rules { corners: Corners::Always, ..Rules::default() };
    let strict =
        WorldOptions { radius: Some(0.22), inflation_radius: Some(0.7), ..WorldOptions::default() };
    let nav2 =
        WorldOptions { clearance: Some(Clearance::Nav2), unknown: Some(Unknown::Allow), ..strict };
    let mut ratios = Vec::new();
    let maps = [("nav2", "depot"), ("nav2", "warehouse"), ("smac_bench", "100by100_20")];
    for (source, name) in maps.into_iter().filter(|map| settings.wants(map.1)) {
        let (loading, map) =
            settings.time(|| occupancy(&folder.join(format!("{source}/{name}.yaml"))));
        let map = map?;
        let (strictly, _) = settings.time(|| World::from_occupancy(&map, rules, &strict));
        let (building, world) = settings.time(|| World::from_occupancy(&map, rules, &nav2));
        let (world, side, [left, bottom, _]) = (world?, map.resolution(), map.origin());
        let centre = |x: f64, y: f64| (left + (x + 0.5) * side, bottom + (y + 0.5) * side);
        let mut queries = Vec::new();
        for line in read_to_string(folder.join(format!("queries/{source}_{name}.txt")))?.lines() {
            let numbers: Result<Vec<f64>, _> = line.split_whitespace().map(str::parse).collect();
            let [sx, sy, gx, gy, cost] = numbers?[..] else { bail!("{name}: bad query {line:?}") };
            queries.push((centre(sx, sy), centre(gx, gy), cost));
        }
        let time = |find: &dyn Fn((f64, f64), (f64, f64)) -> Option<f64>| {
            let all = || queries.iter().map(|&(from, to, _)| find(from, to)).collect::<Vec<_>>();
            let (seconds, costs) = settings.time(all);
            for (cost, query) in costs.into_iter().zip(&queries) {
                let agrees =
                    cost.is_some_and(|cost| (cost - query.2).abs() <= 1e-6 * query.2.max(1.0));
                ensure!(agrees, "{name}: {query:?} costs {cost:?}");
            }
            Ok(seconds * 1e3 / queries.len() as f64)
        };
        let ours = time(&|from, to| Some(world.find(from, to).ok()?.cost? / side))?;
        let peer = Peer::new(world.grid().expect("an occupancy grid is flat"));
        let theirs = match settings.alone {
            true => f64::NAN,
            false => time(&|from, to| peer.find(world.cell(from).ok()?, world.cell(to).ok()?))?,
        };
        report::row(
            name,
            &[loading * 1e3, building * 1e3, strictly * 1e3, ours, theirs, theirs / ours],
        );
        ratios.push(theirs / ours);
    }
    report::mean("Beside pathfinding", ratios, Some(6.0));
    println!("\n{checked} maps match Nav2's loader cell for cell.");
    Ok(())
}

fn occupancy(yaml: &Path) -> Result<Occupancy> {
    match load(yaml, &LoadOptions::default())? {
        Map::Occupancy(map) => Ok(map),
        _ => bail!("{} is not a ROS map", yaml.display()),
    }
}

fn check_occupancy(folder: &Path) -> Result<usize> {
    let table = read_to_string(folder.join("expected_occupancy.tsv"))?;
    for expected in table.lines().skip(1) {
        let name = expected.split('\t').next().unwrap_or_default();
        let map = occupancy(&folder.join(name))?;
        let (counts, bytes) = (map.counts(), map.values().iter().map(|&value| value as u8));
        let digest = Sha256::digest(bytes.collect::<Vec<_>>());
        let hash: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        let size = [map.width(), map.height()].map(u64::from);
        let figures =
            [size[0], size[1], counts.free, counts.occupied, counts.unknown, counts.between];
        let found =
            format!("{name}\t{}\t{hash}", figures.map(|figure| figure.to_string()).join("\t"));
        ensure!(found == expected, "expected {expected}\n   found {found}");
    }
    Ok(table.lines().count() - 1)
}

/// The `pathfinding` crate with integer costs, on a padded copy of the costmap. It cuts corners.
struct Peer {
    stride: u32,
    /// 252 times each cell's cost, or 0 for a wall.
    cells: Vec<u16>,
}

impl Peer {
    fn new(grid: &Grid) -> Self {
        let stride = grid.width() + 2;
        let cells = (0..stride * (grid.height() + 2)).map(|id| {
            let cost = grid.cost(((id % stride).wrapping_sub(1), (id / stride).wrapping_sub(1)));
            if cost.is_finite() { (cost * 252.0).round() as u16 } else { 0 }
        });
        Self { stride, cells: cells.collect() }
    }

    fn find(&self, from: Cell, to: Cell) -> Option<f64> {
        let stride = self.stride;
        let [start, goal] = [from, to].map(|cell| (cell.y + 1) * stride + cell.x + 1);
        let moves = |&id: &u32| {
            HEADINGS.iter().filter_map(move |&(dx, dy)| {
                let next = id.wrapping_add_signed(dy * stride as i32 + dx);
                let (cost, length) =
                    (self.cells[next as usize], if dx * dy == 0 { STRAIGHT } else { DIAGONAL });
                (cost != 0).then_some((next, u64::from(cost) * length))
            })
        };
        let estimate = |&id: &u32| {
            let (columns, rows) =
                ((id % stride).abs_diff(to.x + 1), (id / stride).abs_diff(to.y + 1));
            let (most, least) = (u64::from(columns.max(rows)), u64::from(columns.min(rows)));
            252 * (most * STRAIGHT + least * (DIAGONAL - STRAIGHT))
        };
        let found = pathfinding::prelude::astar(&start, moves, estimate, |&id| id == goal);
        std::hint::black_box(found).map(|(_, cost)| cost as f64 / (252 * STRAIGHT) as f64)
    }
}
