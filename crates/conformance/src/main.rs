//! Holds the real `pathstar` command to a folder of cases and published answers.
//!
//! Usage: `conformance PATHSTAR FOLDER [FILTER]`. Only checks whose names contain the filter run.

mod answers;
mod cases;
mod prepared;
mod roads;
mod robots;
mod walks;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

/// A test of the command at this path.
type Test = dyn Fn(&Path) -> Result<()>;

struct Check {
    name: String,
    run: Box<Test>,
}

fn all_checks(folder: &Path) -> Result<Vec<Check>> {
    let groups = [
        cases::from_file(&folder.join("cases/grids.json"))?,
        cases::from_file(&folder.join("cases/graphs.json"))?,
        cases::from_file(&folder.join("cases/games.json"))?,
        answers::any_angle(&folder.join("data/any-angle"), &folder.join("data/grids"))?,
        answers::graphs(&folder.join("data/graphs"))?,
        roads::checks(&folder.join("data/osm"))?,
        answers::scenarios(&folder.join("data/grids"))?,
        answers::weighted(&folder.join("data/weighted"))?,
        prepared::graphs(&folder.join("data/graphs"))?,
        prepared::grids(&folder.join("data/grids"))?,
        robots::occupancy(&folder.join("data/ros"))?,
        robots::costmaps(&folder.join("data/ros"))?,
        robots::voxels(&folder.join("data/voxels"))?,
    ];
    ensure!(
        groups.iter().all(|group| !group.is_empty()),
        "some data is missing from {}",
        folder.display()
    );
    Ok(groups.into_iter().flatten().collect())
}

fn main() -> Result<ExitCode> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let (pathstar, folder, filter) = match &args[..] {
        [pathstar, folder] => (pathstar, folder, ""),
        [pathstar, folder, filter] => (pathstar, folder, &**filter),
        _ => bail!("usage: conformance PATHSTAR FOLDER [FILTER]"),
    };
    let pathstar: PathBuf = std::path::absolute(pathstar)?;
    let mut checks = all_checks(Path::new(folder))?;
    checks.retain(|check| check.name.contains(filter));
    ensure!(!checks.is_empty(), "no check's name contains {filter:?}");

    let mut failures = 0;
    for check in &checks {
        match (check.run)(&pathstar) {
            Ok(()) => println!("ok    {}", check.name),
            Err(error) => {
                failures += 1;
                println!("FAIL  {}: {error:#}", check.name);
            }
        }
    }
    println!("{} of {} checks passed", checks.len() - failures, checks.len());
    Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
