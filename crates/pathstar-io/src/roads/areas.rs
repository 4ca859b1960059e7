//! Areas to avoid, from GeoJSON's polygons.

use pathstar_road::Area;
use serde::Deserialize;

use crate::error::refuse;
use crate::{Error, Result, Source};

/// A position may have a height after its two numbers.
type Rings = Vec<Vec<Vec<f64>>>;

#[derive(Deserialize)]
#[serde(tag = "type")]
enum Shape {
    FeatureCollection { features: Vec<Shape> },
    Feature { geometry: Option<Box<Shape>> },
    GeometryCollection { geometries: Vec<Shape> },
    MultiPolygon { coordinates: Vec<Rings> },
    Polygon { coordinates: Rings },
}

impl Source {
    /// Reads this input as GeoJSON that holds polygons, and nothing else.
    pub fn road_areas(&self) -> Result<Vec<Area>> {
        self.read_text(|text| {
            let mut areas = Vec::new();
            serde_json::from_str::<Shape>(text).map_err(Error::invalid)?.collect(&mut areas)?;
            Ok(areas)
        })
    }
}

impl Shape {
    fn collect(self, areas: &mut Vec<Area>) -> Result<()> {
        let parts = match self {
            Self::FeatureCollection { features: parts }
            | Self::GeometryCollection { geometries: parts } => parts,
            Self::Feature { geometry } => Vec::from_iter(geometry.map(|shape| *shape)),
            Self::MultiPolygon { coordinates } => {
                coordinates.into_iter().map(|coordinates| Self::Polygon { coordinates }).collect()
            }
            Self::Polygon { coordinates } => {
                let corner = |position: &Vec<f64>| match position.first_chunk() {
                    Some(&corner) => Ok(corner),
                    None => refuse!("a position needs a longitude and a latitude"),
                };
                let rings = coordinates.iter().map(|ring| ring.iter().map(corner).collect());
                areas.push(Area::polygon(rings.collect::<Result<_>>()?)?);
                return Ok(());
            }
        };
        parts.into_iter().try_for_each(|part| part.collect(areas))
    }
}
