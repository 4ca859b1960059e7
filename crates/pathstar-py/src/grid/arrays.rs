//! Between NumPy arrays and grids. `pathstar._arrays` first brings any array to a plain form.

use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2};
use pathstar::{Cell, Grid, GridError, Rules, check_size};
use pyo3::prelude::*;

use super::SharedGrid;
use crate::errors::{CostError, MapError, Raise, bad_cost};

crate::helpers_in!("pathstar._arrays");

/// The cells as an array, and its number of dimensions.
pub fn as_map<'py>(cells: &Bound<'py, PyAny>) -> PyResult<(Bound<'py, PyAny>, usize)> {
    let array = helper(cells.py(), "as_map", (cells,))?;
    let dimensions = array.getattr("ndim")?.extract()?;
    Ok((array, dimensions))
}

/// A 2D array's width and height, which are checked before anything is copied.
fn size(array: &Bound<'_, PyAny>) -> PyResult<(u32, u32)> {
    let (height, width) = array.getattr("shape")?.extract()?;
    check_size(width, height).map_err(Raise::raise)
}

pub fn from_walls(walls: &Bound<'_, PyAny>, rules: Rules) -> PyResult<Grid> {
    let py = walls.py();
    let (width, height) = size(walls)?;
    let flags = helper(py, "plain_walls", (walls,))?.cast_into::<PyArray2<u8>>()?.try_readonly()?;
    let walls = flags.as_slice()?.iter().map(|&flag| flag != 0);
    py.detach(|| Grid::from_walls(width, height, walls, rules)).map_err(Raise::raise)
}

pub fn from_costs(
    costs: &Bound<'_, PyAny>,
    wall: Option<&Bound<'_, PyAny>>,
    rules: Rules,
) -> PyResult<Grid> {
    let size = size(costs)?;
    let (array, wall): (Bound<PyAny>, _) =
        helper(costs.py(), "plain_costs", (costs, wall))?.extract()?;
    let build = Build { array: &array, size, wall, rules };
    let built = (build.with(|cost: f64| cost))
        .or_else(|| build.with(|cost: f32| cost.into()))
        .or_else(|| build.with(|cost: i64| cost as f64))
        .or_else(|| build.with(|cost: i32| cost.into()))
        .or_else(|| build.with(|cost: u8| cost.into()));
    built.unwrap_or_else(|| Err(MapError::new_err("the costs could not be read as numbers")))
}

struct Build<'a, 'py> {
    array: &'a Bound<'py, PyAny>,
    size: (u32, u32),
    wall: Option<f64>,
    rules: Rules,
}

impl Build<'_, '_> {
    /// The grid, if the array holds `T`.
    fn with<T: Element + Copy>(&self, widen: impl Fn(T) -> f64 + Send) -> Option<PyResult<Grid>> {
        let Self { array, size: (width, height), wall, rules } = *self;
        let typed = array.cast::<PyArray2<T>>().ok()?.try_readonly().ok()?;
        let costs = typed.as_slice().ok()?.iter().copied().map(widen);
        let built = array.py().detach(move || match wall {
            None => Grid::from_costs(width, height, costs, rules),
            Some(wall) => {
                let is_wall = |cost: f64| (cost == wall) | (cost.is_nan() & wall.is_nan());
                let costs = costs.map(|cost| if is_wall(cost) { f64::INFINITY } else { cost });
                Grid::from_costs(width, height, costs, rules)
            }
        });
        Some(built.map_err(|error| match error {
            // Other libraries take these for walls, or for free cells.
            GridError::BadCost { cell, value } if value.is_nan() || value <= 0.0 => {
                let fault = bad_cost((cell.y as usize, cell.x as usize), value);
                let wall = if value.is_nan() { "math.nan".into() } else { value.to_string() };
                CostError::new_err(format!("{fault}. If such cells are walls, pass wall={wall}"))
            }
            _ => error.raise(),
        }))
    }
}

/// A new array with the cost of every cell.
pub fn all_costs<'py>(py: Python<'py>, map: &SharedGrid) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let (costs, shape) = map.read(py, |grid| {
        let shape = [grid.height() as usize, grid.width() as usize];
        let mut costs = Vec::with_capacity(shape[0] * shape[1]);
        grid.costs().for_each(|cost| costs.push(cost));
        Ok((costs, shape))
    })?;
    PyArray1::from_vec(py, costs).reshape(shape)
}

/// A path as rows of `[y, x]`.
#[expect(
    unsafe_code,
    reason = "zeroing and a checked borrow would slow a one-step query by a fifth"
)]
pub fn cells_to_array<'py>(py: Python<'py>, cells: &[Cell]) -> Bound<'py, PyArray2<isize>> {
    // SAFETY: The array is new, unshared and in C order, with a row of two for each cell. Every row
    // is written before anything can read it.
    unsafe {
        let array = PyArray2::<isize>::new(py, [cells.len(), 2], false);
        let rows = array.data().cast::<[isize; 2]>();
        for (index, cell) in cells.iter().enumerate() {
            rows.add(index).write([cell.y as isize, cell.x as isize]);
        }
        array
    }
}
