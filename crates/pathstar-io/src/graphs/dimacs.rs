//! The files of the ninth DIMACS challenge: `.gr` for arcs and `.co` for coordinates.

use std::path::{Path, PathBuf};

use pathstar_graph::{Coordinates, GraphBuilder, NodeIndex, Surface};

use super::node_table::Column;
use super::{CostSource, GraphLoadOptions};
use crate::error::{on_line, quoted, refuse};
use crate::{Result, text};

/// How the header of each file opens.
const ARCS: &str = "p sp";
const COORDINATES: &str = "p aux sp co";

/// A header may claim this many nodes beyond those that its arcs can touch, and no more, so that a
/// tiny file cannot take all memory.
pub(super) const MOST_LONE_NODES: usize = 10_000_000;

/// The lines that are not comments, from the one that opens with `p` if that is near the top.
fn records(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let first = text::header_line(text, &[ARCS, COORDINATES]).unwrap_or(1);
    text::lines(text)
        .filter(move |&(line, record)| line >= first && !record.starts_with(['c', 'C']))
}

/// The words of a line that has exactly this many.
#[inline]
fn words<const N: usize>(line: &str) -> Option<[&str; N]> {
    let mut rest = line.split_ascii_whitespace();
    let words = std::array::from_fn(|_| rest.next().unwrap_or(""));
    (!words[N - 1].is_empty() && rest.next().is_none()).then_some(words)
}

pub fn recognise(opening: &str) -> bool {
    records(opening).next().is_some_and(|(_, line)| text::is_header(line, ARCS))
}

pub fn holds_coordinates(text: &str) -> bool {
    records(text).next().is_some_and(|(_, line)| text::is_header(line, COORDINATES))
}

/// The `.co` or `.co.gz` file with the same name as a `.gr` or `.gr.gz`.
pub fn coordinates_beside(path: &Path) -> Option<PathBuf> {
    let is_gzip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    let unzipped = if is_gzip { path.with_extension("") } else { path.to_owned() };
    let candidates =
        ["co", "co.gz", "CO", "CO.GZ"].map(|extension| unzipped.with_extension(extension));
    candidates.into_iter().find(|candidate| candidate.is_file())
}

pub fn read(text: &str, options: &GraphLoadOptions) -> Result<GraphBuilder> {
    if let CostSource::Named(_) = options.cost_source()? {
        refuse!("a DIMACS arc has one cost, so --cost-column has nothing to choose");
    }
    let mut records = records(text);
    let (header_line, header) = records.next().unwrap_or((1, ""));
    let (mut builder, arcs) = on_line(header_line, || {
        let Some([_, _, nodes, arcs]) = words(header).filter(|_| text::is_header(header, ARCS))
        else {
            refuse!("expected p sp NODES ARCS")
        };
        let (Ok(nodes), Ok(arcs)) = (nodes.parse::<usize>(), arcs.parse::<usize>()) else {
            refuse!("the numbers of nodes and arcs must be whole numbers");
        };
        if nodes > arcs.saturating_mul(2).saturating_add(MOST_LONE_NODES) {
            refuse!("of {nodes} nodes, more than the limit of {MOST_LONE_NODES} would have no arc");
        }
        Ok((GraphBuilder::numbered(options.directedness(), nodes, 1)?, arcs))
    })?;
    let mut count = 0;
    for (line, record) in records {
        on_line(line, || {
            let Some(["a" | "A", from, to, cost]) = words(record) else {
                refuse!("expected a FROM TO COST")
            };
            let cost = if options.unweighted { 1.0 } else { number_in(cost)? };
            let (from, to) = (node(&mut builder, from)?, node(&mut builder, to)?);
            Ok(builder.edge(from, to, cost)?)
        })?;
        count += 1;
    }
    if count != arcs {
        refuse!("line {header_line} announces {arcs} arcs, but the file has {count}");
    }
    Ok(builder)
}

/// Coordinates are taken as planar. The heuristic is sound for microdegrees too.
pub fn read_coordinates(text: &str, builder: &mut GraphBuilder) -> Result<()> {
    let mut points = Column::default();
    for (line, record) in records(text).skip(1) {
        on_line(line, || {
            let Some(["v" | "V", id, x, y]) = words(record) else { refuse!("expected v ID X Y") };
            let point = [number_in(x)?, number_in(y)?];
            Surface::Planar.check(point, || id.to_owned())?;
            points.set(node(builder, id)?, point, id)
        })?;
    }
    let points = points.finish(builder)?;
    builder.coordinates(Coordinates { surface: Surface::Planar, points });
    Ok(())
}

#[inline]
fn node(builder: &mut GraphBuilder, name: &str) -> Result<NodeIndex> {
    let Ok(node) = builder.node(name) else {
        refuse!("there is no node {}: they run from 1 to {}", quoted(name), builder.node_count());
    };
    Ok(node)
}

#[inline]
fn number_in(word: &str) -> Result<f64> {
    let Some(number) = text::number(word) else { refuse!("{} is not a number", quoted(word)) };
    Ok(number)
}
