//! `pathstar batch`: a file of queries, answered in input order.
//!
//! Queries go to the library in rounds, so that results appear early and memory stays bounded.

use std::borrow::Borrow;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use pathstar::io::{Expected, Map, Source};
use pathstar::{Batch, Route, Status};

use crate::args::{BatchArgs, OutputFormat};
use crate::geojson;
use crate::input::load_with_rules;
use crate::output::{Output, tell};
use crate::progress::Progress;
use crate::report::{RouteJson, cost_in_words, snapped_ends, write_json_line};
use crate::subject::world::WorldMap;
use crate::subject::{Job, Subject};

const ROUND: usize = 1 << 18;
const ROUND_WITH_PATHS: usize = 1 << 12;
const MOST_MISMATCHES_TOLD: usize = 10;

struct Answer<'a, M: Subject> {
    map: &'a M,
    line: u64,
    pair: (M::Node, M::Node),
    found: &'a M::Answer,
    route: &'a Route<M::Node>,
    /// Only under `--check`.
    expected: Option<Expected>,
}

impl<M: Subject> Answer<'_, M> {
    fn json(&self, args: &BatchArgs) -> RouteJson<'_> {
        let mut json = self.map.json(self.found);
        json.expected = self.expected.map(|expected| expected.cost);
        json.matches = self.matches();
        if args.paths { json } else { json.without_path() }
    }

    fn matches(&self) -> Option<bool> {
        // A search that gave up has not shown that there is no path.
        self.expected.map(|expected| {
            self.route.status != Status::Limit
                && expected.matches(self.route.cost.filter(|_| !self.route.partial))
        })
    }
}

pub fn run(args: &BatchArgs, out: &mut Output) -> Result<bool> {
    ensure!(
        args.format != OutputFormat::Gpx,
        "--format gpx cannot be used with batch: it holds one route"
    );
    let (began, threads) = (Instant::now(), crate::threads::start(args.threads));
    let (map, source) = (load_with_rules(&args.map, &args.rules)?, Source::open(&args.queries)?);
    Queries { args, source, began, out }.run_on(map, (&args.map, &args.rules), threads)
}

struct Queries<'a> {
    args: &'a BatchArgs,
    source: Source,
    began: Instant,
    out: &'a mut Output,
}

impl Job for Queries<'_> {
    fn world(&self, map: &Map) -> Result<WorldMap> {
        WorldMap::for_queries(map, &self.args.rules, &self.source)
    }

    fn run(self, map: &impl Subject) -> Result<bool> {
        answer(map, self)
    }
}

fn answer<M: Subject>(map: &M, Queries { args, source, began, out }: Queries) -> Result<bool> {
    let is_geojson = args.format == OutputFormat::Geojson;
    if is_geojson {
        map.geometry(&[])?;
    }
    let queries = map.queries(&source)?;
    drop(source);
    let loading = began.elapsed();
    ensure!(
        !args.check || queries.expected.iter().any(Option::is_some),
        "--check needs expected costs, but {} gives none; add a cost column",
        args.queries.display()
    );

    let progress = Progress::bar("Searching", queries.pairs.len() as u64);
    let advance = progress.as_ref().map(|progress| || progress.advance());
    let batch = Batch {
        threads: args.threads.map(usize::from),
        paths: args.paths || is_geojson,
        progress: advance.as_ref().map(|advance| advance as &(dyn Fn() + Sync)),
    };
    let options = map.options(&args.search)?;
    let round = if batch.paths { ROUND_WITH_PATHS } else { ROUND };
    let mut tally = Tally::default();
    // Even without queries there is one round, which checks the options and prints the header.
    for first in (0..queries.pairs.len().max(1)).step_by(round) {
        let pairs = &queries.pairs[first..queries.pairs.len().min(first + round)];
        let began = Instant::now();
        let routes = map.find_many(pairs, &options, &batch)?;
        tally.searching += began.elapsed();

        let mut print = || -> Result<()> {
            if first == 0 && args.format == OutputFormat::Csv {
                write_csv_header(out, map, args)?;
            } else if first == 0 && is_geojson {
                out.write_all(geojson::OPENING.as_bytes())?;
            }
            for (index, found) in (first..).zip(&routes) {
                let expected = queries.expected[index].filter(|_| args.check);
                let answer = Answer {
                    line: queries.lines[index],
                    pair: queries.pairs[index],
                    map,
                    found,
                    route: found.borrow(),
                    expected,
                };
                tally.add(&answer);
                match args.format {
                    OutputFormat::Text => write_text(out, &answer, args),
                    OutputFormat::Json | OutputFormat::Gpx => {
                        write_json_line(out, &answer.json(args))
                    }
                    OutputFormat::Geojson => geojson::write_feature(
                        out,
                        index,
                        answer.json(args),
                        map.geometry(&answer.route.path)?,
                    ),
                    OutputFormat::Csv => write_csv(out, &answer, args),
                }?;
            }
            Ok(out.flush()?)
        };
        match &progress {
            Some(progress) => progress.suspend(print),
            None => print(),
        }?;
        if out.is_closed() && !args.check {
            break;
        }
    }
    drop(progress);
    if is_geojson {
        out.write_all(geojson::CLOSING.as_bytes())?;
    }
    if !out.is_closed() {
        tally.tell(args, loading, map.reading());
        map.credit().into_iter().for_each(tell);
    }
    Ok(tally.mismatches == 0)
}

