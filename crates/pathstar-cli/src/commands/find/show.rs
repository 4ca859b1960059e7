//! One route on standard output.

use std::borrow::Borrow;
use std::io::{self, Write};

use anyhow::Result;
use pathstar::Route;

use crate::args::OutputFormat;
use crate::geojson;
use crate::output::Output;
use crate::report::{cost_in_words, guarantee_in_words, snapped_ends, write_fact, write_json_line};
use crate::subject::Subject;

/// Longer paths are shown by their ends.
const MOST_NODES_IN_WORDS: usize = 40;

/// Prints a route, and says whether it reaches a goal. `write_rows` writes its path as CSV.
pub fn show<M: Subject>(
    map: &M,
    answer: &M::Answer,
    format: OutputFormat,
    out: &mut Output,
    write_rows: impl FnOnce(&mut Output) -> io::Result<()>,
) -> Result<bool> {
    let route = answer.borrow();
    let summarise = |out: &mut Output| {
        write_summary(out, route, map.reading())?;
        map.named_measures(answer)
            .try_for_each(|(label, value)| write_fact(out, label, cost_in_words(value)))
    };
    match format {
        OutputFormat::Json | OutputFormat::Gpx => write_json_line(out, &map.json(answer))?,
        OutputFormat::Geojson => {
            let feature = (map.json(answer).without_path(), map.geometry(&route.path)?);
            geojson::write_collection(out, [feature])?;
        }
        OutputFormat::Csv => {
            write_rows(out)?;
            out.flush()?;
            if !out.is_closed() {
                summarise(&mut Output::stderr())?;
            }
        }
        OutputFormat::Text => {
            summarise(out)?;
            write_path(out, map, &route.path)?;
        }
    }
    Ok(route.is_found())
}

pub fn write_summary<N>(
    out: &mut Output,
    route: &Route<N>,
    reading: Option<String>,
) -> io::Result<()> {
    write_fact(out, "status", route.status)?;
    if route.partial {
        write_fact(out, "partial", "the path stops short of the goal")?;
    }
    for end in snapped_ends(route.snapped) {
        write_fact(out, "snapped", format_args!("the {end} was moved out of a wall"))?;
    }
    if let Some(cost) = route.cost {
        write_fact(out, "cost", cost_in_words(cost))?;
        write_fact(out, "guarantee", guarantee_in_words(route.guarantee))?;
    }
    write_fact(out, "algorithm", route.engine)?;
    write_fact(out, "expanded", route.expanded)?;
    reading.map_or(Ok(()), |reading| write_fact(out, "values", reading))
}

pub fn write_path<M: Subject>(out: &mut Output, map: &M, path: &[M::Node]) -> io::Result<()> {
    match path.len() {
        0 => Ok(()),
        1..=MOST_NODES_IN_WORDS => write_fact(out, "path", map.in_words(path)),
        length => {
            let (first, last) = (map.in_words(&path[..3]), map.in_words(&path[length - 3..]));
            write_fact(
                out,
                "path",
                format_args!("{first} ... {last} (--format csv lists all {length})"),
            )
        }
    }
}
