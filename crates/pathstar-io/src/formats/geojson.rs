//! GeoJSON (RFC 7946): obstacles in, and a path out.

use geojson::{Feature, GeoJson, Geometry, GeometryValue, JsonObject, JsonValue, Position};
use pathstar_grid::{Obstacle, Outline, WorldRoute};

use crate::error::{quoted, refuse};
use crate::{Error, Result, text::number};

pub fn recognise(opening: &str, extension: &str) -> bool {
    extension == "geojson" || opening.trim_start().starts_with('{') && opening.contains("\"type\"")
}

/// Heights are read only if `with_heights`, so that a flat map is not refused for one.
pub fn read(text: &str, with_heights: bool) -> Result<Vec<Obstacle>> {
    let features = match serde_json::from_str(text) {
        Ok(GeoJson::FeatureCollection(collection)) => collection.features,
        Ok(GeoJson::Feature(feature)) => vec![feature],
        Ok(GeoJson::Geometry(geometry)) => vec![geometry.into()],
        Err(error) => refuse!("not valid GeoJSON: {error}"),
    };
    let mut obstacles = Vec::new();
    for (index, feature) in features.iter().enumerate() {
        let mut read = || {
            let height = if with_heights { height(feature)? } else { None };
            let mut add = |outline| obstacles.push(Obstacle { outline, height });
            feature.geometry.iter().try_for_each(|geometry| outlines(geometry, &mut add))
        };
        read().map_err(|error| Error::invalid(format!("feature {}: {error}", index + 1)))?;
    }
    Ok(obstacles)
}

/// Exports from OpenStreetMap write heights as text, some with their unit.
fn height(feature: &Feature) -> Result<Option<f64>> {
    let mut properties = feature.properties_iter();
    let named = properties.find(|(name, _)| name.eq_ignore_ascii_case("height"));
    let Some(value) = feature.property("height").or(named.map(|(_, value)| value)) else {
        return Ok(None);
    };
    let text = match value {
        JsonValue::Null => String::new(),
        JsonValue::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    };
    match number(text.strip_suffix('m').unwrap_or(&text).trim_end()) {
        Some(height) if height >= 0.0 => Ok(Some(height)),
        _ if text.is_empty() => Ok(None),
        _ => refuse!("the height is {}, but must be a number of metres, 0 or more", quoted(&text)),
    }
}

fn outlines(geometry: &Geometry, add: &mut impl FnMut(Outline)) -> Result<()> {
    use std::slice::from_ref;

    let chain = |positions: &[Position]| -> Result<Vec<[f64; 2]>> {
        let point = |position: &Position| position.as_slice().first_chunk().copied();
        let points = positions.iter().map(point).collect::<Option<_>>();
        points.ok_or_else(|| Error::invalid("a position needs two numbers"))
    };
    let (points, lines, polygons): (&[_], &[_], &[_]) = match &geometry.value {
        GeometryValue::Point { coordinates } => (from_ref(coordinates), &[], &[]),
        GeometryValue::MultiPoint { coordinates } => (coordinates, &[], &[]),
        GeometryValue::LineString { coordinates } => (&[], from_ref(coordinates), &[]),
        GeometryValue::MultiLineString { coordinates } => (&[], coordinates, &[]),
        GeometryValue::Polygon { coordinates } => (&[], &[], from_ref(coordinates)),
        GeometryValue::MultiPolygon { coordinates } => (&[], &[], coordinates),
        GeometryValue::GeometryCollection { geometries } => {
            return geometries.iter().try_for_each(|part| outlines(part, add));
        }
    };
    for line in points.iter().map(from_ref).chain(lines.iter().map(Vec::as_slice)) {
        add(Outline::Line(chain(line)?));
    }
    for rings in polygons {
        add(Outline::Polygon(rings.iter().map(|ring| chain(ring)).collect::<Result<_>>()?));
    }
    Ok(())
}

/// A route as a GeoJSON feature, on one line: a `LineString` in the map's coordinates, or no
/// geometry without a path. Its properties are the result's other fields.
pub fn route_geojson(route: &WorldRoute) -> String {
    let position = |pose: &pathstar_grid::Pose| {
        Position::from([pose.x, pose.y].into_iter().chain(pose.z).collect::<Vec<_>>())
    };
    let mut coordinates: Vec<Position> = route.path.iter().map(position).collect();
    if coordinates.len() == 1 {
        // A line needs two positions.
        coordinates.extend_from_within(..);
    }
    let properties: [(&str, JsonValue); 7] = [
        ("status", route.status.name().into()),
        ("partial", route.partial.into()),
        ("cost", route.cost.into()),
        ("length", route.length.into()),
        ("clearance", route.clearance.into()),
        ("algorithm", route.engine.name().into()),
        ("guarantee", route.guarantee.name().into()),
    ];
    let has_path = !coordinates.is_empty();
    let feature = Feature {
        geometry: has_path.then(|| Geometry::new(GeometryValue::LineString { coordinates })),
        properties: Some(JsonObject::from_iter(
            properties.map(|(name, value)| (name.into(), value)),
        )),
        ..Feature::default()
    };
    feature.to_string()
}
