//! A grid made with `moves="any"`.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pathstar::{AnyAngle, GridOptions, Point, SearchError};
use pyo3::prelude::*;

use super::Grid;
use crate::batch::BatchOptions;
use crate::errors::{PointError, Raise};
use crate::points::Axes;
use crate::route::{Route, Routes};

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

const AXES: Axes<f64, Point> =
    Axes { names: &["y", "x"], point: |row| Point { y: row[0], x: row[1] } };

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

    pub(super) fn matrix_at_any_angle<'py>(
        &self,
        outline: &Outline,
        [sources, targets]: [&Bound<'py, PyAny>; 2],
        (options, batch): (GridOptions, BatchOptions),
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (from, to) = (AXES.points("sources", sources)?, AXES.points("targets", targets)?);
        let costs = self.map.read(sources.py(), |grid| {
            let map = outline.of(grid)?;
            batch.search(from.len(), options, |options, batch| {
                options.check_for_matrix()?;
                map.matrix(&from, &to, &options.for_any_angle()?, batch)
            })
        })?;
        PyArray1::from_vec(sources.py(), costs).reshape([from.len(), to.len()])
    }

    pub(super) fn find_many_at_any_angle(
        &self,
        outline: &Outline,
        ends: [&Bound<'_, PyAny>; 2],
        (options, batch): (GridOptions, BatchOptions),
    ) -> PyResult<Routes> {
        let queries = AXES.pairs(ends)?;
        let routes = self.map.read(ends[0].py(), |grid| {
            let map = outline.of(grid)?;
            batch.search(queries.len(), options, |options, batch| {
                map.find_many(&queries, &options.for_any_angle()?, batch)
            })
        })?;
        Ok(routes.into_iter().map(|route| Route::at_any_angle(route, &self.map)).collect())
    }
}
