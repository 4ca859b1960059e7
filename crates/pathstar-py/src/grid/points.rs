//! Points as Python writes them, `(y, x)`.

use numpy::PyArray2;
use numpy::prelude::*;
use pathstar::{Cell, Grid};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::errors::{OutsideError, PointError, Raise};
use crate::points::{Axes, helper};

pub const AXES: Axes<i64, Point> =
    Axes { names: &["y", "x"], point: |row| Point { y: row[0], x: row[1] } };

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

/// A cell as Python sees it.
pub type Index = (u32, u32);

pub fn index(cell: Cell) -> Index {
    (cell.y, cell.x)
}

/// One point, or any number.
pub struct Points(Vec<Point>);

impl Points {
    pub fn read(role: &str, points: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(array) = points.cast_exact::<PyArray2<i64>>()
            && array.shape()[1] == 2
            && array.is_c_contiguous()
            && let Ok(rows) = array.try_readonly()?.as_slice()
        {
            return Ok(Self(
                rows.chunks_exact(2).map(|row| Point { y: row[0], x: row[1] }).collect(),
            ));
        }
        // NumPy reads a list of tuples several times more slowly than this.
        if let Ok(list) = points.cast_exact::<PyList>()
            && let Ok(all) = list.iter().map(|point| Point::read(role, &point)).collect()
        {
            return Ok(Self(all));
        }
        Point::read(role, points).map(|point| Self(vec![point])).or_else(|refusal| {
            match helper(points.py(), "are_several", (points,))?.is_truthy()? {
                true => AXES.points(role, points).map(Self),
                false => Err(refusal),
            }
        })
    }

    pub fn on(&self, grid: &Grid) -> PyResult<Vec<Cell>> {
        self.0.iter().map(|point| point.on(grid)).collect()
    }

    /// The cells, for the library to check, unless one could be on no map.
    pub fn unchecked(&self) -> Option<Vec<Cell>> {
        let cell =
            |point: &Point| Some(Cell { x: point.x.try_into().ok()?, y: point.y.try_into().ok()? });
        self.0.iter().map(cell).collect()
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
