//! The state of a pickled `RoadRoute`: all that Python can see of it.

use pathstar::roads::{Leg, LonLat, RoadRoute, Step, Waypoint};
use pathstar::{Guarantee, Route};
use pyo3::prelude::*;

use crate::pickle::word;

/// The maneuver, turn, exit, name and number, ferry, location, and seconds and metres.
type StepState = (String, Option<String>, Option<u32>, [String; 2], bool, LonLat, [f64; 2]);

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct State {
    status: String,
    algorithm: String,
    cost: Option<f64>,
    expanded: u64,
    duration: f64,
    distance: f64,
    path: Vec<LonLat>,
    moved: Vec<f64>,
    steps: Vec<StepState>,
}

impl State {
    pub fn of(route: &RoadRoute) -> Self {
        let step = |step: &Step| {
            let (maneuver, turn) = (step.maneuver.to_string(), step.turn.map(|it| it.to_string()));
            let (names, totals) =
                ([step.name.clone(), step.reference.clone()], [step.duration, step.distance]);
            (maneuver, turn, step.exit, names, step.is_ferry, step.location, totals)
        };
        Self {
            status: route.status.to_string(),
            algorithm: route.engine.to_string(),
            cost: route.cost,
            expanded: route.expanded,
            duration: route.duration,
            distance: route.distance,
            path: route.path.clone(),
            moved: route.waypoints.iter().map(|waypoint| waypoint.distance).collect(),
            steps: route.steps().map(step).collect(),
        }
    }

    pub fn into_route(self) -> PyResult<RoadRoute> {
        let mut route = Route::new(word(&self.status)?, word(&self.algorithm)?, Guarantee::Optimal);
        (route.cost, route.path, route.expanded) = (self.cost, self.path, self.expanded);
        let waypoint = |distance| {
            let mut waypoint = Waypoint::default();
            waypoint.distance = distance;
            waypoint
        };
        let mut leg = Leg::default();
        for (maneuver, turn, exit, names, is_ferry, location, totals) in self.steps {
            let mut step = Step::new(word(&maneuver)?, names, location);
            step.turn = turn.as_deref().map(word).transpose()?;
            (step.exit, step.is_ferry, [step.duration, step.distance]) = (exit, is_ferry, totals);
            leg.steps.push(step);
        }
        let mut route = RoadRoute::new(route, self.moved.into_iter().map(waypoint).collect());
        (route.duration, route.distance, route.legs) = (self.duration, self.distance, vec![leg]);
        Ok(route)
    }
}
