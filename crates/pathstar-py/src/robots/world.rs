//! The `World` class: an occupancy grid or some obstacles, as one robot or drone may use them.

use std::sync::Arc;

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pathstar::draw::WorldScene;
use pathstar::io::{LoadOptions, Map, Source};
use pathstar::{
    GridOptions, Obstacle, Occupancy, Outline, Position, WorldError, WorldRoute, check_size,
};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use super::{Movement, Trip, helper};
use crate::batch::{BatchOptions, Threads};
use crate::errors::{MapError, Raise, made_by};
use crate::points::Axes;
use crate::route::{Route, Routes};
use crate::{interrupt, keywords, pickle};

/// A map for one robot or drone, whose positions, lengths and costs are in the world's units.
///
/// Points are `(x, y)` or, under a ceiling, `(x, y, z)`; on a geographic map x is the longitude.
/// `load` makes one of a ROS YAML or a GeoJSON file. It never changes, so threads may share it.
///
/// >>> world = pathstar.World.from_occupancy(np.zeros((60, 100)), 0.05, (-2.5, -1.5), radius=0.3)
/// >>> round(world.find((-2, 0), (2, 0)).length, 9)
/// 4.0
#[pyclass(module = "pathstar", frozen, weakref)]
pub struct World {
    ground: Ground,
    movement: Movement,
    /// The map as the ground alone lays it out.
    laid: Arc<pathstar::World>,
}

/// What a world is made of.
pub enum Ground {
    Cells(Occupancy),
    Shapes(Vec<Obstacle>),
}

/// Width, height, a byte for each cell, resolution, origin and the threshold for a wall.
type CellsState<'py> = (u32, u32, Bound<'py, PyBytes>, f64, [f64; 3], f64);

/// Whether it is a polygon, its rings or its one line, and its height.
type ShapeState = (bool, Vec<Vec<[f64; 2]>>, Option<f64>);

#[derive(IntoPyObject, FromPyObject)]
#[pyo3(from_item_all)]
struct State<'py> {
    rules: Bound<'py, PyDict>,
    cells: Option<CellsState<'py>>,
    shapes: Vec<ShapeState>,
}

impl Ground {
    fn lay_out(&self, movement: &Movement, ends: &[Position]) -> PyResult<Arc<pathstar::World>> {
        let Movement { rules, world } = movement;
        let laid = match self {
            Self::Cells(cells) => pathstar::World::from_occupancy(cells, *rules, world),
            Self::Shapes(shapes) => pathstar::World::from_obstacles(shapes, ends, *rules, world),
        };
        laid.map(Arc::new).map_err(Raise::raise)
    }
}

fn occupancy(
    (width, height): (u32, u32),
    values: impl Iterator<Item = f64>,
    (resolution, origin, threshold): (f64, [f64; 3], Option<f64>),
) -> Result<Ground, WorldError> {
    let cells = Occupancy::new(width, height, values, resolution, origin)?;
    Ok(Ground::Cells(match threshold {
        Some(threshold) => cells.with_threshold(threshold)?,
        None => cells,
    }))
}

impl World {
    pub fn new(py: Python<'_>, ground: Ground, movement: Movement) -> PyResult<Self> {
        let laid = py.detach(|| ground.lay_out(&movement, &[]))?;
        Ok(Self { ground, movement, laid })
    }

    fn axes(&self) -> Axes<f64, Position> {
        Axes {
            names: self.movement.world.axes(),
            point: |row| Position { x: row[0], y: row[1], z: row.get(2).copied() },
        }
    }

    /// Obstacles without bounds have no edge, so ends far from them get a larger map for one call.
    fn covering(&self, ends: &[Position]) -> PyResult<Arc<pathstar::World>> {
        let can_grow =
            matches!(self.ground, Ground::Shapes(_)) && self.movement.world.bounds.is_none();
        match can_grow && ends.iter().any(|&end| self.laid.voxel(end).is_err()) {
            true => self.ground.lay_out(&self.movement, ends),
            false => Ok(self.laid.clone()),
        }
    }
}

