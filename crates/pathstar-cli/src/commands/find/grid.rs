//! `pathstar find` on a grid.

use std::io::Write;

use anyhow::{Result, ensure};
use pathstar::draw::Scene;
use pathstar::io::{GridMap, TraceNode, TraceView};
use pathstar::{Cell, Route};

use super::any_angle;
use super::show::show;
use super::watch::{Watched, watched_search};
use crate::args::{FindArgs, OutputFormat};
use crate::input::endpoints;
use crate::output::Output;
use crate::picture::{Picture, terminal_columns};
use crate::progress::Progress;
use crate::report::write_fact;
use crate::subject::Subject;

pub fn run(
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
        return any_angle::run(map, args, picture, out);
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
    show_on_grid(
        map,
        &route,
        Scene { explored: &explored, path: &route.path, ..scene },
        args,
        picture,
        out,
    )
}

fn is_drawn_in_terminal(scene: &Scene, args: &FindArgs) -> bool {
    args.format == OutputFormat::Text && scene.fits_terminal(terminal_columns())
}

/// Prints and draws a route on a grid, and says whether it reaches a goal.
pub fn show_on_grid<N: Copy, M: Subject<Node = N, Answer = Route<N>>>(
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
    let is_drawn = is_drawn_in_terminal(&scene, args);
    if is_drawn {
        out.print_coloured(&(scene.terminal(terminal_columns()) + "\n"))?;
    }
    let is_found = show(map, route, args.format, out, |out| {
        writeln!(out, "x,y")?;
        route.path.iter().try_for_each(|&node| writeln!(out, "{}", map.node_in_csv(node)))
    })?;
    if args.format == OutputFormat::Text && !is_drawn && picture.is_none() {
        write_fact(out, "picture", "too large for the terminal; use --image FILE.png")?;
    }
    Ok(is_found)
}
