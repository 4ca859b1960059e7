//! Road maps. The page draws the map's own roads, and asks for a route between two points.

use pathstar::Limits;
use pathstar::roads::{CREDIT, LonLat, RoadMap, RoadOptions};
use serde_json::json;

use super::answer::{Points, Question, pair, summary};
use super::packet::Packet;
use crate::Refusal;

/// The most points along the roads of a map that the page shows.
pub const MAX_ROAD_POINTS: usize = 4_000_000;

/// The page's plane has y downwards, and true proportions at the middle of the map.
fn narrowing(map: &RoadMap) -> f64 {
    let [[_, south], [_, north]] = map.bounds();
    south.midpoint(north).to_radians().cos()
}

fn projection(map: &RoadMap) -> impl Fn(LonLat) -> [f64; 2] {
    let narrowing = narrowing(map);
    move |[lon, lat]| [lon * narrowing, -lat]
}

pub fn describe(map: &RoadMap, options: &RoadOptions) -> Result<Packet, Refusal> {
    let count: usize = map.roads().map(|road| road.points().len()).sum();
    if count > MAX_ROAD_POINTS {
        return Err(Refusal::bad(format!(
            "the roads have {count} points, and the playground's limit is {MAX_ROAD_POINTS}"
        )));
    }
    // Main roads come last, to be drawn over the others.
    let mut roads: Vec<_> = map.roads().collect();
    roads.sort_by_key(|road| std::cmp::Reverse(road.rank()));
    let (mut edges, mut ranks, mut first) = (Vec::new(), Vec::new(), 0);
    for road in &roads {
        let end = first + road.points().len() as u32;
        edges.extend((first + 1..end).flat_map(|point| [point - 1, point]));
        ranks.resize(edges.len() / 2, road.rank());
        first = end;
    }
    let fields = json!({
        "kind": "road",
        "note": CREDIT,
        "profile": map.profile().name(),
        "prefer": options.prefer.name(),
        "narrowing": narrowing(map),
    });
    Ok(Packet::new(fields)
        .array("points", roads.iter().flat_map(|road| road.points()).flat_map(projection(map)))
        .array("edges", edges)
        .array("ranks", ranks))
}

pub fn search(
    map: &RoadMap,
    mut options: RoadOptions,
    question: &Question,
    limits: &Limits,
) -> Result<Packet, Refusal> {
    if question.has_settings() {
        return Err(Refusal::bad("a road map takes only from and to"));
    }
    let stops = [pair::<f64>(&question.from)?.into(), pair::<f64>(&question.to)?.into()];
    options.search.limits = limits.clone();
    let found = map.find_with(&stops, &options)?;
    let (mut points, project) = (Points::default(), projection(map));
    let route = found.route.map(|point| points.number(project(point)));
    Ok(summary(&route)
        .field("duration", found.duration)
        .field("distance", found.distance)
        .array("points", points.coordinates))
}
