//! Maps and queries for robots and drones.

use pathstar_core::SearchError;
use pathstar_grid::{Position, Voxel, VoxelGrid, WorldOptions};

use crate::error::refuse;
use crate::formats::{geojson, image, npy, query_table, ros_map, voxel_map};
use crate::{Format, GridMap, LoadOptions, Map, Queries, Reading, Result, Source, text};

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
    let world = &options.world;
    world.allow_only(&["radius"], "a plain grid")?;
    if world.flat_rules(options.rules)? != options.rules {
        return Err(SearchError::conflict("moves", "the rules", "they name other moves").into());
    }
    if let Some(radius) = world.radius.filter(|&radius| radius > 0.0) {
        map.grid = map.grid.with_radius(radius)?;
    }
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
        let names = if options.geographic { GEOGRAPHIC } else { SOLID };
        let is_wanted = |name: &&str| options.ceiling.is_some() || !name.ends_with('z');
        let names: Vec<&str> = names.into_iter().filter(is_wanted).collect();
        self.read_text(|text| {
            query_table::read_columns(text, &names, |row, fields| {
                let numbers =
                    fields.iter().zip(&names).map(|(field, name)| row.number(field, name));
                let numbers = numbers.collect::<Result<Vec<f64>>>()?;
                let (from, to) = numbers.split_at(numbers.len() / 2);
                let position = |at: &[f64]| Position { x: at[0], y: at[1], z: at.get(2).copied() };
                Ok((position(from), position(to)))
            })
        })
    }
}

const SOLID: [&str; 6] = ["from_x", "from_y", "from_z", "to_x", "to_y", "to_z"];
const GEOGRAPHIC: [&str; 6] = ["from_lon", "from_lat", "from_z", "to_lon", "to_lat", "to_z"];
