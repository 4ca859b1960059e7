//! `pathstar find`: one path, printed and drawn. Each kind of map has a module.

mod any_angle;
mod graph;
mod grid;
mod roads;
mod robots;
mod show;
mod watch;

use anyhow::Result;
use pathstar::io::Map;

use crate::args::{FindArgs, OutputFormat, refuse_given, refuse_on_graph};
use crate::input::{check_distinct, input_files, load_with_rules};
use crate::output::Output;
use crate::picture::Picture;
use crate::subject::Subject;
use crate::subject::roads::RoadSubject;

pub fn run(args: &FindArgs, out: &mut Output) -> Result<bool> {
    let picture = args.image.as_deref().map(Picture::named).transpose()?;
    let mut read = input_files(&args.map, &args.rules, &args.search);
    read.extend([
        ("--from-file", args.from_file.as_deref()),
        ("--to-file", args.to_file.as_deref()),
    ]);
    check_distinct(
        &read,
        &[("--image", args.image.as_deref()), ("--trace", args.trace.as_deref())],
    )?;
    let map = load_with_rules(&args.map, &args.rules)?;
    if let Map::Roads(roads) = map {
        return roads::run(&RoadSubject::new(roads, &args.map)?, args, picture, out);
    }
    let for_roads =
        [("--via", !args.via.is_empty()), ("--format gpx", args.format == OutputFormat::Gpx)];
    refuse_given(&for_roads, "this map", "it applies to OpenStreetMap's roads")?;
    match (&map, args.format) {
        (Map::Grid(map), OutputFormat::Geojson) => map.geometry(&[]).map(drop)?,
        (Map::Graph(map), OutputFormat::Geojson) => map.geometry(&[]).map(drop)?,
        _ => {}
    }
    match &map {
        Map::Grid(map) => grid::run(map, args, picture, out),
        Map::Graph(map) => {
            let file = args.from_file.as_ref().map(|_| "--from-file");
            refuse_on_graph(file.or(args.to_file.as_ref().map(|_| "--to-file")))?;
            graph::run(map, args, picture, out)
        }
        Map::Voxels(map) => robots::on_voxels(map, args, picture, out),
        Map::Roads(_) => unreachable!("roads were answered above"),
        Map::Occupancy(_) | Map::Obstacles(_) => robots::in_world(&map, args, picture, out),
    }
}
