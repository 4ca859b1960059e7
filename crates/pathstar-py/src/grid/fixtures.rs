//! What a grid has besides its cells: portals, walls between cells and one-way cells.

use pathstar::Direction;
use pyo3::prelude::*;

use super::Grid;
use super::points::{Index, Point, index};
use crate::errors::Raise;
use crate::keywords;

#[pymethods]
impl Grid {
    /// Set the one-way portal from one cell to another. It costs `cost` in all; `inf` removes it.
    ///
    /// >>> grid = pathstar.Grid.from_walls([[0, 1, 0]])
    /// >>> grid.set_link((0, 0), (0, 2), 0.5)
    /// >>> grid.find((0, 0), (0, 2)).cost
    /// 0.5
    fn set_link(
        &self,
        entrance: &Bound<'_, PyAny>,
        exit: &Bound<'_, PyAny>,
        cost: f64,
    ) -> PyResult<()> {
        let (from, to) = (Point::read("entrance", entrance)?, Point::read("exit", exit)?);
        self.edit_fixtures(entrance.py(), "link", |grid| {
            grid.set_link(from.on(grid)?, to.on(grid)?, cost).map_err(Raise::raise)
        })
    }

    /// Put up or take down a thin wall between two cells that share a side.
    ///
    /// >>> grid = pathstar.Grid.from_walls([[0, 0], [0, 0]])
    /// >>> grid.set_wall_between((0, 0), (0, 1))
    /// >>> grid.find((0, 0), (0, 1)).cost
    /// 3.0
    #[pyo3(signature = (a, b, walled = true))]
    fn set_wall_between(
        &self,
        a: &Bound<'_, PyAny>,
        b: &Bound<'_, PyAny>,
        walled: bool,
    ) -> PyResult<()> {
        let (one, other) = (Point::read("a", a)?, Point::read("b", b)?);
        self.edit_fixtures(a.py(), "walls between cells", |grid| {
            grid.set_wall_between(one.on(grid)?, other.on(grid)?, walled).map_err(Raise::raise)
        })
    }

    /// Make a cell one-way, to the "north" (the top), "east", "south" or "west"; `None` undoes it.
    ///
    /// No move into or out of the cell may go even partly against that direction.
    ///
    /// >>> grid = pathstar.Grid.from_walls([[0, 0, 0]])
    /// >>> grid.set_one_way((0, 1), "east")
    /// >>> grid.find((0, 0), (0, 2)).status, grid.find((0, 2), (0, 0)).status
    /// ('found', 'unreachable')
    fn set_one_way(&self, cell: &Bound<'_, PyAny>, direction: &Bound<'_, PyAny>) -> PyResult<()> {
        let point = Point::read("cell", cell)?;
        let way: Option<Direction> =
            (!direction.is_none()).then(|| keywords::value("direction", direction)).transpose()?;
        self.edit_fixtures(cell.py(), "one-way cells", |grid| {
            grid.set_one_way(point.on(grid)?, way).map_err(Raise::raise)
        })
    }

    /// Every portal: its entrance, its exit and its cost.
    ///
    /// >>> pathstar.Grid.from_walls([[0]]).links
    /// []
    #[getter]
    pub(super) fn links(&self, py: Python<'_>) -> PyResult<Vec<(Index, Index, f64)>> {
        self.map.read(py, |grid| {
            Ok(grid.links().map(|(from, to, cost)| (index(from), index(to), cost)).collect())
        })
    }

    /// Every thin wall, as the cells on its two sides.
    ///
    /// >>> pathstar.Grid.from_walls([[0]]).walls_between
    /// []
    #[getter]
    pub(super) fn walls_between(&self, py: Python<'_>) -> PyResult<Vec<(Index, Index)>> {
        self.map
            .read(py, |grid| Ok(grid.walls_between().map(|(a, b)| (index(a), index(b))).collect()))
    }

    /// Every one-way cell with its direction.
    ///
    /// >>> pathstar.Grid.from_walls([[0]]).one_way_cells
    /// []
    #[getter]
    pub(super) fn one_way_cells(&self, py: Python<'_>) -> PyResult<Vec<(Index, &'static str)>> {
        self.map.read(py, |grid| {
            Ok(grid.one_way_cells().map(|(cell, way)| (index(cell), way.name())).collect())
        })
    }
}

impl Grid {
    fn edit_fixtures(
        &self,
        py: Python<'_>,
        name: &str,
        edit: impl FnOnce(&mut pathstar::Grid) -> PyResult<()> + Send,
    ) -> PyResult<()> {
        self.require_steps(name)?;
        self.edit(py, edit)
    }
}
