//! Maps for robots and drones: the classes `VoxelGrid` and `World`, their routes and their keywords.

mod options;
mod trip;
mod voxels;
mod world;

use numpy::PyArray2;
use numpy::prelude::*;
use pathstar::GridOptions;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::PyDict;

pub use self::options::Movement;
pub use self::trip::Trip;
pub use self::voxels::VoxelGrid;
pub use self::world::{Ground, World};
use crate::{interrupt, keywords};

/// Calls a function of `pathstar._robots`.
fn helper<'py>(
    py: Python<'py>,
    name: &str,
    args: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("pathstar._robots")?.call_method1(name, args)
}

/// How a kind of map writes its points.
#[derive(Clone, Copy)]
struct Axes {
    /// As in `(x, y)`.
    names: &'static str,
    count: usize,
    are_whole: bool,
}

impl Axes {
    /// One point, or a row for each of several.
    fn points<P>(
        self,
        role: &str,
        points: &Bound<'_, PyAny>,
        point: impl Fn(&[f64]) -> P,
    ) -> PyResult<Vec<P>> {
        let args = (role, points, self.names, self.are_whole);
        self.rows(helper(points.py(), "point_rows", args)?, point)
    }

    /// Pairs each start with its goal. One point on either side serves every query.
    fn pairs<P: Copy>(
        self,
        [starts, goals]: [&Bound<'_, PyAny>; 2],
        point: impl Fn(&[f64]) -> P,
    ) -> PyResult<Vec<(P, P)>> {
        let args = (starts, goals, self.names, self.are_whole);
        let ends = self.rows(helper(starts.py(), "query_rows", args)?, point)?;
        Ok(ends.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect())
    }

    fn rows<P>(self, table: Bound<'_, PyAny>, point: impl Fn(&[f64]) -> P) -> PyResult<Vec<P>> {
        let table = table.cast_into::<PyArray2<f64>>()?.try_readonly()?;
        Ok(table.as_slice()?.chunks_exact(self.count).map(point).collect())
    }
}

/// The options of one query, which Ctrl-C stops.
fn query_options(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<GridOptions> {
    let mut options: GridOptions = keywords::parse("find", keywords)?;
    options.search.limits.cancel = Some(interrupt::CANCEL.clone());
    Ok(options)
}
