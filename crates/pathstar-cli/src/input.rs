//! Turns the arguments that name files and points into the things they name.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use pathstar::io::{Map, Source};
use pathstar::{Cell, Graph, Grid, NodeIndex, Rules};

use crate::args::MapArgs;
use crate::progress::Progress;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn open(path: &Path) -> pathstar::io::Result<Source> {
    match is_stdin(path) {
        true => Source::from_reader("standard input", std::io::stdin().lock()),
        false => Source::open(path),
    }
}

pub fn load_map(args: &MapArgs, rules: Rules) -> Result<Map> {
    let source = open(&args.path)?;
    let _progress = Progress::spinner("Loading");
    Ok(source.load(&args.options(rules))?)
}

/// The nodes named with `option`.
pub fn nodes(graph: &Graph, option: &'static str, names: &[String]) -> Result<Vec<NodeIndex>> {
    names.iter().map(|name| graph.node(name).context(option)).collect()
}

/// The cell given with `option`, or else the one cell that the map marks with `letter`.
pub fn endpoint(
    grid: &Grid,
    option: &str,
    given: &[String],
    letter: char,
    marked: &[Cell],
) -> Result<Cell> {
    match (given, marked) {
        ([_, _, ..], _) => bail!("{option} can be given only once on a grid"),
        ([point], _) => cell(grid, point).with_context(|| format!("{option} {point}")),
        ([], &[cell]) => Ok(cell),
        ([], []) => bail!("the map has no {letter}; give {option} X,Y"),
        ([], _) => bail!(
            "the map has {} cells marked {letter}; choose one with {option} X,Y",
            marked.len()
        ),
    }
}

fn cell(grid: &Grid, point: &str) -> Result<Cell> {
    let coordinates =
        point.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']).split(',');
    let coordinates: Vec<_> = coordinates.map(|coordinate| coordinate.trim().parse()).collect();
    let [Ok(x), Ok(y)] = coordinates[..] else {
        bail!("expected a column and a row as whole numbers, as in 3,4");
    };
    Ok(grid.cell(x, y)?)
}

/// Refuses to write one file over another that this run reads or writes.
pub fn check_distinct(files: &[(&str, Option<&Path>)]) -> Result<()> {
    let identity = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    let files: Vec<_> =
        files.iter().filter_map(|&(role, path)| Some((role, identity(path?)?))).collect();
    for (index, (role, path)) in files.iter().enumerate() {
        if let Some((other, _)) = files[..index].iter().find(|(_, other)| other == path) {
            bail!("{role} would overwrite {other}; choose another file");
        }
    }
    Ok(())
}
