//! `pathstar find` on a road map: a route with its steps.

use std::io::{self, Write};

use anyhow::{Result, bail};
use pathstar::draw::RoadScene;
use pathstar::io::write_gpx;
use pathstar::roads::{CREDIT, LonLat, RoadRoute, Stop};

use super::show::write_summary;
use crate::args::{FindArgs, OutputFormat, lon_lat, refuse_given};
use crate::geojson;
use crate::output::Output;
use crate::picture::Picture;
use crate::report::{write_fact, write_json_line};
use crate::safe::printable;
use crate::subject::Subject;
use crate::subject::roads::RoadSubject;

pub fn run(
    roads: &RoadSubject,
    args: &FindArgs,
    picture: Option<Picture>,
    out: &mut Output,
) -> Result<bool> {
    let given = [
        ("--from-file", args.from_file.is_some()),
        ("--to-file", args.to_file.is_some()),
        ("--paths-count", args.paths_count.is_some()),
        ("--steps", args.steps),
        ("--trace", args.trace.is_some()),
    ];
    refuse_given(&given, "a road map", "the result is one route, with its directions")?;
    let mut stops = vec![Stop::from(end("--from", &args.from)?)];
    for via in &args.via {
        stops.push(lon_lat("--via", via)?.into());
    }
    stops.push(end("--to", &args.to)?.into());
    let route = roads.map.find_with(&stops, &roads.options(&args.search)?)?;
    if let Some(picture) = picture {
        let stops = Vec::from_iter(route.waypoints.iter().map(|waypoint| waypoint.location));
        let scene = RoadScene { map: &roads.map, path: &route.path, stops: &stops };
        picture.save(|| scene.png(), || scene.svg())?;
    }

    match args.format {
        OutputFormat::Json => write_json_line(out, &roads.json(&route))?,
        OutputFormat::Gpx => write_gpx(&route, out)?,
        OutputFormat::Geojson => {
            let feature = (roads.json(&route).without_path(), roads.geometry(&route.path)?);
            geojson::write_collection(out, [feature])?;
        }
        OutputFormat::Csv => {
            writeln!(out, "lon,lat")?;
            route
                .path
                .iter()
                .try_for_each(|&point| writeln!(out, "{}", roads.node_in_csv(point)))?;
            out.flush()?;
            write_totals(&mut Output::stderr(), &route)?;
        }
        OutputFormat::Text => {
            for step in route.steps() {
                writeln!(out, "{:>8}  {}", length(step.distance), printable(&step.instruction()))?;
            }
            write_totals(out, &route)?;
        }
    }
    Ok(route.is_found())
}

fn end(option: &str, given: &[String]) -> Result<LonLat> {
    match given {
        [point] => lon_lat(option, point),
        [] => bail!("give {option} LON,LAT"),
        _ => bail!("{option} can be given only once on a road map; use --via, or matrix"),
    }
}

fn write_totals(out: &mut Output, route: &RoadRoute) -> io::Result<()> {
    write_summary(out, &route.route, None)?;
    if route.is_found() {
        let time = std::time::Duration::from_secs(route.duration.round() as u64);
        write_fact(out, "duration", humantime::format_duration(time))?;
        write_fact(out, "distance", length(route.distance))?;
    }
    let moves = Vec::from_iter(route.waypoints.iter().map(|waypoint| length(waypoint.distance)));
    write_fact(out, "moved", format_args!("{} to reach the road", moves.join(", ")))?;
    write_fact(out, "data", CREDIT)
}

fn length(metres: f64) -> String {
    if metres < 999.5 { format!("{metres:.0} m") } else { format!("{:.1} km", metres / 1000.0) }
}
