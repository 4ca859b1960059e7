//! The `Route` class: the answer to one query, on any kind of map.

use std::collections::HashMap;

use numpy::PyArray1;
use numpy::prelude::*;
use pathstar::draw::Scene;
use pathstar::{Cell, EdgeIndex, GraphRoute, Guarantee, Point, Snapped};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyTuple};
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};

use crate::errors::MapError;
use crate::grid::{SharedGrid, Sketch, all_costs, cells_to_array};
use crate::pickle;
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
    pub facts: pathstar::Route<()>,
    nodes: Nodes,
    /// Only on a graph.
    edges: Option<Vec<EdgeIndex>>,
}

/// A path, in the form that its kind of map gives.
enum Nodes {
    /// The routes inside a batch have no array. A pickle leaves the map behind.
    Cells {
        cells: Vec<Cell>,
        array: Option<Py<PyAny>>,
        map: Option<SharedGrid>,
        /// The agent's.
        size: u32,
    },
    Points(Vec<Point>, Option<SharedGrid>),
    Objects(Py<PyList>),
    Trip(Box<Trip>),
}

impl Nodes {
    #[inline]
    fn cells(cells: Vec<Cell>, map: Option<SharedGrid>, size: u32) -> Self {
        Self::Cells { cells, array: None, map, size }
    }
}

