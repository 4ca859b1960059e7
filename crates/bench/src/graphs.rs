//! The suites for queries on graphs.

use std::hint::black_box;

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use pathstar::io::{GraphMap, LoadOptions, Map, Queries, Source};
use pathstar::{
    Algorithm, Coordinates, Directedness, Graph, GraphBuilder, GraphHeuristic, GraphOptions,
    NodeIndex, Surface,
};

use crate::{Settings, report};

const QUERIES: usize = 200;
const COLUMNS: [&str; 10] = [
    "Graph",
    "pathfinding",
    "astar",
    "×",
    "auto",
    "×",
    "bidirectional",
    "no coordinates",
    "landmarks",
    "their build, ms",
];

/// The `pathfinding` crate at its best: packed lists, whole-number costs, and the straight line
/// scaled as tightly as the edges allow.
struct Peer {
    bounds: Vec<u32>,
    arcs: Vec<(u32, u32)>,
    points: Vec<[f64; 2]>,
    scale: f64,
}

fn distance([ax, ay]: [f64; 2], [bx, by]: [f64; 2]) -> f64 {
    ((ax - bx).powi(2) + (ay - by).powi(2)).sqrt()
}

impl Peer {
    fn new(graph: &Graph) -> Self {
        let origin = || vec![[0.0; 2]; graph.node_count()];
        let points = graph.coordinates().map_or_else(origin, |known| known.points.clone());
        let mut edges = graph.edges().to_vec();
        edges.sort_by_key(|edge| edge.from);
        let rate = |edge: &pathstar::Edge| {
            edge.cost / distance(points[edge.from as usize], points[edge.to as usize])
        };
        let first_arc = |node| edges.partition_point(|edge| edge.from < node) as u32;
        Self {
            bounds: (0..=points.len() as u32).map(first_arc).collect(),
            arcs: edges.iter().map(|edge| (edge.to, edge.cost as u32)).collect(),
            scale: edges.iter().map(rate).fold(f64::MAX, f64::min),
            points,
        }
    }

    fn find(&self, from: u32, to: u32) -> Option<f64> {
        let successors = |&node: &u32| {
            let (first, end) = (self.bounds[node as usize], self.bounds[node as usize + 1]);
            self.arcs[first as usize..end as usize].iter().copied()
        };
        let goal = self.points[to as usize];
        let estimate =
            |&node: &u32| (self.scale * distance(self.points[node as usize], goal)) as u32;
        let found = pathfinding::prelude::astar(&from, successors, estimate, |&node| node == to);
        black_box(found).map(|(_, cost)| cost.into())
    }
}

/// Prints a row, and gives the ratios of `astar` and `auto`. Every cost must be the `expected` one
/// or, without those, the same for all.
fn compare(
    settings: &Settings,
    name: &str,
    graph: &Graph,
    queries: &[(u32, u32)],
    mut expected: Option<Vec<Option<f64>>>,
) -> Result<[f64; 2]> {
    let mut time = |find: &dyn Fn(u32, u32) -> Option<f64>| {
        let all = || queries.iter().map(|&(from, to)| find(from, to)).collect::<Vec<_>>();
        let (seconds, costs) = settings.time(all);
        ensure!(*expected.get_or_insert_with(|| costs.clone()) == costs, "{name}: a wrong cost");
        Ok(seconds * 1e6 / queries.len() as f64)
    };
    let peer = Peer::new(graph);
    let peer = if settings.alone { f64::NAN } else { time(&|from, to| peer.find(from, to))? };
    let landmarks = GraphOptions::from(GraphHeuristic::Landmarks);
    let started = std::time::Instant::now();
    graph.find_with(0, 0, &landmarks)?;
    let build = started.elapsed().as_secs_f64() * 1e3;
    let mut ours = |options: GraphOptions| {
        time(&|from, to| black_box(graph.find_with(from, to, &options)).ok()?.cost)
    };
    let (astar, auto) = (ours(Algorithm::AStar.into())?, ours(GraphOptions::default())?);
    let (both_ways, blind) =
        (ours(Algorithm::Bidirectional.into())?, ours(GraphHeuristic::Zero.into())?);
    let ratios = [peer / astar, peer / auto];
    report::row(
        name,
        &[peer, astar, ratios[0], auto, ratios[1], both_ways, blind, ours(landmarks)?, build],
    );
    Ok(ratios)
}

