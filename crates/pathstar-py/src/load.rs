//! Maps from files.

use std::path::PathBuf;

use pathstar::io::{LoadOptions, Map};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::Raise;
use crate::graph::Graph;
use crate::grid::Grid;
use crate::keywords::{self, AnyMoves};

/// Read a `Grid`, a `Graph` or `Roads` from any file that the `pathstar` command reads.
///
/// It takes the keywords of `LoadOptions`. Where the numbers in a grid are ambiguous, `values` says
/// what those other than 0 are: "walls", "free" or "costs".
///
/// >>> import pathlib, tempfile
/// >>> with tempfile.TemporaryDirectory() as folder:
/// ...     file = pathlib.Path(folder, "room.txt")
/// ...     _ = file.write_text("S#G\n...\n")
/// ...     grid = pathstar.load(file, moves=4)
/// >>> grid.find(grid.starts[0], grid.goals[0]).cost
/// 4.0
#[pyfunction]
#[pyo3(signature = (path, **options))]
pub fn load(
    py: Python<'_>,
    path: PathBuf,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Py<PyAny>> {
    let (any_moves, options): (AnyMoves, LoadOptions) = keywords::parse("load", options)?;
    match py.detach(|| pathstar::io::load(path, &options)).map_err(Raise::raise)? {
        Map::Grid(map) => Grid::from(map).moving(py, any_moves)?.into_py_any(py),
        Map::Graph(_) if any_moves.0 => {
            Err(pathstar::SearchError::conflict("moves any", "a graph", "it has no cells").raise())
        }
        Map::Roads(_) if any_moves.0 => {
            Err(pathstar::SearchError::conflict("moves any", "a road map", "it has no cells")
                .raise())
        }
        Map::Roads(roads) => crate::roads::Roads::new(py, roads)?.into_py_any(py),
        Map::Graph(map) => Graph::from(map).into_py_any(py),
        _ => Err(pyo3::exceptions::PyValueError::new_err(
            "ROS maps, GeoJSON and voxels are read by the Rust library only",
        )),
    }
}
