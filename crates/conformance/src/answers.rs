//! Real maps with published answers, run through `pathstar batch --check`.
//!
//! The costs are compared here as well, so that a fault in `--check` cannot hide a wrong answer.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::Check;

/// Every `NAME.map.scen`, on the `NAME.map` beside it.
pub fn scenarios(folder: &Path) -> Result<Vec<Check>> {
    let check =
        |queries: PathBuf| batch(queries.with_extension(""), queries, &[], scenario_tolerance);
    Ok(files_ending(folder, ".map.scen")?.into_iter().map(check).collect())
}

/// Scenarios round their lengths to as few as 2 decimals or 6 digits.
pub fn scenario_tolerance(cost: f64) -> f64 {
    0.006 + 1e-5 * cost
}

/// Every `NAME.KIND.scen`, on the `NAME.map` beside it or else among the `grids`.
pub fn any_angle(folder: &Path, grids: &Path) -> Result<Vec<Check>> {
    let maps = [files_ending(folder, ".map")?, files_ending(grids, ".map")?].concat();
    let check = |queries: PathBuf| {
        let name = queries.with_extension("").with_extension("map");
        let map = maps.iter().find(|map| map.file_name() == name.file_name());
        let map = map.with_context(|| format!("no map for {}", queries.display()))?;
        Ok(batch(map.clone(), queries, &["--moves", "any"], |cost| 1e-6 * cost))
    };
    files_ending(folder, ".scen")?.into_iter().map(check).collect()
}

/// Every `NAME.moves4.csv` and `NAME.moves8.csv`, on the `NAME.npy` beside it.
pub fn weighted(folder: &Path) -> Result<Vec<Check>> {
    let mut checks = Vec::new();
    for (ending, options) in
        [(".moves4.csv", &["--moves", "4"]), (".moves8.csv", &["--moves", "8"])]
    {
        for queries in files_ending(folder, ending)? {
            let map = queries.with_extension("").with_extension("npy");
            checks.push(batch(map, queries, options, |_| 1e-6));
        }
    }
    Ok(checks)
}

/// Every `NAME.queries.csv`, on the `NAME.gr.gz` beside it, with each kind of heuristic.
pub fn graphs(folder: &Path) -> Result<Vec<Check>> {
    let mut checks = Vec::new();
    for queries in files_ending(folder, ".queries.csv")? {
        let map = queries.with_extension("").with_extension("gr.gz");
        let choices: [&[&str]; 4] = [
            &[],
            &["--heuristic", "euclidean"],
            &["--heuristic", "landmarks"],
            &["--heuristic", "zero"],
        ];
        checks
            .extend(choices.map(|options| batch(map.clone(), queries.clone(), options, |_| 1e-6)));
    }
    Ok(checks)
}

fn batch(
    map: PathBuf,
    queries: PathBuf,
    options: &'static [&str],
    tolerance: fn(f64) -> f64,
) -> Check {
    let name = format!("{} {}", queries.display(), options.join(" ")).trim_end().to_owned();
    let run = move |pathstar: &Path| check_costs(pathstar, &map, &queries, options, tolerance);
    Check { name, run: Box::new(run) }
}

/// Runs a file of queries, and compares each cost with the file's.
pub fn check_costs(
    pathstar: &Path,
    map: &Path,
    queries: &Path,
    options: &[&str],
    tolerance: fn(f64) -> f64,
) -> Result<()> {
    let mut command = Command::new(pathstar);
    command.arg("batch").args([map, queries]).args(options).args(["--check", "--format", "json"]);
    let output = command.output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let published = published_costs(queries)?;
    let results: Vec<&str> = str::from_utf8(&output.stdout)?.lines().collect();
    ensure!(
        results.len() == published.len(),
        "{} results for {} queries",
        results.len(),
        published.len()
    );
    for (result, expected) in results.into_iter().zip(published) {
        let cost = serde_json::from_str::<Value>(result)?["cost"].as_f64();
        let agrees = cost.is_some_and(|cost| (cost - expected).abs() <= tolerance(expected));
        ensure!(agrees, "expected {expected}, got {result}");
    }
    Ok(())
}

/// The number that ends each line after the first. A `.3dscen` has one more line before them, and
/// one more number after.
fn published_costs(path: &Path) -> Result<Vec<f64>> {
    let (text, more) =
        (fs::read_to_string(path)?, usize::from(path.extension() == Some("3dscen".as_ref())));
    let lines = text.lines().skip(1 + more).map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| Ok(line.rsplit([' ', '\t', ',']).nth(more).unwrap_or(line).parse()?)).collect()
}

/// The files at any depth whose names end this way, sorted.
pub fn files_ending(folder: &Path, ending: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_ending(&path, ending)?);
        } else if path.to_string_lossy().ends_with(ending) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