pub const ROAD_GRAPHS: [&str; 3] = ["moscow", "delhi", "rnv-car"];

/// One of those, and its queries.
pub fn road_graph(settings: &Settings, name: &str) -> Result<(GraphMap, Queries<NodeIndex>)> {
    let file = |ending| settings.data.join(format!("graphs/{name}.{ending}"));
    let Map::Graph(map) = pathstar::io::load(file("gr.gz"), &LoadOptions::default())? else {
        bail!("{name} is not a graph");
    };
    let queries = Source::open(file("queries.csv"))?.graph_queries(&map.graph)?;
    Ok((map, queries))
}

pub fn published(settings: &Settings) -> Result<()> {
    report::heading("Road graphs: µs per query", &COLUMNS);
    let mut ratios = Vec::new();
    for name in ROAD_GRAPHS.into_iter().filter(|name| settings.wants(name)) {
        let (map, queries) = road_graph(settings, name)?;
        let costs =
            queries.expected.iter().take(QUERIES).map(|known| known.map(|known| known.cost));
        ratios.push(compare(
            settings,
            name,
            &map.graph,
            &queries.pairs[..QUERIES],
            Some(costs.collect()),
        )?);
    }
    report::mean("astar", ratios.iter().map(|ratio| ratio[0]), Some(4.0));
    report::mean("auto", ratios.iter().map(|ratio| ratio[1]), Some(4.0));
    Ok(())
}

/// A jittered square lattice, whose nodes link to each of `steps` with these `odds`, both ways.
fn lattice(side: u32, steps: &[(u32, u32)], odds: f64, rng: &mut Rng) -> Result<Graph> {
    let mut builder = GraphBuilder::numbered(Directedness::Directed, (side * side) as usize, 0)?;
    let mut jittered = |place: u32| 100.0 * f64::from(place) + 60.0 * rng.f64();
    let points: Vec<_> =
        (0..side * side).map(|node| [node % side, node / side].map(&mut jittered)).collect();
    for (from, (right, down)) in
        (0..side * side).flat_map(|node| steps.iter().map(move |&step| (node, step)))
    {
        let to = from + down * side + right;
        if from % side + right < side && to < side * side && rng.f64() < odds {
            let cost = (distance(points[from as usize], points[to as usize])
                * (1.0 + 0.3 * rng.f64()))
            .ceil();
            builder.edge(from, to, cost)?;
            builder.edge(to, from, cost)?;
        }
    }
    builder.coordinates(Coordinates { surface: Surface::Planar, points });
    Ok(builder.build()?)
}

/// Random links without coordinates, most of them to a few hubs.
fn social(nodes: u32, rng: &mut Rng) -> Result<Graph> {
    let mut builder = GraphBuilder::numbered(Directedness::Directed, nodes as usize, 0)?;
    for from in (0..nodes).flat_map(|node| [node; 4]) {
        let (to, cost) = ((rng.f64().powi(3) * f64::from(nodes)) as u32, rng.u8(1..100).into());
        builder.edge(from, to, cost)?;
        builder.edge(to, from, cost)?;
    }
    Ok(builder.build()?)
}

/// Graphs of other shapes than roads, as a check against tuning to those.
pub fn shapes(rng: &mut Rng) -> Result<[(&'static str, Graph); 4]> {
    let streets = [(1, 0), (0, 1)];
    Ok([
        ("100 waypoints", lattice(10, &streets, 0.9, rng)?),
        ("city blocks, 250,000 nodes", lattice(500, &streets, 0.85, rng)?),
        (
            "dense mesh, 90,000 nodes",
            lattice(300, &[(1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (3, 0)], 0.9, rng)?,
        ),
        ("social, 50,000 nodes", social(50_000, rng)?),
    ])
}

pub fn generated(settings: &Settings) -> Result<()> {
    report::heading("Generated graphs: µs per query", &COLUMNS);
    let rng = &mut Rng::with_seed(1);
    let graphs = shapes(rng)?;
    for (name, graph) in graphs.iter().filter(|(name, _)| settings.wants(name)) {
        let mut node = || rng.u32(..graph.node_count() as u32);
        compare(settings, name, graph, &Vec::from_iter((0..50).map(|_| (node(), node()))), None)?;
    }
    Ok(())
}
