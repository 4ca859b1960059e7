//! Paths on a grid: one, many, their costs as a matrix, and whether one can still be walked.

use std::sync::LazyLock;

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pathstar::{Cell, GridOptions, Status};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Grid;
use super::points::{self, Point, Points};
use crate::batch::{BatchOptions, Threads};
use crate::errors::Raise;
use crate::interrupt::Stoppable;
use crate::keywords;
use crate::route::{Route, Routes};

/// Made once, as most queries have no keywords.
static DEFAULTS: LazyLock<GridOptions> = LazyLock::new(|| GridOptions::default().interruptible());

/// Points this near are tried first with the GIL held, for at most this many expansions. Releasing
/// it would take longer than the search, and a busy thread could then keep it for 5 ms.
const NEAR: u64 = 8;
const BRIEF_EXPANSIONS: u64 = 128;

static BRIEF: LazyLock<GridOptions> = LazyLock::new(|| {
    let mut options = GridOptions::default();
    options.search.limits.max_expansions = Some(BRIEF_EXPANSIONS);
    options
});

impl Grid {
    /// The route under default options, if it is quickly found.
    #[inline]
    fn find_nearby(&self, start: Point, goal: Point) -> Option<pathstar::Route<Cell>> {
        if start.y.abs_diff(goal.y).max(start.x.abs_diff(goal.x)) > NEAR {
            return None;
        }
        self.map.glance(|grid| {
            let route = grid.find_with(start.on(grid).ok()?, goal.on(grid).ok()?, &BRIEF).ok()?;
            (route.status != Status::Limit).then_some(route)
        })
    }
}

#[pymethods]
impl Grid {
    /// The shortest path from `start` to `goal`, each `(y, x)`.
    ///
    /// Either may be a list or array of points; the cheapest pair is then found, in one search.
    /// It takes the keywords of `GridOptions`. Without a path, the route is false.
    ///
    /// >>> grid = pathstar.Grid.from_walls(np.zeros((3, 5)))
    /// >>> grid.find((0, 0), (0, 4), waypoints=True).path.tolist()
    /// [[0, 0], [0, 4]]
    #[pyo3(signature = (start, goal, **options))]
    fn find(
        &self,
        py: Python<'_>,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Route> {
        let (is_default, options) = match options {
            Some(_) => (false, &keywords::query("find", options)?),
            None => (true, &*DEFAULTS),
        };
        if let Some(outline) = &self.outline {
            return self.find_at_any_angle(outline, [start, goal], options);
        }
        let route = if let (Ok(start), Ok(goal)) =
            (Point::read("start", start), Point::read("goal", goal))
        {
            match is_default.then(|| self.find_nearby(start, goal)).flatten() {
                Some(route) => route,
                None => self.map.read(py, |grid| {
                    grid.find_with(start.on(grid)?, goal.on(grid)?, options).map_err(Raise::raise)
                })?,
            }
        } else {
            let (starts, goals) = (Points::read("start", start)?, Points::read("goal", goal)?);
            self.map.read(py, |grid| {
                grid.find_any(&starts.on(grid)?, &goals.on(grid)?, options).map_err(Raise::raise)
            })?
        };
        Ok(Route::on_grid(route, &self.map, options.size).with_array(py))
    }

    /// The route from each start to its goal, found on several threads.
    ///
    /// `starts` and `goals` have a row `(y, x)` for each query, or are one point for them all. It
    /// takes the keywords of `GridBatchOptions`, whose limits apply to each query.
    ///
    /// >>> grid = pathstar.Grid.from_walls([[0, 0, 1, 0]])
    /// >>> grid.find_many((0, 0), [(0, 1), (0, 3)]).costs.tolist()
    /// [1.0, inf]
    #[pyo3(signature = (starts, goals, **options))]
    fn find_many(
        &self,
        py: Python<'_>,
        starts: &Bound<'_, PyAny>,
        goals: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Routes> {
        let (options, batch): (GridOptions, BatchOptions) = keywords::parse("find_many", options)?;
        if let Some(outline) = &self.outline {
            return self.find_many_at_any_angle(outline, [starts, goals], (options, batch));
        }
        let (pairs, size) = (points::AXES.pairs([starts, goals])?, options.size);
        self.map.read(py, |grid| {
            let cells = pairs.iter().map(|(start, goal)| Ok((start.on(grid)?, goal.on(grid)?)));
            let queries = cells.collect::<PyResult<Vec<_>>>()?;
            let routes = batch.search(queries.len(), options, |options, batch| {
                grid.find_many(&queries, options, batch)
            })?;
            Ok(routes.into_iter().map(|route| Route::on_grid(route, &self.map, size)).collect())
        })
    }

    /// The least cost from each source, a row, to each target, with `inf` where there is no path.
    ///
    /// The targets are by default the sources. It takes `threads`, and those keywords of
    /// `GridOptions` that keep every cost the least.
    ///
    /// >>> pathstar.Grid.from_costs([[1, 2, 3]]).matrix([(0, 0), (0, 2)]).tolist()
    /// [[0.0, 5.0], [3.0, 0.0]]
    #[pyo3(signature = (sources, targets = None, **options))]
    fn matrix<'py>(
        &self,
        sources: &Bound<'py, PyAny>,
        targets: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (py, targets) = (sources.py(), targets.unwrap_or(sources));
        let (options, Threads(batch)): (GridOptions, _) = keywords::parse("matrix", options)?;
        if let Some(outline) = &self.outline {
            return self.matrix_at_any_angle(outline, [sources, targets], (options, batch));
        }
        let (from, to) = (Points::read("sources", sources)?, Points::read("targets", targets)?);
        let (costs, shape) = self.map.read(py, |grid| {
            let (from, to) = (from.on(grid)?, to.on(grid)?);
            let costs = batch.search(from.len(), options, |options, batch| {
                grid.matrix(&from, &to, options, batch)
            })?;
            Ok((costs, [from.len(), to.len()]))
        })?;
        PyArray1::from_vec(py, costs).reshape(shape)
    }

    /// Whether a unit can still walk this path. Give the keywords that it was found with.
    ///
    /// >>> grid = pathstar.Grid.from_walls([[0, 0, 0]])
    /// >>> path = grid.find((0, 0), (0, 2)).path
    /// >>> grid[0, 1] = math.inf
    /// >>> grid.is_walkable(path), grid.is_walkable(path[2:])
    /// (False, True)
    #[pyo3(signature = (path, **options))]
    fn is_walkable(
        &self,
        path: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<bool> {
        self.require_steps("is_walkable")?;
        let (cells, options) =
            (Points::read("path", path)?, keywords::parse("is_walkable", options)?);
        self.map.read(path.py(), |grid| {
            grid.is_walkable(&cells.on(grid)?, &options).map_err(Raise::raise)
        })
    }
}
