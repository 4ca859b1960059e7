//! The `route` service.

use pathstar::roads::{Intersection, Leg, LonLat, Prefer, RoadMap, RoadRoute, Segment, Step, geo};
use serde::Serialize;
use serde_json::{Value, json};

use super::fault::{Fault, fault};
use super::request::Request;
use super::shapes::{Geometry, WaypointJson, location, tenths};
use super::{MAX_ROUTE_STOPS, success};

const ANNOTATIONS: [&str; 6] = ["duration", "distance", "nodes", "weight", "speed", "datasources"];

/// A simplified line is good to a pixel of a picture this wide.
const OVERVIEW_PIXELS: f64 = 500.0;

#[derive(Serialize)]
struct Answer<'a> {
    routes: [RouteJson<'a>; 1],
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Vec<WaypointJson<'a>>>,
}

/// What a route, a leg and a step all have.
#[derive(Serialize)]
struct Stretch {
    duration: f64,
    distance: f64,
    weight: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    geometry: Option<Geometry>,
}

#[derive(Serialize)]
struct RouteJson<'a> {
    #[serde(flatten)]
    stretch: Stretch,
    weight_name: &'static str,
    legs: Vec<LegJson<'a>>,
}

#[derive(Serialize)]
struct LegJson<'a> {
    #[serde(flatten)]
    stretch: Stretch,
    summary: String,
    steps: Vec<StepJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    annotation: Option<Value>,
}

#[derive(Serialize)]
struct StepJson<'a> {
    #[serde(flatten)]
    stretch: Stretch,
    name: &'a str,
    #[serde(rename = "ref", skip_serializing_if = "str::is_empty")]
    reference: &'a str,
    mode: &'a str,
    maneuver: ManeuverJson,
    intersections: Vec<IntersectionJson>,
}

#[derive(Serialize)]
struct ManeuverJson {
    r#type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    modifier: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exit: Option<u32>,
    location: LonLat,
    bearing_before: u32,
    bearing_after: u32,
}

#[derive(Serialize)]
struct IntersectionJson {
    location: LonLat,
    bearings: Vec<u32>,
    entry: Vec<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#in: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    out: Option<usize>,
}

/// A route, and how the request wants it told.
struct Telling<'a> {
    map: &'a RoadMap,
    route: &'a RoadRoute,
    prefer: Prefer,
    encoding: &'static str,
    overview: &'static str,
    has_steps: bool,
    annotations: Vec<&'static str>,
}

pub(super) fn answer(map: &RoadMap, mut request: Request) -> Result<Vec<u8>, Fault> {
    let has_steps = request.flag("steps")? == Some(true);
    request.options.brief = !has_steps;
    let encoding = request.word("geometries", Geometry::ENCODINGS)?;
    let overview = request.word("overview", &["simplified", "full", "false", "by_legs"])?;
    let annotations = request.option(
        "annotations",
        &format!("true, false, {}", ANNOTATIONS.join(", ")),
        |text| match text {
            "true" => Some(ANNOTATIONS.to_vec()),
            "false" => Some(Vec::new()),
            _ => {
                text.split(',').map(|word| ANNOTATIONS.into_iter().find(|&it| it == word)).collect()
            }
        },
    )?;
    let mut annotations = annotations.unwrap_or_default();
    annotations.sort_unstable();
    annotations.dedup();
    // OSRM does not promise alternatives either, so one route is a right answer.
    request.option("alternatives", "true, false or a number", |text| {
        (text.parse::<bool>().is_ok() || text.parse::<u32>().is_ok()).then_some(())
    })?;
    let straight =
        request.word("continue_straight", &["default", "true", "false"])?.parse::<bool>();
    request.options.turn_at_via = straight.ok().map(|it| !it).or(request.options.turn_at_via);
    let count = request.stops.len();
    if !request.indices("waypoints")?.into_iter().eq(0..count) {
        fault!("InvalidOptions", "waypoints must list every coordinate, as each ends a leg");
    }
    request.finish()?;
    match count {
        ..2 => fault!("InvalidOptions", "a route needs at least two coordinates"),
        2..=MAX_ROUTE_STOPS => {}
        _ => fault!("TooBig", "there are {count} coordinates, and the limit is {MAX_ROUTE_STOPS}"),
    }

    let (route, prefer) =
        (&map.find_with(&request.stops, &request.options)?, request.options.prefer);
    Fault::check(route.status)?;
    let telling = Telling { map, route, prefer, encoding, overview, has_steps, annotations };
    Ok(success(Answer {
        routes: [telling.route()],
        waypoints: request.waypoints(&route.waypoints, false),
    }))
}

