//! A graph's index: building it, and saving it with the graph.

use std::sync::Arc;

use pathstar::io::save_graph;
use pathstar::{GraphBuilder, GraphIndex};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Graph;
use super::keys::Keys;
use crate::errors::{MapError, NodeError, Raise};
use crate::keywords;
use crate::prepare::{Preparing, SavePath, on_own_threads};

/// A copy, index included, whose nodes have these names.
fn named(graph: &pathstar::Graph, names: &[String]) -> PyResult<pathstar::Graph> {
    let mut builder = GraphBuilder::new(graph.directedness());
    for (index, name) in (0..).zip(names) {
        if builder.node(name).map_err(Raise::raise)? != index {
            return Err(NodeError::new_err(format!("two nodes would both be saved as {name:?}")));
        }
    }
    for edge in graph.edges() {
        builder.edge(edge.from, edge.to, edge.cost).map_err(Raise::raise)?;
    }
    graph.coordinates().into_iter().for_each(|known| builder.coordinates(known.clone()));
    let mut copy = builder.build().map_err(Raise::raise)?;
    if let Some(index) = on_own_threads(|| Ok(graph.stored_index()))? {
        copy.restore_index(index).map_err(|error| MapError::new_err(error.to_string()))?;
    }
    Ok(copy)
}

#[pymethods]
impl Graph {
    /// Build an index that makes queries faster and keeps them exact, and say what was built.
    ///
    /// It takes the keywords of `PrepareOptions`. Other threads wait for it, and Ctrl-C leaves the
    /// graph as it was. After costs are edited, preparing again takes a fraction of the time.
    ///
    /// >>> graph = pathstar.Graph.from_edges([("s", "a", 3), ("a", "g", 4)])
    /// >>> graph.prepare()
    /// 'a contraction hierarchy with ...'
    /// >>> graph.find("s", "g").algorithm
    /// 'hierarchy'
    #[pyo3(signature = (**options))]
    fn prepare(&self, py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<String> {
        let preparing: Preparing = keywords::parse("prepare", options)?;
        self.map.rework(py, |graph| preparing.run(|options| Arc::make_mut(graph).prepare(options)))
    }

    /// The index in use: "hierarchy", "landmarks" or `None`. A pickle keeps it.
    ///
    /// >>> pathstar.Graph.from_edges([("s", "g")]).index is None
    /// True
    #[getter(index)]
    fn index_name(&self, py: Python<'_>) -> PyResult<Option<&'static str>> {
        self.peek(py, |graph| graph.index().map(GraphIndex::name))
    }

    /// Write the graph and its index, if any, to a `.pathstar` file that `load` opens.
    ///
    /// A file's nodes are strings, so each is saved as `str(node)`; a pickle keeps the values. A
    /// save that fails leaves an existing file whole.
    ///
    /// >>> import tempfile
    /// >>> with tempfile.TemporaryDirectory() as folder:
    /// ...     pathstar.Graph.from_edges([("s", 7)]).save(f"{folder}/net.pathstar")
    /// ...     pathstar.load(f"{folder}/net.pathstar").nodes
    /// ['s', '7']
    fn save(&self, py: Python<'_>, path: SavePath) -> PyResult<()> {
        let names: Option<Vec<String>> = match &self.keys {
            Keys::Objects { nodes, .. } => {
                let names = nodes.bind(py).iter().map(|node| node.str()?.extract());
                Some(names.collect::<PyResult<_>>()?)
            }
            Keys::Numbers | Keys::Names => None,
        };
        let estimates = self.estimates.as_deref();
        self.map.read(py, |graph| {
            let renamed = names.map(|names| named(graph, &names)).transpose()?;
            on_own_threads(|| save_graph(path.0, renamed.as_ref().unwrap_or(graph), estimates))
        })
    }
}
