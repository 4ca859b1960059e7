//! Properties on random graphs.

use fastrand::Rng;
use pathstar_core::{Algorithm, Batch, EventKind, Guarantee, Status};
use pathstar_graph::{Graph, GraphHeuristic, GraphOptions, Guidance};

use crate::oracle::*;

fn random_ends(rng: &mut Rng, graph: &Graph) -> [Vec<u32>; 2] {
    [(); 2].map(|()| {
        let count = if rng.u8(..4) == 0 { 3 } else { 1 };
        random_nodes(rng, graph, count)
    })
}

#[test]
fn every_engine_keeps_its_guarantee_through_edits() {
    use Algorithm::{AStar, Auto, Bfs, Bidirectional, Dijkstra, Greedy};
    use GraphHeuristic::{Landmarks, Zero};
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        // Only searches of hundreds of nodes go in waves.
        let mut graph =
            random_graph(rng, if seed % 16 == 0 { 5000 } else { [8, 40, 400][seed as usize % 3] });
        for _ in 0..4 {
            let ([starts, goals], base) = (random_ends(rng, &graph), random_avoidance(rng, &graph));
            let best = optimum(&graph, &starts, &goals, &base);
            let plain = [Auto, AStar, Dijkstra, Bfs, Greedy, Bidirectional];
            let plain = plain.map(|algorithm| (algorithm, GraphHeuristic::Auto, 1.0));
            let others = [
                (Auto, Zero, 1.0),
                (Auto, Landmarks, 1.0),
                (AStar, Landmarks, 1.0),
                (Auto, Landmarks, 1.5),
                (Auto, GraphHeuristic::Auto, 2.0),
            ];
            for (algorithm, heuristic, weight) in plain.into_iter().chain(others) {
                let mut options = GraphOptions { heuristic, ..base.clone() };
                (options.search.algorithm, options.search.weight) = (algorithm, weight);
                let route = graph.find_with(&starts, &goals, &options).unwrap();
                let cost = walk(&graph, &route, &starts, &goals, &options);
                let holds = match route.guarantee {
                    Guarantee::Optimal => is_close(cost, best),
                    Guarantee::Bounded(factor) => cost <= best * factor * (1.0 + 1e-10),
                    _ => matches!(algorithm, Bfs | Greedy) && cost.is_finite() == best.is_finite(),
                };
                assert!(holds && route.status != Status::Limit, "seed {seed}: {best} {route:?}");
            }
            for _ in 0..3 {
                let edge = rng.u32(..graph.edges().len() as u32);
                let old = graph.edges()[edge as usize].cost;
                graph.set_cost(edge, [old * 0.25, old * 4.0, 1.0, INF][rng.usize(..4)]).unwrap();
            }
        }
    }
}

#[test]
fn max_cost_cuts_exactly_at_the_optimum() {
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let graph = random_graph(rng, 10);
        let ([starts, goals], mut options) =
            (random_ends(rng, &graph), random_avoidance(rng, &graph));
        let best = optimum(&graph, &starts, &goals, &options);
        for algorithm in
            [Algorithm::Auto, Algorithm::AStar, Algorithm::Bidirectional, Algorithm::Ida]
        {
            options.search.algorithm = algorithm;
            options.search.limits.max_cost = best.is_finite().then_some(best);
            let route = graph.find_with(&starts, &goals, &options).unwrap();
            assert!(is_close(walk(&graph, &route, &starts, &goals, &options), best), "seed {seed}");
            if best > 0.0 && best < INF {
                options.search.limits.max_cost = Some(best * 0.999);
                assert_eq!(
                    graph.find_with(&starts, &goals, &options).unwrap().status,
                    Status::Limit
                );
            }
        }
    }
}

#[test]
fn a_trace_expands_in_order_and_finds_the_optimum() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let graph = random_graph(rng, 60);
        let ([starts, goals], options) = (random_ends(rng, &graph), random_avoidance(rng, &graph));
        let mut expanded = Vec::new();
        let record = |event: pathstar_core::Event<u32>| {
            expanded.extend((event.kind == EventKind::Expand).then_some(event.f));
        };
        let route = graph.trace(&starts, &goals, &options, record).unwrap();
        assert!(is_close(route.cost.unwrap_or(INF), optimum(&graph, &starts, &goals, &options)));
        assert_eq!(expanded.len() as u64, route.expanded);
        assert!(expanded.is_sorted_by(|a, b| a <= b || is_close(*a, *b)), "seed {seed}");
    }
}

