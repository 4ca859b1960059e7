//! Particular graphs, with answers worked out by hand.

use std::sync::Arc;

use pathstar_core::{Algorithm, Engine, Guarantee, Status};
use pathstar_graph::Directedness::{Directed, Undirected};
use pathstar_graph::{Coordinates, Graph, GraphBuilder, GraphHeuristic, GraphOptions, Surface};

fn diamond() -> Graph {
    let edges = [("s", "a", 1.0), ("s", "b", 4.0), ("a", "b", 1.0), ("b", "g", 5.0)];
    Graph::from_edges(edges, Directed).unwrap()
}

#[test]
fn the_checker_names_the_node_and_the_edge() {
    let graph = diamond();
    let report = graph.check_heuristic("g", &[0.0, 6.0, 0.0, 0.0]).unwrap();
    assert!(report.is_admissible() && !report.is_consistent());
    assert!(report.inconsistencies.iter().map(|fault| fault.edge).eq([2]));
    let worst = graph.check_heuristic("g", &[8.0, 0.0, 9.0, 0.0]).unwrap().overestimates[0];
    assert_eq!((&*graph.name(worst.node), worst.estimate, worst.cost), ("b", 9.0, 5.0));
}

#[test]
fn a_function_is_taken_on_trust_but_must_give_numbers() {
    let with = |value: f64| {
        let function = Arc::new(move |node| if node == 1 { value } else { 0.0 });
        diamond().find_with("s", "g", &GraphHeuristic::Function(function).into())
    };
    let route = with(6.0).unwrap();
    assert_eq!((route.cost, route.guarantee), (Some(7.0), Guarantee::IfAdmissible));
    assert!(with(f64::NAN).unwrap_err().to_string().contains("node \"a\" is NaN"));
}

#[test]
fn the_great_circle_crosses_the_date_line_and_follows_edits() {
    let mut builder = GraphBuilder::numbered(Undirected, 3, 1).unwrap();
    builder.edge(0, 1, 20.0).unwrap();
    builder.edge(1, 2, 900.0).unwrap();
    let points = vec![[179.0, 0.0], [-179.0, 0.0], [-149.0, 0.0]];
    builder.coordinates(Coordinates { surface: Surface::Geographic, points });
    let mut graph = builder.build().unwrap();
    for (cost, expected) in [(20.0, 320.0), (0.0, 0.0), (1000.0, 960.0)] {
        graph.set_cost(0, cost).unwrap();
        let mut first = None;
        graph
            .trace("1", "3", &GraphOptions::default(), |event| first = first.or(Some(event.h)))
            .unwrap();
        assert!((first.unwrap() - expected).abs() < 1e-3, "{first:?}");
    }
}

#[test]
fn limits_and_avoided_ends_give_their_status() {
    let graph = diamond();
    assert_eq!(graph.find("s", "g").unwrap().engine, Engine::Bidirectional);
    let status = |options: GraphOptions| {
        let listed = graph.find_paths("s", "g", 2, &options).unwrap();
        let status = graph.find_with("s", "g", &options).unwrap().status;
        assert_eq!(listed.last().unwrap().status, status);
        status
    };
    let avoiding = |node| GraphOptions { avoid_nodes: vec![node], ..GraphOptions::default() };
    let expected = [Status::StartBlocked, Status::Found, Status::Unreachable, Status::GoalBlocked];
    assert_eq!([0, 1, 2, 3].map(avoiding).map(status), expected);
    let mut limited = [(); 3].map(|()| GraphOptions::default());
    limited[0].search.limits.max_expansions = Some(1);
    limited[1].search.limits.max_memory = Some(0);
    limited[2].search.limits.timeout = Some(std::time::Duration::ZERO);
    assert_eq!(limited.map(status), [Status::Limit; 3]);
}

#[test]
fn ida_gives_up_at_once_on_an_unreachable_goal() {
    let mut builder = GraphBuilder::numbered(Directed, 41, 0).unwrap();
    for pair in 0..1600 {
        builder.edge(pair / 40, pair % 40, 1.0).unwrap();
    }
    let route = builder.build().unwrap().find_with(0, 40, &Algorithm::Ida.into()).unwrap();
    assert_eq!((route.status, route.engine), (Status::Unreachable, Engine::Ida));
}

#[test]
fn bad_input_is_named() {
    let mut graph = diamond();
    let messages = [
        (graph.find("s", "nowhere").unwrap_err(), "\"nowhere\""),
        (graph.find(0, 4).unwrap_err(), "no node 4"),
        (graph.find([0_u32; 0], 1).unwrap_err(), "at least one start"),
        (graph.set_cost(0, -1.0).unwrap_err(), "from \"s\" to \"a\" has a cost that is negative"),
        (graph.set_cost(4, 1.0).unwrap_err(), "no edge 4"),
        (graph.find_with(0, 1, &Algorithm::Jps.into()).unwrap_err(), "algorithm jps"),
        (
            graph.find_with(0, 1, &GraphHeuristic::Euclidean.into()).unwrap_err(),
            "without coordinates",
        ),
        (graph.find_paths(0, 1, 2, &Algorithm::Greedy.into()).unwrap_err(), "paths-count"),
        (graph.check_heuristic(0, &[0.0]).unwrap_err(), "1 estimates were given for 4 nodes"),
    ];
    for (error, expected) in messages {
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn petgraph_indices_survive_removals() {
    let edges = [(0, 1, 1.0), (0, 2, 4.0), (2, 3, 1.0)];
    let mut source = petgraph::stable_graph::StableGraph::<(), f64>::from_edges(edges);
    source.remove_node(1.into());
    let graph = Graph::from_petgraph(&source, |edge| *edge.weight()).unwrap();
    assert_eq!(graph.find(0, 3).unwrap().path, [0, 2, 3]);
}

#[test]
fn tiny_costs_are_exact_or_refused() {
    let error = Graph::from_edges([("s", "g", 1e-323)], Directed).unwrap_err();
    assert!(error.to_string().contains("the least above zero is 1e-290"), "{error}");

    // The cost for a unit of length, 8e-324, would round up to 1e-323.
    let mut builder = GraphBuilder::numbered(Directed, 2, 1).unwrap();
    builder.edge(0, 1, 8e-234).unwrap();
    let points = vec![[0.0, 0.0], [1e90, 0.0]];
    builder.coordinates(Coordinates { surface: Surface::Planar, points });
    let graph = builder.build().unwrap();
    let mut options = GraphOptions::default();
    options.search.limits.max_cost = Some(8e-234);
    assert_eq!(graph.find_with("1", "2", &options).unwrap().cost, Some(8e-234));
}
