//! A graph in a `.pathstar` file: its nodes, edges, coordinates, estimates and index.

use std::io::{self, Write};
use std::path::Path;

use pathstar_graph::hierarchy::MetricParts;
use pathstar_graph::{
    Coordinates, Directedness, Edge, Graph, GraphBuilder, GraphError, StoredGraphIndex,
};

use super::dimacs::MOST_LONE_NODES;
use super::{GraphMap, check_no_grid_options, refuse_given};
use crate::container::{Container, Section, Tag, Writer, corrupted};
use crate::{Format, Kind, LoadOptions, Result, write_atomically};

pub(crate) const KIND: Tag = *b"GRPH";
const EDGES: Tag = *b"EDGE";
const NUMBERS: Tag = *b"NUMB";
const NAMES: Tag = *b"NAME";
const POINTS: Tag = *b"PNTS";
const ESTIMATES: Tag = *b"ESTM";
const HIERARCHY: Tag = *b"HIER";
const LANDMARKS: Tag = *b"LAND";

/// Saves a graph with its index, if it has one, and a table of estimates by node, if any.
/// [`load`](crate::load) reads it back. A save that fails leaves an existing file whole.
pub fn save_graph(path: impl AsRef<Path>, graph: &Graph, estimates: Option<&[f64]>) -> Result<()> {
    write_atomically(path, |out| write_graph(out, graph, estimates))
}

/// Like [`save_graph`], to a stream.
pub fn write_graph(
    out: &mut dyn Write,
    graph: &Graph,
    estimates: Option<&[f64]>,
) -> io::Result<()> {
    if estimates.is_some_and(|table| !fits(table, graph)) {
        let fault = "the estimates must be one number, zero or more, for each node";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, fault));
    }
    let (mut file, edges, count) = (Writer::new(KIND), graph.edges(), graph.node_count());
    file.section(EDGES).number(u8::from(graph.directedness() == Directedness::Undirected));
    file.array(&Vec::from_iter(edges.iter().map(|edge| edge.from)));
    file.array(&Vec::from_iter(edges.iter().map(|edge| edge.to)));
    file.array(&Vec::from_iter(edges.iter().map(|edge| edge.cost)));
    match graph.first_number().filter(|_| may_be_numbered(count, edges.len())) {
        Some(first) => _ = file.section(NUMBERS).number(count as u32).number(first),
        None => {
            file.section(NAMES).number(count as u32);
            (0..count as u32).for_each(|node| _ = file.text(&graph.name(node)));
        }
    }
    if let Some(Coordinates { surface, points }) = graph.coordinates() {
        file.section(POINTS).text(surface.name()).array(points.as_flattened());
    }
    if let Some(estimates) = estimates {
        file.section(ESTIMATES).array(estimates);
    }
    match graph.stored_index() {
        Some(StoredGraphIndex::Hierarchy { max_memory, order, parts }) => {
            file.section(HIERARCHY).number(max_memory as u64).array(&order);
            file.array(parts.shortcuts.as_flattened()).array(&parts.kept);
        }
        Some(StoredGraphIndex::Landmarks { are_default, unit, costs }) => {
            file.section(LANDMARKS).number(u8::from(are_default)).number(unit).array(&costs);
        }
        None => {}
    }
    file.write_to(out)
}

/// A count takes four bytes, so it must not be able to claim all memory.
fn may_be_numbered(nodes: usize, edges: usize) -> bool {
    nodes <= edges.saturating_mul(2).saturating_add(MOST_LONE_NODES)
}

fn fits(estimates: &[f64], graph: &Graph) -> bool {
    estimates.len() == graph.node_count() && estimates.iter().all(|&estimate| estimate >= 0.0)
}

pub(crate) fn read(mut file: Container, options: &LoadOptions) -> Result<GraphMap> {
    check_no_grid_options(options, "a graph")?;
    options.world.check_unused("a graph")?;
    let (with, reason) = ("a .pathstar file", "it holds a finished graph");
    refuse_given(&options.graph.given(), with, reason)?;
    refuse_given(&[("kind grid", options.kind == Some(Kind::Grid))], with, reason)?;

    let mut graph = read_graph(&mut file)?;
    let estimates = file.optional(ESTIMATES, |section| match section.array()? {
        table if fits(&table, &graph) => Ok(table.into()),
        _ => section.fault("does not fit its graph"),
    })?;
    let mut restore = |section: &Section, index| unfit(section, graph.restore_index(index));
    let hierarchy = file.optional(HIERARCHY, |section| {
        let max_memory = usize::try_from(section.number::<u64>()?).unwrap_or(usize::MAX);
        let order = section.array()?;
        let parts = MetricParts { shortcuts: section.pairs()?, kept: section.array()? };
        restore(section, StoredGraphIndex::Hierarchy { max_memory, order, parts })
    })?;
    if hierarchy.is_none() {
        file.optional(LANDMARKS, |section| {
            let (are_default, unit, costs) = (flag(section)?, section.number()?, section.array()?);
            restore(section, StoredGraphIndex::Landmarks { are_default, unit, costs })
        })?;
    }
    file.finish()?;
    Ok(GraphMap { graph, format: Format::Prepared, estimates, warning: None })
}

fn read_graph(file: &mut Container) -> Result<Graph> {
    let (directedness, edges) = file.required(EDGES, |section| {
        let way = if flag(section)? { Directedness::Undirected } else { Directedness::Directed };
        let (froms, tos, costs) = (section.values()?, section.values()?, section.values()?);
        if froms.len() != tos.len() || tos.len() != costs.len() {
            return section.fault("has arrays of different lengths");
        }
        Ok((way, froms.zip(tos).zip(costs).map(|((from, to), cost)| Edge { from, to, cost })))
    })?;
    let numbered = file.optional(NUMBERS, |section| {
        let (count, first) = (section.number::<u32>()? as usize, section.number()?);
        if !may_be_numbered(count, edges.len()) {
            return section.fault("claims too many nodes");
        }
        unfit(section, GraphBuilder::numbered(directedness, count, first))
    })?;
    let mut builder = match numbered {
        Some(builder) => builder,
        None => file.required(NAMES, |section| read_names(section, directedness))?,
    };
    file.optional(POINTS, |section| {
        let surface = section.text()?.parse();
        let (surface, points) = (unfit(section, surface)?, section.pairs()?);
        builder.coordinates(Coordinates { surface, points });
        Ok(())
    })?;
    let build = || -> std::result::Result<Graph, GraphError> {
        for Edge { from, to, cost } in edges {
            builder.edge(from, to, cost)?;
        }
        builder.build()
    };
    build().map_err(corrupted)
}

fn read_names(section: &mut Section, directedness: Directedness) -> Result<GraphBuilder> {
    let mut builder = GraphBuilder::new(directedness);
    for node in 0..section.number::<u32>()? {
        if builder.node(section.text()?).ok() != Some(node) {
            return section.fault("repeats a name");
        }
    }
    Ok(builder)
}

fn flag(section: &mut Section) -> Result<bool> {
    match section.number::<u8>()? {
        flag @ 0..=1 => Ok(flag == 1),
        _ => section.fault("has a flag that is neither 0 nor 1"),
    }
}

fn unfit<T>(
    section: &Section,
    result: std::result::Result<T, impl std::fmt::Display>,
) -> Result<T> {
    result.or_else(|error| section.fault(format_args!("is unsound: {error}")))
}
