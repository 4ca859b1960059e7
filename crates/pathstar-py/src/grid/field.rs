//! The `Field` class: a distance map, a flow field and a range. Each array is made when first read.

use numpy::ndarray::ArrayView2;
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyArray3};
use pathstar::Cell;
use pathstar::draw::Scene;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict};

use super::points::Points;
use super::{Grid, SharedGrid, cells_to_array};
use crate::errors::Raise;
use crate::{keywords, pickle};

/// The least cost between a few cells and every other, from `Grid.field_to` or `Grid.field_from`.
///
/// It describes the grid as it was then. Its arrays are read-only. It shows as a heat map in Jupyter.
///
/// >>> pathstar.Grid.from_costs([[1, 5, 2]]).field_to((0, 2))
/// <Field found shape=(1, 3)>
#[pyclass(module = "pathstar", frozen)]
pub struct Field {
    field: pathstar::Field,
    /// A pickle leaves it behind.
    map: Option<SharedGrid>,
    distances: PyOnceLock<Py<PyArray2<f64>>>,
    flow: PyOnceLock<Py<PyArray3<isize>>>,
    cells: PyOnceLock<Py<PyArray2<isize>>>,
}

#[pymethods]
impl Grid {
    /// The cost from every cell to the nearest of `goals`, which is one point or several.
    ///
    /// It takes the keywords of `GridOptions` that describe the unit or set a limit.
    ///
    /// >>> pathstar.Grid.from_costs([[1, 5, 2]]).field_to((0, 2)).distances
    /// array([[7., 2., 0.]])
    #[pyo3(signature = (goals, **options))]
    fn field_to(
        &self,
        goals: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Field> {
        let options = keywords::query("field_to", options)?;
        self.field("goals", goals, |grid, goals| grid.field_to(goals, &options))
    }

    /// The cost from the nearest of `starts` to every cell. Under `max_cost` it is a unit's range.
    ///
    /// >>> pathstar.Grid.from_costs([[1, 5, 2]]).field_from((0, 0), max_cost=6).distances
    /// array([[ 0.,  5., inf]])
    #[pyo3(signature = (starts, **options))]
    fn field_from(
        &self,
        starts: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Field> {
        let options = keywords::query("field_from", options)?;
        self.field("starts", starts, |grid, starts| grid.field_from(starts, &options))
    }
}

impl Grid {
    fn field(
        &self,
        role: &str,
        seeds: &Bound<'_, PyAny>,
        flood: impl FnOnce(&pathstar::Grid, Vec<Cell>) -> Result<pathstar::Field, pathstar::GridError>
        + Send,
    ) -> PyResult<Field> {
        self.require_steps("a field")?;
        let (py, seeds) = (seeds.py(), Points::read(role, seeds)?);
        let field = self.map.read(py, |grid| flood(grid, seeds.on(grid)?).map_err(Raise::raise))?;
        Ok(Field::new(field, Some(self.map.clone())))
    }
}

/// A pickle: the shape, the status, the nodes expanded, and a [`Record`] for each cell in range.
type State<'py> = ((u32, u32), String, u64, Bound<'py, PyBytes>);

/// Little-endian: the numbers, row by row, of a cell and of its next step, and its distance.
type Record = [u8; 16];

impl Field {
    fn new(field: pathstar::Field, map: Option<SharedGrid>) -> Self {
        let (distances, flow, cells) = (PyOnceLock::new(), PyOnceLock::new(), PyOnceLock::new());
        Self { field, map, distances, flow, cells }
    }

    fn shape(&self) -> (usize, usize) {
        (self.field.height() as usize, self.field.width() as usize)
    }
}

fn read_only<T>(array: Bound<'_, T>) -> PyResult<Py<T>> {
    array.as_any().call_method1(pyo3::intern!(array.py(), "setflags"), (false,))?;
    Ok(array.unbind())
}

#[pymethods]
impl Field {
    /// "found"; "start_blocked" or "goal_blocked" if no seed was free; or "limit" if a limit other
    /// than `max_cost` cut the field short. Its finite distances are exact in any case.
    ///
    /// >>> pathstar.Grid.from_walls([[0, 1]]).field_to((0, 1)).status
    /// 'goal_blocked'
    #[getter]
    fn status(&self) -> &'static str {
        self.field.status.name()
    }

    /// How many nodes the search took from its open list.
    ///
    /// >>> pathstar.Grid.from_costs([[1, 2]]).field_to((0, 1)).expanded
    /// 2
    #[getter]
    fn expanded(&self) -> u64 {
        self.field.expanded
    }

