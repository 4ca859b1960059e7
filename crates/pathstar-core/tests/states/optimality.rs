//! Every algorithm keeps its promise on random graphs.

use pathstar_core::{Algorithm, Limits, SearchOptions, astar, bfs, bidirectional, search};

use crate::oracle::{Problem, Way};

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

#[test]
fn bidirectional_search_is_optimal() {
    for seed in 0..4000 {
        let problem = Problem::random(seed, 80, seed % 2 == 0, 1);
        let route = Way::Between.solve(&problem, |cost| cost, Limits::default());
        problem.check(&route.unwrap(), 1.0, seed);
    }
}

#[test]
fn integers_too_large_for_a_float_stay_exact() {
    const HUGE: u64 = 1 << 60;
    for (seed, way) in (0..500).flat_map(|seed| Way::ALL.map(|way| (seed, way))) {
        // Every path begins with one huge step, beside which a float loses all the others.
        let mut problem = Problem::random(seed, 16, true, 1);
        let (optimum, goal) = (problem.optimum(), problem.goals[0]);
        problem.edges.iter_mut().for_each(|edge| *edge = (edge.0 + 1, edge.1 + 1, edge.2));
        problem.edges.push((0, 1, HUGE as f64));
        problem.estimates.insert(0, 0.0);
        problem.goals = vec![goal + 1];
        if way.factor() == 1.0 {
            let route = way.solve(&problem, |cost| cost as u64, Limits::default()).unwrap();
            let expected = optimum.is_finite().then(|| HUGE + optimum as u64);
            assert_eq!(route.cost, expected, "seed {seed}, {way:?}");
        }
    }
}

/// Large enough to grow every table, and to fill the open list with long runs of ties.
#[test]
fn a_large_lattice_is_searched_once_over() {
    let side = 300;
    let neighbours = |&(x, y): &(i32, i32)| {
        let around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
        around.into_iter().filter(|(x, y)| (0..side).contains(x) && (0..side).contains(y))
    };
    assert_eq!(bfs((7, 9), neighbours, |_| false).unwrap().expanded, 90_000);
    let steps = |cell: &(i32, i32)| neighbours(cell).map(|next| (next, 0.1));
    let route = bidirectional((0, 0), (299, 299), steps, steps).unwrap();
    assert_eq!(route.path.len(), 599);
    // Sums of tenths differ by rounding, which is no reason to expand a node again.
    let uneven = |cell: &(i32, i32)| {
        let row = cell.1;
        neighbours(cell).map(move |next| (next, if next.1 == row { 0.1 } else { 0.7 }))
    };
    let estimate = |&(x, y): &(i32, i32)| f64::from(side - x) * 0.1 + f64::from(side - y) * 0.7;
    assert_eq!(astar((0, 0), uneven, estimate, |_| false).unwrap().expanded, 90_000);
}
