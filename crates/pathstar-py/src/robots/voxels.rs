//! The `VoxelGrid` class.

use std::sync::Arc;

use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyArray3};
use pathstar::draw::WorldScene;
use pathstar::{GridOptions, Voxel, VoxelError, VoxelRules, VoxelWalls, check_voxel_size};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use super::{Movement, Trip, helper};
use crate::batch::{BatchOptions, Threads};
use crate::errors::{FormatError, PointError, Raise, require_copy};
use crate::grid::array_helper;
use crate::points::Axes;
use crate::route::{Route, Routes};
use crate::shared::Shared;
use crate::{keywords, pickle};

const AXES: Axes<i64, [i64; 3]> =
    Axes { names: &["z", "y", "x"], point: |row| [row[2], row[1], row[0]] };

/// A box of voxels, each a wall or free at some cost. `Grid` makes one of a 3D array.
///
/// Points are `(z, y, x)`, as NumPy indexes them, and up is +z. `grid[z, y, x]` reads or sets one
/// cost, and `inf` is a wall.
///
/// >>> grid = pathstar.Grid.from_walls(np.zeros((2, 1, 3)), moves=6, climb_cost=10)
/// >>> grid[0, 0, 1] = math.inf
/// >>> grid.find((0, 0, 0), (0, 0, 2)).cost
/// 14.0
#[pyclass(module = "pathstar", frozen, mapping, weakref)]
pub struct VoxelGrid {
    map: Arc<Shared<pathstar::VoxelGrid>>,
    movement: Movement,
    shape: (u32, u32, u32),
}

/// A pickle. `walls` has a little-endian `u32` for the x, y and z of each. If a free voxel does not
/// cost 1, `costs` has an `f64` for every voxel instead.
#[derive(IntoPyObject, FromPyObject)]
#[pyo3(from_item_all)]
struct State<'py> {
    shape: (u32, u32, u32),
    rules: Bound<'py, PyDict>,
    walls: Bound<'py, PyBytes>,
    costs: Bound<'py, PyBytes>,
}

fn voxels(grid: &pathstar::VoxelGrid, points: &[[i64; 3]]) -> PyResult<Vec<Voxel>> {
    points.iter().map(|&point| grid.voxel(point).map_err(Raise::raise)).collect()
}

fn key(key: &Bound<'_, PyAny>) -> PyResult<[i64; 3]> {
    let refuse = |_| PointError::new_err("a voxel is three integers, as in grid[z, y, x]");
    key.extract().map(|[z, y, x]: [i64; 3]| [x, y, z]).map_err(refuse)
}

/// Row by row and layer by layer.
fn all_costs(grid: &pathstar::VoxelGrid) -> impl Iterator<Item = f64> {
    let [width, height, depth] = grid.size();
    let rows = (0..depth).flat_map(move |z| (0..height).map(move |y| (y, z)));
    rows.flat_map(move |(y, z)| (0..width).map(move |x| grid.cost((x, y, z))))
}

fn encode(grid: &pathstar::VoxelGrid) -> [Vec<u8>; 2] {
    let (walls, (least, most)) = (grid.walls().iter(), grid.cost_bounds());
    if (least, most) == (1.0, 1.0) {
        return [
            walls.flat_map(|at| [at.x, at.y, at.z]).flat_map(u32::to_le_bytes).collect(),
            vec![],
        ];
    }
    // A voxel that the radius rules out is no wall, and its cost is never read.
    let [width, height, _] = grid.size();
    let mut costs = Vec::from_iter(all_costs(grid).map(|cost| cost.min(most)));
    walls.for_each(|at| costs[((at.z * height + at.y) * width + at.x) as usize] = f64::INFINITY);
    [vec![], costs.into_iter().flat_map(f64::to_le_bytes).collect()]
}

fn decode(
    size: [u32; 3],
    [walls, costs]: [&[u8]; 2],
    rules: VoxelRules,
) -> Result<pathstar::VoxelGrid, VoxelError> {
    if !costs.is_empty() {
        let costs = costs.as_chunks().0.iter().copied().map(f64::from_le_bytes);
        return pathstar::VoxelGrid::from_costs(size, costs, rules);
    }
    let mut all = VoxelWalls::new(size)?;
    for wall in walls.as_chunks().0.as_chunks::<3>().0 {
        let wall = wall.map(u32::from_le_bytes);
        all.fill(wall, wall)?;
    }
    pathstar::VoxelGrid::new(all, rules)
}

