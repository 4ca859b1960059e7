//! `pathstar find` on a voxel map, a ROS map or GeoJSON obstacles.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use pathstar::Status;
use pathstar::draw::WorldScene;
use pathstar::io::{Map, Points, Source, VoxelMap};

use super::show::show;
use crate::args::{FindArgs, OutputFormat, refuse_off_grid};
use crate::output::{Output, tell};
use crate::picture::Picture;
use crate::progress::Progress;
use crate::subject::Subject;
use crate::subject::voxels::voxel;
use crate::subject::world::{Trip, WorldMap, position};

pub fn on_voxels(
    map: &VoxelMap,
    args: &FindArgs,
    picture: Option<Picture>,
    out: &mut Output,
) -> Result<bool> {
    if args.format == OutputFormat::Geojson {
        map.geometry(&[])?;
    }
    let [starts, goals] = ends(args, |point| voxel(&map.grid, point), |file| map.points(file))?;
    let progress = Progress::spinner("Searching");
    let route = map.grid.find_any(&starts, &goals, &map.options(&args.search)?)?;
    draw(picture, || WorldScene::of_voxels(&map.grid, &route.path, &starts, &goals))?;
    drop(progress);
    show(map, &route, args.format, out, |out| {
        writeln!(out, "x,y,z")?;
        route.path.iter().try_for_each(|voxel| writeln!(out, "{voxel}"))
    })
}

pub fn in_world(
    map: &Map,
    args: &FindArgs,
    picture: Option<Picture>,
    out: &mut Output,
) -> Result<bool> {
    let [starts, goals] = ends(args, position, |file| file.world_points(&args.rules.world()))?;
    let map = WorldMap::new(map, &args.rules, &[&starts[..], &goals].concat())?;
    let progress = Progress::spinner("Searching");
    let trip = Trip::from(map.world.find_any(&starts, &goals, &map.options(&args.search)?)?);
    draw(picture, || WorldScene::new(&map.world, &trip.measured.path, &starts, &goals))?;
    drop(progress);
    tell_of_blocked_end(trip.route.status, args);
    show(&map, &trip, args.format, out, |out| {
        writeln!(out, "{},heading", map.axes().join(","))?;
        let mut poses = trip.route.path.iter().zip(&trip.measured.path);
        poses.try_for_each(|(position, pose)| writeln!(out, "{position},{}", pose.heading))
    })
}

/// The starts and the goals, typed or in files. It first refuses what only other maps can do.
fn ends<N>(
    args: &FindArgs,
    typed: impl Fn(&str) -> Result<N>,
    in_file: impl Fn(&Source) -> pathstar::io::Result<Points<N>>,
) -> Result<[Vec<N>; 2]> {
    let others = [
        ("--steps", args.steps),
        ("--trace", args.trace.is_some()),
        ("--paths-count", args.paths_count.is_some()),
    ];
    refuse_off_grid(others.into_iter().find_map(|(name, is_given)| is_given.then_some(name)))?;
    let read = |option: &str, given: &[String], file: Option<_>| {
        let typed = |point: &String| typed(point).with_context(|| format!("{option} {point}"));
        let mut ends = given.iter().map(typed).collect::<Result<Vec<_>>>()?;
        if let Some(file) = file {
            ends.extend(in_file(&Source::open(file)?)?.places);
        }
        ensure!(!ends.is_empty(), "{option} is needed: this kind of map marks no start or goal");
        Ok(ends)
    };
    Ok([
        read("--from", &args.from, args.from_file.as_ref())?,
        read("--to", &args.to, args.to_file.as_ref())?,
    ])
}

/// On a robot's map, a place that looks free is often blocked.
fn tell_of_blocked_end(status: Status, args: &FindArgs) {
    let end = match status {
        _ if args.rules.is_any_angle() || args.search.unit.snap.is_some() => return,
        Status::StartBlocked => "start",
        Status::GoalBlocked => "goal",
        _ => return,
    };
    tell(format_args!(
        "the {end} is in an obstacle or unknown space, or within the radius of one; \
         --snap R moves it to a free place within R"
    ));
}

fn draw(picture: Option<Picture>, scene: impl Fn() -> WorldScene) -> Result<()> {
    picture.map_or(Ok(()), |picture| picture.save(|| scene().png(), || scene().svg()))
}