impl<'a> Telling<'a> {
    fn route(&self) -> RouteJson<'a> {
        let route = self.route;
        let simplified;
        let line = match self.overview {
            "simplified" => {
                let [low, high] = geo::bounds(route.path.iter().copied()).map(geo::mercator);
                let span = (high[0] - low[0]).max(high[1] - low[1]);
                simplified = geo::simplify(&route.path, span / OVERVIEW_PIXELS);
                Some(&simplified[..])
            }
            "full" => Some(&route.path[..]),
            _ => None,
        };
        RouteJson {
            stretch: self.stretch(route.duration, route.distance, line),
            weight_name: if self.prefer == Prefer::Fastest { "duration" } else { "distance" },
            legs: route.legs.iter().map(|leg| self.leg(leg)).collect(),
        }
    }

    fn stretch(&self, duration: f64, distance: f64, line: Option<&[LonLat]>) -> Stretch {
        let [duration, distance] = [duration, distance].map(tenths);
        let weight = if self.prefer == Prefer::Fastest { duration } else { distance };
        Stretch {
            duration,
            distance,
            weight,
            geometry: line.map(|it| Geometry::new(it, self.encoding)),
        }
    }

    fn leg(&self, leg: &'a Leg) -> LegJson<'a> {
        let line = (self.overview == "by_legs").then(|| &self.route.path[leg.path.clone()]);
        let steps = if self.has_steps { &leg.steps[..] } else { &[] };
        LegJson {
            stretch: self.stretch(leg.duration, leg.distance, line),
            summary: summary(steps),
            steps: steps.iter().map(|step| self.step(leg, step)).collect(),
            annotation: (!self.annotations.is_empty())
                .then(|| self.annotation(&self.map.segments(leg))),
        }
    }

    fn step(&self, leg: &Leg, step: &'a Step) -> StepJson<'a> {
        let intersection = |it: Intersection| IntersectionJson {
            location: location(it.location),
            bearings: it.roads.iter().map(|road| degrees(road.0)).collect(),
            entry: it.roads.iter().map(|road| road.1).collect(),
            r#in: it.arrives_by,
            out: it.leaves_by,
        };
        StepJson {
            stretch: self.stretch(
                step.duration,
                step.distance,
                Some(&self.route.path[step.path.clone()]),
            ),
            name: &step.name,
            reference: &step.reference,
            mode: if step.is_ferry { "ferry" } else { self.map.profile().mode() },
            maneuver: ManeuverJson {
                r#type: step.maneuver.name(),
                modifier: step.turn.map(|turn| turn.name()),
                exit: step.exit,
                location: location(step.location),
                bearing_before: degrees(step.bearing_before),
                bearing_after: degrees(step.bearing_after),
            },
            intersections: self
                .map
                .intersections(leg, step)
                .into_iter()
                .map(intersection)
                .collect(),
        }
    }

    fn annotation(&self, segments: &[Segment]) -> Value {
        let each = |value: &dyn Fn(&Segment) -> f64| {
            Value::from_iter(segments.iter().map(|it| tenths(value(it))))
        };
        let column = |name| match name {
            "nodes" => {
                let first = segments.first().map(|segment| segment.nodes[0]);
                first.into_iter().chain(segments.iter().map(|segment| segment.nodes[1])).collect()
            }
            "duration" => each(&|it| it.duration),
            "distance" => each(&|it| it.distance),
            "weight" => each(&|it| self.stretch(it.duration, it.distance, None).weight),
            "speed" => each(&|it| if it.duration > 0.0 { it.distance / it.duration } else { 0.0 }),
            _ => json!(vec![0; segments.len()]),
        };
        let sources = ("metadata", json!({ "datasource_names": ["map"] }));
        let metadata = self.annotations.contains(&"datasources").then_some(sources);
        self.annotations.iter().map(|&name| (name, column(name))).chain(metadata).collect()
    }
}

fn degrees(bearing: f64) -> u32 {
    bearing.round() as u32 % 360
}

/// The two roads that the steps follow furthest, in the order of travel.
fn summary(steps: &[Step]) -> String {
    let mut roads: Vec<(usize, &str, f64)> = Vec::new();
    for step in steps {
        let name = if step.name.is_empty() { &step.reference } else { &step.name };
        match roads.iter_mut().find(|road| road.1 == name) {
            Some(road) => road.2 += step.distance,
            None if name.is_empty() => {}
            None => roads.push((roads.len(), name, step.distance)),
        }
    }
    roads.sort_by(|a, b| b.2.total_cmp(&a.2));
    roads.truncate(2);
    roads.sort_by_key(|road| road.0);
    Vec::from_iter(roads.iter().map(|road| road.1)).join(", ")
}
