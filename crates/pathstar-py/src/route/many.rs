//! The `Routes` class: the answers of a batch, which become Python objects only when asked for.

use numpy::PyArray1;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PySlice;
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};

use super::Route;
use super::pickling::State;
use crate::pickle;

/// The routes of `find_many`: a sequence, in the order of the queries.
///
/// >>> routes = pathstar.Grid.from_walls([[0, 0, 1]]).find_many((0, 0), [(0, 1), (0, 2)])
/// >>> [route.status for route in routes]
/// ['found', 'goal_blocked']
#[pyclass(module = "pathstar", frozen, generic, sequence)]
pub struct Routes {
    routes: Vec<Route>,
    costs: PyOnceLock<Py<PyArray1<f64>>>,
}

impl FromIterator<Route> for Routes {
    fn from_iter<I: IntoIterator<Item = Route>>(routes: I) -> Self {
        Self { routes: routes.into_iter().collect(), costs: PyOnceLock::new() }
    }
}

#[pymethods]
impl Routes {
    /// The cost of each route as an array, with `inf` where there is no path.
    ///
    /// >>> pathstar.Grid.from_costs([[1, 2, 3]]).find_many([(0, 0), (0, 1)], (0, 2)).costs
    /// array([5., 3.])
    #[getter]
    fn costs(&self, py: Python<'_>) -> &Py<PyArray1<f64>> {
        let costs = self.routes.iter().map(Route::cost);
        self.costs.get_or_init(py, || PyArray1::from_iter(py, costs).unbind())
    }

    fn __len__(&self) -> usize {
        self.routes.len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, length) = (index.py(), self.routes.len() as isize);
        if let Ok(slice) = index.cast::<PySlice>() {
            let picked = slice.indices(length)?;
            let places = (0..picked.slicelength as isize).map(|n| picked.start + n * picked.step);
            let routes: Self = places.map(|place| self.routes[place as usize].copy(py)).collect();
            return routes.into_bound_py_any(py);
        }
        let index: isize = index.extract()?;
        match self.routes.get(if index < 0 { index + length } else { index } as usize) {
            Some(route) => route.copy(py).with_array(py).into_bound_py_any(py),
            None => Err(PyIndexError::new_err(format!("there is no route {index} among {length}"))),
        }
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let builtins = this.py().import("builtins")?;
        let places = builtins.call_method1("range", (this.len()?,))?;
        builtins.call_method1("map", (this.getattr("__getitem__")?, places))
    }

    fn __repr__(&self) -> String {
        let found = self.routes.iter().filter(|route| route.facts.is_found()).count();
        format!("<Routes found={found} of {}>", self.routes.len())
    }

    /// A node of a user's graph may refer to these routes.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.routes.iter().try_for_each(|route| route.nodes.traverse(&visit))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        pickle::reduce::<Self>(
            py,
            self.routes.iter().map(|route| route.state(py)).collect::<PyResult<Vec<_>>>()?,
        )
    }

    #[staticmethod]
    fn _restore(version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        pickle::restore(state.py(), version, || {
            state.extract::<Vec<State>>()?.into_iter().map(Route::from_state).collect()
        })
    }
}
