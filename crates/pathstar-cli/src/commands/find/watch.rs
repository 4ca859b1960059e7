//! One search, watched by `--steps`, `--trace` or both.

use std::borrow::Borrow;
use std::hash::Hash;
use std::io::{self, Write};

use anyhow::Result;
use pathstar::draw::StepTable;
use pathstar::io::{TraceNode, TraceView, TraceWriter, write_atomically};
use pathstar::{Event, EventKind, Route};

use crate::args::{FindArgs, OutputFormat};
use crate::output::Output;

/// A query's ends, and how its map's nodes are shown.
pub struct Watched<'a, N> {
    pub starts: &'a [N],
    pub goals: &'a [N],
    pub view: TraceView,
    /// Safe for a terminal.
    pub name: Box<dyn Fn(&N) -> String + 'a>,
    pub describe: Box<dyn Fn(&N) -> TraceNode + 'a>,
}

/// Gives the route that `traced` finds, and the nodes expanded.
pub fn watched_search<N: Copy + Eq + Hash, R: Borrow<Route<N>>>(
    watched: &Watched<N>,
    traced: impl FnOnce(&mut dyn FnMut(Event<N>)) -> Result<R>,
    args: &FindArgs,
    out: &mut Output,
) -> Result<(R, Vec<N>)> {
    // Programs that read JSON or CSV must find nothing else on standard output.
    let steps_out = if args.format == OutputFormat::Text { out } else { &mut Output::stderr() };
    let steps_out = args.steps.then_some(steps_out);
    let Some(path) = &args.trace else {
        return search(watched, traced, steps_out, None)?;
    };
    // A refused search must leave the file as it was, and is no fault of that file.
    let mut refusal = None;
    let written = write_atomically(path, |file| {
        search(watched, traced, steps_out, Some(file))?.map_err(|error| {
            refusal = Some(error);
            io::ErrorKind::Other.into()
        })
    });
    refusal.map_or_else(|| Ok(written?), Err)
}

fn search<N: Copy + Eq + Hash, R: Borrow<Route<N>>>(
    Watched { starts, goals, view, name, describe }: &Watched<N>,
    traced: impl FnOnce(&mut dyn FnMut(Event<N>)) -> Result<R>,
    steps_out: Option<&mut Output>,
    trace_out: Option<&mut dyn Write>,
) -> io::Result<Result<(R, Vec<N>)>> {
    let mut steps = steps_out.map(|out| (StepTable::new(name), out));
    let begin_trace = |out| TraceWriter::begin(out, *view, describe, starts, goals);
    let mut trace = trace_out.map(begin_trace).transpose()?;
    let mut explored = Vec::new();
    let mut record = |event: Event<N>| {
        explored.extend((event.kind == EventKind::Expand).then_some(event.node));
        if let Some(trace) = &mut trace {
            trace.record(&event)?;
        }
        match &mut steps {
            Some((table, out)) if !out.is_closed() => table.record(event, out),
            _ => Ok(()),
        }
    };

    let mut recorded = Ok(());
    let searched = traced(&mut |event| {
        if recorded.is_ok() {
            recorded = record(event);
        }
    });
    recorded?;
    let route = match searched {
        Ok(route) => route,
        Err(error) => return Ok(Err(error)),
    };
    if let Some((table, out)) = steps {
        table.finish(out)?;
    }
    if let Some(trace) = trace {
        trace.finish(route.borrow().path.last())?;
    }
    Ok(Ok((route, explored)))
}
