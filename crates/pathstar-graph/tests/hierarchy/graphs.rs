use std::sync::Mutex;

use fastrand::Rng;
use pathstar_core::{Algorithm, Batch, Cancel, Engine, PrepareOptions, Status};
use pathstar_graph::{
    Directedness, Graph, GraphBuilder, GraphIndex, GraphOptions, Guidance, NoHierarchy,
};

use crate::samples::{Sample, assert_close};

fn graph_of(sample: &Sample, directedness: Directedness) -> Graph {
    let mut builder = GraphBuilder::numbered(directedness, sample.points.len(), 0).unwrap();
    for ((&from, &to), &cost) in sample.tails.iter().zip(&sample.heads).zip(&sample.costs) {
        builder.edge(from, to, cost).unwrap();
    }
    builder.build().unwrap()
}

/// The graph as it now is, with what `options` avoid closed. Edge `e` is the arcs `2e` and `2e + 1`.
fn as_arcs(graph: &Graph, options: &GraphOptions) -> Sample {
    let points = vec![[0.0; 2]; graph.node_count()];
    let mut sample = Sample { points, tails: Vec::new(), heads: Vec::new(), costs: Vec::new() };
    for (edge, index) in graph.edges().iter().zip(0..) {
        let is_avoided = options.avoid_edges.contains(&index)
            || [edge.from, edge.to].iter().any(|end| options.avoid_nodes.contains(end));
        let cost = if is_avoided { f64::INFINITY } else { edge.cost };
        let back =
            if graph.directedness() == Directedness::Directed { f64::INFINITY } else { cost };
        sample.tails.extend([edge.from, edge.to]);
        sample.heads.extend([edge.to, edge.from]);
        sample.costs.extend([cost, back]);
    }
    sample
}

/// Checks paths and a matrix from each of `starts` to every node, and gives the ways of answering.
fn check(graph: &Graph, options: &GraphOptions, starts: &[u32]) -> Vec<(Engine, Guidance)> {
    let (truth, mut ways) = (as_arcs(graph, options), Vec::new());
    let nodes = Vec::from_iter(truth.nodes());
    let batch = Batch { threads: Some(1), ..Batch::default() };
    let table = graph.matrix(starts, &nodes, options, &batch).unwrap();
    for (&from, row) in starts.iter().zip(table.chunks(nodes.len())) {
        let mut exact = truth.dijkstra(from);
        if options.avoid_nodes.contains(&from) {
            exact.fill(f64::INFINITY);
        }
        for (&to, expected) in nodes.iter().zip(exact) {
            let route = graph.find_with(from, to, options).unwrap();
            assert_close(route.cost.unwrap_or(f64::INFINITY), expected);
            assert_close(row[to as usize], expected);
            if route.is_found() {
                assert_eq!([route.path[0], route.path[route.edges.len()]], [from, to]);
                let arc = |(&edge, &at): (&u32, &u32)| {
                    2 * edge + u32::from(graph.edges()[edge as usize].from != at)
                };
                let arcs: Vec<u32> = route.edges.iter().zip(&route.path).map(arc).collect();
                assert_close(truth.walk(&route.path, &arcs), expected);
            }
            ways.push((route.engine, route.heuristic));
        }
    }
    ways
}

fn prepared_town() -> Graph {
    let mut sample = Sample::town(&mut Rng::with_seed(3), 12, 12);
    sample.costs.fill(2.0);
    let mut graph = graph_of(&sample, Directedness::Undirected);
    graph.prepare(&PrepareOptions::default()).unwrap();
    graph
}

#[test]
fn all_pairs_stay_exact_through_closures_and_edits() {
    let mut searches = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let sample = Sample::small(rng);
        let directedness = rng.choice([Directedness::Directed, Directedness::Undirected]).unwrap();
        let (mut graph, all) = (graph_of(&sample, directedness), Vec::from_iter(sample.nodes()));
        let (plain, edges) = (GraphOptions::default(), 0..sample.costs.len() as u32);
        let looks_up = |graph: &mut Graph| {
            graph.prepare(&PrepareOptions::default()).unwrap();
            assert!(check(graph, &plain, &all).iter().all(|way| way.0 == Engine::Hierarchy));
        };
        looks_up(&mut graph);
        let avoid_nodes = rng.choose_multiple(sample.nodes(), seed as usize % 2);
        let avoid_edges = rng.choose_multiple(edges.clone(), 3);
        let ways = check(&graph, &GraphOptions { avoid_nodes, avoid_edges, ..plain.clone() }, &all);
        searches += ways.iter().filter(|&&way| way == (Engine::AStar, Guidance::Hierarchy)).count();
        for edge in rng.choose_multiple(edges, 3) {
            graph.set_cost(edge, rng.choice([0.0, 2.5, 50.0, f64::INFINITY]).unwrap()).unwrap();
            check(&graph, &plain, &all);
        }
        looks_up(&mut graph);
    }
    assert!(searches > 1000);
}