impl VoxelGrid {
    pub fn new(grid: pathstar::VoxelGrid, movement: Movement) -> Self {
        let [x, y, z] = grid.size();
        Self { map: Arc::new(Shared::new(grid)), movement, shape: (z, y, x) }
    }

    pub fn of_walls(array: &Bound<'_, PyAny>, movement: Movement) -> PyResult<Self> {
        let cost = |flag: u8| if flag == 0 { 1.0 } else { f64::INFINITY };
        Self::build(array, || array_helper(array.py(), "plain_walls", (array,)), cost, movement)
    }

    pub fn of_costs(
        array: &Bound<'_, PyAny>,
        wall: Option<&Bound<'_, PyAny>>,
        movement: Movement,
    ) -> PyResult<Self> {
        let plain = || helper(array.py(), "solid_costs", (array, wall));
        Self::build(array, plain, |cost: f64| cost, movement)
    }

    /// The size and the rules are checked before `plain` copies anything.
    fn build<'py, T: Element + Copy>(
        array: &Bound<'py, PyAny>,
        plain: impl FnOnce() -> PyResult<Bound<'py, PyAny>>,
        cost: impl Fn(T) -> f64 + Send,
        movement: Movement,
    ) -> PyResult<Self> {
        let [z, y, x]: [u64; 3] = array.getattr("shape")?.extract()?;
        let size = check_voxel_size([x, y, z]).map_err(Raise::raise)?;
        let rules = movement.world.voxel_rules(movement.rules).map_err(Raise::raise)?;
        let values = plain()?.cast_into::<PyArray3<T>>()?.try_readonly()?;
        let costs = values.as_slice()?.iter().copied().map(cost);
        let grid = array.py().detach(|| pathstar::VoxelGrid::from_costs(size, costs, rules));
        Ok(Self::new(grid.map_err(Raise::raise)?, movement))
    }

    fn route(&self, mut route: pathstar::Route<Voxel>) -> Route {
        let trip = Trip::Voxels(std::mem::take(&mut route.path), Some(self.map.clone()));
        Route::of_trip(route.map(drop), trip)
    }
}

#[pymethods]
impl VoxelGrid {
    /// The number of layers, of rows and of columns.
    ///
    /// >>> pathstar.Grid.from_walls([[[0, 0, 0], [0, 0, 0]]]).shape
    /// (1, 2, 3)
    #[getter]
    fn shape(&self) -> (u32, u32, u32) {
        self.shape
    }

