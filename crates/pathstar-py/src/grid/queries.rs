//! `Grid.find` and `Grid.find_many`.

use std::sync::LazyLock;

use pathstar::{Cell, GridOptions, Status};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Grid;
use super::points::{self, Point};
use crate::batch::BatchOptions;
use crate::errors::Raise;
use crate::route::Route;
use crate::routes::Routes;
use crate::{interrupt, keywords};

/// Made once, as most queries have no keywords.
static DEFAULTS: LazyLock<GridOptions> = LazyLock::new(|| interruptible(GridOptions::default()));

fn interruptible(mut options: GridOptions) -> GridOptions {
    options.search.limits.cancel = Some(interrupt::CANCEL.clone());
    options
}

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
        let (start, goal) = (Point::read("start", start)?, Point::read("goal", goal)?);
        if options.is_none()
            && let Some(route) = self.find_nearby(start, goal)
        {
            return Ok(Route::on_grid(route, &self.map).with_array(py));
        }
        let options = match options {
            Some(_) => &interruptible(keywords::parse("find", options)?),
            None => &*DEFAULTS,
        };
        let route = self.map.read(py, |grid| {
            grid.find_with(start.on(grid)?, goal.on(grid)?, options).map_err(Raise::raise)
        })?;
        Ok(Route::on_grid(route, &self.map).with_array(py))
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
        let (mut options, batch): (GridOptions, BatchOptions) =
            keywords::parse("find_many", options)?;
        let pairs = points::pairs(starts, goals)?;
        self.map.read(py, |grid| {
            let cells = pairs.iter().map(|(start, goal)| Ok((start.on(grid)?, goal.on(grid)?)));
            let queries = cells.collect::<PyResult<Vec<_>>>()?;
            let routes = batch.run(queries.len(), |batch, cancel| {
                options.search.limits.cancel = Some(cancel);
                grid.find_many(&queries, &options, batch)
            })?;
            Ok(routes.into_iter().map(|route| Route::on_grid(route, &self.map)).collect())
        })
    }
}
