//! One search, watched by `--steps`, `--trace` or both.

use std::io::{self, Write};

use anyhow::Result;
use pathstar::draw::StepTable;
use pathstar::io::{TraceNode, TraceView, TraceWriter, write_atomically};
use pathstar::{Cell, EventKind, Grid, GridError, Route};

use crate::args::{FindArgs, OutputFormat};
use crate::output::Output;

/// The route, and the cells expanded.
type Explored = (Route<Cell>, Vec<Cell>);

pub fn watched_search(
    grid: &Grid,
    ends: (Cell, Cell),
    args: &FindArgs,
    out: &mut Output,
) -> Result<Explored> {
    // Programs that read JSON or CSV must find nothing else on standard output.
    let steps_out = if args.format == OutputFormat::Text { out } else { &mut Output::stderr() };
    let steps_out = args.steps.then_some(steps_out);
    let Some(path) = &args.trace else {
        return Ok(search(grid, ends, args, steps_out, None)??);
    };
    // A refused search must leave the file as it was, and is no fault of that file.
    let mut refusal = None;
    let written = write_atomically(path, |file| {
        search(grid, ends, args, steps_out, Some(file))?.map_err(|error| {
            refusal = Some(error);
            io::ErrorKind::Other.into()
        })
    });
    refusal.map_or_else(|| Ok(written?), |error| Err(error.into()))
}

fn search(
    grid: &Grid,
    (from, to): (Cell, Cell),
    args: &FindArgs,
    steps_out: Option<&mut Output>,
    trace_out: Option<&mut dyn Write>,
) -> io::Result<Result<Explored, GridError>> {
    let mut steps = steps_out.map(|out| (StepTable::new(Cell::to_string), out));
    let describe = |cell: &Cell| TraceNode::from(cell);
    let begin_trace = |out| TraceWriter::begin(out, TraceView::Cells, describe, &[from], &[to]);
    let mut trace = trace_out.map(begin_trace).transpose()?;
    let mut explored = Vec::new();
    let mut record = |event: pathstar::Event<Cell>| {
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
    let searched = grid.trace(&[from], &[to], &args.search.options(), |event| {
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
        trace.finish(route.path.last())?;
    }
    Ok(Ok((route, explored)))
}
