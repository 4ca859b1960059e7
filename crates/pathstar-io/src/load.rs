//! The way in for every map: tells the format, and hands over to its reader.
//!
//! Content decides the format, so that a stream or a misnamed file reads like any other.

use std::path::Path;

use crate::container::Container;
use crate::error::refuse;
use crate::formats::{
    geojson, image, json, movingai, npy, prepared_grid, ros_map, text_map, voxel_map,
};
use crate::{Error, LoadOptions, Map, Result, Source, graphs, roads, text};

/// Reads a map from a file in any [`Format`](crate::Format). For a stream or bytes, see [`Source`].
pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Map> {
    Source::open(path)?.load(options)
}

impl Source {
    /// Reads this input as a map in any [`Format`](crate::Format).
    pub fn load(self, options: &LoadOptions) -> Result<Map> {
        let name = self.name.clone();
        let read = || match read_any(self.unzipped()?, options)? {
            Map::Grid(mut map) => {
                // A plain grid takes a radius, in cells, and refuses the other options for robots.
                map.grid = map.grid.for_robot(&options.world)?;
                Ok(Map::Grid(map))
            }
            other => Ok(other),
        };
        read().map_err(|error: Error| error.in_file(name))
    }

    /// Like [`load`](Self::load), with a ROS map's image or a graph's table of nodes at hand.
    pub fn load_with(self, companion: Source, options: &LoadOptions) -> Result<Map> {
        let name = companion.name.clone();
        match (Source { companion: Some(Box::new(companion)), ..self }).load(options)? {
            map @ (Map::Occupancy(_) | Map::Graph(_)) => Ok(map),
            _ => Err(Error::invalid("only a ROS map or a graph has a second file").in_file(name)),
        }
    }
}

fn read_any(source: Source, options: &LoadOptions) -> Result<Map> {
    if source.bytes.is_empty() {
        refuse!("the file is empty");
    }
    if let Some(format) = roads::recognise(&source) {
        return roads::read(source, format, options).map(Map::Roads);
    }
    options.roads.check_unused()?;
    if Container::recognises(&source.bytes) || source.extension() == "pathstar" {
        return read_prepared(Container::open(&source.bytes)?, options);
    }
    if let Some(format) = graphs::recognise(&source, options.kind) {
        options.world.check_unused("a graph")?;
        return graphs::read(source, format, options).map(Map::Graph);
    }
    options.graph.check_unused()?;
    match image::recognise(&source.bytes) {
        Some(format) => image::read(&source, format, options).map(Map::Grid),
        None if source.bytes.starts_with(npy::MAGIC) => npy::read(&source.bytes, options),
        None => read_typed(&source, options),
    }
}

fn read_prepared(file: Container, options: &LoadOptions) -> Result<Map> {
    match file.kind {
        prepared_grid::KIND => prepared_grid::read(file, options).map(Map::Grid),
        graphs::prepared::KIND => graphs::prepared::read(file, options).map(Map::Graph),
        kind => {
            let kind = kind.escape_ascii();
            refuse!("the file holds a map of the unknown kind {kind}; use a newer pathstar")
        }
    }
}

/// Reads a map that is text, and neither a graph nor roads.
fn read_typed(source: &Source, options: &LoadOptions) -> Result<Map> {
    let extension = &*source.extension();
    if source.bytes.starts_with(b"PK\x03\x04") {
        refuse!("this is an archive or a workbook; unpack it, or save the map as CSV or .npy");
    }
    if matches!(extension, "npy" | "png" | "pgm" | "bmp" | "jpg" | "jpeg") {
        refuse!("the content is not that of a .{extension} file");
    }
    let (text, opening) = (&*text::decode(&source.bytes)?, &*source.opening());
    let no_values = || match options.values {
        Some(_) => refuse!("--values does not apply: this format says itself what is a wall"),
        None => Ok(()),
    };
    if ros_map::recognise(opening, extension) {
        no_values()?;
        ros_map::read(source, text, options).map(Map::Occupancy)
    } else if geojson::recognise(opening, extension) {
        no_values()?;
        geojson::read(text, options.world.ceiling.is_some()).map(Map::Obstacles)
    } else if voxel_map::recognise(opening, extension) {
        no_values()?;
        voxel_map::read(text, options).map(Map::Voxels)
    } else if movingai::recognise(opening) {
        no_values()?;
        movingai::read(text, options).map(Map::Grid)
    } else if json::recognise(opening, extension) {
        json::read(text, options).map(Map::Grid)
    } else {
        text_map::read(text, matches!(extension, "csv" | "tsv"), options).map(Map::Grid)
    }
}
