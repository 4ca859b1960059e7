//! `pathstar find`: one path, printed and drawn.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use pathstar::draw::Scene;
use pathstar::io::{Reading, write_atomically};
use pathstar::{Cell, Route, Status};

use super::watch::watched_search;
use crate::args::{FindArgs, OutputFormat};
use crate::input::{check_distinct, endpoint, is_stdin, load_map};
use crate::output::Output;
use crate::progress::Progress;
use crate::report::{
    Points, RouteJson, cost_in_words, guarantee_in_words, reading_in_words, write_fact,
    write_json_line,
};

/// Longer paths are shown by their ends.
const MOST_CELLS_IN_WORDS: usize = 40;

pub fn run(args: &FindArgs, out: &mut Output) -> Result<bool> {
    let render = args.image.as_deref().map(renderer_for).transpose()?;
    check_distinct(&[
        ("the map", Some(&*args.map.path).filter(|path| !is_stdin(path))),
        ("--image", args.image.as_deref()),
        ("--trace", args.trace.as_deref()),
    ])?;
    let map = load_map(&args.map, args.rules.rules())?;
    let grid = &map.grid;
    let from = endpoint(grid, "--from", args.from.as_deref(), 'S', &map.starts)?;
    let to = endpoint(grid, "--to", args.to.as_deref(), 'G', &map.goals)?;

    let columns =
        terminal_size::terminal_size_of(io::stdout()).map_or(160, |(width, _)| width.0.into());
    let draw_in_terminal =
        args.format == OutputFormat::Text && Scene::new(grid).fits_terminal(columns);
    let options = args.search.options();
    let progress = (!args.steps).then(|| Progress::spinner("Searching"));
    let (route, explored) = if args.steps || args.trace.is_some() {
        watched_search(grid, (from, to), args, out)?
    } else if draw_in_terminal || render.is_some() {
        grid.explore(&[from], &[to], &options)?
    } else {
        (grid.find_with(from, to, &options)?, Vec::new())
    };
    let scene =
        Scene { grid, explored: &explored, path: &route.path, starts: &[from], goals: &[to] };
    if let Some((path, render)) = args.image.as_ref().zip(render) {
        write_atomically(path, |file| file.write_all(&render(&scene)))?;
    }
    drop(progress);

    match args.format {
        OutputFormat::Json => write_json_line(out, &RouteJson::new(&route, map.reading))?,
        OutputFormat::Csv => {
            writeln!(out, "x,y")?;
            route.path.iter().try_for_each(|cell| writeln!(out, "{cell}"))?;
            out.flush()?;
            if !out.is_closed() {
                write_summary(&mut Output::stderr(), &route, map.reading)?;
            }
        }
        OutputFormat::Text => {
            if draw_in_terminal {
                out.print_coloured(&(scene.terminal(columns) + "\n"))?;
            }
            write_summary(out, &route, map.reading)?;
            write_path(out, &route.path)?;
            if !draw_in_terminal && render.is_none() {
                write_fact(out, "picture", "too large for the terminal; use --image FILE.png")?;
            }
        }
    }
    Ok(route.status == Status::Found)
}

fn renderer_for(path: &Path) -> Result<fn(&Scene) -> Vec<u8>> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => Ok(|scene| scene.png()),
        Some("svg") => Ok(|scene| scene.svg().into_bytes()),
        _ => bail!("--image {}: the name must end in .png or .svg", path.display()),
    }
}

fn write_summary(out: &mut Output, route: &Route<Cell>, reading: Reading) -> io::Result<()> {
    write_fact(out, "status", route.status)?;
    if let Some(cost) = route.cost {
        write_fact(out, "cost", cost_in_words(cost))?;
        write_fact(out, "guarantee", guarantee_in_words(route.guarantee))?;
    }
    write_fact(out, "algorithm", route.engine)?;
    write_fact(out, "expanded", route.expanded)?;
    reading_in_words(reading).map_or(Ok(()), |reading| write_fact(out, "values", reading))
}

fn write_path(out: &mut Output, path: &[Cell]) -> io::Result<()> {
    match path.len() {
        0 => Ok(()),
        1..=MOST_CELLS_IN_WORDS => write_fact(out, "path", Points(path)),
        length => {
            let (first, last) = (Points(&path[..3]), Points(&path[length - 3..]));
            write_fact(
                out,
                "path",
                format_args!("{first} ... {last} (--format csv lists all {length})"),
            )
        }
    }
}
