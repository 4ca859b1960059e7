//! The `Grid` class: building one, and what it tells of itself.

mod any_angle;
mod arrays;
mod edits;
mod field;
mod fixtures;
mod pickling;
mod plot;
mod points;
mod prepared;
mod queries;
mod sliced;

use std::sync::Arc;

use pathstar::Cell;
use pathstar::draw::Scene;
use pathstar::io::GridMap;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use self::any_angle::Outline;
pub use self::arrays::{all_costs, cells_to_array, helper as array_helper};
pub use self::field::Field;
pub use self::plot::Sketch;
pub use self::points::Points;
pub use self::sliced::SlicedSearch;
use crate::errors::made_by;
use crate::keywords;
use crate::robots::{Movement, VoxelGrid};
use crate::shared::Shared;

/// Routes hold this too, to draw the map.
pub type SharedGrid = Arc<Shared<pathstar::Grid>>;

/// A rectangle of cells, each a wall or free at some cost, with its rules of movement.
///
/// Points are `(y, x)`, as NumPy indexes them. A move costs its length times the cost of the cell
/// entered. `grid[y, x]` reads or sets a cost, as do slices, and `inf` is a wall. Threads may share
/// a grid; an edit waits for running queries.
///
/// >>> grid = pathstar.Grid.from_walls([[0, 0, 0], [0, 0, 0]], moves=4)
/// >>> grid[0, 1] = math.inf
/// >>> grid.find((0, 0), (0, 2)).cost
/// 4.0
#[pyclass(module = "pathstar", frozen, mapping, weakref)]
pub struct Grid {
    map: SharedGrid,
    shape: (u32, u32),
    source: Source,
    /// Only under `moves="any"`.
    outline: Option<Outline>,
}

/// What a map's file said besides its cells.
#[derive(Default)]
struct Source {
    starts: Vec<(u32, u32)>,
    goals: Vec<(u32, u32)>,
    reading: Option<String>,
}

impl Grid {
    fn new(grid: pathstar::Grid, source: Source) -> Self {
        Self {
            shape: (grid.height(), grid.width()),
            map: Arc::new(Shared::new(grid)),
            source,
            outline: None,
        }
    }

    pub fn moving(mut self, py: Python<'_>, movement: &Movement) -> PyResult<Self> {
        if movement.is_any_angle() {
            let outline = self.outline.insert(Outline::default());
            self.map.read(py, |grid| outline.of(grid).map(drop))?;
        }
        Ok(self)
    }

    /// A grid of an array's cells, for this unit.
    fn for_unit(py: Python<'_>, grid: pathstar::Grid, movement: &Movement) -> PyResult<Py<PyAny>> {
        Self::new(movement.fit(py, grid)?, Source::default()).moving(py, movement)?.into_py_any(py)
    }

    /// Every edit comes through here.
    fn edit(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(&mut pathstar::Grid) -> PyResult<()> + Send,
    ) -> PyResult<()> {
        self.map.edit(py, |grid| {
            self.outline.iter().for_each(Outline::forget);
            edit(grid)
        })
    }
}

impl From<GridMap> for Grid {
    fn from(map: GridMap) -> Self {
        let points = |cells: &[Cell]| cells.iter().map(|cell| (cell.y, cell.x)).collect();
        let (starts, goals) = (points(&map.starts), points(&map.goals));
        Self::new(map.grid, Source { starts, goals, reading: Some(map.reading.name().into()) })
    }
}

impl Drop for Grid {
    /// Routes that outlive the grid need its cells, but not its far larger scratch memory.
    fn drop(&mut self) {
        if Arc::strong_count(&self.map) > 1 {
            self.map.edit_if_idle(pathstar::Grid::release_scratch);
        }
    }
}

#[pymethods]
impl Grid {
    #[new]
    #[pyo3(signature = (*_args, **_options))]
    fn refuse(_args: &Bound<'_, PyAny>, _options: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        Err(made_by("Grid.from_costs, Grid.from_walls"))
    }