#[test]
fn tables_are_judged_by_the_true_costs() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (graph, none) = (random_graph(rng, 25), GraphOptions::default());
        let [starts, goals] = random_ends(rng, &graph);
        let truth: Vec<f64> = (0..graph.node_count() as u32)
            .map(|node| optimum(&graph, &[node], &goals, &none))
            .collect();
        let most = if rng.bool() { 1.0 } else { 1.3 };
        let table: Vec<f64> = truth.iter().map(|cost| cost * most * rng.f64()).collect();
        let faults = table.iter().zip(&truth).filter(|(estimate, cost)| estimate > cost).count();
        assert_eq!(graph.check_heuristic(&goals, &table).unwrap().overestimates.len(), faults);
        assert!(graph.check_heuristic(&goals, &truth).unwrap().is_consistent());
        let best = optimum(&graph, &starts, &goals, &none);
        let mut options = GraphOptions::from(GraphHeuristic::Table(table.into()));
        let route = graph.find_with(&starts, &goals, &options).unwrap();
        assert!(is_close(walk(&graph, &route, &starts, &goals, &none), best), "seed {seed}");
        assert_eq!(route.heuristic == Guidance::Table, faults == 0);
        options.search.algorithm = Algorithm::AStar;
        let route = graph.find_with(&starts, &goals, &options).unwrap();
        assert_eq!(
            (route.guarantee == Guarantee::Optimal, route.is_found()),
            (faults == 0, best < INF)
        );
    }
}

#[test]
fn a_matrix_matches_pair_by_pair() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let graph = random_graph(rng, if seed % 8 == 0 { 3000 } else { 300 });
        let [sources, targets] =
            [rng.usize(..6), rng.usize(..6)].map(|n| random_nodes(rng, &graph, n));
        let mut options = random_avoidance(rng, &graph);
        let ceiling = if rng.bool() { INF } else { 1e3 * rng.f64().powi(3) };
        options.search.limits.max_cost = Some(ceiling);
        let table = graph.matrix(&sources, &targets, &options, &Batch::default()).unwrap();
        assert_eq!(table.len(), sources.len() * targets.len());
        for (place, &cost) in table.iter().enumerate() {
            let (from, to) = (sources[place / targets.len()], targets[place % targets.len()]);
            let best = optimum(&graph, &[from], &[to], &options);
            assert!(is_close(cost, if best <= ceiling { best } else { INF }), "seed {seed}");
        }
    }
}

#[test]
fn a_batch_is_the_same_whatever_the_threads_and_the_cache() {
    let mut used_landmarks = false;
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let (graph, options) = (random_graph(rng, 200), GraphOptions::default());
        let ends = random_nodes(rng, &graph, 1200);
        let queries: Vec<_> = ends.chunks(2).map(|pair| (pair[0], pair[1])).collect();
        let on =
            |threads| graph.find_many(&queries, &options, &Batch { threads, ..Batch::default() });
        let (single, routes) = (graph.find(ends[0], ends[1]), on(Some(1)).unwrap());
        assert_eq!((on(Some(3)).unwrap(), graph.find(ends[0], ends[1])), (routes.clone(), single));
        for (route, &(from, to)) in routes.iter().zip(&queries) {
            let cost = walk(&graph, route, &[from], &[to], &options);
            assert!(is_close(cost, optimum(&graph, &[from], &[to], &options)));
            used_landmarks |= route.heuristic == Guidance::Landmarks;
        }
    }
    assert!(used_landmarks);
}

/// Appends the cost of every loopless way on from `path` to its first goal.
fn enumerate(steps: &Steps, goals: &[u32], path: &mut Vec<u32>, cost: f64, costs: &mut Vec<f64>) {
    let node = *path.last().unwrap();
    if goals.contains(&node) {
        return costs.push(cost);
    }
    for &(_, next, step) in &steps[node as usize] {
        if !path.contains(&next) {
            path.push(next);
            enumerate(steps, goals, path, cost + step, costs);
            path.pop();
        }
    }
}

#[test]
fn the_k_cheapest_paths_are_the_first_of_all_paths() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let graph = random_graph(rng, 8);
        let ([starts, goals], options) = (random_ends(rng, &graph), random_avoidance(rng, &graph));
        let (mut all, count) = (Vec::new(), rng.usize(1..60));
        for start in
            (0..8).filter(|node| starts.contains(node) && !options.avoid_nodes.contains(node))
        {
            enumerate(&steps(&graph, &options), &goals, &mut vec![start], 0.0, &mut all);
        }
        all.sort_by(f64::total_cmp);
        all.resize(all.len().clamp(1, count), INF);
        let routes = graph.find_paths(&starts, &goals, count, &options).unwrap();
        assert_eq!(routes.len(), all.len(), "seed {seed}");
        for (rank, (route, cost)) in routes.iter().zip(all).enumerate() {
            assert!(is_close(walk(&graph, route, &starts, &goals, &options), cost), "seed {seed}");
            assert!(!routes[..rank].contains(route));
        }
    }
}