    /// The shortest path from `start` to `goal`, each `(z, y, x)` or a list of such points.
    ///
    /// It takes the keywords of `GridOptions` that have a meaning in 3D.
    ///
    /// >>> grid = pathstar.Grid.from_walls(np.zeros((3, 5, 9)))
    /// >>> grid.find((0, 0, 0), (2, 4, 8), smooth=True).path.tolist()
    /// [[0, 0, 0], [2, 4, 8]]
    #[pyo3(signature = (start, goal, **options))]
    fn find(
        &self,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Route> {
        let options = keywords::query("find", options)?;
        let (starts, goals) = (AXES.points("start", start)?, AXES.points("goal", goal)?);
        let route = self.map.read(start.py(), |grid| {
            let (starts, goals) = (voxels(grid, &starts)?, voxels(grid, &goals)?);
            grid.find_any(&starts, &goals, &options).map_err(Raise::raise)
        })?;
        Ok(self.route(route))
    }

    /// The route from each start to its goal, as `Grid.find_many` gives them.
    ///
    /// >>> grid = pathstar.Grid.from_walls([[[0]], [[0]], [[1]]])
    /// >>> grid.find_many((0, 0, 0), [(1, 0, 0), (2, 0, 0)]).costs.tolist()
    /// [1.0, inf]
    #[pyo3(signature = (starts, goals, **options))]
    fn find_many(
        &self,
        starts: &Bound<'_, PyAny>,
        goals: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Routes> {
        let (options, batch): (GridOptions, BatchOptions) = keywords::parse("find_many", options)?;
        let pairs = AXES.pairs([starts, goals])?;
        let routes = self.map.read(starts.py(), |grid| {
            let pair = |&(from, to): &_| Ok((grid.voxel(from)?, grid.voxel(to)?));
            let queries: Result<Vec<_>, VoxelError> = pairs.iter().map(pair).collect();
            let queries = queries.map_err(Raise::raise)?;
            batch.search(queries.len(), options, |options, batch| {
                grid.find_many(&queries, options, batch)
            })
        })?;
        Ok(routes.into_iter().map(|route| self.route(route)).collect())
    }

    /// The least cost from each source to each target, as `Grid.matrix` gives them.
    ///
    /// >>> pathstar.Grid.from_walls([[[0]], [[0]]], climb_cost=2).matrix([(0, 0, 0), (1, 0, 0)]).tolist()
    /// [[0.0, 3.0], [1.0, 0.0]]
    #[pyo3(signature = (sources, targets = None, **options))]
    fn matrix<'py>(
        &self,
        sources: &Bound<'py, PyAny>,
        targets: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (py, targets) = (sources.py(), targets.unwrap_or(sources));
        let (options, Threads(batch)): (GridOptions, _) = keywords::parse("matrix", options)?;
        let (from, to) = (AXES.points("sources", sources)?, AXES.points("targets", targets)?);
        let costs = self.map.read(py, |grid| {
            let (from, to) = (voxels(grid, &from)?, voxels(grid, &to)?);
            batch.search(from.len(), options, |options, batch| {
                grid.matrix(&from, &to, options, batch)
            })
        })?;
        PyArray1::from_vec(py, costs).reshape([from.len(), to.len()])
    }

    fn __getitem__(&self, key: &Bound<'_, PyAny>) -> PyResult<f64> {
        let point = self::key(key)?;
        self.map.read(key.py(), |grid| Ok(grid.cost(grid.voxel(point).map_err(Raise::raise)?)))
    }

    fn __setitem__(&self, key: &Bound<'_, PyAny>, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let (point, cost) = (self::key(key)?, keywords::value("a cost", value)?);
        self.map.edit(key.py(), |grid| {
            grid.voxel(point).and_then(|voxel| grid.set_cost(voxel, cost)).map_err(Raise::raise)
        })
    }

    /// The cost of every voxel, for `numpy.asarray`. NumPy converts it to `dtype`.
    #[pyo3(signature = (dtype = None, copy = None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyArray3<f64>>> {
        drop(dtype);
        require_copy(copy)?;
        let costs = self.map.read(py, |grid| {
            let mut costs = Vec::new();
            let count = grid.size().map(|side| side as usize).iter().product();
            costs
                .try_reserve_exact(count)
                .map_err(|error| PyMemoryError::new_err(error.to_string()))?;
            costs.extend(all_costs(grid));
            Ok(costs)
        })?;
        let (depth, height, width) = self.shape;
        PyArray1::from_vec(py, costs).reshape([depth, height, width].map(|side| side as usize))
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.map.read(py, |grid| Ok(WorldScene::of_voxels(grid, &[], &[], &[]).png()))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (free, rules) = self.map.read(py, |grid| Ok((grid.free_voxels(), grid.rules())))?;
        Ok(format!("<VoxelGrid shape={:?} free={free} moves={}>", self.shape, rules.moves))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        let encoded = self.map.read(py, |grid| Ok(encode(grid)))?;
        let [walls, costs] = encoded.map(|bytes| PyBytes::new(py, &bytes));
        let rules = self.movement.keywords(py)?;
        pickle::reduce::<Self>(py, State { shape: self.shape, rules, walls, costs })
    }

    #[staticmethod]
    fn _restore(version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        pickle::restore(state.py(), version, || {
            let State { shape: (z, y, x), rules, walls, costs } = state.extract()?;
            let movement: Movement = keywords::parse("VoxelGrid", Some(&rules))?;
            let rules = movement.world.voxel_rules(movement.rules).map_err(Raise::raise)?;
            let grid = decode([x, y, z], [walls.as_bytes(), costs.as_bytes()], rules);
            Ok(Self::new(grid.map_err(|error| FormatError::new_err(error.to_string()))?, movement))
        })
    }
}
