//! Every search stops at every limit, and says so.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use pathstar_core::{Algorithm, Cancel, Limits, Route, Status, space};

use crate::oracle::{Problem, Way};

/// Two endless trees that never meet.
fn endless(way: Way, limits: Limits) -> Route<(bool, u64), u32> {
    let children =
        |&(side, n): &(bool, u64)| [1, 2].map(|k| ((side, n.wrapping_mul(3).wrapping_add(k)), 1));
    let tree = |side| (space(children, |_| 0, |_| false), (side, 0));
    way.run(tree(false), tree(true), limits).unwrap()
}

#[test]
fn an_endless_search_ends_at_each_limit() {
    let none = Limits::default;
    for way in Way::ALL {
        for most in [0, 1, 17, 5000] {
            let route = endless(way, Limits { max_expansions: Some(most), ..none() });
            assert_eq!((route.status, route.expanded), (Status::Limit, most), "{way:?}");
        }
        let asked = AtomicU32::new(0);
        let cancel = Cancel::when(move || asked.fetch_add(1, Ordering::Relaxed) > 50);
        for limits in [
            Limits { timeout: Some(Duration::ZERO), ..none() },
            Limits { timeout: Some(Duration::from_millis(3)), ..none() },
            Limits { max_memory: Some(0), ..none() },
            Limits { cancel: Some(cancel), ..none() },
        ] {
            let route = endless(way, limits);
            assert_eq!((route.status, route.cost), (Status::Limit, None), "{way:?}");
        }
    }
}

#[test]
fn a_path_within_max_cost_is_found_and_no_other() {
    for (seed, way) in (0..2000).flat_map(|seed| Way::ALL.map(|way| (seed, way))) {
        let problem = Problem::random(seed, 24, seed % 2 == 0, 1);
        let most = problem.optimum().min(1e9) * [0.0, 0.9, 1.0, 1.2][seed as usize / 2 % 4];
        let limits = Limits { max_cost: Some(most), ..Limits::default() };
        let answer = way.solve(&problem, |cost| cost, limits);
        if way == Way::Plain(Algorithm::Bfs) {
            assert!(answer.unwrap_err().to_string().contains("max-cost"));
            continue;
        }
        let route = answer.unwrap();
        if problem.optimum() <= most {
            problem.check(&route, way.factor(), seed);
            assert!(route.cost.unwrap() <= most * (1.0 + 1e-9), "seed {seed}, {way:?}");
        } else if problem.optimum().is_finite() {
            assert_eq!((route.status, route.cost), (Status::Limit, None), "seed {seed}, {way:?}");
        } else {
            assert_eq!(route.cost, None, "seed {seed}, {way:?}");
        }
    }
}

#[test]
fn a_generous_max_cost_leaves_a_small_space_unreachable() {
    let edges = vec![(0, 1, 1.0), (1, 2, 1.0), (2, 0, 500.0), (3, 3, 1.0)];
    let problem = Problem { edges, goals: vec![3], remaining: vec![], estimates: vec![0.0; 4] };
    for way in Way::ALL.into_iter().filter(|&way| way != Way::Plain(Algorithm::Bfs)) {
        let limits = Limits { max_cost: Some(100.0), ..Limits::default() };
        let route = way.solve(&problem, |cost| cost, limits).unwrap();
        assert_eq!(route.status, Status::Unreachable, "{way:?}");
    }
}
