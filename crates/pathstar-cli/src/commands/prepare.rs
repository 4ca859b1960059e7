//! `pathstar prepare`: builds a map's index, and saves both in one file.

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use pathstar::PrepareOptions;
use pathstar::io::{Map, Roads, save_graph, save_grid, write_atomically, write_roads};
use serde_json::json;

use crate::args::PrepareArgs;
use crate::facts::{self, write_facts};
use crate::input::{check_distinct, load_with_rules, map_files};
use crate::output::Output;
use crate::progress::Progress;

pub fn run(args: &PrepareArgs, out: &mut Output) -> Result<bool> {
    let path = &*args.output;
    ensure!(
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pathstar")),
        "--output {}: the name must end in .pathstar",
        path.display()
    );
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(|it| it.is_dir()), "--output {}: no such folder", path.display());
    check_distinct(&map_files(&args.map, &args.rules), &[("--output", Some(path))])?;
    ensure!(
        !args.rules.is_any_angle(),
        "--moves any cannot be used with prepare: an index is for steps from cell to cell"
    );
    let map = load_with_rules(&args.map, &args.rules)?;

    let progress = Progress::shares("Preparing");
    let report = |share| progress.iter().for_each(|progress| progress.reach(share));
    let options = PrepareOptions {
        max_memory: args.max_memory.unwrap_or(PrepareOptions::default().max_memory),
        threads: args.threads.map(usize::from),
        progress: Some(&report),
        cancel: None,
    };
    let began = Instant::now();
    let (built, index, time) = match map {
        Map::Grid(mut map) => {
            let (built, time) = (map.grid.prepare(&options)?, began.elapsed());
            save_grid(path, &map.grid, &map.starts, &map.goals)?;
            (built.to_string(), built.index.map(|index| (index.name(), index.bytes())), time)
        }
        Map::Graph(mut map) => {
            let (built, time) = (map.graph.prepare(&options)?, began.elapsed());
            save_graph(path, &map.graph, map.estimates.as_deref())?;
            (built.to_string(), built.index.map(|index| (index.name(), index.bytes())), time)
        }
        Map::Roads(Roads { mut map, .. }) => {
            args.map.roads.check_unused("prepare")?;
            match args.max_memory {
                Some(_) => map.prepare_within(&options)?,
                None => map.prepare_if_possible(&options)?,
            }
            let (time, index) = (began.elapsed(), map.index_bytes().map(|it| ("hierarchy", it)));
            write_atomically(path, |file| write_roads(&map, file))?;
            (index.map_or("no index", |_| "a contraction hierarchy").to_owned(), index, time)
        }
        _ => bail!("prepare needs roads, a 2D grid or a graph; no index serves this kind of map"),
    };
    drop(progress);

    let mut facts = vec![("built", json!(built))];
    facts.extend(facts::of_index(index));
    facts.push(("seconds", json!(time.as_micros() as f64 / 1e6)));
    write_facts(out, &facts, args.format)?;
    Ok(true)
}
