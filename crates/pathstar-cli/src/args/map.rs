//! The map's file, and the options for reading it.

use std::path::PathBuf;

use clap::Args;
use pathstar::io::{GraphLoadOptions, Kind, LoadOptions, Values};

use super::{RoadArgs, word};

#[derive(Args)]
pub struct MapArgs {
    /// A grid (text, CSV, JSON, Moving AI, .npy, image), a graph (CSV, DIMACS, GraphML), roads (.osm.pbf, .osm), a ROS YAML, GeoJSON obstacles, voxels (.3dmap, .npy) or a .pathstar file; or - for standard input
    #[arg(value_name = "MAP")]
    pub path: PathBuf,
    /// What numbers other than 0 are; needed only where the map leaves it open
    #[arg(long, value_parser = word::<Values>(Values::NAMES), ignore_case = true)]
    values: Option<Values>,
    /// What a table holds; needed only for an edge list without a header
    #[arg(long, value_parser = word::<Kind>(Kind::NAMES), ignore_case = true)]
    kind: Option<Kind>,
    /// Let every edge lead both ways
    #[arg(long, help_heading = "Graphs")]
    undirected: bool,
    /// A table of id,x,y or id,lon,lat, or of estimates id,h; or a DIMACS .co file
    #[arg(long, value_name = "FILE", help_heading = "Graphs")]
    pub nodes: Option<PathBuf>,
    /// The column or attribute that holds the costs [default: cost or weight]
    #[arg(long, value_name = "NAME", help_heading = "Graphs")]
    cost_column: Option<String>,
    /// Let every edge cost 1
    #[arg(long, help_heading = "Graphs")]
    unweighted: bool,
    #[command(flatten)]
    pub roads: RoadArgs,
}

impl MapArgs {
    pub fn options(&self) -> LoadOptions {
        let Self { values, kind, undirected, unweighted, .. } = *self;
        let (nodes, cost_column) = (self.nodes.clone(), self.cost_column.clone());
        let graph = GraphLoadOptions { undirected, nodes, cost_column, unweighted };
        LoadOptions {
            values,
            kind,
            graph,
            roads: self.roads.load_options(),
            ..LoadOptions::default()
        }
    }
}