#[derive(Default)]
struct Tally {
    queries: usize,
    found: usize,
    checked: usize,
    mismatches: usize,
    first_mismatches: Vec<String>,
    searching: Duration,
}

impl Tally {
    fn add(&mut self, answer: &Answer<impl Subject>) {
        self.queries += 1;
        self.found += usize::from(answer.route.status == Status::Found);
        self.checked += usize::from(answer.expected.is_some());
        if answer.matches() == Some(false) {
            self.mismatches += 1;
            if let Some(expected) =
                answer.expected.filter(|_| self.mismatches <= MOST_MISMATCHES_TOLD)
            {
                let got = answer.route.cost.map_or(answer.route.status.to_string(), cost_in_words);
                self.first_mismatches
                    .push(format!("line {}: expected {}, got {got}", answer.line, expected.cost));
            }
        }
    }

    fn tell(&self, args: &BatchArgs, loading: Duration, reading: Option<String>) {
        for mismatch in &self.first_mismatches {
            tell(format_args!("mismatch: {}, {mismatch}", args.queries.display()));
        }
        if let Some(reading) = reading {
            tell(format_args!("values {reading}"));
        }
        let [loading, searching] = [loading, self.searching].map(|time| time.as_secs_f64() * 1e3);
        tell(format_args!(
            "{} of {} found; loading {loading:.3} ms, searching {searching:.3} ms ({:.2} µs a query)",
            self.found,
            self.queries,
            searching * 1e3 / self.queries.max(1) as f64,
        ));
        if args.check {
            tell(format_args!(
                "{} of {} expected costs match",
                self.checked - self.mismatches,
                self.checked
            ));
        }
    }
}

fn write_text<M: Subject>(
    out: &mut Output,
    answer: &Answer<M>,
    args: &BatchArgs,
) -> io::Result<()> {
    let (Answer { map, route, .. }, (from, to)) = (answer, answer.pair);
    write!(out, "{} -> {}  {}", map.in_words(&[from]), map.in_words(&[to]), route.status)?;
    if let Some(cost) = route.cost {
        write!(out, "  cost {} ({})", cost_in_words(cost), route.guarantee.name())?;
    }
    for (name, value) in map.named_measures(answer.found) {
        write!(out, "  {name} {}", cost_in_words(value))?;
    }
    if route.partial {
        write!(out, "  partial")?;
    }
    snapped_ends(route.snapped).try_for_each(|end| write!(out, "  {end} snapped"))?;
    write!(out, "  {} expanded {}", route.engine, route.expanded)?;
    if let Some(expected) = answer.expected.filter(|_| answer.matches() == Some(false)) {
        write!(out, "  MISMATCH: expected {}", expected.cost)?;
    }
    if args.paths && !route.path.is_empty() {
        write!(out, "  path {}", map.in_words(&route.path))?;
    }
    writeln!(out)
}

fn write_csv_header<M: Subject>(out: &mut Output, map: &M, args: &BatchArgs) -> io::Result<()> {
    let (ends, measures) =
        (map.end_columns(), String::from_iter(M::MEASURES.iter().flat_map(|name| [",", name])));
    let check = if args.check { ",expected,matches" } else { "" };
    let path = if args.paths { ",path" } else { "" };
    let partial = if args.search.unit.partial { ",partial" } else { "" };
    let snapped = if args.search.unit.snap.is_some() { ",snapped" } else { "" };
    writeln!(
        out,
        "{ends},status,cost{measures},algorithm,guarantee,expanded{partial}{snapped}{check}{path}"
    )
}

fn write_csv(out: &mut Output, answer: &Answer<impl Subject>, args: &BatchArgs) -> io::Result<()> {
    let (Answer { map, route, .. }, (from, to)) = (answer, answer.pair);
    write!(out, "{},{},{},", map.node_in_csv(from), map.node_in_csv(to), route.status)?;
    if let Some(cost) = route.cost {
        write!(out, "{cost}")?;
    }
    for measure in map.measures(answer.found) {
        if measure.is_finite() { write!(out, ",{measure}") } else { write!(out, ",") }?;
    }
    write!(out, ",{},{},{}", route.engine, route.guarantee.name(), route.expanded)?;
    if args.search.unit.partial {
        write!(out, ",{}", route.partial)?;
    }
    if args.search.unit.snap.is_some() {
        write!(out, ",{}", Vec::from_iter(snapped_ends(route.snapped)).join(" "))?;
    }
    match answer.expected.zip(answer.matches()) {
        Some((expected, matches)) => write!(out, ",{},{matches}", expected.cost)?,
        None if args.check => write!(out, ",,")?,
        None => {}
    }
    if args.paths {
        write!(out, ",{}", map.path_in_csv(&route.path))?;
    }
    writeln!(out)
}
