//! The `Graph` class: what it tells of itself, and its edits.

mod building;
mod keys;
mod options;
mod pickling;
mod prepared;
mod queries;

use std::sync::{Arc, OnceLock};

use pathstar::io::GraphMap;
use pathstar::{Directedness, Edge, EdgeIndex, NodeIndex};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use pyo3::{PyTraverseError, PyVisit};

use self::keys::Keys;
use crate::errors::{NodeError, Raise, made_by};
use crate::shared::Shared;

/// Nodes joined by edges, each with a cost of zero or more. `inf` closes an edge.
///
/// Nodes are any hashable values. Edges are numbered from 0 in the order given, and may be parallel
/// or loops. `graph[u, v]` reads the cheapest edge from `u` to `v`, or sets them all. Threads may
/// share a graph; an edit waits for running queries.
///
/// >>> graph = pathstar.Graph.from_edges([("s", "g", 9), ("s", "a", 3), ("a", "g", 4)])
/// >>> graph.find("s", "g").path
/// ['s', 'a', 'g']
/// >>> graph["a", "g"] = math.inf
/// >>> graph.find("s", "g").cost
/// 9.0
#[pyclass(module = "pathstar", frozen, mapping, weakref)]
pub struct Graph {
    /// A search that calls back into Python must not hold the lock, so it takes the `Arc`.
    map: Shared<Arc<pathstar::Graph>>,
    keys: Keys,
    /// Under `Keys::Names`, those that Python has seen. Making them costs more than a prepared query.
    strings: OnceLock<Box<[OnceLock<Py<PyString>>]>>,
    node_count: usize,
    /// The `h` column of a node table.
    estimates: Option<Arc<[f64]>>,
}

crate::helpers_in!("pathstar._graphs");

impl From<GraphMap> for Graph {
    fn from(map: GraphMap) -> Self {
        Self::new(map.graph, Keys::Names, map.estimates)
    }
}

impl Graph {
    fn new(graph: pathstar::Graph, keys: Keys, estimates: Option<Arc<[f64]>>) -> Self {
        let (node_count, strings) = (graph.node_count(), OnceLock::new());
        Self { map: Shared::new(Arc::new(graph)), keys, strings, node_count, estimates }
    }

    /// Reads what takes no time, and keeps the GIL unless an edit is in the way.
    fn peek<R: Send>(
        &self,
        py: Python<'_>,
        read: impl Fn(&Arc<pathstar::Graph>) -> R + Sync,
    ) -> PyResult<R> {
        match self.map.glance(|graph| Some(read(graph))) {
            Some(value) => Ok(value),
            None => self.map.read(py, |graph| Ok(read(graph))),
        }
    }

    /// The edges that `graph[u, v]` means. There is at least one.
    fn edges_between(&self, pair: &Bound<'_, PyAny>) -> PyResult<Vec<EdgeIndex>> {
        let Ok((from, to)) = pair.extract::<(Bound<PyAny>, Bound<PyAny>)>() else {
            return Err(NodeError::new_err("an edge is given by its ends, as in graph[u, v]"));
        };
        let ends = (self.index(&from)?, self.index(&to)?);
        let edges = self.peek(pair.py(), |graph| graph.edges_between(ends.0, ends.1))?;
        match edges.map_err(Raise::raise)? {
            none if none.is_empty() => {
                Err(NodeError::new_err(format!("the graph has no edge from {from:?} to {to:?}")))
            }
            edges => Ok(edges),
        }
    }

    /// Sets every cost, or none.
    fn edit_costs(&self, py: Python<'_>, changes: Vec<(EdgeIndex, f64)>) -> PyResult<()> {
        let edited = self.map.edit(py, |graph| Ok(Arc::make_mut(graph).set_costs(&changes)))?;
        edited.map_err(|error| self.keys.raise(py, error))
    }
}

#[pymethods]
impl Graph {
    #[new]
    #[pyo3(signature = (*_args, **_options))]
    fn refuse(_args: &Bound<'_, PyAny>, _options: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        Err(made_by("Graph.from_edges, Graph.from_networkx, Graph.from_scipy"))
    }

    /// A new list of the nodes. Those of a file are strings.
    ///
    /// >>> pathstar.Graph.from_edges([("b", "a"), ("a", 7)]).nodes
    /// ['b', 'a', 7]
    #[getter]
    fn nodes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.objects(py, &Vec::from_iter(0..self.node_count as NodeIndex))
    }

    /// A new list of every edge as `(from, to, cost)`, which a route's `edges` index.
    ///
    /// >>> pathstar.Graph.from_edges([("s", "g")]).edges
    /// [('s', 'g', 1.0)]
    #[getter]
    fn edges<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let nodes = self.nodes(py)?;
        let edges = self.map.read(py, |graph| Ok(graph.edges().to_vec()))?;
        let triple = |Edge { from, to, cost }| {
            Ok((nodes.get_item(from as usize)?, nodes.get_item(to as usize)?, cost))
        };
        PyList::new(py, edges.into_iter().map(triple).collect::<PyResult<Vec<_>>>()?)
    }

    /// Whether each edge leads one way only.
    ///
    /// >>> pathstar.Graph.from_edges([("s", "g")], undirected=True).directed
    /// False
    #[getter]
    fn directed(&self, py: Python<'_>) -> PyResult<bool> {
        self.peek(py, |graph| graph.directedness() == Directedness::Directed)
    }

    /// Give these edges, by number, these costs or one cost. An edit that fails changes nothing.
    ///
    /// >>> graph = pathstar.Graph.from_edges([("s", "g", 8), ("s", "g", 3)])
    /// >>> graph.set_costs([1], math.inf)
    /// >>> graph.find("s", "g").edges
    /// [0]
    fn set_costs(&self, edges: &Bound<'_, PyAny>, costs: &Bound<'_, PyAny>) -> PyResult<()> {
        self.edit_costs(edges.py(), helper(edges.py(), "changes", (edges, costs))?.extract()?)
    }

    fn __getitem__(&self, key: &Bound<'_, PyAny>) -> PyResult<f64> {
        let edges = self.edges_between(key)?;
        let least = |graph: &Arc<pathstar::Graph>| {
            edges
                .iter()
                .map(|&edge| graph.edges()[edge as usize].cost)
                .fold(f64::INFINITY, f64::min)
        };
        self.peek(key.py(), least)
    }

    fn __setitem__(&self, key: &Bound<'_, PyAny>, value: f64) -> PyResult<()> {
        self.edit_costs(
            key.py(),
            self.edges_between(key)?.into_iter().map(|edge| (edge, value)).collect(),
        )
    }

    fn __contains__(&self, key: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.lookup(key)?.is_some())
    }

    fn __len__(&self) -> usize {
        self.node_count
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let edges = self.peek(py, |graph| graph.edges().len())?;
        let kind = if self.directed(py)? { "directed" } else { "undirected" };
        Ok(format!("<Graph {kind} nodes={} edges={edges}>", self.node_count))
    }

    /// A user's node may refer to its own graph.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        match &self.keys {
            Keys::Objects { nodes, indices } => {
                visit.call(nodes).and_then(|()| visit.call(indices))
            }
            Keys::Numbers | Keys::Names => Ok(()),
        }
    }
}
