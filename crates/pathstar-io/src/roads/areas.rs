//! Areas to avoid, from GeoJSON's polygons.

use pathstar_grid::Outline;
use pathstar_road::Area;

use crate::error::refuse;
use crate::formats::geojson;
use crate::{Result, Source};

impl Source {
    /// Reads this input as GeoJSON that holds polygons, and nothing else.
    pub fn road_areas(&self) -> Result<Vec<Area>> {
        let area = |outline| match outline {
            Outline::Polygon(rings) => Ok(Area::polygon(rings)?),
            _ => refuse!("an area must be a Polygon or a MultiPolygon, not a point or a line"),
        };
        self.read_text(|text| {
            geojson::read(text, false)?.into_iter().map(|shape| area(shape.outline)).collect()
        })
    }
}
