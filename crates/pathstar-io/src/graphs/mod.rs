//! The way in for graphs: tells the format, reads the edges, then what is known of the nodes.

mod costs;
mod dimacs;
mod edge_list;
mod graphml;
mod lookalikes;
mod node_table;
pub(crate) mod prepared;

use std::path::PathBuf;
use std::sync::Arc;

use pathstar_core::{Algorithm, SearchError};
use pathstar_graph::{Directedness, Graph, GraphBuilder, GraphHeuristic, GraphOptions};
use pathstar_grid::Rules;

pub use self::costs::CostSource;
pub(crate) use self::edge_list::open_ends;
pub(crate) use self::node_table::NODE_COLUMNS;
pub use self::node_table::coordinate_axes;
pub use self::prepared::{save_graph, write_graph};
use crate::{Cause, Format, Kind, LoadOptions, Result, Source, xml};

/// How to read a graph.
#[derive(Clone, Debug, Default)]
pub struct GraphLoadOptions {
    /// Let every edge lead both ways.
    pub undirected: bool,
    /// A table of `id,x,y`, `id,lon,lat` or `id,h`, or a DIMACS `.co` file.
    pub nodes: Option<PathBuf>,
    /// The column or attribute that holds the costs.
    pub cost_column: Option<String>,
    /// Let every edge cost 1.
    pub unweighted: bool,
}

impl GraphLoadOptions {
    /// Each option, and whether it has been given.
    pub(crate) fn given(&self) -> [(&'static str, bool); 4] {
        [
            ("undirected", self.undirected),
            ("nodes", self.nodes.is_some()),
            ("cost-column", self.cost_column.is_some()),
            ("unweighted", self.unweighted),
        ]
    }

    /// Refuses the options that have been given, for a map that is a grid.
    pub(crate) fn check_unused(&self) -> Result<()> {
        let reason =
            "a table is a graph only with a header such as from,to,cost or with kind graph";
        refuse_given(&self.given(), "a grid", reason)
    }

    /// Where the costs come from.
    ///
    /// # Errors
    /// If the options name a column and also ask for none.
    pub fn cost_source(&self) -> Result<CostSource<'_>> {
        let both = self.unweighted && self.cost_column.is_some();
        refuse_given(&[("cost-column", both)], "unweighted", "one reads costs, the other none")?;
        Ok(match &self.cost_column {
            Some(name) => CostSource::Named(name),
            None if self.unweighted => CostSource::Unweighted,
            None => CostSource::Usual,
        })
    }

    fn directedness(&self) -> Directedness {
        if self.undirected { Directedness::Undirected } else { Directedness::Directed }
    }
}

pub(crate) fn refuse_given(
    options: &[(&str, bool)],
    with: &str,
    reason: &'static str,
) -> Result<()> {
    match options.iter().find(|(_, is_given)| *is_given) {
        Some((option, _)) => {
            Err(Cause::Options(SearchError::conflict(option, with, reason)).into())
        }
        None => Ok(()),
    }
}

/// A graph, and what else its files said.
pub struct GraphMap {
    /// The graph itself. Its edges are in the order of the file.
    pub graph: Graph,
    /// The format that it came in.
    pub format: Format,
    /// The `h` column of the node table, by node index.
    pub estimates: Option<Arc<[f64]>>,
    /// What the user should hear of, such as two names that differ only in letter case.
    pub warning: Option<String>,
}

/// Makes a map's table of `estimates` the heuristic of a single query, unless the options name
/// another or their algorithm takes none.
pub fn offer_estimates(estimates: Option<&Arc<[f64]>>, options: &mut GraphOptions) {
    use Algorithm::{AStar, Auto, Greedy, Ida};
    if let (Some(table), GraphHeuristic::Auto, Auto | AStar | Greedy | Ida) =
        (estimates, &options.heuristic, options.search.algorithm)
    {
        options.heuristic = GraphHeuristic::Table(table.clone());
    }
}

/// The format of the graph that this is, if it is one.
pub(crate) fn recognise(source: &Source, kind: Option<Kind>) -> Option<Format> {
    let (opening, extension) = (source.opening(), source.extension());
    if kind == Some(Kind::Grid) || opening.trim().is_empty() {
        None
    } else if extension == "graphml" || xml::recognise(&opening, "graphml") {
        Some(Format::GraphMl)
    } else if extension == "gr" || dimacs::recognise(&opening) {
        Some(Format::Dimacs)
    } else {
        (kind == Some(Kind::Graph) || edge_list::recognise(&opening)).then_some(Format::EdgeList)
    }
}

/// Refuses the options for grids that have been given `with` another kind of map.
pub(crate) fn check_no_grid_options(all: &LoadOptions, with: &str) -> Result<()> {
    let usual = Rules::default();
    let for_grids = [
        ("values", all.values.is_some()),
        ("moves", all.rules.moves != usual.moves),
        ("corners", all.rules.corners != usual.corners),
        ("diagonal-cost", all.rules.diagonal_cost != usual.diagonal_cost),
        ("wrap", all.rules.wrap != usual.wrap),
        ("hex-layout", all.rules.hex_layout != usual.hex_layout),
    ];
    let for_grids =
        for_grids.map(|(name, differs)| (name, differs || all.stated_rules.contains(&name)));
    refuse_given(&for_grids, with, "it applies to the cells of a grid")
}

/// Each file's bytes are dropped before the graph is laid out, which is when memory peaks.
pub(crate) fn read(source: Source, format: Format, all: &LoadOptions) -> Result<GraphMap> {
    check_no_grid_options(all, "a graph")?;
    let options = &all.graph;
    let reader = match format {
        Format::GraphMl => graphml::read,
        Format::Dimacs => dimacs::read,
        _ => edge_list::read,
    };
    let mut builder: GraphBuilder = source.read_text(|text| reader(text, options))?;
    let beside = || dimacs::coordinates_beside(source.path.as_ref()?);
    let nodes = options.nodes.clone().or_else(|| beside().filter(|_| format == Format::Dimacs));
    drop(source.bytes);
    let nodes = nodes.map(Source::open).transpose()?.or(source.companion.map(|file| *file));
    let estimates = nodes.map(|file| node_table::read(file, &mut builder)).transpose()?.flatten();
    let graph = builder.build()?;
    let warning = if format == Format::EdgeList { lookalikes::check(&graph)? } else { None };
    Ok(GraphMap { graph, format, estimates, warning })
}
