//! Points as Python writes them, `(y, x)`.

use numpy::PyArray2;
use numpy::prelude::*;
use pathstar::{Cell, Grid};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::arrays::helper;
use crate::errors::{OutsideError, PointError, Raise};

/// A point that may or may not be on the map.
#[derive(Clone, Copy)]
pub struct Point {
    pub y: i64,
    pub x: i64,
}

impl Point {
    /// Reads a tuple, a list or an array. `role` names it in a message.
    #[inline]
    pub fn read(role: &str, point: &Bound<'_, PyAny>) -> PyResult<Self> {
        let indexes = match point.cast_exact::<PyTuple>() {
            Ok(pair) => pair.extract(),
            Err(_) => point.extract::<[i64; 2]>().map(Into::into),
        };
        indexes.map(|(y, x)| Self { y, x }).map_err(|error| refusal(role, point, error))
    }

    #[inline]
    pub fn on(self, grid: &Grid) -> PyResult<Cell> {
        grid.cell(self.x, self.y).map_err(Raise::raise)
    }
}

#[cold]
fn refusal(role: &str, point: &Bound<'_, PyAny>, error: PyErr) -> PyErr {
    match error.is_instance_of::<PyOverflowError>(point.py()) {
        true => OutsideError::new_err(format!("{point:?} is outside the map")),
        false => PointError::new_err(format!(
            "{role} must be two integers, (y, x), not {:.80}",
            format!("{point:?}")
        )),
    }
}

/// Pairs each start with its goal. One point on either side serves every query.
pub fn pairs(starts: &Bound<'_, PyAny>, goals: &Bound<'_, PyAny>) -> PyResult<Vec<(Point, Point)>> {
    let table = helper(starts.py(), "query_table", (starts, goals))?;
    let table = table.cast_into::<PyArray2<i64>>()?.try_readonly()?;
    let pair = |row: &[i64]| (Point { y: row[0], x: row[1] }, Point { y: row[2], x: row[3] });
    Ok(table.as_slice()?.chunks_exact(4).map(pair).collect())
}
