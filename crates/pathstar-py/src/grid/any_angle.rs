//! A grid made with `moves="any"`.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::PyArray2;
use numpy::prelude::*;
use pathstar::{AnyAngle, GridOptions, Point, SearchError};
use pyo3::prelude::*;

use super::Grid;
use super::arrays::helper;
use crate::batch::BatchOptions;
use crate::errors::{PointError, Raise};
use crate::route::Route;

/// The map that any-angle queries run on. An edit drops it, and the next query makes it anew.
#[derive(Default)]
pub struct Outline(Mutex<Option<Arc<AnyAngle>>>);

impl Outline {
    pub fn of(&self, grid: &pathstar::Grid) -> PyResult<Arc<AnyAngle>> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let made = || AnyAngle::new(grid).map(Arc::new).map_err(Raise::raise);
        let map = kept.take().map_or_else(made, Ok)?;
        Ok(kept.insert(map).clone())
    }

    pub fn forget(&self) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

fn read_point(role: &str, point: &Bound<'_, PyAny>) -> PyResult<Point> {
    let [y, x] = point.extract().map_err(|_| {
        let given = format!("{point:?}");
        PointError::new_err(format!(
            "with moves=\"any\", {role} must be one point, (y, x), not {given:.80}"
        ))
    })?;
    Ok(Point { x, y })
}

fn read_points(role: &str, points: &Bound<'_, PyAny>) -> PyResult<Vec<Point>> {
    let rows = helper(points.py(), "fractional_rows", (role, points))?;
    let rows = rows.cast_into::<PyArray2<f64>>()?.try_readonly()?;
    Ok(rows.as_slice()?.chunks_exact(2).map(|row| Point { y: row[0], x: row[1] }).collect())
}

impl Grid {
    /// Refuses something that only a grid with steps from cell to cell has.
    pub(super) fn require_steps(&self, feature: &str) -> PyResult<()> {
        let reason = "it needs steps from cell to cell";
        match self.outline {
            Some(_) => Err(SearchError::conflict(feature, "moves any", reason).raise()),
            None => Ok(()),
        }
    }

    pub(super) fn find_at_any_angle(
        &self,
        outline: &Outline,
        [start, goal]: [&Bound<'_, PyAny>; 2],
        options: &GridOptions,
    ) -> PyResult<Route> {
        let (from, to) = (read_point("start", start)?, read_point("goal", goal)?);
        let options = options.for_any_angle().map_err(Raise::raise)?;
        let route = self.map.read(start.py(), |grid| {
            outline.of(grid)?.find_with(from, to, &options).map_err(Raise::raise)
        })?;
        Ok(Route::at_any_angle(route, &self.map))
    }

    /// The costs row by row, and their shape.
    pub(super) fn matrix_at_any_angle(
        &self,
        outline: &Outline,
        [sources, targets]: [&Bound<'_, PyAny>; 2],
        (options, batch): (GridOptions, BatchOptions),
    ) -> PyResult<(Vec<f64>, [usize; 2])> {
        let (from, to) = (read_points("sources", sources)?, read_points("targets", targets)?);
        let mut options = options.for_any_angle().map_err(Raise::raise)?;
        let costs = self.map.read(sources.py(), |grid| {
            let map = outline.of(grid)?;
            batch.run(from.len(), |batch, cancel| {
                options.limits.cancel = Some(cancel);
                map.matrix(&from, &to, &options, batch)
            })
        })?;
        Ok((costs, [from.len(), to.len()]))
    }

    pub(super) fn find_many_at_any_angle(
        &self,
        outline: &Outline,
        [starts, goals]: [&Bound<'_, PyAny>; 2],
        (options, batch): (GridOptions, BatchOptions),
    ) -> PyResult<Vec<Route>> {
        let table = helper(starts.py(), "query_table", (starts, goals, true))?;
        let table = table.cast_into::<PyArray2<f64>>()?.try_readonly()?;
        let pair = |row: &[f64]| (Point { y: row[0], x: row[1] }, Point { y: row[2], x: row[3] });
        let queries = Vec::from_iter(table.as_slice()?.chunks_exact(4).map(pair));
        let mut options = options.for_any_angle().map_err(Raise::raise)?;
        let routes = self.map.read(starts.py(), |grid| {
            let map = outline.of(grid)?;
            batch.run(queries.len(), |batch, cancel| {
                options.limits.cancel = Some(cancel);
                map.find_many(&queries, &options, batch)
            })
        })?;
        Ok(routes.into_iter().map(|route| Route::at_any_angle(route, &self.map)).collect())
    }
}
