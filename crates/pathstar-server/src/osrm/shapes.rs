//! Places, lines and numbers as OSRM writes them.

use pathstar::roads::{LonLat, Waypoint};
use serde::Serialize;

/// Seconds and metres have one decimal.
pub(super) fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

pub(super) fn location(point: LonLat) -> LonLat {
    point.map(|degrees| (degrees * 1e6).round() / 1e6)
}

#[derive(Serialize)]
pub(super) struct WaypointJson<'a> {
    /// Empty, as snapping is too quick to need one.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<[i64; 2]>,
    name: &'a str,
    location: LonLat,
    distance: f64,
}

impl<'a> WaypointJson<'a> {
    pub fn new(waypoint: &'a Waypoint, with_hint: bool, with_nodes: bool) -> Self {
        Self {
            hint: with_hint.then_some(""),
            nodes: with_nodes.then_some(waypoint.nodes),
            name: &waypoint.name,
            location: location(waypoint.location),
            distance: tenths(waypoint.distance),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "type")]
pub(super) enum Geometry {
    LineString {
        coordinates: Vec<LonLat>,
    },
    #[serde(untagged)]
    Encoded(String),
}

impl Geometry {
    pub const ENCODINGS: &[&str] = &["polyline", "polyline6", "geojson"];

    /// A line has two points at least, so a lone one is doubled.
    pub fn new(line: &[LonLat], encoding: &str) -> Self {
        let points = line.iter().chain(line.first().filter(|_| line.len() == 1)).copied();
        if encoding == "geojson" {
            return Self::LineString { coordinates: points.map(location).collect() };
        }
        let precision = if encoding == "polyline6" { 6 } else { 5 };
        let encoded = polyline::encode_coordinates(points.map(Into::into), precision);
        Self::Encoded(encoded.expect("roads are on the globe"))
    }
}
