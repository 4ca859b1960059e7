//! A grid's index: building it, and saving it with the grid.

use pathstar::io::save_grid;
use pathstar::{Cell, GridIndex};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Grid;
use super::points::Index;
use crate::errors::Raise;
use crate::keywords;
use crate::prepare::{Preparing, SavePath};

#[pymethods]
impl Grid {
    /// Build an index that makes queries faster and keeps them exact, and say what was built.
    ///
    /// It takes the keywords of `PrepareOptions`. Other threads wait for it, Ctrl-C leaves the grid
    /// as it was, and any edit sets the index aside.
    ///
    /// >>> grid = pathstar.Grid.from_walls([[0, 0, 0], [0, 1, 0], [0, 0, 0]])
    /// >>> grid.prepare()
    /// 'hub labels on 4 corners (0.1 MB)'
    /// >>> grid.find((0, 0), (2, 2)).algorithm
    /// 'labels'
    #[pyo3(signature = (**options))]
    fn prepare(&self, py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<String> {
        self.require_steps("prepare")?;
        let preparing: Preparing = keywords::parse("prepare", options)?;
        self.map.rework(py, |grid| preparing.run(|options| grid.prepare(options)))
    }

    /// The index in use: "labels", "landmarks" or `None`. A pickle keeps it.
    ///
    /// >>> pathstar.Grid.from_walls([[0, 0]]).index is None
    /// True
    #[getter]
    fn index(&self, py: Python<'_>) -> PyResult<Option<&'static str>> {
        self.map.read(py, |grid| Ok(grid.index().map(GridIndex::name)))
    }

    /// Write the grid, its rules and its index, if any, to a `.pathstar` file that `load` opens.
    ///
    /// A save that fails leaves an existing file whole.
    ///
    /// >>> import tempfile
    /// >>> with tempfile.TemporaryDirectory() as folder:
    /// ...     pathstar.Grid.from_walls([[0, 1]], moves=4).save(f"{folder}/room.pathstar")
    /// ...     pathstar.load(f"{folder}/room.pathstar")
    /// <Grid shape=(1, 2) free=1 moves=4>
    fn save(&self, py: Python<'_>, path: SavePath) -> PyResult<()> {
        self.require_steps("save")?;
        let cells = |marks: &[Index]| Vec::from_iter(marks.iter().map(|&(y, x)| Cell { x, y }));
        let (starts, goals) = (cells(&self.source.starts), cells(&self.source.goals));
        self.map.read(py, |grid| save_grid(path.0, grid, &starts, &goals).map_err(Raise::raise))
    }
}
