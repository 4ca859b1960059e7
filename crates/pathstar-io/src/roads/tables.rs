//! The tables that go with a road map: queries, points and new speeds.

use pathstar_road::{LonLat, NewSpeed, Stretch};

use crate::error::{on_line, refuse};
use crate::table::{Header, Row, Table, find_separator};
use crate::{Expected, Points, Queries, Result, Source};

const AXES: [[&str; 2]; 4] =
    [["lon", "lat"], ["lng", "lat"], ["long", "lat"], ["longitude", "latitude"]];

/// A table, with the name and the place of each column that is needed.
type Opened<'a> = (Table<'a>, Header, Vec<(String, usize)>);

/// Opens a table by the first of several sets of names that it has.
fn open(text: &str, choices: impl IntoIterator<Item = Vec<String>>) -> Result<Option<Opened<'_>>> {
    for names in choices {
        if let Some((table, header)) =
            Table::with_columns(text, &Vec::from_iter(names.iter().map(|it| &**it)))
        {
            let place = |name: String| Ok(header.column(&name)?.map(|column| (name, column)));
            let columns = names
                .into_iter()
                .filter_map(|name| place(name).transpose())
                .collect::<Result<_>>()?;
            return Ok(Some((table, header, columns)));
        }
    }
    Ok(None)
}

fn point(row: &Row, columns: &[(String, usize)]) -> Result<LonLat> {
    let [lon, lat] = [0, 1].map(|axis| row.number(row.field(columns[axis].1), &columns[axis].0));
    Ok([lon?, lat?])
}

impl Source {
    /// Reads this input as a table with the columns `from_lon`, `from_lat`, `to_lon`, `to_lat` and
    /// perhaps `cost`.
    pub fn road_queries(&self) -> Result<Queries<LonLat>> {
        self.read_text(|text| {
            let names = |axes: [&str; 2]| {
                ["from", "to"].map(|end| axes.map(|axis| format!("{end}_{axis}"))).concat()
            };
            let Some((mut table, header, columns)) = open(text, AXES.map(names))? else {
                refuse!("expected a header with the columns from_lon, from_lat, to_lon and to_lat");
            };
            let (cost_column, mut queries) = (header.column("cost")?, Queries::new());
            while let Some(row) = table.next_row()? {
                on_line(row.line, || {
                    header.check_fits(&row)?;
                    let pair = (point(&row, &columns)?, point(&row, &columns[2..])?);
                    queries.push(row.line, pair, Expected::in_row(&row, cost_column)?);
                    Ok(())
                })?;
            }
            Ok(queries)
        })
    }

    /// Reads this input as a table with the columns `lon`, `lat` and perhaps `id`. A point without
    /// an id is called by its place.
    pub fn road_points(&self) -> Result<Points<LonLat>> {
        self.read_text(|text| {
            let names = AXES.map(|axes| axes.map(String::from).to_vec());
            let Some((mut table, header, columns)) = open(text, names)? else {
                refuse!("expected a header with the columns id, lon and lat");
            };
            let id_column = header.column("id")?.or(header.column("name")?);
            let mut points = Points { ids: Vec::new(), places: Vec::new() };
            while let Some(row) = table.next_row()? {
                on_line(row.line, || {
                    header.check_fits(&row)?;
                    let ([lon, lat], id) =
                        (point(&row, &columns)?, id_column.map_or("", |it| row.field(it)));
                    points.ids.push(if id.is_empty() {
                        format!("{lon},{lat}")
                    } else {
                        id.to_owned()
                    });
                    points.places.push([lon, lat]);
                    Ok(())
                })?;
            }
            Ok(points)
        })
    }

    /// Reads this input as speeds in km/h, with the columns `way` and `speed`, or `from`, `to` and
    /// `speed` for two neighbouring nodes. The second form needs no header, as in OSRM's files.
    pub fn road_speeds(&self) -> Result<Vec<NewSpeed>> {
        self.read_text(|text| {
            let forms: [&[&str]; 4] = [
                &["from", "to", "speed"],
                &["from_node", "to_node", "speed"],
                &["way", "speed"],
                &["way_id", "speed"],
            ];
            let forms =
                forms.map(|names| Vec::from_iter(names.iter().map(|&name| name.to_owned())));
            let (mut table, header, columns) = match open(text, forms.clone())? {
                Some((table, header, columns)) => (table, Some(header), columns),
                None => {
                    let table = Table::new(text, find_separator(text).unwrap_or(b','));
                    (table, None, forms[0].iter().cloned().zip(0..).collect())
                }
            };
            let mut speeds = Vec::new();
            while let Some(row) = table.next_row()? {
                on_line(row.line, || {
                    match &header {
                        Some(header) => header.check_fits(&row)?,
                        None if row.fields().count() == 3 && row.parse(row.field(0)).is_some() => {}
                        None => refuse!("expected from,to,speed; or a header with way and speed"),
                    }
                    let id = |at: usize| row.whole_number(row.field(columns[at].1), &columns[at].0);
                    let stretch = match columns.len() {
                        2 => Stretch::Way(id(0)?),
                        _ => Stretch::Nodes(id(0)?, id(1)?),
                    };
                    let speed = row.number(row.field(columns[columns.len() - 1].1), "speed")?;
                    speeds.push(NewSpeed::new(stretch, speed)?);
                    Ok(())
                })?;
            }
            Ok(speeds)
        })
    }
}
