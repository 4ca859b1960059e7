//! `pathstar find` on a graph: one path or several, printed and drawn.

use std::io::{self, Write};

use anyhow::{Result, bail};
use pathstar::draw::GraphScene;
use pathstar::io::{GraphMap, TraceNode, TraceView, offer_estimates};
use pathstar::{Graph, GraphHeuristic, GraphOptions, GraphRoute, Guarantee, Guidance, NodeIndex};

use super::show::{write_path, write_summary};
use super::watch::{Watched, watched_search};
use crate::args::{FindArgs, OutputFormat};
use crate::commands::check::overestimate_in_words;
use crate::geojson;
use crate::input::nodes;
use crate::output::{Output, tell};
use crate::picture::Picture;
use crate::progress::Progress;
use crate::report::{RouteJson, write_fact, write_json_line};
use crate::safe::{csv_field, printable};
use crate::subject::Subject;

pub fn run(
    map: &GraphMap,
    args: &FindArgs,
    picture: Option<Picture>,
    out: &mut Output,
) -> Result<bool> {
    let graph = &map.graph;
    if args.from.is_empty() || args.to.is_empty() {
        bail!("a graph marks no start or goal; give --from NODE and --to NODE");
    }
    let (starts, goals) = (nodes(graph, "--from", &args.from)?, nodes(graph, "--to", &args.to)?);
    let mut options = map.options(&args.search)?;
    if args.paths_count.is_none() {
        offer_estimates(map.estimates.as_ref(), &mut options);
    }
    let progress = (!args.steps).then(|| Progress::spinner("Searching"));
    let (routes, explored) = if let Some(count) = args.paths_count {
        (graph.find_paths(&starts, &goals, count, &options)?, Vec::new())
    } else if args.steps || args.trace.is_some() {
        let search =
            |on_event: &mut dyn FnMut(_)| Ok(graph.trace(&starts, &goals, &options, on_event)?);
        let (route, explored) =
            watched_search(&watched(graph, &starts, &goals), search, args, out)?;
        (vec![route], explored)
    } else if picture.is_some() {
        graph.explore(&starts, &goals, &options).map(|(route, explored)| (vec![route], explored))?
    } else {
        (vec![graph.find_with(&starts, &goals, &options)?], Vec::new())
    };
    if let Some(picture) = picture {
        let path = &Vec::from_iter(routes.iter().flat_map(|route| &route.edges).copied());
        let scene = GraphScene { graph, explored: &explored, path, starts: &starts, goals: &goals };
        picture.save(|| scene.png(), || scene.svg())?;
    }
    drop(progress);
    tell_of_bad_table(graph, &goals, &options, &routes[0])?;

    // A list that a limit cut short ends in a route that says so.
    let status = routes[routes.len() - 1].status;
    match args.format {
        OutputFormat::Json | OutputFormat::Gpx => {
            let mut json = map.json(&routes[0]);
            let found = routes.iter().filter(|route| route.is_found());
            json.paths = args
                .paths_count
                .map(|_| found.map(|route| map.json(route)).collect::<Vec<RouteJson>>());
            json.status = status.name();
            write_json_line(out, &json)?;
        }
        OutputFormat::Geojson => {
            let features =
                routes.iter().map(|route| Ok((map.json(route), map.geometry(&route.path)?)));
            geojson::write_collection(out, features.collect::<Result<Vec<_>>>()?)?;
        }
        OutputFormat::Csv => {
            write_csv(out, graph, &routes, args.paths_count.is_some())?;
            out.flush()?;
            if !out.is_closed() {
                write_in_words(&mut Output::stderr(), map, &routes, false)?;
            }
        }
        OutputFormat::Text => write_in_words(out, map, &routes, true)?,
    }
    Ok(status == pathstar::Status::Found)
}

fn watched<'a>(
    graph: &'a Graph,
    starts: &'a [NodeIndex],
    goals: &'a [NodeIndex],
) -> Watched<'a, NodeIndex> {
    let points = graph.coordinates().map(|coordinates| &coordinates.points);
    let view = points.map_or(TraceView::TreeOnly, |points| TraceView::dots_among(points));
    // The visualiser's y runs down the screen.
    let describe = move |&node: &NodeIndex| TraceNode {
        id: graph.name(node).into(),
        position: points.map(|points| points[node as usize]).map(|[x, y]| [x, -y]),
    };
    let name = |&node: &NodeIndex| printable(&graph.name(node));
    Watched { starts, goals, view, name: Box::new(name), describe: Box::new(describe) }
}

fn tell_of_bad_table(
    graph: &Graph,
    goals: &[NodeIndex],
    options: &GraphOptions,
    route: &GraphRoute,
) -> Result<()> {
    let is_used = route.heuristic == Guidance::Table;
    if let GraphHeuristic::Table(table) = &options.heuristic
        && (!is_used || route.guarantee == Guarantee::None)
        && let Some(worst) = graph.check_heuristic(goals, table)?.overestimates.first()
    {
        let outcome = if is_used { "" } else { " and was set aside" };
        tell(format_args!(
            "the heuristic table overestimates{outcome}: {}",
            overestimate_in_words(graph, worst)
        ));
    }
    Ok(())
}

fn write_in_words(
    out: &mut Output,
    map: &GraphMap,
    routes: &[GraphRoute],
    with_paths: bool,
) -> io::Result<()> {
    for (place, route) in routes.iter().enumerate() {
        if place > 0 {
            writeln!(out)?;
        }
        write_summary(out, route, None)?;
        if route.heuristic != Guidance::Zero {
            write_fact(out, "heuristic", route.heuristic)?;
        }
        if with_paths {
            write_path(out, map, &route.path)?;
        }
    }
    Ok(())
}

/// A row for each node, with the edge that leads to it and the cost so far.
fn write_csv(
    out: &mut Output,
    graph: &Graph,
    routes: &[GraphRoute],
    numbered: bool,
) -> io::Result<()> {
    writeln!(out, "{}node,edge,cost", if numbered { "path," } else { "" })?;
    for (number, route) in (1..).zip(routes) {
        let (prefix, mut cost) = (if numbered { format!("{number},") } else { String::new() }, 0.0);
        let edges = [None].into_iter().chain(route.edges.iter().map(Some));
        for (&node, edge) in route.path.iter().zip(edges) {
            cost += edge.map_or(0.0, |&edge| graph.edges()[edge as usize].cost);
            let edge = edge.map_or(String::new(), ToString::to_string);
            writeln!(out, "{prefix}{},{edge},{cost}", csv_field(&graph.name(node)))?;
        }
    }
    Ok(())
}
