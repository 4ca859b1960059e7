//! The suites for prepared graphs.

use std::hint::black_box;

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use pathstar::io::{Map, Source, write_graph};
use pathstar::{Batch, Graph, GraphOptions, GraphRoute, PrepareOptions};

use crate::{Settings, graphs, report};

/// The seconds that `fast_paths` takes to build, and to answer all `queries` with their paths.
fn peer(
    settings: &Settings,
    graph: &Graph,
    queries: &[(u32, u32)],
    costs: &[f64],
) -> Result<[f64; 2]> {
    let mut input = fast_paths::InputGraph::new();
    for edge in graph.edges().iter().filter(|edge| edge.from != edge.to) {
        input.add_edge(edge.from as usize, edge.to as usize, edge.cost as usize);
    }
    input.freeze();
    let (build, prepared) = settings.time(|| fast_paths::prepare(&input));
    let mut calculator = fast_paths::create_calculator(&prepared);
    let mut cost = |&(from, to): &(u32, u32)| {
        let path = black_box(calculator.calc_path(&prepared, from as usize, to as usize));
        path.map_or(f64::INFINITY, |path| path.get_weight() as f64)
    };
    let (query, found) = settings.time(|| queries.iter().map(&mut cost).collect::<Vec<_>>());
    ensure!(found == costs, "fast_paths gave a wrong cost");
    Ok([build, query])
}

/// The seconds that preparing takes, and the prepared graph.
fn prepare(settings: &Settings, graph: &Graph, threads: Option<usize>) -> Result<(f64, Graph)> {
    let mut copies = vec![graph.clone(); settings.repeats.max(1)].into_iter();
    let (seconds, graph) = settings.time(|| {
        let mut graph = copies.next().expect("a copy for each repeat");
        graph.prepare(&PrepareOptions { threads, ..Default::default() }).map(|_| graph)
    });
    Ok((seconds, graph?))
}

/// The seconds that it takes to open the graph's file from memory, and the graph that it holds.
fn reopen(settings: &Settings, graph: &Graph) -> Result<(f64, Graph)> {
    let mut bytes = Vec::new();
    write_graph(&mut bytes, graph, None)?;
    let (seconds, map) =
        settings.time(|| Source::from_bytes("graph", bytes.clone()).load(&Default::default()));
    let Map::Graph(map) = map? else { bail!("a graph came back as another map") };
    Ok((seconds, map.graph))
}

/// The seconds that all `queries` take with their paths, and their costs.
fn answer(settings: &Settings, graph: &Graph, queries: &[(u32, u32)]) -> (f64, Vec<f64>) {
    let cost = |&(from, to): &(u32, u32)| match black_box(graph.find(from, to)) {
        Ok(route) => route.cost.unwrap_or(f64::INFINITY),
        Err(_) => f64::NAN,
    };
    settings.time(|| queries.iter().map(cost).collect())
}

/// Whether the route leads from `from` to `to`, edge by edge, at its cost.
fn is_sound(graph: &Graph, route: &GraphRoute, (from, to): (u32, u32)) -> bool {
    let edges = || route.edges.iter().map(|&edge| graph.edges()[edge as usize]);
    !route.is_found()
        || edges().map(|edge| edge.from).chain([to]).eq(route.path.iter().copied())
            && [from].into_iter().chain(edges().map(|edge| edge.to)).eq(route.path.iter().copied())
            && Some(edges().map(|edge| edge.cost).sum()) == route.cost
}

/// The mean seconds of a query that must avoid the middle edge of its usual path.
fn with_closure(
    settings: &Settings,
    graph: &Graph,
    plain: &Graph,
    queries: &[(u32, u32)],
) -> Result<f64> {
    let mut closed = Vec::new();
    for &(from, to) in queries {
        let edges = graph.find(from, to)?.edges;
        let avoid_edges = Vec::from_iter(edges.get(edges.len() / 2).copied());
        closed.push((from, to, GraphOptions { avoid_edges, ..Default::default() }));
    }
    let costs = |graph: &Graph| {
        let routes = closed.iter().map(|(from, to, options)| graph.find_with(from, to, options));
        routes.map(|route| Ok(route?.cost)).collect::<Result<Vec<_>>>()
    };
    let (seconds, found) = settings.time(|| costs(graph));
    ensure!(found? == costs(plain)?, "a wrong cost with a closure");
    Ok(seconds / queries.len() as f64)
}

