//! A grid's pickle: a dictionary with its shape, its rules, its cells and its fixtures.
//!
//! `cells` goes row by row. It has a byte for each, with 0 for a wall, where that loses nothing.
//! Otherwise it has a little-endian `f64` for each. A grid with an index has the bytes of its
//! `.pathstar` file in `prepared` instead.

use pathstar::io::{Map, write_grid};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use super::points::Index;
use super::{Grid, Source};
use crate::errors::{FormatError, Raise};
use crate::prepare::{file_bytes, open_bytes};
use crate::robots::Movement;
use crate::{keywords, pickle};

#[derive(IntoPyObject, FromPyObject)]
#[pyo3(from_item_all)]
struct State<'py> {
    shape: (u32, u32),
    rules: Bound<'py, PyDict>,
    cells: Bound<'py, PyBytes>,
    starts: Vec<(u32, u32)>,
    goals: Vec<(u32, u32)>,
    reading: Option<String>,
    links: Vec<(Index, Index, f64)>,
    walls_between: Vec<(Index, Index)>,
    one_way_cells: Vec<(Index, String)>,
    prepared: Option<Bound<'py, PyBytes>>,
}

fn encode(grid: &pathstar::Grid) -> Vec<u8> {
    let byte = |cost: f64| match cost {
        f64::INFINITY => Some(0),
        _ => Some(cost as u8).filter(|&byte| f64::from(byte) == cost),
    };
    let bytes: Option<_> = grid.costs().map(byte).collect();
    bytes.unwrap_or_else(|| grid.costs().flat_map(f64::to_le_bytes).collect())
}

fn decode(state: &State, rules: pathstar::Rules) -> PyResult<pathstar::Grid> {
    if let Some(file) = &state.prepared {
        return match open_bytes(file.py(), file.as_bytes())? {
            Map::Grid(map) => Ok(map.grid),
            _ => Err(FormatError::new_err("its index is not a grid's")),
        };
    }
    let ((height, width), cells) = (state.shape, state.cells.as_bytes());
    let grid = if cells.len() as u64 == u64::from(width) * u64::from(height) {
        let costs = cells.iter().map(|&byte| if byte == 0 { f64::INFINITY } else { byte.into() });
        pathstar::Grid::from_costs(width, height, costs, rules)
    } else {
        let costs = cells.as_chunks().0.iter().copied().map(f64::from_le_bytes);
        pathstar::Grid::from_costs(width, height, costs, rules)
    };
    let (mut grid, cell) = (grid.map_err(Raise::raise)?, |(y, x): Index| (x, y));
    let link = |&(from, to, cost): &(Index, Index, f64)| (cell(from).into(), cell(to).into(), cost);
    grid.add_links(state.links.iter().map(link)).map_err(Raise::raise)?;
    for &(a, b) in &state.walls_between {
        grid.set_wall_between(cell(a), cell(b), true).map_err(Raise::raise)?;
    }
    for (at, way) in &state.one_way_cells {
        grid.set_one_way(cell(*at), Some(pickle::word(way)?)).map_err(Raise::raise)?;
    }
    Ok(grid)
}

#[pymethods]
impl Grid {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        let Source { starts, goals, reading } = &self.source;
        let (cells, prepared) = self.map.read(py, |grid| match grid.index() {
            Some(_) => file_bytes(|out| write_grid(out, grid, &[], &[]))
                .map(|file| (Vec::new(), Some(file)))
                .map_err(Raise::raise),
            None => Ok((encode(grid), None)),
        })?;
        let state = State {
            prepared: prepared.map(|file| PyBytes::new(py, &file)),
            shape: self.shape,
            rules: self.rules(py)?,
            cells: PyBytes::new(py, &cells),
            starts: starts.clone(),
            goals: goals.clone(),
            reading: reading.clone(),
            links: self.links(py)?,
            walls_between: self.walls_between(py)?,
            one_way_cells: self
                .one_way_cells(py)?
                .into_iter()
                .map(|(at, way)| (at, way.into()))
                .collect(),
        };
        pickle::reduce::<Self>(py, state)
    }

    #[staticmethod]
    fn _restore(version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        pickle::restore(state.py(), version, || {
            let state: State = state.extract()?;
            let movement: Movement = keywords::parse("Grid", Some(&state.rules))?;
            let (py, mut grid) = (state.rules.py(), decode(&state, movement.rules)?);
            grid.restore_radius(movement.world.radius.unwrap_or(0.0)).map_err(Raise::raise)?;
            let State { starts, goals, reading, .. } = state;
            Self::new(grid, Source { starts, goals, reading }).moving(py, &movement)
        })
    }
}
