//! The keywords of a query on a graph, which name nodes and so need the graph to be understood.

use std::sync::{Arc, OnceLock};

use pathstar::{GraphError, GraphHeuristic, GraphOptions, NodeIndex, SearchOptions};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::{Graph, helper};
use crate::errors::OptionError;
use crate::interrupt::{self, Stoppable};
use crate::keywords::{Keywords, Options};

#[derive(Default)]
pub struct GraphKeywords {
    search: SearchOptions,
    heuristic: Option<Py<PyAny>>,
    avoid_node: Option<Py<PyAny>>,
    avoid_edge: Option<Py<PyAny>>,
}

impl Options for GraphKeywords {
    fn read(&mut self, given: &mut Keywords) -> PyResult<()> {
        given.read("heuristic", &mut self.heuristic)?;
        given.read("avoid_node", &mut self.avoid_node)?;
        given.read("avoid_edge", &mut self.avoid_edge)?;
        self.search.read(given)
    }
}

/// A query's options, and the first exception that its heuristic has raised.
pub struct Request {
    pub options: GraphOptions,
    raised: Arc<OnceLock<PyErr>>,
}

impl Request {
    pub fn new(owner: &Bound<'_, Graph>, keywords: GraphKeywords) -> PyResult<Self> {
        let (py, graph) = (owner.py(), owner.get());
        let options = GraphOptions { search: keywords.search, ..GraphOptions::default() };
        let mut request = Self { options: options.interruptible(), raised: Arc::default() };
        if let Some(nodes) = keywords.avoid_node {
            request.options.avoid_nodes = graph.indices(nodes.bind(py))?;
        }
        if let Some(edges) = keywords.avoid_edge {
            request.options.avoid_edges = helper(py, "edge_numbers", (edges,))?.extract()?;
        }
        if let Some(heuristic) = keywords.heuristic {
            request.options.heuristic = request.heuristic(owner, heuristic.bind(py))?;
        }
        Ok(request)
    }

    fn heuristic(
        &self,
        owner: &Bound<'_, Graph>,
        given: &Bound<'_, PyAny>,
    ) -> PyResult<GraphHeuristic> {
        if let Ok(word) = given.cast::<PyString>() {
            return word
                .to_str()?
                .parse()
                .map_err(|error| OptionError::new_err(format!("heuristic {error}")));
        }
        if !given.is_callable() {
            return Ok(GraphHeuristic::Table(owner.get().table(given)?.into()));
        }
        let (owner, function, raised) =
            (owner.clone().unbind(), given.clone().unbind(), self.raised.clone());
        Ok(GraphHeuristic::Function(Arc::new(move |node: NodeIndex| {
            let estimate = Python::attach(|py| {
                function.call1(py, (owner.get().objects(py, &[node])?.get_item(0)?,))?.extract(py)
            });
            // NaN ends the search.
            estimate.unwrap_or_else(|error: PyErr| {
                raised.get_or_init(|| error);
                f64::NAN
            })
        })))
    }

    /// Runs a search without the GIL.
    pub fn run<R: Send>(
        self,
        py: Python<'_>,
        owner: &Graph,
        search: impl FnOnce(&pathstar::Graph, GraphOptions) -> PyResult<Result<R, GraphError>> + Send,
    ) -> PyResult<R> {
        let Self { options, raised } = self;
        let outcome = if let GraphHeuristic::Function(_) = options.heuristic {
            let graph = owner.peek(py, Clone::clone)?;
            interrupt::watch(py, || search(&graph, options))
        } else {
            owner.map.read(py, |graph| search(graph, options))
        };
        match raised.get() {
            Some(error) => Err(error.clone_ref(py)),
            None => outcome?.map_err(|error| owner.keys.raise(py, error)),
        }
    }
}

impl Graph {
    /// An estimate for each node, from a mapping, a function or a sequence in their order.
    pub(super) fn table(&self, given: &Bound<'_, PyAny>) -> PyResult<Vec<f64>> {
        helper(given.py(), "estimates", (given, self.nodes(given.py())?))?.extract()
    }
}