fn route(route: WorldRoute, world: &Arc<pathstar::World>) -> Route {
    let (facts, is_solid) = (route.route.clone().map(drop), world.voxels().is_some());
    Route::of_trip(facts, Trip::Poses { route, is_solid, world: Some(world.clone()) })
}

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (*_args, **_options))]
    fn refuse(_args: &Bound<'_, PyAny>, _options: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        Err(made_by("World.from_occupancy, World.from_obstacles"))
    }

    /// A world with a copy of a ROS occupancy grid: 0 is free, 100 is occupied and -1 is unknown.
    ///
    /// `occupancy[y, x]` has the bottom row first, as an `OccupancyGrid` message has. `origin` is
    /// the x and y of that row's outer corner, and perhaps a yaw. A value of at least 100 times
    /// `occupied_thresh`, by default 0.65, is a wall. It takes the keywords of `RobotOptions`, of
    /// which `radius` is needed.
    ///
    /// >>> world = pathstar.World.from_occupancy([[0, 100, 0], [0, 0, 0]], 0.5, radius=0)
    /// >>> world.find((0.25, 0.25), (1.25, 0.25), waypoints=True).path.tolist()
    /// [[0.25, 0.25], [0.25, 0.75], [1.25, 0.75], [1.25, 0.25]]
    #[staticmethod]
    #[pyo3(signature = (occupancy, resolution, origin = None, *, occupied_thresh = None, **options))]
    fn from_occupancy(
        occupancy: &Bound<'_, PyAny>,
        resolution: &Bound<'_, PyAny>,
        origin: Option<&Bound<'_, PyAny>>,
        occupied_thresh: Option<f64>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let (py, movement) = (occupancy.py(), keywords::parse("from_occupancy", options)?);
        let resolution = keywords::value("resolution", resolution)?;
        let origin = helper(py, "origin_pose", (origin,))?.extract()?;
        let array = helper(py, "as_occupancy", (occupancy,))?;
        let (height, width) = array.getattr("shape")?.extract()?;
        let size = check_size(width, height).map_err(Raise::raise)?;
        let values = helper(py, "plain_occupancy", (array,))?;
        let values = values.cast_into::<PyArray2<f64>>()?.try_readonly()?;
        let values = values.as_slice()?.iter().copied();
        let ground = self::occupancy(size, values, (resolution, origin, occupied_thresh));
        Self::new(py, ground.map_err(Raise::raise)?, movement)
    }

    /// A world among GeoJSON obstacles: a dictionary, or anything with a `__geo_interface__`.
    ///
    /// It takes the keywords of `ObstacleOptions`, of which `resolution` is needed.
    ///
    /// >>> fence = {"type": "LineString", "coordinates": [[0, -5], [0, 5]]}
    /// >>> world = pathstar.World.from_obstacles(fence, resolution=0.1, moves="any")
    /// >>> round(world.find((-12, 0), (12, 0)).length)
    /// 26
    #[staticmethod]
    #[pyo3(signature = (obstacles, **options))]
    fn from_obstacles(
        obstacles: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let py = obstacles.py();
        let movement: Movement = keywords::parse("from_obstacles", options)?;
        let text: String = helper(py, "geojson_text", (obstacles,))?.extract()?;
        let options = LoadOptions { world: movement.world.clone(), ..LoadOptions::default() };
        let source = Source::from_bytes("obstacles.geojson", text.into_bytes());
        match source.load(&options).map_err(Raise::raise)? {
            Map::Obstacles(shapes) => Self::new(py, Ground::Shapes(shapes), movement),
            _ => Err(MapError::new_err("the obstacles are not GeoJSON")),
        }
    }

    /// The side of a cell.
    ///
    /// >>> pathstar.World.from_occupancy([[0]], 0.05, radius=0).resolution
    /// 0.05
    #[getter]
    fn resolution(&self) -> f64 {
        self.laid.resolution()
    }

    /// The cheapest safe path from `start` to `goal`, each a position or a list of them.
    ///
    /// It takes the keywords of `GridOptions` that are not in terms of cells, with distances and
    /// costs in the world's units.
    ///
    /// >>> pathstar.World.from_occupancy([[0, 0, 0]], 2, radius=0).find((1, 1), (5, 1)).cost
    /// 4.0
    #[pyo3(signature = (start, goal, **options))]
    fn find(
        &self,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Route> {
        let options = keywords::query("find", options)?;
        let starts = self.axes().points("start", start)?;
        let goals = self.axes().points("goal", goal)?;
        interrupt::watch(start.py(), || {
            let world = self.covering(&[&starts[..], &goals].concat())?;
            Ok(route(world.find_any(&starts, &goals, &options).map_err(Raise::raise)?, &world))
        })
    }

    /// The route from each start to its goal, as `Grid.find_many` gives them.
    ///
    /// >>> world = pathstar.World.from_occupancy([[0, 0, 100]], 2, radius=0)
    /// >>> world.find_many((1, 1), [(3, 1), (5, 1)]).costs.tolist()
    /// [2.0, inf]
    #[pyo3(signature = (starts, goals, **options))]
    fn find_many(
        &self,
        starts: &Bound<'_, PyAny>,
        goals: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Routes> {
        let (options, batch): (GridOptions, BatchOptions) = keywords::parse("find_many", options)?;
        let queries = self.axes().pairs([starts, goals])?;
        interrupt::watch(starts.py(), || {
            let ends = queries.iter().flat_map(|&(from, to)| [from, to]);
            let world = self.covering(&Vec::from_iter(ends))?;
            let routes = batch.search(queries.len(), options, |options, batch| {
                world.find_many(&queries, options, batch)
            })?;
            Ok(routes.into_iter().map(|found| route(found, &world)).collect())
        })
    }

    /// The least cost from each source to each target, as `Grid.matrix` gives them.
    ///
    /// >>> pathstar.World.from_occupancy([[0, 0, 0]], 2, radius=0).matrix([(1, 1), (5, 1)]).tolist()
    /// [[0.0, 4.0], [4.0, 0.0]]
    #[pyo3(signature = (sources, targets = None, **options))]
    fn matrix<'py>(
        &self,
        sources: &Bound<'py, PyAny>,
        targets: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (py, targets) = (sources.py(), targets.unwrap_or(sources));
        let (options, Threads(batch)): (GridOptions, _) = keywords::parse("matrix", options)?;
        let axes = self.axes();
        let (from, to) = (axes.points("sources", sources)?, axes.points("targets", targets)?);
        let costs = interrupt::watch(py, || {
            let world = self.covering(&[&from[..], &to].concat())?;
            batch.search(from.len(), options, |options, batch| {
                world.matrix(&from, &to, options, batch)
            })
        })?;
        PyArray1::from_vec(py, costs).reshape([from.len(), to.len()])
    }

    fn _repr_png_(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| WorldScene::new(&self.laid, &[], &[], &[]).png())
    }

    fn __repr__(&self) -> String {
        format!("<World {}D resolution={:?}>", self.axes().names.len(), self.resolution())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        let mut state = State { rules: self.movement.keywords(py)?, cells: None, shapes: vec![] };
        match &self.ground {
            Ground::Cells(map) => {
                let bytes = Vec::from_iter(map.values().iter().map(|&value| value as u8));
                let (bytes, side) = (PyBytes::new(py, &bytes), map.resolution());
                state.cells =
                    Some((map.width(), map.height(), bytes, side, map.origin(), map.threshold()));
            }
            Ground::Shapes(shapes) => {
                state.shapes.extend(shapes.iter().map(|shape| match &shape.outline {
                    Outline::Polygon(rings) => (true, rings.clone(), shape.height),
                    Outline::Line(points) => (false, vec![points.clone()], shape.height),
                }));
            }
        }
        pickle::reduce::<Self>(py, state)
    }

    #[staticmethod]
    fn _restore(version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        pickle::restore(state.py(), version, || {
            let State { rules, cells, shapes } = state.extract()?;
            let shape = |(is_polygon, chains, height): ShapeState| match is_polygon {
                true => Obstacle { outline: Outline::Polygon(chains), height },
                false => Obstacle { outline: Outline::Line(chains.concat()), height },
            };
            let ground = match cells {
                Some((width, height, bytes, side, origin, threshold)) => {
                    let values = bytes.as_bytes().iter().map(|&byte| f64::from(byte as i8));
                    occupancy((width, height), values, (side, origin, Some(threshold)))
                        .map_err(Raise::raise)?
                }
                None => Ground::Shapes(shapes.into_iter().map(shape).collect()),
            };
            Self::new(state.py(), ground, keywords::parse("World", Some(&rules))?)
        })
    }
}