#[test]
fn only_a_cheaper_edge_sets_the_hierarchy_aside() {
    let mut graph = prepared_town();
    let edge = graph.find(0, 143).unwrap().edges[5];
    let mut way_at = |cost| {
        graph.set_cost(edge, cost).unwrap();
        let route = graph.find(0, 143).unwrap();
        (route.engine, route.heuristic, graph.index().is_some())
    };
    assert_eq!(way_at(9.0), (Engine::AStar, Guidance::Hierarchy, true));
    assert_eq!(way_at(1.0), (Engine::Bidirectional, Guidance::Zero, false));
    assert_eq!(way_at(2.0), (Engine::Hierarchy, Guidance::Zero, true));
}

#[test]
fn limits_and_named_algorithms_hold_on_a_prepared_graph() {
    let graph = prepared_town();
    let cost = graph.find(0, 143).unwrap().cost.unwrap();
    let status = |limit: &dyn Fn(&mut pathstar_core::Limits)| {
        let mut options = GraphOptions::default();
        limit(&mut options.search.limits);
        graph.find_with(0, 143, &options).unwrap().status
    };
    assert_eq!(status(&|limits| limits.max_cost = Some(cost)), Status::Found);
    assert_eq!(status(&|limits| limits.max_cost = Some(cost - 1.0)), Status::Limit);
    assert_eq!(status(&|limits| limits.max_expansions = Some(3)), Status::Limit);
    assert_eq!(status(&|limits| limits.cancel = Some(Cancel::when(|| true))), Status::Limit);
    let route = graph.find_with(0, 143, &Algorithm::Dijkstra.into()).unwrap();
    assert_eq!((route.engine, route.cost), (Engine::Dijkstra, Some(cost)));
    assert_eq!(graph.find([0, 142], [143, 12]).unwrap().cost, Some(2.0));
}

#[test]
fn a_wide_matrix_matches_single_queries() {
    let (graph, targets) = (prepared_town(), Vec::from_iter((0..144).cycle().take(9000)));
    let table = graph.matrix(&[7, 100], &targets, &Default::default(), &Batch::default()).unwrap();
    let single = |from, to: u32| graph.find(from, to).unwrap().cost.unwrap_or(f64::INFINITY);
    let expected = [7, 100].map(|from| Vec::from_iter(targets.iter().map(|&to| single(from, to))));
    assert_eq!(table, expected.concat());
}

#[test]
fn landmarks_stand_in_where_a_hierarchy_cannot() {
    let rng = &mut Rng::with_seed(4);
    for (sample, max_memory, reason) in [
        (Sample::tangle(rng, 3000, 20_000), 200_000_000, NoHierarchy::Separators),
        (Sample::town(rng, 40, 40), 110_000, NoHierarchy::Budget),
    ] {
        let (mut graph, shares) =
            (graph_of(&sample, Directedness::Directed), Mutex::new(Vec::new()));
        let note = |share| shares.lock().unwrap().push(share);
        let options = PrepareOptions { max_memory, progress: Some(&note), ..Default::default() };
        let prepared = graph.prepare(&options).unwrap();
        assert_eq!(prepared.no_hierarchy, Some(reason));
        assert!(matches!(prepared.index, Some(GraphIndex::Landmarks { .. })));
        let shares = shares.into_inner().unwrap();
        assert!(shares.is_sorted() && shares.last() == Some(&1.0));
        check(&graph, &GraphOptions::default(), &[5]);
        graph.set_cost(0, 0.0).unwrap();
        assert_eq!(graph.index(), None);
    }
}

#[test]
fn a_cancelled_build_changes_nothing() {
    let mut graph = prepared_town();
    let before = graph.index();
    let options = PrepareOptions { cancel: Some(Cancel::when(|| true)), ..Default::default() };
    assert!(graph.prepare(&options).is_err());
    assert_eq!(graph.index(), before);
}

#[test]
fn graphs_of_no_size_or_odd_shape_get_a_hierarchy() {
    let star = (1..5000).map(|leaf| (0, leaf));
    let wheel = star.clone().chain((2..5000).map(|leaf| (leaf - 1, leaf)));
    let path = (1..100_000).map(|node| (node - 1, node));
    let clique = (0..40).flat_map(|a| (0..a).map(move |b| (a, b)));
    for ends in [Vec::new(), star.collect(), wheel.collect(), path.collect(), clique.collect()] {
        let edges = ends.iter().map(|(a, b): &(u32, u32)| (a.to_string(), b.to_string(), 1.0));
        let mut graph = Graph::from_edges(edges, Directedness::Undirected).unwrap();
        assert_eq!(graph.prepare(&PrepareOptions::default()).unwrap().no_hierarchy, None);
    }
}
