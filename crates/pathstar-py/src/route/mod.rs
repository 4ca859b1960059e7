//! The `Route` class: the answer to one query, on any kind of map.

mod many;
mod nodes;
mod pickling;
mod pictures;

use std::sync::OnceLock;

use numpy::PyArray1;
use pathstar::{Cell, EdgeIndex, GraphRoute, Guarantee, Point, Snapped};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

pub use self::many::Routes;
use self::nodes::Nodes;
use crate::graph::Graph;
use crate::grid::SharedGrid;
use crate::robots::Trip;

/// The answer to one query. It is true if the path reaches the goal.
///
/// A route on a grid shows as a picture in Jupyter.
///
/// >>> pathstar.Grid.from_walls([[0, 0, 0]]).find((0, 0), (0, 2))
/// <Route found cost=2.0 nodes=3>
#[pyclass(module = "pathstar", frozen, generic)]
pub struct Route {
    /// Everything but the path.
    facts: pathstar::Route<()>,
    nodes: Nodes,
    /// Only on a graph.
    edges: Option<Vec<EdgeIndex>>,
}

impl Route {
    #[inline]
    pub fn on_grid(mut route: pathstar::Route<Cell>, map: &SharedGrid, size: u32) -> Self {
        let nodes = Nodes::cells(std::mem::take(&mut route.path), Some(map.clone()), size);
        Self { facts: route.map(drop), nodes, edges: None }
    }

    pub fn at_any_angle(mut route: pathstar::Route<Point>, map: &SharedGrid) -> Self {
        let nodes = Nodes::Points(std::mem::take(&mut route.path), Some(map.clone()));
        Self { facts: route.map(drop), nodes, edges: None }
    }

    pub fn of_trip(facts: pathstar::Route<()>, trip: Trip) -> Self {
        Self { facts, nodes: Nodes::Trip(Box::new(trip)), edges: None }
    }

    fn trip(&self) -> Option<&Trip> {
        if let Nodes::Trip(trip) = &self.nodes { Some(trip) } else { None }
    }

    /// The route keeps the graph, to name its nodes when they are first asked for.
    pub fn on_graph(GraphRoute { mut route, edges, .. }: GraphRoute, graph: &Bound<Graph>) -> Self {
        let (indices, graph) = (std::mem::take(&mut route.path), graph.clone().unbind());
        let nodes = Nodes::Indices { indices, graph, list: OnceLock::new() };
        Self { facts: route.map(drop), nodes, edges: Some(edges) }
    }

    pub fn of_objects(py: Python<'_>, mut route: pathstar::Route<Bound<PyAny>>) -> PyResult<Self> {
        let nodes = Nodes::Objects(PyList::new(py, std::mem::take(&mut route.path))?.unbind());
        Ok(Self { facts: route.map(drop), nodes, edges: None })
    }

    /// Makes the path's array once, for a route that Python is about to see.
    #[inline]
    pub fn with_array(mut self, py: Python<'_>) -> Self {
        self.nodes.keep_array(py);
        self
    }

    /// The same route, which no longer keeps its graph in memory.
    pub fn with_names(self, py: Python<'_>) -> PyResult<Self> {
        Ok(Self { nodes: Nodes::Objects(self.path(py)?.cast_into()?.unbind()), ..self })
    }

    fn copy(&self, py: Python<'_>) -> Self {
        Self { facts: self.facts.clone(), nodes: self.nodes.copy(py), edges: self.edges.clone() }
    }
}

