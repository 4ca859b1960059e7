//! ROS maps against Nav2's loader and planner, and voxel maps against their scenarios.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::Check;
use crate::answers::{check_costs, files_ending};

/// How the published costs on ROS maps were found.
const NAV2: &str = "--radius 0.22 --inflation-radius 0.7 --cost-scaling 3 --clearance nav2 \
                    --unknown allow --corners always";

/// A voxel map whose file is larger than this has only a sample of its scenarios run.
const LARGE_MAP_BYTES: u64 = 1_000_000;
const SAMPLE: usize = 500;

fn info(pathstar: &Path, map: &Path) -> Result<Value> {
    let output = Command::new(pathstar).arg("info").arg(map).args(["--format", "json"]).output()?;
    serde_json::from_slice(&output.stdout)
        .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())
}

/// The size and counts of each map in `expected_occupancy.tsv`.
pub fn occupancy(folder: &Path) -> Result<Vec<Check>> {
    let check = |line: &str| {
        let fields = Vec::from_iter(line.split('\t').map(String::from));
        let map = folder.join(&fields[0]);
        let name = format!("{} counts", map.display());
        let run = move |pathstar: &Path| {
            let facts = info(pathstar, &map)?;
            let found = ["width", "height", "free", "blocked", "unknown", "between"]
                .map(|name| facts[name].to_string());
            ensure!(fields.get(1..7) == Some(&found), "expected {fields:?}, got {facts}");
            Ok(())
        };
        Check { name, run: Box::new(run) }
    };
    let table = fs::read_to_string(folder.join("expected_occupancy.tsv"))?;
    Ok(table.lines().skip(1).map(check).collect())
}

/// Every `queries/SOURCE_NAME.txt`, on `SOURCE/NAME.yaml`.
pub fn costmaps(folder: &Path) -> Result<Vec<Check>> {
    let maps = files_ending(folder, ".yaml")?;
    let check = |queries: PathBuf| {
        let is_its_map = |map: &&PathBuf| {
            let parts = map.strip_prefix(folder).unwrap_or(map).with_extension("txt");
            let name = Vec::from_iter(parts.iter().map(|part| part.to_string_lossy())).join("_");
            queries.ends_with(name)
        };
        let map = maps.iter().find(is_its_map).cloned();
        let map = map.with_context(|| format!("no map for {}", queries.display()))?;
        let name = queries.display().to_string();
        Ok(Check { name, run: Box::new(move |pathstar| check_costmap(pathstar, &map, &queries)) })
    };
    files_ending(&folder.join("queries"), ".txt")?.into_iter().map(check).collect()
}

/// The queries are in cells, and the command takes metres.
fn check_costmap(pathstar: &Path, map: &Path, queries: &Path) -> Result<()> {
    let facts = info(pathstar, map)?;
    let side = facts["resolution"].as_f64().context("info gives no resolution")?;
    let [left, bottom, _]: [f64; 3] = serde_json::from_value(facts["origin"].clone())?;
    let centre =
        |x: f64, y: f64| format!("{},{}", left + (x + 0.5) * side, bottom + (y + 0.5) * side);
    let mut table = String::from("from_x,from_y,to_x,to_y,cost\n");
    for line in fs::read_to_string(queries)?.lines() {
        let numbers: Result<Vec<f64>, _> = line.split_whitespace().map(str::parse).collect();
        let [sx, sy, gx, gy, cost] = numbers?[..] else { bail!("bad query {line:?}") };
        writeln!(table, "{},{},{}", centre(sx, sy), centre(gx, gy), cost * side)?;
    }
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("queries.csv");
    fs::write(&file, table)?;
    check_costs(pathstar, map, &file, &Vec::from_iter(NAV2.split_whitespace()), |_| 1e-6)
}

/// Every `NAME.3dmap.3dscen`, on the `NAME.3dmap` beside it.
pub fn voxels(folder: &Path) -> Result<Vec<Check>> {
    let check = |queries: PathBuf| Check {
        name: queries.display().to_string(),
        run: Box::new(move |pathstar| {
            let (map, text) = (queries.with_extension(""), fs::read_to_string(&queries)?);
            let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
            let (header, scenarios) = lines.split_at_checked(2).context("no header")?;
            let is_large = fs::metadata(&map)?.len() > LARGE_MAP_BYTES;
            let stride = if is_large { (scenarios.len() / SAMPLE).max(1) } else { 1 };
            let chosen = header.iter().chain(scenarios.iter().step_by(stride)).copied();
            let folder = tempfile::tempdir()?;
            let file = folder.path().join("chosen.3dscen");
            fs::write(&file, Vec::from_iter(chosen).join("\n"))?;
            check_costs(pathstar, &map, &file, &[], |cost| 1e-6 * cost.max(1.0))
        }),
    };
    Ok(files_ending(folder, ".3dscen")?.into_iter().map(check).collect())
}
