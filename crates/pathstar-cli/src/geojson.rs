//! Routes as a GeoJSON feature collection (RFC 7946), written one feature at a time.

use std::io::{self, Write};

use anyhow::{Result, bail};
use pathstar::{Coordinates, Graph, Surface};
use serde::Serialize;

use crate::safe::write_json;

#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
pub enum Geometry {
    Point(Vec<f64>),
    LineString(Vec<Vec<f64>>),
}

impl Geometry {
    /// A line through longitudes and latitudes. Nothing, without points.
    pub fn through(points: impl Iterator<Item = [f64; 2]>) -> Option<Self> {
        let wrapped = |lon: f64| if lon.abs() > 180.0 { lon - 360.0 * lon.signum() } else { lon };
        Self::of(points.map(|[lon, lat]| vec![wrapped(lon), lat]).collect())
    }

    /// The same in any coordinates.
    pub fn of(mut points: Vec<Vec<f64>>) -> Option<Self> {
        match points.len() {
            0 | 1 => points.pop().map(Self::Point),
            _ => Some(Self::LineString(points)),
        }
    }
}

pub fn geographic_points(graph: &Graph) -> Result<&[[f64; 2]]> {
    let Some(Coordinates { surface: Surface::Geographic, points }) = graph.coordinates() else {
        bail!(
            "--format geojson needs longitudes and latitudes; give --nodes a table of id,lon,lat"
        );
    };
    Ok(points)
}

pub const OPENING: &str = r#"{"type":"FeatureCollection","features":["#;
pub const CLOSING: &str = "\n]}\n";

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature<P> {
    properties: P,
    geometry: Option<Geometry>,
}

/// Writes the feature with this place in its collection.
pub fn write_feature(
    out: &mut impl Write,
    place: usize,
    properties: impl Serialize,
    geometry: Option<Geometry>,
) -> io::Result<()> {
    out.write_all(if place == 0 { b"\n" } else { b",\n" })?;
    write_json(out, &Feature { properties, geometry })
}

/// Writes a whole collection, from the properties and the geometry of each feature.
pub fn write_collection<P: Serialize>(
    out: &mut impl Write,
    features: impl IntoIterator<Item = (P, Option<Geometry>)>,
) -> io::Result<()> {
    out.write_all(OPENING.as_bytes())?;
    for (place, (properties, geometry)) in features.into_iter().enumerate() {
        write_feature(out, place, properties, geometry)?;
    }
    out.write_all(CLOSING.as_bytes())
}