    /// Each cell's distance: `inf` if it is a wall, cut off or out of range.
    ///
    /// >>> pathstar.Grid.from_walls([[0, 0, 1]]).field_to((0, 0)).distances
    /// array([[ 0.,  1., inf]])
    #[getter]
    #[expect(unsafe_code, reason = "a copy would double the memory of a distance map")]
    fn distances(slf: &Bound<'_, Self>) -> PyResult<Py<PyArray2<f64>>> {
        let (py, this) = (slf.py(), slf.get());
        let Some(whole) = this.field.as_distances() else {
            let spread =
                || read_only(PyArray1::from_vec(py, this.field.distances()).reshape(this.shape())?);
            return Ok(this.distances.get_or_try_init(py, spread)?.clone_ref(py));
        };
        let view = ArrayView2::from_shape(this.shape(), whole).expect("it covers the map");
        // SAFETY: The array keeps this object alive, which is frozen and so never moves its distances.
        read_only(unsafe { PyArray2::borrow_from_array(&view, slf.clone().into_any()) })
    }

    /// `flow[y, x]` is the next cell on a cheapest way to a goal, or back to a start.
    ///
    /// A cell with no next step names itself, so a crowd moves by `units = flow[tuple(units.T)]`.
    ///
    /// >>> pathstar.Grid.from_walls([[0, 0, 0]]).field_to((0, 2)).flow.tolist()
    /// [[[0, 1], [0, 2], [0, 2]]]
    #[getter]
    fn flow(&self, py: Python<'_>) -> PyResult<&Py<PyArray3<isize>>> {
        self.flow.get_or_try_init(py, || {
            let (field, (height, width)) = (&self.field, self.shape());
            let steps = py.detach(|| {
                let mut steps = Vec::with_capacity(height * width);
                for y in 0..field.height() {
                    let row = (0..field.width()).map(|x| Cell { x, y });
                    let row = row.map(|cell| field.next(cell).unwrap_or(cell));
                    steps.extend(row.map(|next| [next.y as isize, next.x as isize]));
                }
                steps.into_flattened()
            });
            read_only(PyArray1::from_vec(py, steps).reshape([height, width, 2])?)
        })
    }

    /// The cells in range, with a row `[y, x]` for each. Its time follows the range, not the map.
    ///
    /// >>> pathstar.Grid.from_walls([[0, 0, 0]]).field_from((0, 0), max_cost=1).cells.tolist()
    /// [[0, 0], [0, 1]]
    #[getter]
    fn cells(&self, py: Python<'_>) -> PyResult<&Py<PyArray2<isize>>> {
        self.cells.get_or_try_init(py, || {
            let cells = Vec::from_iter(self.field.cells().map(|(cell, _)| cell));
            read_only(cells_to_array(py, &cells))
        })
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Option<Vec<u8>>> {
        let draw = |grid: &_| Ok(Scene { field: Some(&self.field), ..Scene::new(grid) }.png());
        self.map.as_ref().map(|map| map.read(py, draw)).transpose()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        let field = &self.field;
        let number = |cell: Cell| u128::from(cell.y * field.width() + cell.x);
        let record = |(cell, distance): (Cell, f64)| -> Record {
            let next = field.next(cell).unwrap_or(cell);
            (number(cell) | number(next) << 32 | u128::from(distance.to_bits()) << 64).to_le_bytes()
        };
        let records = PyBytes::new(py, Vec::from_iter(field.cells().map(record)).as_flattened());
        pickle::reduce::<Self>(py, (self.shape(), self.status(), field.expanded, records))
    }

    #[staticmethod]
    fn _restore(version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        pickle::restore(state.py(), version, || {
            let ((height, width), status, expanded, records): State = state.extract()?;
            pathstar::check_size(width.into(), height.into()).map_err(Raise::raise)?;
            let cell = |number: u32| Cell { x: number % width, y: number / width };
            let steps = records.as_bytes().as_chunks().0.iter().map(|&record: &Record| {
                let bits = u128::from_le_bytes(record);
                let (at, next) = (cell(bits as u32), cell((bits >> 32) as u32));
                (at, f64::from_bits((bits >> 64) as u64), (next != at).then_some(next))
            });
            let mut field =
                pathstar::Field::from_cells(width, height, steps).map_err(Raise::raise)?;
            (field.status, field.expanded) = (pickle::word(&status)?, expanded);
            Ok(Self::new(field, None))
        })
    }

    fn __repr__(&self) -> String {
        format!("<Field {} shape={:?}>", self.status(), self.shape())
    }
}
