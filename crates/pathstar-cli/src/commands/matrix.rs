//! `pathstar matrix`: the costs between all pairs of some points.

use std::io::{self, Write};

use anyhow::Result;
use pathstar::Batch;
use pathstar::io::{Map, Source};
use serde::Serialize;

use crate::args::{MatrixArgs, TableFormat};
use crate::input::load_with_rules;
use crate::output::{Output, tell};
use crate::progress::Progress;
use crate::report::{cost_in_words, write_json_line};
use crate::safe::{csv_field, printable};
use crate::subject::world::WorldMap;
use crate::subject::{Job, Subject};

/// In JSON, infinity is null.
#[derive(Serialize)]
struct Table<'a> {
    sources: &'a [String],
    targets: &'a [String],
    costs: Vec<&'a [f64]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attribution: Option<&'a str>,
}

pub fn run(args: &MatrixArgs, out: &mut Output) -> Result<bool> {
    let threads = crate::threads::start(args.threads);
    let map = load_with_rules(&args.map, &args.rules)?;
    let files = [Some(&args.points), args.targets.as_ref()].into_iter().flatten();
    let files = files.map(Source::open).collect::<Result<_, _>>()?;
    Pairs { args, files, out }.run_on(map, (&args.map, &args.rules), threads)
}

struct Pairs<'a> {
    args: &'a MatrixArgs,
    /// The points, and perhaps the targets.
    files: Vec<Source>,
    out: &'a mut Output,
}

impl Job for Pairs<'_> {
    fn world(&self, map: &Map) -> Result<WorldMap> {
        WorldMap::for_points(map, &self.args.rules, &self.files)
    }

    fn run(self, map: &impl Subject) -> Result<bool> {
        answer(map, self).map(|()| true)
    }
}

fn answer(map: &impl Subject, Pairs { args, files, out }: Pairs) -> Result<()> {
    let sources = map.points(&files[0])?;
    let targets = files.get(1).map(|file| map.points(file)).transpose()?;
    let targets = targets.as_ref().unwrap_or(&sources);
    let progress = Progress::bar("Searching", sources.ids.len() as u64);
    let advance = || progress.iter().for_each(Progress::advance);
    let batch =
        Batch { threads: args.threads.map(usize::from), paths: false, progress: Some(&advance) };
    let costs =
        map.matrix([&sources.places, &targets.places], &map.options(&args.search)?, &batch)?;
    drop(progress);
    if let Some(reading) = map.reading() {
        tell(format_args!("values {reading}"));
    }

    map.credit().into_iter().for_each(tell);
    let width = targets.ids.len();
    let costs = (0..sources.ids.len()).map(|row| &costs[row * width..][..width]).collect();
    let table =
        Table { sources: &sources.ids, targets: &targets.ids, costs, attribution: map.credit() };
    Ok(match args.format {
        TableFormat::Json => write_json_line(out, &table),
        TableFormat::Csv => table
            .rows(csv_field, |cost| cost.to_string())
            .try_for_each(|row| writeln!(out, "{}", row.join(","))),
        TableFormat::Text => write_aligned(out, &table),
    }?)
}

impl Table<'_> {
    /// The header, then a row for each source. An unreachable pair is empty.
    fn rows(
        &self,
        name: fn(&str) -> String,
        number: fn(f64) -> String,
    ) -> impl Iterator<Item = Vec<String>> {
        let header = ["id"].into_iter().chain(self.targets.iter().map(String::as_str)).map(name);
        let cell = move |&cost: &f64| if cost.is_finite() { number(cost) } else { String::new() };
        let rows = (self.sources.iter().zip(&self.costs))
            .map(move |(id, costs)| [name(id)].into_iter().chain(costs.iter().map(cell)).collect());
        [header.collect()].into_iter().chain(rows)
    }
}

fn write_aligned(out: &mut Output, table: &Table) -> io::Result<()> {
    let mut widths = vec![0; table.targets.len() + 1];
    for row in table.rows(printable, cost_in_words) {
        // Past this, one long name would pad every row.
        widths
            .iter_mut()
            .zip(row)
            .for_each(|(width, cell)| *width = cell.chars().count().min(80).max(*width));
    }
    table.rows(printable, cost_in_words).try_for_each(|row| {
        let padded = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}"));
        writeln!(out, "{}", Vec::from_iter(padded).join("  ").trim_end())
    })
}
