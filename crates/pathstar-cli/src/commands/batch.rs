//! `pathstar batch`: a file of queries, answered in input order.
//!
//! Queries go to the library in rounds, so that results appear early and memory stays bounded.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use pathstar::io::{Expected, Reading};
use pathstar::{Batch, Cell, Route, Status};

use crate::args::{BatchArgs, OutputFormat};
use crate::input::{is_stdin, load_map, open};
use crate::output::{Output, tell};
use crate::progress::Progress;
use crate::report::{Points, RouteJson, cost_in_words, reading_in_words, write_json_line};

const ROUND: usize = 1 << 16;
const ROUND_WITH_PATHS: usize = 1 << 12;
const MOST_MISMATCHES_TOLD: usize = 10;

struct Answer<'a> {
    line: u64,
    pair: (Cell, Cell),
    route: &'a Route<Cell>,
    /// Only under `--check`.
    expected: Option<Expected>,
}

impl Answer<'_> {
    fn matches(&self) -> Option<bool> {
        // A search that gave up has not shown that there is no path.
        self.expected
            .map(|expected| self.route.status != Status::Limit && expected.matches(self.route.cost))
    }
}

pub fn run(args: &BatchArgs, out: &mut Output) -> Result<bool> {
    ensure!(
        !(is_stdin(&args.map.path) && is_stdin(&args.queries)),
        "the map and the queries cannot both come from standard input"
    );
    let began = Instant::now();
    let map = load_map(&args.map, args.rules.rules())?;
    let queries = open(&args.queries)?.grid_queries(&map.grid)?;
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
        paths: args.paths,
        progress: advance.as_ref().map(|advance| advance as &(dyn Fn() + Sync)),
    };
    let options = args.search.options();
    let round = if args.paths { ROUND_WITH_PATHS } else { ROUND };
    let mut tally = Tally::default();
    // Even without queries there is one round, which checks the options and prints the header.
    for first in (0..queries.pairs.len().max(1)).step_by(round) {
        let pairs = &queries.pairs[first..queries.pairs.len().min(first + round)];
        let began = Instant::now();
        let routes = map.grid.find_many(pairs, &options, &batch)?;
        tally.searching += began.elapsed();

        let mut print = || {
            if first == 0 && args.format == OutputFormat::Csv {
                write_csv_header(out, args)?;
            }
            for (index, route) in (first..).zip(&routes) {
                let expected = queries.expected[index].filter(|_| args.check);
                let answer = Answer {
                    line: queries.lines[index],
                    pair: queries.pairs[index],
                    route,
                    expected,
                };
                tally.add(&answer);
                match args.format {
                    OutputFormat::Text => write_text(out, &answer, args),
                    OutputFormat::Json => write_json(out, &answer, args, map.reading),
                    OutputFormat::Csv => write_csv(out, &answer, args),
                }?;
            }
            out.flush()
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
    if !out.is_closed() {
        tally.tell(args, loading, map.reading);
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
    fn add(&mut self, answer: &Answer) {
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

    fn tell(&self, args: &BatchArgs, loading: Duration, reading: Reading) {
        for mismatch in &self.first_mismatches {
            tell(format_args!("mismatch: {}, {mismatch}", args.queries.display()));
        }
        if let Some(reading) = reading_in_words(reading) {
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

fn write_text(out: &mut Output, answer: &Answer, args: &BatchArgs) -> io::Result<()> {
    let (Answer { route, .. }, (from, to)) = (answer, answer.pair);
    write!(out, "{from} -> {to}  {}", route.status)?;
    if let Some(cost) = route.cost {
        write!(out, "  cost {} ({})", cost_in_words(cost), route.guarantee.name())?;
    }
    write!(out, "  {} expanded {}", route.engine, route.expanded)?;
    if let Some(expected) = answer.expected.filter(|_| answer.matches() == Some(false)) {
        write!(out, "  MISMATCH: expected {}", expected.cost)?;
    }
    if args.paths && !route.path.is_empty() {
        write!(out, "  path {}", Points(&route.path))?;
    }
    writeln!(out)
}

fn write_json(
    out: &mut Output,
    answer: &Answer,
    args: &BatchArgs,
    reading: Reading,
) -> io::Result<()> {
    let mut json = RouteJson::new(answer.route, reading);
    json.path = json.path.filter(|_| args.paths);
    json.expected = answer.expected.map(|expected| expected.cost);
    json.matches = answer.matches();
    write_json_line(out, &json)
}

fn write_csv_header(out: &mut Output, args: &BatchArgs) -> io::Result<()> {
    let check = if args.check { ",expected,matches" } else { "" };
    let path = if args.paths { ",path" } else { "" };
    writeln!(out, "from_x,from_y,to_x,to_y,status,cost,algorithm,guarantee,expanded{check}{path}")
}

fn write_csv(out: &mut Output, answer: &Answer, args: &BatchArgs) -> io::Result<()> {
    let (Answer { route, .. }, (from, to)) = (answer, answer.pair);
    write!(out, "{from},{to},{},", route.status)?;
    if let Some(cost) = route.cost {
        write!(out, "{cost}")?;
    }
    write!(out, ",{},{},{}", route.engine, route.guarantee.name(), route.expanded)?;
    match answer.expected.zip(answer.matches()) {
        Some((expected, matches)) => write!(out, ",{},{matches}", expected.cost)?,
        None if args.check => write!(out, ",,")?,
        None => {}
    }
    if args.paths {
        write!(out, ",\"{}\"", Points(&route.path))?;
    }
    writeln!(out)
}
