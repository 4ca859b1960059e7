//! A route on Matplotlib's axes and in Jupyter.

use pathstar::draw::Scene;
use pathstar::{Cell, Point};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::{Nodes, Route};
use crate::errors::MapError;
use crate::grid::{SharedGrid, Sketch, all_costs};

impl Route {
    /// Draws the route on its map, if it still has one.
    fn draw<T: Send>(
        &self,
        py: Python<'_>,
        draw: impl FnOnce(Scene) -> T + Send,
    ) -> PyResult<Option<(T, &SharedGrid)>> {
        let (path, line, size, map): (&[Cell], &[Point], _, _) = match &self.nodes {
            Nodes::Cells { cells, map: Some(map), size, .. } => (cells, &[], *size, map),
            Nodes::Points(points, Some(map)) => (&[], points, 1, map),
            _ => return Ok(None),
        };
        let starts = &path[..path.len().min(1)];
        let goals = if self.facts.partial { &[] } else { &path[path.len().saturating_sub(1)..] };
        let scene = |grid: &_| draw(Scene { path, line, size, starts, goals, ..Scene::new(grid) });
        Ok(Some((map.read(py, |grid| Ok(scene(grid)))?, map)))
    }
}

#[pymethods]
impl Route {
    /// Draw the path on Matplotlib axes, by default the current ones, and return them.
    ///
    /// The map is drawn too, unless the axes already show an image. Keywords style the line.
    ///
    /// >>> axes = pathstar.Grid.from_walls([[0, 1], [0, 0]]).find((0, 0), (1, 1)).plot(color="red")
    #[pyo3(signature = (ax = None, **style))]
    fn plot<'py>(
        &self,
        py: Python<'py>,
        ax: Option<Bound<'py, PyAny>>,
        style: Option<Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if let Nodes::Objects(_) | Nodes::Indices { .. } = self.nodes {
            return Err(MapError::new_err("only a route on a grid can be drawn"));
        }
        let plot = py.import("pathstar._plot")?;
        if let Some(trip) = self.trip() {
            return plot
                .call_method1("plot_picture", (ax, trip.png(py, self.facts.partial)?, style));
        }
        match self.draw(py, |scene| Sketch::from(scene))? {
            Some((sketch, map)) => {
                plot.call_method1("plot_route", (ax, all_costs(py, map)?, sketch, style))
            }
            None => plot.call_method1("plot_path", (ax, self.path(py)?, style)),
        }
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Option<Vec<u8>>> {
        if let Some(trip) = self.trip() {
            return trip.png(py, self.facts.partial);
        }
        Ok(self.draw(py, |scene| scene.png())?.map(|(png, _)| png))
    }
}
