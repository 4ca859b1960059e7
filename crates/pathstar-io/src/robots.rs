//! Maps and queries for robots and drones.

use std::ops::Range;

use pathstar_grid::{Position, Voxel, VoxelGrid, WorldOptions};

use crate::error::refuse;
use crate::formats::{geojson, image, npy, query_table, ros_map, voxel_map};
use crate::table::Row;
use crate::{Format, GridMap, LoadOptions, Map, Points, Queries, Reading, Result, Source, text};

/// A voxel map, and what else its file said.
pub struct VoxelMap {
    /// The map itself.
    pub grid: VoxelGrid,
    /// The format that it came in.
    pub format: Format,
    /// How its voxels were read.
    pub reading: Reading,
}

/// Reads the source, if it is a ROS map, GeoJSON or a `.3dmap`.
pub(crate) fn read(source: &Source, options: &LoadOptions) -> Result<Option<Map>> {
    let (bytes, extension) = (&source.bytes[..], source.extension());
    if bytes.is_empty() || bytes.starts_with(npy::MAGIC) || image::recognise(bytes).is_some() {
        return Ok(None);
    }
    // The opening tells the format, so a large grid is not decoded twice.
    let (opening, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(1 << 16)]);
    let recognisers = [ros_map::recognise, geojson::recognise, voxel_map::recognise];
    let Some(format) = recognisers.iter().position(|recognise| recognise(&opening, &extension))
    else {
        return Ok(None);
    };
    if options.values.is_some() {
        refuse!("--values does not apply: this format says itself what is a wall");
    }
    let text = text::decode(bytes)?;
    Ok(Some(match format {
        0 => Map::Occupancy(ros_map::read(source, &text)?),
        1 => Map::Obstacles(geojson::read(&text, options.world.ceiling.is_some())?),
        _ => {
            let grid = voxel_map::read(&text, options)?;
            Map::Voxels(VoxelMap { grid, format: Format::Voxels, reading: Reading::Symbols })
        }
    }))
}

/// Gives a plain grid its radius, which is in cells, and refuses the other options for robots.
pub(crate) fn fit_to_robot(mut map: GridMap, options: &LoadOptions) -> Result<GridMap> {
    map.grid = map.grid.for_robot(&options.world)?;
    Ok(map)
}

impl Source {
    /// Reads this input as queries on a voxel map: a `.3dscen` file, or a table with the columns
    /// `from_x`, `from_y`, `from_z`, `to_x`, `to_y`, `to_z` and perhaps `cost`.
    pub fn voxel_queries(&self, grid: &VoxelGrid) -> Result<Queries<Voxel>> {
        self.read_text(|text| {
            if self.extension() == "3dscen" || text::opens_with(text, "version") {
                return voxel_map::read_scenario(text, grid);
            }
            query_table::read_columns(text, &SOLID, |row, fields| {
                let voxel = |at: &[&str]| {
                    Ok::<_, crate::Error>(
                        grid.voxel(voxel_map::point(row, [at[0], at[1], at[2]])?)?,
                    )
                };
                Ok((voxel(&fields[..3])?, voxel(&fields[3..])?))
            })
        })
    }

    /// Reads this input as queries in world units: a table with the columns `from_x`, `from_y`,
    /// `to_x` and `to_y`, or `from_lon`, `from_lat`, `to_lon` and `to_lat` on a geographic map; also
    /// `from_z` and `to_z` if the map has a ceiling; and perhaps `cost`.
    pub fn world_queries(&self, options: &WorldOptions) -> Result<Queries<Position>> {
        let columns = |end| options.axes().iter().map(move |axis| format!("{end}_{axis}"));
        let names = Vec::from_iter(columns("from").chain(columns("to")));
        let names = Vec::from_iter(names.iter().map(String::as_str));
        self.read_text(|text| {
            query_table::read_columns(text, &names, |row, fields| {
                let half = names.len() / 2;
                let end = |at: Range<usize>| position(row, &fields[at.clone()], &names[at]);
                Ok((end(0..half)?, end(half..names.len())?))
            })
        })
    }

    /// Reads this input as a table with the columns `x`, `y`, `z` and perhaps `id`.
    pub fn voxel_points(&self, grid: &VoxelGrid) -> Result<Points<Voxel>> {
        self.read_points(&["x", "y", "z"], |row, at| {
            Ok(grid.voxel(voxel_map::point(row, [at[0], at[1], at[2]])?)?)
        })
    }

    /// Reads this input as a table with a column for each of the [`WorldOptions::axes`], and
    /// perhaps `id`.
    pub fn world_points(&self, options: &WorldOptions) -> Result<Points<Position>> {
        self.read_points(options.axes(), |row, fields| position(row, fields, options.axes()))
    }
}

fn position(row: &Row, fields: &[&str], names: &[&str]) -> Result<Position> {
    let numbers = fields.iter().zip(names).map(|(field, name)| row.number(field, name));
    let at = numbers.collect::<Result<Vec<f64>>>()?;
    Ok(Position { x: at[0], y: at[1], z: at.get(2).copied() })
}

const SOLID: [&str; 6] = ["from_x", "from_y", "from_z", "to_x", "to_y", "to_z"];