pub fn published(settings: &Settings) -> Result<()> {
    let columns = [
        "Graph",
        "fast_paths, µs",
        "pathstar, µs",
        "×",
        "fast_paths build, s",
        "build, s",
        "on all cores, s",
        "new costs, s",
        "open, s",
        "index, MB",
        "closure, µs",
        "100×100 matrix, ms",
    ];
    report::heading("Prepared road graphs", &columns);
    let mut ratios = Vec::new();
    for name in graphs::ROAD_GRAPHS.into_iter().filter(|name| settings.wants(name)) {
        let (map, queries) = graphs::road_graph(settings, name)?;
        let known =
            queries.expected.iter().map(|known| known.map_or(f64::INFINITY, |known| known.cost));
        let (costs, queries) = (Vec::from_iter(known), &queries.pairs);
        let [peer_build, peer_query] = if settings.alone {
            [f64::NAN; 2]
        } else {
            peer(settings, &map.graph, queries, &costs)?
        };

        let (build, _) = prepare(settings, &map.graph, Some(1))?;
        let (parallel_build, graph) = prepare(settings, &map.graph, None)?;
        let (customise, graph) = prepare(settings, &graph, None)?;
        let (open, graph) = reopen(settings, &graph)?;
        let graph = &graph;

        for &(from, to) in queries {
            ensure!(is_sound(graph, &graph.find(from, to)?, (from, to)), "{name}: a broken path");
        }
        let (query, found) = answer(settings, graph, queries);
        ensure!(found == costs, "{name}: a wrong cost");
        let closure = with_closure(settings, graph, &map.graph, &queries[..200])?;
        let (sources, targets): (Vec<_>, Vec<_>) = queries[..100].iter().copied().unzip();
        let batch = Batch { threads: Some(1), ..Batch::default() };
        let (matrix, table) =
            settings.time(|| graph.matrix(&sources, &targets, &Default::default(), &batch));
        ensure!(table?.iter().step_by(101).eq(&costs[..100]), "{name}: a wrong cost in the matrix");

        let (micros, megabytes) = (1e6 / queries.len() as f64, megabytes(graph));
        let queries = [peer_query * micros, query * micros, peer_query / query];
        let builds = [peer_build, build, parallel_build, customise, open];
        report::row(
            name,
            &[&queries[..], &builds, &[megabytes, closure * 1e6, matrix * 1e3]].concat(),
        );
        ratios.push([peer_query / query, peer_build / build]);
    }
    report::mean("Queries", ratios.iter().map(|ratio| ratio[0]), Some(6.0));
    report::mean("Building on one thread", ratios.iter().map(|ratio| ratio[1]), Some(1.0));
    Ok(())
}

fn megabytes(graph: &Graph) -> f64 {
    graph.index().map_or(f64::NAN, |index| index.bytes() as f64 / 1e6)
}

/// Graphs of other shapes than roads, as a check against tuning to those.
pub fn generated(settings: &Settings) -> Result<()> {
    let columns = ["Graph", "unprepared, µs", "prepared, µs", "build, s", "open, s", "index, MB"];
    report::heading("Prepared generated graphs", &columns);
    let rng = &mut Rng::with_seed(1);
    for (name, plain) in graphs::shapes(rng)?.iter().filter(|(name, _)| settings.wants(name)) {
        let mut node = || rng.u32(..plain.node_count() as u32);
        let queries = Vec::from_iter((0..100).map(|_| (node(), node())));
        let (build, graph) = prepare(settings, plain, None)?;
        let (open, graph) = reopen(settings, &graph)?;
        let [(before, costs), (after, found)] =
            [plain, &graph].map(|graph| answer(settings, graph, &queries));
        ensure!(found == costs, "{name}: a wrong cost");
        let name = format!("{name}: {}", graph.index().map_or("no index", |index| index.name()));
        report::row(&name, &[before * 1e4, after * 1e4, build, open, megabytes(&graph)]);
    }
    Ok(())
}
