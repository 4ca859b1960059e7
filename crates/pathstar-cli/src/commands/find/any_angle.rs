//! `pathstar find --moves any`.

use anyhow::{Context, Result, bail};
use pathstar::draw::Scene;
use pathstar::io::{GridMap, TraceNode, TraceView};
use pathstar::{Cell, Event, Point};

use super::grid::show_on_grid;
use super::watch::{Watched, watched_search};
use crate::args::FindArgs;
use crate::input::coordinates;
use crate::output::Output;
use crate::picture::Picture;
use crate::progress::Progress;
use crate::subject::Subject;
use crate::subject::any_angle::AnyAngleMap;

/// A point as its bits, which can be hashed.
type Key = [u64; 2];

pub fn run(
    cells: &GridMap,
    args: &FindArgs,
    picture: Option<Picture>,
    out: &mut Output,
) -> Result<bool> {
    if args.from_file.is_some() || args.to_file.is_some() {
        bail!(
            "--from-file and --to-file cannot be used with --moves any: it takes one start and one goal"
        );
    }
    let map = AnyAngleMap::new(cells)?;
    let from = end(&map, "--from", &args.from, &cells.starts)?;
    let to = end(&map, "--to", &args.to, &cells.goals)?;
    let options = map.options(&args.search)?.for_any_angle()?;
    let route = if args.steps || args.trace.is_some() {
        let key = |point: Point| [point.x, point.y].map(f64::to_bits);
        let point = |[x, y]: Key| Point { x: f64::from_bits(x), y: f64::from_bits(y) };
        let name = |key: &Key| point(*key).to_string();
        let describe =
            |key: &Key| TraceNode { id: name(key), position: Some(key.map(f64::from_bits)) };
        let (name, describe) = (Box::new(name), Box::new(describe));
        let watched = Watched {
            starts: &[key(from)],
            goals: &[key(to)],
            view: TraceView::Cells,
            name,
            describe,
        };
        let traced = |on_event: &mut dyn FnMut(Event<Key>)| {
            let keyed = |Event { kind, node, parent, g, h, f }| {
                on_event(Event { kind, node: key(node), parent: parent.map(key), g, h, f })
            };
            Ok(map.walls.trace(from, to, &options, keyed)?.map(key))
        };
        watched_search(&watched, traced, args, out)?.0.map(point)
    } else {
        let _progress = Progress::spinner("Searching");
        map.walls.find_with(from, to, &options)?
    };
    show_on_grid(
        &map,
        &route,
        Scene { line: &route.path, ..Scene::new(&cells.grid) },
        args,
        picture,
        out,
    )
}

fn end(map: &AnyAngleMap, option: &str, given: &[String], marked: &[Cell]) -> Result<Point> {
    match (given, marked) {
        ([text], _) => {
            let read = || {
                let [x, y] = coordinates(text).context("expected x and y, as in 3,4.5")?;
                anyhow::Ok(map.walls.point(x, y)?)
            };
            read().with_context(|| format!("{option} {text}"))
        }
        ([], &[cell]) => Ok(cell.into()),
        _ => bail!("--moves any takes one start and one goal; give {option} X,Y once"),
    }
}
