//! A route's pickle, which leaves the map behind.

use std::collections::HashMap;

use pathstar::{Guarantee, Point, Snapped};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyTuple};

use super::{Nodes, Route};
use crate::pickle;
use crate::robots::Trip;

/// Status, cost, flags, algorithm, guarantee, factor, expanded and path.
///
/// The flags are partial, start snapped and goal snapped. The path is a list of
/// objects, or bytes with a little-endian `u32` for the y and the x of each cell. On a graph it
/// is a pair of lists: the nodes and the edges. At any angle it is a dict whose `points` are `(y, x)`,
/// and for a robot or a drone the dict of a [`Trip`].
pub type State<'py> =
    (String, Option<f64>, [bool; 3], String, String, Option<f64>, u64, Bound<'py, PyAny>);

impl Route {
    pub fn state<'py>(&self, py: Python<'py>) -> PyResult<State<'py>> {
        let path = match &self.nodes {
            Nodes::Cells { cells, .. } => {
                let indexes = cells.iter().flat_map(|cell| [cell.y, cell.x]);
                PyBytes::new(py, &indexes.flat_map(u32::to_le_bytes).collect::<Vec<_>>()).into_any()
            }
            Nodes::Points(points, _) => {
                let points = Vec::from_iter(points.iter().map(|point| (point.y, point.x)));
                HashMap::from([("points", points)]).into_bound_py_any(py)?
            }
            Nodes::Trip(trip) => trip.state(py)?,
            _ if self.edges.is_some() => (self.path(py)?, &self.edges).into_bound_py_any(py)?,
            _ => self.path(py)?,
        };
        let pathstar::Route { cost, partial, snapped, expanded, .. } = self.facts;
        let flags = [partial, snapped.start, snapped.goal];
        let [status, algorithm, guarantee] =
            [self.status(), self.algorithm(), self.guarantee()].map(String::from);
        Ok((status, cost, flags, algorithm, guarantee, self.factor(), expanded, path))
    }

    pub fn from_state(state: State) -> PyResult<Self> {
        let (status, cost, [partial, start, goal], algorithm, guarantee, factor, expanded, path) =
            state;
        let unbounded = [Guarantee::Optimal, Guarantee::IfAdmissible];
        let guarantee = (factor.map(Guarantee::Bounded))
            .or(unbounded.into_iter().find(|known| known.name() == guarantee))
            .unwrap_or(Guarantee::None);
        let mut facts =
            pathstar::Route::new(pickle::word(&status)?, pickle::word(&algorithm)?, guarantee);
        (facts.cost, facts.partial, facts.expanded) = (cost, partial, expanded);
        facts.snapped = Snapped { start, goal };
        let (path, edges) = match path.cast::<PyTuple>() {
            Ok(pair) => pair.extract()?,
            Err(_) => (path, None),
        };
        let nodes = match path.cast::<PyBytes>() {
            Ok(bytes) => {
                let pairs = bytes.as_bytes().as_chunks().0.as_chunks().0.iter();
                let cell = |&[y, x]: &[_; 2]| (u32::from_le_bytes(x), u32::from_le_bytes(y)).into();
                Nodes::cells(pairs.map(cell).collect(), None, 1)
            }
            Err(_) if path.is_instance_of::<PyDict>() && path.contains("poses")? => {
                Nodes::Trip(Box::new(Trip::from_state(&path, &facts)?))
            }
            Err(_) if path.is_instance_of::<PyDict>() => {
                let points: Vec<(f64, f64)> = path.get_item("points")?.extract()?;
                Nodes::Points(points.into_iter().map(|(y, x)| Point { x, y }).collect(), None)
            }
            Err(_) => Nodes::Objects(path.cast_into()?.unbind()),
        };
        Ok(Self { facts, nodes, edges })
    }
}

#[pymethods]
impl Route {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        pickle::reduce::<Self>(py, self.state(py)?)
    }

    #[staticmethod]
    fn _restore(version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = state.py();
        Ok(pickle::restore(py, version, || Self::from_state(state.extract()?))?.with_array(py))
    }
}