    /// A grid with a copy of these costs, which must be above zero.
    ///
    /// `inf` and masked cells are walls, and so are cells equal to `wall`, such as 0 or NaN. It
    /// takes the keywords of `Rules`. A 3D array gives a `VoxelGrid`.
    ///
    /// >>> grid = pathstar.Grid.from_costs([[1, 0, 1], [1, 5, 1]], wall=0, moves=4)
    /// >>> grid.find((0, 0), (0, 2)).cost
    /// 8.0
    #[staticmethod]
    #[pyo3(signature = (costs, *, wall = None, **rules))]
    fn from_costs(
        costs: &Bound<'_, PyAny>,
        wall: Option<&Bound<'_, PyAny>>,
        rules: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Py<PyAny>> {
        let (py, movement): (_, Movement) = (costs.py(), keywords::parse("from_costs", rules)?);
        match arrays::as_map(costs)? {
            (array, 3) => VoxelGrid::of_costs(&array, wall, movement)?.into_py_any(py),
            (array, _) => {
                Self::for_unit(py, arrays::from_costs(&array, wall, movement.rules)?, &movement)
            }
        }
    }

    /// A grid whose walls are the true, non-zero or masked cells. Free cells cost 1.
    ///
    /// It takes the keywords of `Rules`. A 3D array gives a `VoxelGrid`.
    ///
    /// >>> grid = pathstar.Grid.from_walls([[0, 1], [0, 0]])
    /// >>> grid.find((0, 0), (1, 1)).path.tolist()
    /// [[0, 0], [1, 0], [1, 1]]
    #[staticmethod]
    #[pyo3(signature = (walls, **rules))]
    fn from_walls(
        walls: &Bound<'_, PyAny>,
        rules: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Py<PyAny>> {
        let (py, movement): (_, Movement) = (walls.py(), keywords::parse("from_walls", rules)?);
        match arrays::as_map(walls)? {
            (array, 3) => VoxelGrid::of_walls(&array, movement)?.into_py_any(py),
            (array, _) => {
                Self::for_unit(py, arrays::from_walls(&array, movement.rules)?, &movement)
            }
        }
    }

    /// The number of rows and of columns.
    ///
    /// >>> pathstar.Grid.from_walls([[0, 0, 0]]).shape
    /// (1, 3)
    #[getter]
    fn shape(&self) -> (u32, u32) {
        self.shape
    }

    /// The rules of movement, as the keywords that give them.
    ///
    /// >>> pathstar.Grid.from_walls([[0]], diagonal_cost=1).rules
    /// {'moves': 8, 'corners': 'never', 'diagonal_cost': 1.0, 'wrap': 'none', 'hex_layout': 'odd-r'}
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (rules, radius) = self.map.read(py, |grid| Ok((grid.rules(), grid.radius())))?;
        let rules = keywords::of_rules(py, rules)?;
        if radius > 0.0 {
            rules.set_item("radius", radius)?;
        }
        if self.outline.is_some() {
            rules.set_item("moves", "any")?;
        }
        Ok(rules)
    }

    /// The cells that the map's file marks `S`.
    ///
    /// >>> pathstar.Grid.from_walls([[0]]).starts
    /// []
    #[getter]
    fn starts(&self) -> &[(u32, u32)] {
        &self.source.starts
    }

    /// The cells that the map's file marks `G`.
    ///
    /// >>> pathstar.Grid.from_walls([[0]]).goals
    /// []
    #[getter]
    fn goals(&self) -> &[(u32, u32)] {
        &self.source.goals
    }

    /// How `load` read the file's cells: "symbols", or the `values` that it took them for.
    ///
    /// >>> pathstar.Grid.from_walls([[0]]).reading is None
    /// True
    #[getter]
    fn reading(&self) -> Option<&str> {
        self.source.reading.as_deref()
    }

    /// Draw the map on Matplotlib axes, by default the current ones, and return them.
    ///
    /// >>> axes = pathstar.Grid.from_costs([[1, 2], [math.inf, 1]]).plot()
    #[pyo3(signature = (ax = None))]
    fn plot<'py>(
        &self,
        py: Python<'py>,
        ax: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let sketch = self.map.read(py, |grid| Ok(Sketch::from(Scene::new(grid))))?;
        py.import("pathstar._plot")?
            .call_method1("plot_map", (ax, all_costs(py, &self.map)?, sketch))
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.map.read(py, |grid| Ok(Scene::new(grid).png()))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (free, rules) = self.map.read(py, |grid| Ok((grid.free_cells(), grid.rules())))?;
        let moves = if self.outline.is_some() { "any" } else { rules.moves.name() };
        Ok(format!("<Grid shape={:?} free={free} moves={moves}>", self.shape))
    }
}
