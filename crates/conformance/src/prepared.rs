//! The published answers again, from the files that `pathstar prepare` writes.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::Check;
use crate::answers::{check_costs, files_ending, scenario_tolerance};
use crate::walks::Walks;

/// Every `NAME.map.scen`, on the `NAME.map` beside it. On some, no index would help.
pub fn grids(folder: &Path) -> Result<Vec<Check>> {
    let check = |queries: PathBuf| {
        let map = queries.with_extension("");
        check(map, queries, None, scenario_tolerance, |walks| walks.on_grid())
    };
    Ok(files_ending(folder, ".map.scen")?.into_iter().map(check).collect())
}

/// Every `NAME.queries.csv`, on the `NAME.gr.gz` beside it.
pub fn graphs(folder: &Path) -> Result<Vec<Check>> {
    let check = |queries: PathBuf| {
        let map = queries.with_extension("").with_extension("gr.gz");
        check(map, queries, Some("hierarchy"), |_| 1e-6, |walks| walks.on_graph())
    };
    Ok(files_ending(folder, ".queries.csv")?.into_iter().map(check).collect())
}

fn check(
    map: PathBuf,
    queries: PathBuf,
    index: Option<&'static str>,
    tolerance: fn(f64) -> f64,
    walk: fn(Walks) -> Result<()>,
) -> Check {
    let name = format!("{} prepared", queries.display());
    let run = move |pathstar: &Path| {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("map.pathstar");
        let mut command = Command::new(pathstar);
        command.arg("prepare").arg(&map).arg("-o").arg(&file).args(["--format", "json"]);
        let output = command.output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let summary: Value = serde_json::from_slice(&output.stdout)?;
        ensure!(index.is_none_or(|index| summary["index"] == index), "it built {summary}");
        check_costs(pathstar, &file, &queries, &[], tolerance)?;
        walk(Walks { pathstar, prepared: &file, map: &map, queries: &queries })
    };
    Check { name, run: Box::new(run) }
}
