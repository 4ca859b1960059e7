//! The tables that go with a road map: queries, points and new speeds.

use pathstar_road::{LonLat, NewSpeed, RoadError, Stretch, geo};

use crate::error::{on_line, refuse};
use crate::queries::read_table;
use crate::table::{Columns, Record, Table};
use crate::{Points, Queries, Result, Source};

const AXES: [[&str; 2]; 4] =
    [["lon", "lat"], ["lng", "lat"], ["long", "lat"], ["longitude", "latitude"]];

const SPEED_COLUMNS: [&[&str]; 4] = [
    &["from", "to", "speed"],
    &["from_node", "to_node", "speed"],
    &["way", "speed"],
    &["way_id", "speed"],
];

fn point(at: Record) -> Result<LonLat> {
    match [at.degrees(0)?, at.degrees(1)?] {
        point if geo::is_on_globe(point) => Ok(point),
        point => Err(RoadError::OffGlobe(point).into()),
    }
}

impl Source {
    /// Reads this input as a table with the columns `from_lon`, `from_lat`, `to_lon`, `to_lat` and
    /// perhaps `cost`.
    pub fn road_queries(&self) -> Result<Queries<LonLat>> {
        self.read_text(|text| read_table(text, &AXES, point))
    }

    /// Reads this input as a table with the columns `lon`, `lat` and perhaps `id`. A point without
    /// an id is called by its place.
    pub fn road_points(&self) -> Result<Points<LonLat>> {
        self.read_points(&AXES, point, |[lon, lat]| format!("{lon},{lat}"))
    }

    /// Reads this input as speeds in km/h, with the columns `way` and `speed`, or `from`, `to` and
    /// `speed` for two neighbouring nodes. The second form needs no header, as in OSRM's files.
    pub fn road_speeds(&self) -> Result<Vec<NewSpeed>> {
        self.read_text(|text| {
            let Some(table) = Columns::find(text, &SPEED_COLUMNS)? else {
                return headless_speeds(text);
            };
            let mut speeds = Vec::new();
            table.each(|entry| {
                let stretch = match entry.len() {
                    2 => Stretch::Way(entry.whole_number(0)?),
                    _ => Stretch::Nodes(entry.whole_number(0)?, entry.whole_number(1)?),
                };
                speeds.push(NewSpeed::new(stretch, entry.number(entry.len() - 1)?)?);
                Ok(())
            })?;
            Ok(speeds)
        })
    }
}

/// OSRM lets a rate and a comment follow the speed. They are passed over.
fn headless_speeds(text: &str) -> Result<Vec<NewSpeed>> {
    let (mut table, mut speeds) = (Table::headless(text, 1), Vec::new());
    while let Some(row) = table.next_row()? {
        speeds.push(on_line(row.line, || {
            if row.fields().count() < 3 || row.parse(row.field(0)).is_none() {
                refuse!("expected from,to,speed; or a header with way and speed");
            }
            let [from, to] = row.whole_numbers([row.field(0), row.field(1)], ["from", "to"])?;
            Ok(NewSpeed::new(Stretch::Nodes(from, to), row.number(row.field(2), "speed")?)?)
        })?);
    }
    Ok(speeds)
}
