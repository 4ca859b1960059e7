//! The ways to ask a `Graph` for paths and costs.

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pathstar::GraphError;
use pathstar::io::offer_estimates;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::options::{GraphKeywords, Request};
use super::{Graph, helper};
use crate::batch::{BatchOptions, Threads};
use crate::errors::OptionError;
use crate::keywords;
use crate::route::{Route, Routes};

#[pymethods]
impl Graph {
    /// The cheapest path from `start` to `goal`. Either may be a list of nodes, of which any will do.
    ///
    /// It takes the keywords of `GraphOptions`. Without a path, the route is false.
    ///
    /// >>> graph = pathstar.Graph.from_edges([("s", "g", 9), ("s", "a", 3), ("a", "g", 4)])
    /// >>> graph.find("s", "g", avoid_node="a").cost, graph.find("s", ["a", "g"]).cost
    /// (9.0, 3.0)
    #[pyo3(signature = (start, goal, **options))]
    fn find(
        slf: &Bound<'_, Self>,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Route> {
        let (py, this) = (slf.py(), slf.get());
        let (starts, goals) = (this.indices(start)?, this.indices(goal)?);
        let mut request = Request::new(slf, keywords::parse("find", options)?)?;
        offer_estimates(this.estimates.as_ref(), &mut request.options);
        let found =
            request.run(py, this, |graph, options| Ok(graph.find_with(starts, goals, &options)))?;
        Route::on_graph(found, slf).with_names(py)
    }

    /// The route from each start to its goal, found on several threads.
    ///
    /// `starts` and `goals` are lists or arrays with a node for each query, or one node for them
    /// all. It takes the keywords of `GraphBatchOptions`, whose limits apply to each query.
    ///
    /// >>> pathstar.Graph.from_edges([("s", "g", 2)]).find_many(["s", "g"], "s").costs.tolist()
    /// [0.0, inf]
    #[pyo3(signature = (starts, goals, **options))]
    fn find_many(
        slf: &Bound<'_, Self>,
        starts: &Bound<'_, PyAny>,
        goals: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Routes> {
        let (py, this) = (slf.py(), slf.get());
        let (keywords, batch): (GraphKeywords, BatchOptions) =
            keywords::parse("find_many", options)?;
        let queries: Vec<_> = match (&this.indices(starts)?[..], &this.indices(goals)?[..]) {
            (&[start], goals) => goals.iter().map(|&goal| (start, goal)).collect(),
            (starts, &[goal]) => starts.iter().map(|&start| (start, goal)).collect(),
            (starts, goals) if starts.len() == goals.len() => {
                starts.iter().copied().zip(goals.iter().copied()).collect()
            }
            (starts, goals) => {
                let counts = format!("there are {} starts but {} goals", starts.len(), goals.len());
                return Err(OptionError::new_err(counts));
            }
        };
        let mut request = Request::new(slf, keywords)?;
        offer_estimates(this.estimates.as_ref(), &mut request.options);
        let found = request.run(py, this, |graph, options| {
            batch.search(queries.len(), options, |options, batch| {
                Ok::<_, GraphError>(graph.find_many(&queries, options, batch))
            })
        })?;
        Ok(found.into_iter().map(|route| Route::on_graph(route, slf)).collect())
    }

    /// Up to `paths_count` paths without loops, cheapest first.
    ///
    /// If there is none, or a limit other than `max_cost` cuts the list short, a last, false route
    /// gives that status. It takes the limits and what to avoid, from `GraphOptions`.
    ///
    /// >>> graph = pathstar.Graph.from_edges([("s", "g", 9), ("s", "a", 3), ("a", "g", 4)])
    /// >>> [route.path for route in graph.find_paths("s", "g", 5)]
    /// [['s', 'a', 'g'], ['s', 'g']]
    #[pyo3(signature = (start, goal, paths_count, **options))]
    fn find_paths(
        slf: &Bound<'_, Self>,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
        paths_count: usize,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Routes> {
        let (py, this) = (slf.py(), slf.get());
        let (starts, goals) = (this.indices(start)?, this.indices(goal)?);
        let request = Request::new(slf, keywords::parse("find_paths", options)?)?;
        let found = request.run(py, this, |graph, options| {
            Ok(graph.find_paths(starts, goals, paths_count, &options))
        })?;
        Ok(found.into_iter().map(|route| Route::on_graph(route, slf)).collect())
    }

    /// The least cost from each source, a row, to each target, with `inf` where there is no path.
    ///
    /// The targets are by default the sources. It takes `threads`, `max_cost` and what to avoid.
    ///
    /// >>> pathstar.Graph.from_edges([("s", "g", 2)]).matrix(["s", "g"]).tolist()
    /// [[0.0, 2.0], [inf, 0.0]]
    #[pyo3(signature = (sources, targets = None, **options))]
    fn matrix<'py>(
        slf: &Bound<'py, Self>,
        sources: &Bound<'py, PyAny>,
        targets: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (py, this) = (slf.py(), slf.get());
        let (keywords, Threads(batch)) = keywords::parse("matrix", options)?;
        let sources = this.indices(sources)?;
        let targets =
            targets.map_or_else(|| Ok(sources.clone()), |targets| this.indices(targets))?;
        let costs = Request::new(slf, keywords)?.run(py, this, |graph, options| {
            batch.search(sources.len().min(targets.len()), options, |options, batch| {
                Ok::<_, GraphError>(graph.matrix(&sources, &targets, options, batch))
            })
        })?;
        PyArray1::from_vec(py, costs).reshape([sources.len(), targets.len()])
    }

    /// Test estimates of the cost to `goal` against the true costs, and give a `HeuristicReport`.
    ///
    /// `heuristic` is a mapping from nodes, a function of a node, or a sequence in the order of
    /// `nodes`. By default it is the `h` column of the graph's node table.
    ///
    /// >>> graph = pathstar.Graph.from_edges([("s", "a", 1), ("a", "g", 1)])
    /// >>> graph.check_heuristic("g", {"s": 2, "a": 50, "g": 0}).overestimates
    /// [Overestimate(node='a', estimate=50.0, cost=1.0)]
    #[pyo3(signature = (goal, heuristic = None))]
    fn check_heuristic<'py>(
        &self,
        goal: &Bound<'py, PyAny>,
        heuristic: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, goals) = (goal.py(), self.indices(goal)?);
        let table = match (heuristic, &self.estimates) {
            (Some(given), _) => self.table(given)?,
            (None, Some(table)) => table.to_vec(),
            (None, None) => return Err(OptionError::new_err("give a heuristic to check")),
        };
        let report = self.map.read(py, |graph| Ok(graph.check_heuristic(goals, &table)))?;
        let report = report.map_err(|error| self.keys.raise(py, error))?;
        let high =
            Vec::from_iter(report.overestimates.iter().map(|it| (it.node, it.estimate, it.cost)));
        let steep = report
            .inconsistencies
            .iter()
            .map(|it| (it.edge, it.from, it.to, it.cost, it.estimates));
        helper(py, "report", (self.nodes(py)?, high, Vec::from_iter(steep)))
    }
}
