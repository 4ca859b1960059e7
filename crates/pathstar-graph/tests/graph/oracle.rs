//! Random graphs, and slow, obvious answers on them.

use fastrand::Rng;
use pathstar_graph::{
    Coordinates, Directedness, Graph, GraphBuilder, GraphOptions, GraphRoute, Surface,
};

pub const INF: f64 = f64::INFINITY;

/// A graph with chains, dead ends, rings, loops, parallel edges, and free and closed ones.
pub fn random_graph(rng: &mut Rng, most_nodes: u32) -> Graph {
    let nodes = rng.u32(1..=most_nodes);
    let directedness = if rng.bool() { Directedness::Directed } else { Directedness::Undirected };
    let mut builder = GraphBuilder::numbered(directedness, nodes as usize, 0).unwrap();
    let worlds = [(Surface::Planar, 1e3), (Surface::Geographic, 0.1), (Surface::Geographic, 90.0)];
    let (surface, extent) = worlds[rng.usize(..3)];
    let mut number = || (rng.f64() * 2.0 - 1.0) * extent;
    let points: Vec<[f64; 2]> = (0..nodes).map(|_| [2.0 * number(), number()]).collect();
    let (style, rarity) = (rng.u8(..5), nodes.max(8));
    let run = rng.u32(1..=rarity / 2);
    let mut ends: Vec<(u32, u32)> = (1..nodes)
        .map(|node| (if rng.u32(..run) == 0 { rng.u32(..node) } else { node - 1 }, node))
        .collect();
    let extra = [nodes / 100 + 1, nodes / 6 + 1, nodes * 2][rng.usize(..3)];
    ends.extend((0..extra).map(|_| (rng.u32(..nodes), rng.u32(..nodes))));
    let two_way = if rng.bool() { 0.8 } else { 0.99 };
    for (from, to) in ends {
        let ([ax, ay], [bx, by]) = (points[from as usize], points[to as usize]);
        for (from, to, odds) in [(from, to, 1.0), (to, from, two_way), (from, to, 0.05)] {
            let cost = match style {
                _ if rng.u32(..rarity * 2) == 0 => INF,
                0 => f64::from(rng.u8(..3)),
                1 => 2.5,
                2 => 10_f64.powi(rng.i32(-6..9)) * rng.f64(),
                _ => (ax - bx).hypot(ay - by) * (1.0 + 0.1 * rng.f64()),
            };
            if rng.f64() < odds {
                builder.edge(from, to, cost).unwrap();
            }
        }
    }
    if rng.u8(..4) != 0 {
        builder.coordinates(Coordinates { surface, points });
    }
    builder.build().unwrap()
}

pub fn random_nodes(rng: &mut Rng, graph: &Graph, count: usize) -> Vec<u32> {
    (0..count).map(|_| rng.u32(..graph.node_count() as u32)).collect()
}

/// Options that often avoid something.
pub fn random_avoidance(rng: &mut Rng, graph: &Graph) -> GraphOptions {
    let (nodes, edges) = (rng.usize(..5).saturating_sub(2), rng.usize(..6).saturating_sub(2));
    GraphOptions {
        avoid_nodes: random_nodes(rng, graph, nodes),
        avoid_edges: (0..edges).map(|_| rng.u32(..graph.edges().len() as u32)).collect(),
        ..GraphOptions::default()
    }
}

/// For each node, the `(edge, head, cost)` of every step that the options allow.
pub type Steps = Vec<Vec<(u32, u32, f64)>>;

pub fn steps(graph: &Graph, options: &GraphOptions) -> Steps {
    let mut steps = vec![Vec::new(); graph.node_count()];
    for (edge, index) in graph.edges().iter().zip(0..) {
        let avoided = options.avoid_edges.contains(&index)
            || [edge.from, edge.to].iter().any(|end| options.avoid_nodes.contains(end));
        if !avoided && edge.cost < INF {
            steps[edge.from as usize].push((index, edge.to, edge.cost));
            if graph.directedness() == Directedness::Undirected {
                steps[edge.to as usize].push((index, edge.from, edge.cost));
            }
        }
    }
    steps
}

/// The least cost from any start to any goal.
pub fn optimum(graph: &Graph, starts: &[u32], goals: &[u32], options: &GraphOptions) -> f64 {
    let (steps, mut costs) = (steps(graph, options), vec![INF; graph.node_count()]);
    let usable = starts.iter().filter(|start| !options.avoid_nodes.contains(start));
    let mut open: std::collections::BTreeSet<(u64, u32)> =
        usable.map(|&start| (0, start)).collect();
    while let Some((bits, node)) = open.pop_first() {
        if costs[node as usize] == INF {
            let cost = f64::from_bits(bits);
            costs[node as usize] = cost;
            open.extend(
                steps[node as usize].iter().map(|step| ((cost + step.2).to_bits(), step.1)),
            );
        }
    }
    goals.iter().map(|&goal| costs[goal as usize]).fold(INF, f64::min)
}

pub fn is_close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-10 * a.min(b)
}

/// Walks a route edge by edge, and gives its cost: infinity without a path.
#[track_caller]
pub fn walk(
    graph: &Graph,
    route: &GraphRoute,
    starts: &[u32],
    goals: &[u32],
    options: &GraphOptions,
) -> f64 {
    if !route.is_found() {
        assert!(route.path.is_empty() && route.edges.is_empty() && route.cost.is_none());
        return INF;
    }
    assert!(starts.contains(&route.path[0]) && goals.contains(route.path.last().unwrap()));
    assert_eq!(route.path.len(), route.edges.len() + 1);
    let distinct: std::collections::HashSet<_> = route.path.iter().collect();
    assert_eq!(distinct.len(), route.path.len(), "{route:?} has a loop");
    let (steps, mut cost) = (steps(graph, options), 0.0);
    for (pair, &edge) in route.path.windows(2).zip(&route.edges) {
        let step = steps[pair[0] as usize].iter().find(|step| (step.0, step.1) == (edge, pair[1]));
        cost += step.expect("an allowed step").2;
    }
    assert_eq!(route.cost, Some(cost));
    cost
}
