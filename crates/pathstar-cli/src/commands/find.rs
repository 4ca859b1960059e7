//! `pathstar find`: one path, printed and drawn.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use pathstar::draw::Scene;
use pathstar::io::{GridMap, Map, TraceNode, TraceView, write_atomically};
use pathstar::{Cell, Route, Status};

use super::find_on_roads;
use super::watch::{Watched, watched_search};
use super::{find_at_any_angle, find_for_robot, find_on_graph};
use crate::args::{FindArgs, OutputFormat, refuse_on_graph};
use crate::input::{check_distinct, endpoints, input_files, load_with_rules};
use crate::output::Output;
use crate::progress::Progress;
use crate::report::{cost_in_words, guarantee_in_words, snapped_ends, write_fact, write_json_line};
use crate::roads::RoadSubject;
use crate::subject::Subject;

/// Longer paths are shown by their ends.
const MOST_NODES_IN_WORDS: usize = 40;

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
        return find_on_roads::run(&RoadSubject::new(roads, &args.map)?, args, picture, out);
    }
    let for_roads =
        [("--via", !args.via.is_empty()), ("--format gpx", args.format == OutputFormat::Gpx)];
    crate::args::refuse_given(&for_roads, "this map", "it applies to OpenStreetMap's roads")?;
    match (&map, args.format) {
        (Map::Grid(map), OutputFormat::Geojson) => map.geometry(&[]).map(drop)?,
        (Map::Graph(map), OutputFormat::Geojson) => map.geometry(&[]).map(drop)?,
        _ => {}
    }
    match &map {
        Map::Grid(map) => find_on_grid(map, args, picture, out),
        Map::Graph(map) => {
            let file = args.from_file.as_ref().map(|_| "--from-file");
            refuse_on_graph(file.or(args.to_file.as_ref().map(|_| "--to-file")))?;
            find_on_graph::run(map, args, picture, out)
        }
        Map::Voxels(map) => find_for_robot::on_voxels(map, args, picture, out),
        Map::Roads(_) => unreachable!("roads were answered above"),
        Map::Occupancy(_) | Map::Obstacles(_) => find_for_robot::in_world(&map, args, picture, out),
    }
}

fn find_on_grid(
    map: &GridMap,
    args: &FindArgs,
    picture: Option<Picture>,
    out: &mut Output,
) -> Result<bool> {
    ensure!(
        args.paths_count.is_none(),
        "--paths-count cannot be used with a grid: countless paths there tie"
    );
    if args.rules.is_any_angle() {
        return find_at_any_angle::run(map, args, picture, out);
    }
    let grid = &map.grid;
    let starts =
        &endpoints(grid, ("--from", &args.from, args.from_file.as_deref()), ('S', &map.starts))?;
    let goals = &endpoints(grid, ("--to", &args.to, args.to_file.as_deref()), ('G', &map.goals))?;
    let options = args.search.for_grid(grid)?;
    let (size, blocked) = (options.size, &options.blocked[..]);
    let scene = Scene { starts, goals, size, blocked, ..Scene::new(grid) };

    let progress = (!args.steps).then(|| Progress::spinner("Searching"));
    let (route, explored) = if args.steps || args.trace.is_some() {
        let (name, describe) =
            (Box::new(Cell::to_string), Box::new(|cell: &Cell| TraceNode::from(cell)));
        let watched = Watched { starts, goals, view: TraceView::Cells, name, describe };
        watched_search(
            &watched,
            |on_event| Ok(grid.trace(starts, goals, &options, on_event)?),
            args,
            out,
        )?
    } else if is_drawn_in_terminal(&scene, args) || picture.is_some() {
        grid.explore(starts, goals, &options)?
    } else {
        (grid.find_any(starts, goals, &options)?, Vec::new())
    };
    drop(progress);
    show(map, &route, Scene { explored: &explored, path: &route.path, ..scene }, args, picture, out)
}

pub fn terminal_columns() -> u32 {
    terminal_size::terminal_size_of(io::stdout()).map_or(160, |(width, _)| width.0.into())
}

fn is_drawn_in_terminal(scene: &Scene, args: &FindArgs) -> bool {
    args.format == OutputFormat::Text && scene.fits_terminal(terminal_columns())
}

/// Prints and draws a route on a grid, and says whether it reaches a goal.
pub fn show<N: Copy, M: Subject<Node = N, Answer = Route<N>>>(
    map: &M,
    route: &Route<N>,
    scene: Scene,
    args: &FindArgs,
    picture: Option<Picture>,
    out: &mut Output,
) -> Result<bool> {
    if let Some(picture) = picture {
        picture.save(|| scene.png(), || scene.svg())?;
    }
    let draw_in_terminal = is_drawn_in_terminal(&scene, args);
    match args.format {
        OutputFormat::Json | OutputFormat::Geojson | OutputFormat::Gpx => {
            write_json_line(out, &map.json(route))?
        }
        OutputFormat::Csv => {
            writeln!(out, "x,y")?;
            route.path.iter().try_for_each(|&node| writeln!(out, "{}", map.node_in_csv(node)))?;
            out.flush()?;
            if !out.is_closed() {
                write_summary(&mut Output::stderr(), route, map.reading())?;
            }
        }
        OutputFormat::Text => {
            if draw_in_terminal {
                out.print_coloured(&(scene.terminal(terminal_columns()) + "\n"))?;
            }
            write_summary(out, route, map.reading())?;
            write_path(out, map, &route.path)?;
            if !draw_in_terminal && picture.is_none() {
                write_fact(out, "picture", "too large for the terminal; use --image FILE.png")?;
            }
        }
    }
    Ok(route.status == Status::Found)
}

/// The file that `--image` names.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    path: &'a Path,
    is_png: bool,
}

impl<'a> Picture<'a> {
    pub fn named(path: &'a Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some(extension @ ("png" | "svg")) => Ok(Self { path, is_png: extension == "png" }),
            _ => bail!("--image {}: the name must end in .png or .svg", path.display()),
        }
    }

    pub fn save(self, png: impl Fn() -> Vec<u8>, svg: impl Fn() -> String) -> Result<()> {
        let bytes = if self.is_png { png() } else { svg().into_bytes() };
        Ok(write_atomically(self.path, |file| file.write_all(&bytes))?)
    }
}

pub fn write_summary<N>(
    out: &mut Output,
    route: &Route<N>,
    reading: Option<String>,
) -> io::Result<()> {
    write_fact(out, "status", route.status)?;
    if route.partial {
        write_fact(out, "partial", "the path stops short of the goal")?;
    }
    for end in snapped_ends(route.snapped) {
        write_fact(out, "snapped", format_args!("the {end} was moved out of a wall"))?;
    }
    if let Some(cost) = route.cost {
        write_fact(out, "cost", cost_in_words(cost))?;
        write_fact(out, "guarantee", guarantee_in_words(route.guarantee))?;
    }
    write_fact(out, "algorithm", route.engine)?;
    write_fact(out, "expanded", route.expanded)?;
    reading.map_or(Ok(()), |reading| write_fact(out, "values", reading))
}

pub fn write_path<M: Subject>(out: &mut Output, map: &M, path: &[M::Node]) -> io::Result<()> {
    match path.len() {
        0 => Ok(()),
        1..=MOST_NODES_IN_WORDS => write_fact(out, "path", map.in_words(path)),
        length => {
            let (first, last) = (map.in_words(&path[..3]), map.in_words(&path[length - 3..]));
            write_fact(
                out,
                "path",
                format_args!("{first} ... {last} (--format csv lists all {length})"),
            )
        }
    }
}
