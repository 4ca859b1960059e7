//! Lists of points on any map with coordinates. `pathstar._points` brings them to plain arrays.

use numpy::prelude::*;
use numpy::{Element, PyArray2, dtype};
use pyo3::prelude::*;

crate::helpers_in!("pathstar._points");

/// How a kind of map writes its points: rows of numbers `T`, each of which is a `P`.
pub struct Axes<T, P> {
    pub names: &'static [&'static str],
    pub point: fn(&[T]) -> P,
}

impl<T: Element, P: Copy> Axes<T, P> {
    /// One point, or a row for each of several.
    pub fn points(&self, role: &str, points: &Bound<'_, PyAny>) -> PyResult<Vec<P>> {
        let py = points.py();
        self.read(helper(py, "point_rows", (role, points, self.names, dtype::<T>(py)))?)
    }

    /// Pairs each start with its goal. One point on either side serves every query.
    pub fn pairs(&self, [starts, goals]: [&Bound<'_, PyAny>; 2]) -> PyResult<Vec<(P, P)>> {
        let py = starts.py();
        let ends =
            self.read(helper(py, "query_rows", (starts, goals, self.names, dtype::<T>(py)))?)?;
        Ok(ends.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect())
    }

    fn read(&self, rows: Bound<'_, PyAny>) -> PyResult<Vec<P>> {
        let rows = rows.cast_into::<PyArray2<T>>()?.try_readonly()?;
        Ok(rows.as_slice()?.chunks_exact(self.names.len()).map(self.point).collect())
    }
}
