//! Maps from files.

use std::path::PathBuf;

use pathstar::io::{LoadOptions, Map};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::Raise;
use crate::graph::Graph;
use crate::grid::Grid;
use crate::keywords;
use crate::robots::{Ground, Movement, VoxelGrid, World};

/// Read any map that the `pathstar` command reads: a `Grid`, `Graph`, `Roads`, `VoxelGrid` or `World`.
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
    let options: LoadOptions = keywords::parse("load", options)?;
    let movement = Movement { rules: options.rules, world: options.world.clone() };
    match py.detach(|| pathstar::io::load(path, &options)).map_err(Raise::raise)? {
        Map::Grid(map) => Grid::from(map).moving(py, &movement)?.into_py_any(py),
        Map::Roads(roads) => crate::roads::Roads::new(py, roads)?.into_py_any(py),
        Map::Graph(map) => {
            if let Some(warning) = &map.warning {
                py.import("warnings")?.call_method1("warn", (warning,))?;
            }
            Graph::from(map).into_py_any(py)
        }
        Map::Voxels(map) => VoxelGrid::new(map.grid, movement).into_py_any(py),
        Map::Occupancy(map) => World::new(py, Ground::Cells(map), movement)?.into_py_any(py),
        Map::Obstacles(all) => World::new(py, Ground::Shapes(all), movement)?.into_py_any(py),
    }
}
