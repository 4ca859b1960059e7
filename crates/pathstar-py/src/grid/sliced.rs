//! The `SlicedSearch` class: a query that runs a little at a time.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::points::Points;
use super::{Grid, SharedGrid};
use crate::errors::Raise;
use crate::keywords;
use crate::route::Route;

/// A query in progress, from `Grid.sliced`.
///
/// After an edit of the grid it starts again, so its route is right for the grid as it then is.
///
/// >>> search = pathstar.Grid.from_costs([[1, 2, 3, 4]]).sliced((0, 0), (0, 3))
/// >>> while (route := search.advance(1)) is None:
/// ...     pass
/// >>> route.cost
/// 9.0
#[pyclass(module = "pathstar")]
pub struct SlicedSearch {
    search: pathstar::SlicedSearch,
    map: SharedGrid,
    size: u32,
}

#[pymethods]
impl Grid {
    /// The query of `find`, to be run a slice at a time. No searching is done yet.
    ///
    /// >>> pathstar.Grid.from_walls([[0, 0]]).sliced((0, 0), (0, 1)).advance(100)
    /// <Route found cost=1.0 nodes=2>
    #[pyo3(signature = (start, goal, **options))]
    fn sliced(
        &self,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<SlicedSearch> {
        self.require_steps("a sliced search")?;
        let options = keywords::query("sliced", options)?;
        let (starts, goals) = (Points::read("start", start)?, Points::read("goal", goal)?);
        let (starts, goals) =
            self.map.read(start.py(), |grid| Ok((starts.on(grid)?, goals.on(grid)?)))?;
        let (map, size) = (self.map.clone(), options.size);
        Ok(SlicedSearch { search: pathstar::SlicedSearch::new(starts, goals, options), map, size })
    }
}

#[pymethods]
impl SlicedSearch {
    /// Expand at most this many nodes. It gives the route if the search has ended, else `None`.
    ///
    /// A call after the end begins the same query anew.
    ///
    /// >>> pathstar.Grid.from_costs([[1, 2, 3, 4]]).sliced((0, 0), (0, 3)).advance(1) is None
    /// True
    fn advance(&mut self, expansions: &Bound<'_, PyAny>) -> PyResult<Option<Route>> {
        let (py, expansions) = (expansions.py(), keywords::value("expansions", expansions)?);
        let Self { search, map, size } = self;
        let route = map.read(py, |grid| search.advance(grid, expansions).map_err(Raise::raise))?;
        Ok(route.map(|route| Route::on_grid(route, map, *size).with_array(py)))
    }

    /// The nodes expanded so far, over all slices.
    ///
    /// >>> pathstar.Grid.from_walls([[0, 0]]).sliced((0, 0), (0, 1)).expanded
    /// 0
    #[getter]
    fn expanded(&self) -> u64 {
        self.search.expanded()
    }
}
