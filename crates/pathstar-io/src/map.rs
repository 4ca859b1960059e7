//! The way in for every map: tells the format, and hands over to its reader.
//!
//! Content decides the format, so that a stream or a misnamed file reads like any other.

use std::path::Path;

use pathstar_grid::{Cell, Grid, Obstacle, Occupancy, Rules, WorldOptions};

use crate::container::Container;
use crate::error::refuse;
use crate::formats::{image, json, movingai, npy, prepared_grid, text_map};
use crate::roads::{self, RoadLoadOptions, Roads};
use crate::{
    GraphLoadOptions, GraphMap, Reading, Result, Source, Values, VoxelMap, graphs, robots, text,
};

pathstar_core::word_enum! {
    /// A format that maps come in.
    pub enum Format {
        /// One character a cell.
        Text = "text",
        /// Cells separated by commas, semicolons, tabs or spaces.
        Table = "table",
        /// A JSON array of rows.
        Json = "json",
        /// A Moving AI benchmark map.
        MovingAi = "movingai",
        /// A NumPy array.
        Npy = "npy",
        /// A PNG, PGM, BMP or JPEG image.
        Image = "image",
        /// A table with a row for each edge of a graph.
        EdgeList = "edge-list",
        /// An OpenStreetMap extract in the binary format.
        OsmPbf = "osm-pbf",
        /// An OpenStreetMap extract in XML.
        OsmXml = "osm-xml",
        /// A DIMACS `.gr` graph.
        Dimacs = "dimacs",
        /// A GraphML graph.
        GraphMl = "graphml",
        /// A Moving AI voxel map.
        Voxels = "3dmap",
        /// A `.pathstar` file: a map with its rules and its index.
        Prepared = "pathstar",
    }
}

pathstar_core::word_enum! {
    /// What a table holds.
    pub enum Kind {
        /// A cell in each field.
        Grid = "grid",
        /// An edge in each row.
        Graph = "graph",
    }
}

/// How to read a map.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// The moves that a grid allows.
    pub rules: Rules,
    /// What the numbers mean. Without it, an ambiguous map is refused.
    pub values: Option<Values>,
    /// What a table holds. Without it, a table is a graph if its header names an edge's ends.
    pub kind: Option<Kind>,
    /// How to read a graph.
    pub graph: GraphLoadOptions,
    /// The robot or drone. A ROS map and polygons take these again when they become a `World`.
    pub world: WorldOptions,
    /// How to read a road map.
    pub roads: RoadLoadOptions,
    /// The options of `rules` that were asked for, such as `corners`. A `.pathstar` file must agree
    /// with these, and with any rule that is not the default.
    pub stated_rules: Vec<&'static str>,
}

/// Whatever a map file holds.
#[allow(clippy::large_enum_variant, reason = "a map is unpacked once, when it has been read")]
pub enum Map {
    /// A square grid.
    Grid(GridMap),
    /// A graph.
    Graph(GraphMap),
    /// OpenStreetMap's roads.
    Roads(Roads),
    /// A map in three dimensions.
    Voxels(VoxelMap),
    /// A ROS map, for [`World::from_occupancy`](pathstar_grid::World::from_occupancy).
    Occupancy(Occupancy),
    /// GeoJSON shapes, for [`World::from_obstacles`](pathstar_grid::World::from_obstacles).
    Obstacles(Vec<Obstacle>),
}

/// A grid, and what else its file said.
pub struct GridMap {
    /// The grid itself.
    pub grid: Grid,
    /// The format that it came in.
    pub format: Format,
    /// How its cells were read.
    pub reading: Reading,
    /// The cells marked `S`, in row order.
    pub starts: Vec<Cell>,
    /// The cells marked `G`, in row order.
    pub goals: Vec<Cell>,
}

impl GridMap {
    pub(crate) fn unmarked(grid: Grid, format: Format, reading: Reading) -> Self {
        GridMap { grid, format, reading, starts: Vec::new(), goals: Vec::new() }
    }
}

/// Reads a map from a file in any [`Format`]. For a stream or bytes, see [`Source`].
pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Map> {
    Source::open(path)?.load(options)
}

impl Source {
    /// Reads this input as a map in any [`Format`].
    pub fn load(self, options: &LoadOptions) -> Result<Map> {
        let name = self.name.clone();
        let read = || {
            let source = self.unzipped()?;
            if let Some(format) = roads::recognise(&source) {
                return roads::read(source, format, options).map(Map::Roads);
            }
            options.roads.check_unused()?;
            if Container::recognises(&source.bytes) || source.extension() == "pathstar" {
                return read_prepared(Container::open(&source.bytes)?, options);
            }
            match graphs::recognise(&source, options.kind) {
                Some(format) => {
                    options.world.check_unused("a graph")?;
                    graphs::read(source, format, options).map(Map::Graph)
                }
                None => options.graph.check_unused().and_then(|()| read_cells(&source, options)),
            }
        };
        read().map_err(|error| error.in_file(name))
    }
}

/// Reads any map but a graph.
fn read_cells(source: &Source, options: &LoadOptions) -> Result<Map> {
    let map = match robots::read(source, options)? {
        Some(map) => map,
        None if source.bytes.starts_with(npy::MAGIC) => npy::read(&source.bytes, options)?,
        None => Map::Grid(read_grid(source, options)?),
    };
    match map {
        Map::Grid(map) => robots::fit_to_robot(map, options).map(Map::Grid),
        other => Ok(other),
    }
}

fn read_prepared(file: Container, options: &LoadOptions) -> Result<Map> {
    match file.kind {
        prepared_grid::KIND => {
            robots::fit_to_robot(prepared_grid::read(file, options)?, options).map(Map::Grid)
        }
        graphs::prepared::KIND => graphs::prepared::read(file, options).map(Map::Graph),
        kind => {
            let kind = kind.escape_ascii();
            refuse!("the file holds a map of the unknown kind {kind}; use a newer pathstar")
        }
    }
}

fn read_grid(source: &Source, options: &LoadOptions) -> Result<GridMap> {
    let (bytes, extension) = (&source.bytes, source.extension());
    if bytes.is_empty() {
        refuse!("the file is empty");
    }
    if let Some(format) = image::recognise(bytes) {
        return image::read(source, format, options);
    }
    if bytes.starts_with(b"PK\x03\x04") {
        refuse!("this is an archive or a workbook; unpack it, or save the map as CSV or .npy");
    }
    if matches!(&*extension, "npy" | "png" | "pgm" | "bmp" | "jpg" | "jpeg") {
        refuse!("the content is not that of a .{extension} file");
    }
    let text = text::decode(bytes)?;
    if extension == "json" || text.trim_start().starts_with(['[', '{']) {
        json::read(&text, options)
    } else if movingai::recognise(&text) {
        movingai::read(&text, options)
    } else {
        text_map::read(&text, matches!(&*extension, "csv" | "tsv"), options)
    }
}
