//! Turns the arguments that name files and points into the things they name.

use std::fs;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, bail};
use pathstar::io::{GraphMap, LoadOptions, Map, Roads, Source};
use pathstar::{Cell, Graph, Grid, NodeIndex};

use crate::args::{MapArgs, RuleArgs, SearchArgs, refuse_off_grid, refuse_on_graph};
use crate::output::tell;
use crate::progress::Progress;

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn load_map(args: &MapArgs) -> Result<Map> {
    load(args, &args.options())
}

pub fn load(args: &MapArgs, options: &LoadOptions) -> Result<Map> {
    let source = Source::open(&args.path)?;
    let _progress = Progress::spinner("Loading");
    let map = source.load(options)?;
    if let Map::Graph(GraphMap { warning: Some(warning), .. }) = &map {
        tell(format_args!("warning: {warning}"));
    }
    match &map {
        Map::Roads(Roads { unmatched_speeds: 0, .. }) => {}
        Map::Roads(Roads { unmatched_speeds, .. }) => {
            tell(format_args!("warning: {unmatched_speeds} of the speeds are for no usable road"));
        }
        _ => args.roads.check_unused("this map")?,
    }
    Ok(map)
}

/// The nodes named with `option`.
pub fn nodes(graph: &Graph, option: &'static str, names: &[String]) -> Result<Vec<NodeIndex>> {
    let node = |name: &String| {
        graph.node(name).or_else(|error| {
            let mut all = (0..graph.node_count() as NodeIndex).map(|node| graph.name(node));
            match all.find(|other| other.eq_ignore_ascii_case(name.trim())) {
                Some(other) => bail!("{option}: {error}; did you mean {other:?}?"),
                None => bail!("{option}: {error}"),
            }
        })
    };
    names.iter().map(node).collect()
}

/// The map with all that the options of movement add to it.
pub fn load_with_rules(args: &MapArgs, rules: &RuleArgs) -> Result<Map> {
    let (world, stated_rules) = (rules.world(), rules.stated());
    let options = LoadOptions { rules: rules.rules(), world, stated_rules, ..args.options() };
    let mut map = load(args, &options)?;
    match &mut map {
        Map::Grid(map) => rules.fixtures.add_to(&mut map.grid)?,
        Map::Roads(_) => rules.check_for_roads()?,
        Map::Graph(_) => refuse_on_graph(rules.fixtures.in_use())?,
        _ => refuse_off_grid(rules.fixtures.in_use())?,
    }
    Ok(map)
}

/// The cells given with `option`, and those in its file.
pub fn cells(
    grid: &Grid,
    option: &str,
    given: &[String],
    file: Option<&Path>,
) -> Result<Vec<Cell>> {
    let read = |point: &String| cell(grid, point).with_context(|| format!("{option} {point}"));
    let mut cells = given.iter().map(read).collect::<Result<Vec<_>>>()?;
    if let Some(file) = file {
        cells.extend(Source::open(file)?.grid_points(grid)?.places);
    }
    Ok(cells)
}

/// Like [`cells`], or else those that the map marks with `letter`.
pub fn endpoints(
    grid: &Grid,
    (option, given, file): (&str, &[String], Option<&Path>),
    (letter, marked): (char, &[Cell]),
) -> Result<Vec<Cell>> {
    match (given, file, marked) {
        ([], None, []) => bail!("the map has no {letter}; give {option} X,Y"),
        ([], None, _) => Ok(marked.to_vec()),
        _ => cells(grid, option, given, file),
    }
}

pub fn cell(grid: &Grid, point: &str) -> Result<Cell> {
    let [x, y] =
        coordinates(point).context("expected a column and a row as whole numbers, as in 3,4")?;
    Ok(grid.cell(x, y)?)
}

/// The two numbers of a point such as `3,4` or `(3, 4)`.
pub fn coordinates<T: FromStr>(point: &str) -> Option<[T; 2]> {
    numbers(point)?.try_into().ok()
}

/// The numbers between the commas, perhaps in brackets.
pub fn numbers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    let list = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    list.split(',').map(|number| number.trim().parse().ok()).collect()
}

/// The files that the options of movement and search read, each with its role.
pub fn input_files<'a>(
    map: &'a MapArgs,
    rules: &'a RuleArgs,
    search: &'a SearchArgs,
) -> Vec<(&'static str, Option<&'a Path>)> {
    let mut files = map_files(map, rules);
    files.push(("--blocked-file", search.unit.blocked_file.as_deref()));
    files
}

/// The files that make up the map, each with its role.
pub fn map_files<'a>(
    map: &'a MapArgs,
    rules: &'a RuleArgs,
) -> Vec<(&'static str, Option<&'a Path>)> {
    let others = [
        ("the map", Some(&*map.path).filter(|path| !is_stdin(path))),
        ("--nodes", map.nodes.as_deref()),
    ];
    others.into_iter().chain(rules.fixtures.files()).chain(map.roads.files()).collect()
}

/// Refuses to write one file over another that this run reads or writes.
pub fn check_distinct(
    read: &[(&str, Option<&Path>)],
    written: &[(&str, Option<&Path>)],
) -> Result<()> {
    let identity = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    let mut files =
        Vec::from_iter(read.iter().filter_map(|&(role, path)| Some((role, identity(path?)?))));
    for (role, path) in written.iter().filter_map(|&(role, path)| Some((role, identity(path?)?))) {
        if let Some((other, _)) = files.iter().find(|(_, other)| *other == path) {
            bail!("{role} would overwrite {other}; choose another file");
        }
        files.push((role, path));
    }
    Ok(())
}
