//! Every algorithm keeps its promise on random graphs.

use pathstar_core::{Algorithm, SearchOptions, search};

use crate::oracle::Problem;

fn hold(algorithm: Algorithm, weight: f64, factor: f64, most_nodes: usize) {
    let options = SearchOptions { weight, ..algorithm.into() };
    for seed in 0..3000 {
        let goal_count = 1 + seed as usize % 2;
        let whole = Problem::random(seed, most_nodes, true, goal_count);
        let route = search(&mut whole.space(|cost| cost as u32), 0, &options).unwrap();
        whole.check(&route, factor, seed);
        let float = Problem::random(seed, most_nodes, false, goal_count);
        let route = search(&mut float.space(|cost| cost), 0, &options).unwrap();
        float.check(&route, factor, seed);
        if algorithm == Algorithm::Bfs && route.is_found() {
            assert_eq!((route.path.len() - 1) as f64, float.fewest_steps(), "seed {seed}");
        }
    }
}

#[test]
fn astar_and_dijkstra_are_optimal() {
    hold(Algorithm::AStar, 1.0, 1.0, 80);
    hold(Algorithm::Dijkstra, 1.0, 1.0, 80);
}

#[test]
fn ida_is_optimal() {
    hold(Algorithm::Ida, 1.0, 1.0, 24);
}

#[test]
fn a_weight_bounds_the_cost() {
    for weight in [1.1, 3.0] {
        hold(Algorithm::AStar, weight, weight, 80);
        hold(Algorithm::Ida, weight, weight, 24);
    }
}

#[test]
fn greedy_and_bfs_report_what_their_path_costs() {
    hold(Algorithm::Greedy, 1.0, f64::INFINITY, 80);
    hold(Algorithm::Bfs, 1.0, f64::INFINITY, 80);
}