#[pymethods]
impl Route {
    /// How the search ended: "found", "unreachable", "start_blocked", "goal_blocked" or "limit".
    ///
    /// >>> pathstar.Grid.from_walls([[0, 1]]).find((0, 0), (0, 1)).status
    /// 'goal_blocked'
    #[getter]
    fn status(&self) -> &'static str {
        self.facts.status.name()
    }

    /// The cost of the path, or `inf` without one.
    ///
    /// >>> pathstar.Grid.from_costs([[1, 2, 3]]).find((0, 0), (0, 2)).cost
    /// 5.0
    #[getter]
    fn cost(&self) -> f64 {
        self.facts.cost.unwrap_or(f64::INFINITY)
    }

    /// The nodes from start to goal, both included; empty without a path.
    ///
    /// On a grid it is an array with a row `[y, x]` for each cell or, under `moves="any"`, for
    /// each bend, in floats. A `VoxelGrid` gives rows of `[z, y, x]`, and a `World` of `[x, y]` or
    /// `[x, y, z]`. Otherwise it is a list.
    ///
    /// >>> costs = np.array([[1, 2, 3]])
    /// >>> route = pathstar.Grid.from_costs(costs).find((0, 2), (0, 0))
    /// >>> costs[tuple(route.path.T)].tolist()
    /// [3, 2, 1]
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.nodes.to_python(py)
    }

    /// In a `World`, the way on from each point, in radians anticlockwise from +x. Otherwise `None`.
    ///
    /// >>> world = pathstar.World.from_occupancy([[0], [0]], 2, radius=0)
    /// >>> np.degrees(world.find((1, 1), (1, 3)).headings).tolist()
    /// [90.0, 90.0]
    #[getter]
    fn headings<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray1<f64>>> {
        Some(PyArray1::from_iter(py, self.trip()?.in_world()?.path.iter().map(|at| at.heading)))
    }

    /// In a `World`, the length of the path, or `inf` without one. Otherwise `None`.
    ///
    /// >>> pathstar.World.from_occupancy([[0, 50]], 2, radius=0).find((1, 1), (3, 1)).length
    /// 2.0
    #[getter]
    fn length(&self) -> Option<f64> {
        Some(self.trip()?.in_world()?.length.unwrap_or(f64::INFINITY))
    }

    /// In a 2D `World`, the least distance from the path to an obstacle's cell. Otherwise `None`.
    ///
    /// >>> pathstar.World.from_occupancy([[0, 0, 100]], 2, radius=0).find((1, 1), (3, 1)).clearance
    /// 1.0
    #[getter]
    fn clearance(&self) -> Option<f64> {
        self.trip()?.in_world()?.clearance
    }

    /// In a `World`, the route as a GeoJSON feature. Otherwise `None`.
    ///
    /// >>> route = pathstar.World.from_occupancy([[0, 0]], 2, radius=0).find((1, 1), (3, 1))
    /// >>> route.geojson["geometry"]["coordinates"]
    /// [[1.0, 1.0], [3.0, 1.0]]
    #[getter]
    fn geojson<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.trip().map_or(Ok(None), |trip| trip.feature(py))
    }

    /// On a graph, the number of the edge that each step takes. Otherwise `None`.
    ///
    /// >>> pathstar.Graph.from_edges([("s", "g", 8), ("s", "g", 3)]).find("s", "g").edges
    /// [1]
    #[getter]
    fn edges(&self) -> Option<Vec<EdgeIndex>> {
        self.edges.clone()
    }

    /// Whether the path stops short of the goal, as `partial=True` allows.
    ///
    /// >>> route = pathstar.Grid.from_walls([[0, 0, 1]]).find((0, 0), (0, 2), partial=True)
    /// >>> route.status, route.partial, route.path.tolist()
    /// ('goal_blocked', True, [[0, 0], [0, 1]])
    #[getter]
    fn partial(&self) -> bool {
        self.facts.partial
    }

    /// The ends that `snap` moved out of a wall: a tuple with "start", "goal", both or neither.
    ///
    /// >>> pathstar.Grid.from_walls([[0, 0, 1]]).find((0, 0), (0, 2), snap=1).snapped
    /// ('goal',)
    #[getter]
    fn snapped<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Snapped { start, goal } = self.facts.snapped;
        PyTuple::new(
            py,
            Vec::from_iter(
                [start.then_some("start"), goal.then_some("goal")].into_iter().flatten(),
            ),
        )
    }

    /// How many nodes the search took from its open list.
    ///
    /// >>> pathstar.Grid.from_walls([[0, 0, 0]]).find((0, 0), (0, 2), algorithm="astar").expanded
    /// 3
    #[getter]
    fn expanded(&self) -> u64 {
        self.facts.expanded
    }

    /// The search that ran.
    ///
    /// >>> pathstar.Grid.from_walls(np.zeros((9, 9))).find((0, 0), (8, 8)).algorithm
    /// 'jps'
    #[getter]
    fn algorithm(&self) -> &'static str {
        self.facts.engine.name()
    }

    /// What is known of the cost: "optimal", "bounded", "if_admissible" or "none".
    ///
    /// >>> pathstar.Grid.from_walls([[0, 0]]).find((0, 0), (0, 1), algorithm="greedy").guarantee
    /// 'none'
    #[getter]
    fn guarantee(&self) -> &'static str {
        self.facts.guarantee.name()
    }

    /// Under the guarantee "bounded", at most how many times the optimum the path costs.
    ///
    /// >>> pathstar.Grid.from_walls([[0, 0]]).find((0, 0), (0, 1), weight=1.5).factor
    /// 1.5
    #[getter]
    fn factor(&self) -> Option<f64> {
        match self.facts.guarantee {
            Guarantee::Bounded(factor) => Some(factor),
            _ => None,
        }
    }

    fn __bool__(&self) -> bool {
        self.facts.is_found()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let nodes = self.nodes.count(py);
        match self.facts.cost {
            Some(cost) => format!("<Route {} cost={cost:?} nodes={nodes}>", self.status()),
            None => format!("<Route {}>", self.status()),
        }
    }

    /// A user's state may refer to its own route.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.nodes.traverse(&visit)
    }
}