/// Status, cost, flags, algorithm, guarantee, factor, expanded and path.
///
/// The flags are partial, start snapped and goal snapped. The path is a list of
/// objects, or bytes with a little-endian `u32` for the y and the x of each cell. On a graph it
/// is a pair of lists: the nodes and the edges. At any angle it is a dict whose `points` are `(y, x)`,
/// and for a robot or a drone the dict of a [`Trip`].
pub type State<'py> =
    (String, Option<f64>, [bool; 3], String, String, Option<f64>, u64, Bound<'py, PyAny>);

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

    /// Draws the route on its map, if it still has one.
    fn draw<T: Send>(
        &self,
        py: Python<'_>,
        draw: impl FnOnce(Scene) -> T + Send,
    ) -> PyResult<Option<(T, &SharedGrid)>> {
        let (path, line, size, map): (&[Cell], &[Point], _, _) = match &self.nodes {
            Nodes::Cells { cells, map: Some(map), size, .. } => (cells, &[], *size, map),
            Nodes::Points(points, Some(map)) => (&[], points, 1, map),
            _ => return Ok(None),
        };
        let starts = &path[..path.len().min(1)];
        let goals = if self.facts.partial { &[] } else { &path[path.len().saturating_sub(1)..] };
        let scene = |grid: &_| draw(Scene { path, line, size, starts, goals, ..Scene::new(grid) });
        Ok(Some((map.read(py, |grid| Ok(scene(grid)))?, map)))
    }

    pub fn on_graph(GraphRoute { route, edges, .. }: GraphRoute, path: Bound<'_, PyList>) -> Self {
        Self { facts: route.map(drop), nodes: Nodes::Objects(path.unbind()), edges: Some(edges) }
    }

    pub fn of_objects(py: Python<'_>, mut route: pathstar::Route<Bound<PyAny>>) -> PyResult<Self> {
        let nodes = Nodes::Objects(PyList::new(py, std::mem::take(&mut route.path))?.unbind());
        Ok(Self { facts: route.map(drop), nodes, edges: None })
    }

    /// Makes the path's array once, for a route that Python is about to see.
    #[inline]
    pub fn with_array(mut self, py: Python<'_>) -> Self {
        if let Nodes::Cells { cells, array, .. } = &mut self.nodes {
            *array = Some(cells_to_array(py, cells).into_any().unbind());
        }
        self
    }

    pub fn copy(&self, py: Python<'_>) -> Self {
        let nodes = match &self.nodes {
            Nodes::Cells { cells, map, size, .. } => {
                Nodes::cells(cells.clone(), map.clone(), *size)
            }
            Nodes::Points(points, map) => Nodes::Points(points.clone(), map.clone()),
            Nodes::Trip(trip) => Nodes::Trip(trip.clone()),
            Nodes::Objects(list) => Nodes::Objects(list.clone_ref(py)),
        };
        Self { facts: self.facts.clone(), nodes, edges: self.edges.clone() }
    }

    pub fn state<'py>(&self, py: Python<'py>) -> PyResult<State<'py>> {
        let path = match &self.nodes {
            Nodes::Cells { cells, .. } => {
                let indexes = cells.iter().flat_map(|cell| [cell.y, cell.x]);
                PyBytes::new(py, &indexes.flat_map(u32::to_le_bytes).collect::<Vec<_>>()).into_any()
            }
            Nodes::Points(points, _) => {
                let points = Vec::from_iter(points.iter().map(|point| (point.y, point.x)));
                HashMap::from([("points", points)]).into_bound_py_any(py)?
            }
            Nodes::Trip(trip) => trip.state(py)?,
            Nodes::Objects(list) if self.edges.is_some() => {
                (list, &self.edges).into_bound_py_any(py)?
            }
            Nodes::Objects(list) => list.bind(py).clone().into_any(),
        };
        let pathstar::Route { cost, partial, snapped, expanded, .. } = self.facts;
        let flags = [partial, snapped.start, snapped.goal];
        let [status, algorithm, guarantee] =
            [self.status(), self.algorithm(), self.guarantee()].map(String::from);
        Ok((status, cost, flags, algorithm, guarantee, self.factor(), expanded, path))
    }

    pub fn from_state(state: State) -> PyResult<Self> {
        let (status, cost, [partial, start, goal], algorithm, guarantee, factor, expanded, path) =
            state;
        let unbounded = [Guarantee::Optimal, Guarantee::IfAdmissible];
        let guarantee = (factor.map(Guarantee::Bounded))
            .or(unbounded.into_iter().find(|known| known.name() == guarantee))
            .unwrap_or(Guarantee::None);
        let mut facts =
            pathstar::Route::new(pickle::word(&status)?, pickle::word(&algorithm)?, guarantee);
        (facts.cost, facts.partial, facts.expanded) = (cost, partial, expanded);
        facts.snapped = Snapped { start, goal };
        let (path, edges) = match path.cast::<PyTuple>() {
            Ok(pair) => pair.extract()?,
            Err(_) => (path, None),
        };
        let nodes = match path.cast::<PyBytes>() {
            Ok(bytes) => {
                let pairs = bytes.as_bytes().as_chunks().0.as_chunks().0.iter();
                let cell = |&[y, x]: &[_; 2]| (u32::from_le_bytes(x), u32::from_le_bytes(y)).into();
                Nodes::cells(pairs.map(cell).collect(), None, 1)
            }
            Err(_) if path.is_instance_of::<PyDict>() && path.contains("poses")? => {
                Nodes::Trip(Box::new(Trip::from_state(&path, &facts)?))
            }
            Err(_) if path.is_instance_of::<PyDict>() => {
                let points: Vec<(f64, f64)> = path.get_item("points")?.extract()?;
                Nodes::Points(points.into_iter().map(|(y, x)| Point { x, y }).collect(), None)
            }
            Err(_) => Nodes::Objects(path.cast_into()?.unbind()),
        };
        Ok(Self { facts, nodes, edges })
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
    pub fn cost(&self) -> f64 {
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
    fn path(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        Ok(match &self.nodes {
            Nodes::Cells { array: Some(array), .. } => array.clone_ref(py),
            Nodes::Cells { cells, .. } => cells_to_array(py, cells).into_any().unbind(),
            Nodes::Points(points, _) => {
                let numbers =
                    PyArray1::from_iter(py, points.iter().flat_map(|point| [point.y, point.x]));
                numbers.reshape([points.len(), 2])?.into_any().unbind()
            }
            Nodes::Trip(trip) => trip.path(py)?.unbind(),
            Nodes::Objects(list) => list.clone_ref(py).into_any(),
        })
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

    /// Draw the path on Matplotlib axes, by default the current ones, and return them.
    ///
    /// The map is drawn too, unless the axes already show an image. Keywords style the line.
    ///
    /// >>> axes = pathstar.Grid.from_walls([[0, 1], [0, 0]]).find((0, 0), (1, 1)).plot(color="red")
    #[pyo3(signature = (ax = None, **style))]
    fn plot<'py>(
        &self,
        py: Python<'py>,
        ax: Option<Bound<'py, PyAny>>,
        style: Option<Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if let Nodes::Objects(_) = self.nodes {
            return Err(MapError::new_err("only a route on a grid can be drawn"));
        }
        let plot = py.import("pathstar._plot")?;
        if let Some(trip) = self.trip() {
            return plot
                .call_method1("plot_picture", (ax, trip.png(py, self.facts.partial)?, style));
        }
        match self.draw(py, |scene| Sketch::from(scene))? {
            Some((sketch, map)) => {
                plot.call_method1("plot_route", (ax, all_costs(py, map)?, sketch, style))
            }
            None => plot.call_method1("plot_path", (ax, self.path(py)?, style)),
        }
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Option<Vec<u8>>> {
        if let Some(trip) = self.trip() {
            return trip.png(py, self.facts.partial);
        }
        Ok(self.draw(py, |scene| scene.png())?.map(|(png, _)| png))
    }

    fn __bool__(&self) -> bool {
        self.facts.is_found()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let nodes = match &self.nodes {
            Nodes::Cells { cells, .. } => cells.len(),
            Nodes::Points(points, _) => points.len(),
            Nodes::Trip(trip) => trip.node_count(),
            Nodes::Objects(list) => list.bind(py).len(),
        };
        match self.facts.cost {
            Some(cost) => format!("<Route {} cost={cost:?} nodes={nodes}>", self.status()),
            None => format!("<Route {}>", self.status()),
        }
    }

    /// A user's state may refer to its own route.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        match &self.nodes {
            Nodes::Cells { .. } | Nodes::Points(..) | Nodes::Trip(_) => Ok(()),
            Nodes::Objects(list) => visit.call(list),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        pickle::reduce::<Self>(py, self.state(py)?)
    }

    #[staticmethod]
    fn _restore(version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = state.py();
        Ok(pickle::restore(py, version, || Self::from_state(state.extract()?))?.with_array(py))
    }
}
