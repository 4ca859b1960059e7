//! What a map file may hold, and the options for reading one.

use pathstar_grid::{Cell, Grid, Obstacle, Occupancy, Rules, VoxelGrid, WorldOptions};

use crate::{GraphLoadOptions, GraphMap, Reading, RoadLoadOptions, Roads, Values};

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
    /// The longest side of an image that is decoded, for callers that show only smaller maps.
    pub max_image_side: Option<u32>,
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

/// A voxel map, and what else its file said.
pub struct VoxelMap {
    /// The map itself.
    pub grid: VoxelGrid,
    /// The format that it came in.
    pub format: Format,
    /// How its voxels were read.
    pub reading: Reading,
}
