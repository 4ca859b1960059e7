//! The `RoadRoute` class: the answer to one query on roads.

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pathstar::io::write_gpx;
use pathstar::roads::{self, CREDIT, Step};
use pyo3::prelude::*;

use super::options::helper;
use super::pickling::State;
use crate::pickle;

/// A route on roads. It is true if it reaches the goal, and has a `__geo_interface__`.
///
/// >>> pathstar.load("examples/maps/village.osm").find((8.0, 49.0), (8.002, 49.0))
/// <RoadRoute found duration=13 distance=146>
#[pyclass(module = "pathstar", frozen)]
pub struct RoadRoute(pub roads::RoadRoute);

#[pymethods]
impl RoadRoute {
    /// How the search ended, as for `Route.status`.
    ///
    /// >>> route = pathstar.load("examples/maps/village.osm").find((8.0, 49.0), (8.002, 49.0))
    /// >>> route.status
    /// 'found'
    #[getter]
    fn status(&self) -> &'static str {
        self.0.status.name()
    }

    /// The duration or, under `prefer="shortest"`, the distance; `inf` without a path.
    ///
    /// >>> route = pathstar.load("examples/maps/village.osm").find((8.0, 49.0), (8.002, 49.0))
    /// >>> route.cost == route.duration
    /// True
    #[getter]
    fn cost(&self) -> f64 {
        self.0.cost.unwrap_or(f64::INFINITY)
    }

    /// In seconds, or `inf` without a path.
    ///
    /// >>> route = pathstar.load("examples/maps/village.osm").find((8.0, 49.0), (8.002, 49.0))
    /// >>> round(route.duration)
    /// 13
    #[getter]
    fn duration(&self) -> f64 {
        self.0.duration
    }

    /// In metres, or `inf` without a path.
    ///
    /// >>> route = pathstar.load("examples/maps/village.osm").find((8.0, 49.0), (8.002, 49.0))
    /// >>> round(route.distance)
    /// 146
    #[getter]
    fn distance(&self) -> f64 {
        self.0.distance
    }

    /// The line along the roads, with a row `[lon, lat]` for each point.
    ///
    /// >>> route = pathstar.load("examples/maps/village.osm").find((8.0, 49.0), (8.002, 49.0))
    /// >>> route.path.tolist()
    /// [[8.0, 49.0], [8.002, 49.0]]
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        PyArray1::from_slice(py, self.0.path.as_flattened()).reshape([self.0.path.len(), 2])
    }

    /// The directions, as a list of `Step`.
    ///
    /// >>> route = pathstar.load("examples/maps/village.osm").find((8.0, 49.0), (8.002, 49.0))
    /// >>> [step.instruction for step in route.steps]
    /// ['Start on High Street', 'Arrive on High Street']
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let step = |step: &Step| {
            let Step {
                maneuver,
                turn,
                exit,
                name,
                reference,
                location: [lon, lat],
                duration,
                distance,
                ..
            } = step;
            let turn = turn.map(|turn| turn.name());
            helper(
                py,
                "Step",
                (
                    step.instruction(),
                    maneuver.name(),
                    turn,
                    exit,
                    name,
                    reference,
                    (lon, lat),
                    duration,
                    distance,
                ),
            )
        };
        self.0.steps().map(step).collect()
    }

    /// How many metres each point was moved to reach a road.
    ///
    /// >>> route = pathstar.load("examples/maps/village.osm").find((8.0, 49.0), (8.002, 49.0))
    /// >>> route.moved
    /// [0.0, 0.0]
    #[getter]
    fn moved(&self) -> Vec<f64> {
        self.0.waypoints.iter().map(|waypoint| waypoint.distance).collect()
    }

    /// The search that ran.
    ///
    /// >>> route = pathstar.load("examples/maps/village.osm").find((8.0, 49.0), (8.002, 49.0))
    /// >>> route.algorithm
    /// 'astar'
    #[getter]
    fn algorithm(&self) -> &'static str {
        self.0.engine.name()
    }

    /// What is known of the cost.
    ///
    /// >>> route = pathstar.load("examples/maps/village.osm").find((8.0, 49.0), (8.002, 49.0))
    /// >>> route.guarantee
    /// 'optimal'
    #[getter]
    fn guarantee(&self) -> &'static str {
        self.0.guarantee.name()
    }

    /// How many nodes the search visited.
    ///
    /// >>> route = pathstar.load("examples/maps/village.osm").find((8.0, 49.0), (8.002, 49.0))
    /// >>> route.expanded < 10
    /// True
    #[getter]
    fn expanded(&self) -> u64 {
        self.0.expanded
    }

    /// The route as the text of a GPX file.
    ///
    /// >>> route = pathstar.load("examples/maps/village.osm").find((8.0, 49.0), (8.002, 49.0))
    /// >>> route.to_gpx().count("<trkpt")
    /// 2
    fn to_gpx(&self) -> PyResult<String> {
        let mut bytes = Vec::new();
        write_gpx(&self.0, &mut bytes)?;
        Ok(String::from_utf8(bytes)?)
    }

    /// The route as a GeoJSON feature.
    #[getter]
    fn __geo_interface__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        helper(slf.py(), "feature", (slf, CREDIT))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        pickle::reduce::<Self>(py, State::of(&self.0))
    }

    #[staticmethod]
    fn _restore(version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        pickle::restore(state.py(), version, || state.extract::<State>()?.into_route().map(Self))
    }

    fn __bool__(&self) -> bool {
        self.0.is_found()
    }

    fn __repr__(&self) -> String {
        let roads::RoadRoute { route, duration, distance, .. } = &self.0;
        match route.is_found() {
            true => format!("<RoadRoute found duration={duration:.0} distance={distance:.0}>"),
            false => format!("<RoadRoute {}>", route.status),
        }
    }
}
