//! `grid[y, x]`, to read and to set, with integers and slices.

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pathstar::{Cell, GridError, Rules};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PySlice, PyTuple};

use super::Grid;
use super::arrays::{all_costs, helper};
use super::points::Point;
use crate::errors::{OutsideError, PointError, Raise};

/// The positions that an index picks along one axis.
#[derive(Clone, Copy)]
struct Run {
    first: u32,
    count: u32,
    step: u32,
    is_slice: bool,
}

impl Run {
    fn one(first: u32) -> Self {
        Self { first, count: 1, step: 1, is_slice: false }
    }

    fn read(index: &Bound<'_, PyAny>, length: u32) -> PyResult<Self> {
        let Ok(slice) = index.cast::<PySlice>() else {
            return match index.extract::<i64>() {
                Ok(at) if (0..length.into()).contains(&at) => Ok(Self::one(at as u32)),
                Ok(at) => Err(OutsideError::new_err(format!(
                    "index {at} is outside the map, where it runs from 0 to {}",
                    length - 1
                ))),
                Err(_) => Err(PointError::new_err("a grid's indexes are integers or slices")),
            };
        };
        let picked = slice.indices(length as isize)?;
        for part in ["start", "stop", "step"] {
            let value = slice.getattr(part)?;
            if !value.is_none() && value.lt(0)? {
                let message = format!("a slice of a grid cannot have a negative {part}");
                return Err(OutsideError::new_err(message));
            }
        }
        let step = picked.step.min(length as isize) as u32;
        Ok(Self {
            first: picked.start as u32,
            count: picked.slicelength as u32,
            step,
            is_slice: true,
        })
    }

    fn at(self, index: u32) -> u32 {
        self.first + index * self.step
    }
}

/// The cells that a key picks.
struct Block {
    rows: Run,
    columns: Run,
}

impl Block {
    /// The shape that NumPy would give it.
    fn shape(&self) -> Vec<usize> {
        let slices = [self.rows, self.columns].into_iter().filter(|run| run.is_slice);
        slices.map(|run| run.count as usize).collect()
    }

    fn cell(&self, row: u32, column: u32) -> Cell {
        Cell { x: self.columns.at(column), y: self.rows.at(row) }
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let row = move |row| (0..self.columns.count).map(move |column| self.cell(row, column));
        (0..self.rows.count).flat_map(row)
    }

    fn fill(&self, grid: &mut pathstar::Grid, cost: f64) -> Result<(), GridError> {
        let Self { rows, columns } = self;
        if rows.count > 0 && columns.count > 0 && rows.step == 1 && columns.step == 1 {
            grid.fill(self.cell(0, 0), self.cell(rows.count - 1, columns.count - 1), cost)
        } else {
            self.cells().try_for_each(|cell| grid.set_cost(cell, cost))
        }
    }

    /// Sets every cell or, if any cost is bad, none.
    fn paste(&self, grid: &mut pathstar::Grid, costs: &[f64]) -> Result<(), GridError> {
        let (width, height) = (self.columns.count, self.rows.count);
        if self.rows.step == 1 && self.columns.step == 1 && !costs.is_empty() {
            return grid.paste(self.cell(0, 0), width, costs);
        }
        match pathstar::Grid::from_costs(width, height, costs.iter().copied(), Rules::default()) {
            Err(GridError::BadCost { cell, value }) => {
                Err(GridError::BadCost { cell: self.cell(cell.y, cell.x), value })
            }
            _ => self.cells().zip(costs).try_for_each(|(cell, &cost)| {
                if grid.cost(cell) == cost { Ok(()) } else { grid.set_cost(cell, cost) }
            }),
        }
    }
}

impl Grid {
    fn block(&self, key: &Bound<'_, PyAny>) -> PyResult<Block> {
        let (height, width) = self.shape;
        if let Ok(key) = key.cast::<PyTuple>()
            && key.len() == 2
            && key.iter().any(|index| index.is_instance_of::<PySlice>())
        {
            let rows = Run::read(&key.get_item(0)?, height)?;
            return Ok(Block { rows, columns: Run::read(&key.get_item(1)?, width)? });
        }
        let point = Point::read("an index without slices", key)?;
        let cell = self.map.read(key.py(), |grid| point.on(grid))?;
        Ok(Block { rows: Run::one(cell.y), columns: Run::one(cell.x) })
    }
}

#[pymethods]
impl Grid {
    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, block) = (key.py(), self.block(key)?);
        let costs: Vec<f64> =
            self.map.read(py, |grid| Ok(block.cells().map(|cell| grid.cost(cell)).collect()))?;
        let shape = block.shape();
        if shape.is_empty() {
            return costs[0].into_bound_py_any(py);
        }
        // Writing to the copy would look like an edit, and change nothing.
        let array = PyArray1::from_vec(py, costs).reshape(shape)?;
        array.call_method1("setflags", (false,))?;
        Ok(array.into_any())
    }

    fn __setitem__(&self, key: &Bound<'_, PyAny>, costs: &Bound<'_, PyAny>) -> PyResult<()> {
        let (py, block) = (key.py(), self.block(key)?);
        if costs.is_instance_of::<PyFloat>() || costs.is_exact_instance_of::<PyInt>() {
            let cost = costs.extract()?;
            return self.edit(py, |grid| block.fill(grid, cost).map_err(Raise::raise));
        }
        let patch = helper(py, "plain_patch", (costs, block.shape()))?;
        let costs = patch.cast_into::<PyArray1<f64>>()?.to_vec()?;
        self.edit(py, |grid| block.paste(grid, &costs).map_err(Raise::raise))
    }

    /// The cost of every cell, for `numpy.asarray`. NumPy converts it to `dtype`.
    #[pyo3(signature = (dtype = None, copy = None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        drop(dtype);
        crate::errors::require_copy(copy)?;
        all_costs(py, &self.map)
    }
}
