//! `pathstar find`: one path, printed and drawn.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use pathstar::draw::Scene;
use pathstar::io::{GridMap, Map, TraceNode, TraceView, write_atomically};
use pathstar::{Cell, Route, Status};

use super::find_on_graph;
use super::watch::{Watched, watched_search};
use crate::args::{FindArgs, OutputFormat};
use crate::input::{check_distinct, endpoint, is_stdin, load_map};
use crate::output::Output;
use crate::progress::Progress;
use crate::report::{cost_in_words, guarantee_in_words, write_fact, write_json_line};
use crate::subject::Subject;

/// Longer paths are shown by their ends.
const MOST_NODES_IN_WORDS: usize = 40;

pub fn run(args: &FindArgs, out: &mut Output) -> Result<bool> {
    let picture = args.image.as_deref().map(Picture::named).transpose()?;
    check_distinct(&[
        ("the map", Some(&*args.map.path).filter(|path| !is_stdin(path))),
        ("--nodes", args.map.nodes.as_deref()),
        ("--image", args.image.as_deref()),
        ("--trace", args.trace.as_deref()),
    ])?;
    let map = load_map(&args.map, args.rules.rules())?;
    match (&map, args.format) {
        (Map::Grid(map), OutputFormat::Geojson) => map.geometry(&[]).map(drop)?,
        (Map::Graph(map), OutputFormat::Geojson) => map.geometry(&[]).map(drop)?,
        _ => {}
    }
    match &map {
        Map::Grid(map) => find_on_grid(map, args, picture, out),
        Map::Graph(map) => find_on_graph::run(map, args, picture, out),
        _ => anyhow::bail!("ROS maps, GeoJSON and voxels are read by the Rust library only"),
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
    let grid = &map.grid;
    let from = endpoint(grid, "--from", &args.from, 'S', &map.starts)?;
    let to = endpoint(grid, "--to", &args.to, 'G', &map.goals)?;

    let columns =
        terminal_size::terminal_size_of(io::stdout()).map_or(160, |(width, _)| width.0.into());
    let draw_in_terminal =
        args.format == OutputFormat::Text && Scene::new(grid).fits_terminal(columns);
    let options = args.search.for_grid()?;
    let progress = (!args.steps).then(|| Progress::spinner("Searching"));
    let (route, explored) = if args.steps || args.trace.is_some() {
        let (name, describe) =
            (Box::new(Cell::to_string), Box::new(|cell: &Cell| TraceNode::from(cell)));
        let watched =
            Watched { starts: &[from], goals: &[to], view: TraceView::Cells, name, describe };
        watched_search(
            &watched,
            |on_event| Ok(grid.trace(&[from], &[to], &options, on_event)?),
            args,
            out,
        )?
    } else if draw_in_terminal || picture.is_some() {
        grid.explore(&[from], &[to], &options)?
    } else {
        (grid.find_with(from, to, &options)?, Vec::new())
    };
    let scene =
        Scene { grid, explored: &explored, path: &route.path, starts: &[from], goals: &[to] };
    if let Some(picture) = picture {
        picture.save(|| scene.png(), || scene.svg())?;
    }
    drop(progress);

    match args.format {
        OutputFormat::Json | OutputFormat::Geojson => write_json_line(out, &map.json(&route))?,
        OutputFormat::Csv => {
            writeln!(out, "x,y")?;
            route.path.iter().try_for_each(|cell| writeln!(out, "{cell}"))?;
            out.flush()?;
            if !out.is_closed() {
                write_summary(&mut Output::stderr(), &route, map.reading())?;
            }
        }
        OutputFormat::Text => {
            if draw_in_terminal {
                out.print_coloured(&(scene.terminal(columns) + "\n"))?;
            }
            write_summary(out, &route, map.reading())?;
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
    fn named(path: &'a Path) -> Result<Self> {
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
