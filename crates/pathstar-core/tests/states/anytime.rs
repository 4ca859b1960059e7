//! Each path of an anytime search is real, and within its bound.

use std::ops::ControlFlow::{Break, Continue};

use pathstar_core::{Algorithm, SearchOptions, Space, Status, anytime, search, space};

use crate::oracle::Problem;

#[test]
fn paths_and_bounds_improve_until_the_optimum() {
    let mut improved = 0;
    for seed in 0..6000 {
        let problem = Problem::random(seed, 80, seed % 2 == 0, 1 + seed as usize % 3);
        let options = SearchOptions {
            weight: [1.0, 1.5, 50.0][seed as usize / 6 % 3],
            ..SearchOptions::default()
        };
        let mut last = (f64::INFINITY, f64::INFINITY);
        let best = anytime(&mut problem.space(|cost| cost), 0, &options, |better| {
            problem.check(&better.route, better.bound, seed);
            let now = (better.route.cost.unwrap(), better.bound);
            assert!(now.0 <= last.0 && now.1 <= last.1 && now != last, "seed {seed}");
            improved += u32::from(last.0.is_finite() && now.0 < last.0);
            last = now;
            Continue(())
        })
        .unwrap();
        problem.check(&best.route, 1.0, seed);
        if let Some(cost) = best.route.cost {
            assert_eq!((last, best.bound), ((cost, 1.0), 1.0), "seed {seed}");
        }
    }
    assert!(improved > 100, "{improved}");
}

#[test]
fn a_limit_leaves_the_best_path_with_a_true_bound() {
    for seed in 0..6000 {
        let problem = Problem::random(seed, 80, true, 1);
        let mut options = SearchOptions::default();
        options.limits.max_expansions = Some(seed % 30);
        let space = &mut problem.space(|cost| cost as u64);
        let best = anytime(space, 0, &options, |_| Continue(())).unwrap();
        if best.route.status != Status::Limit {
            problem.check(&best.route, best.bound, seed);
        }
    }
}

fn rough_ground() -> impl Space<Node = (i32, i32), Cost = u32> {
    let cost = |(x, y): (i32, i32)| fastrand::Rng::with_seed((x * 9999 + y) as u64).u32(2..9);
    let steps = move |&(x, y): &(i32, i32)| {
        [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|next| (next, cost(next)))
    };
    space(steps, |&(x, y)| 2 * (x.unsigned_abs() + y.unsigned_abs()), |&cell| cell == (0, 0))
}

#[test]
fn the_first_path_is_quick_and_the_last_costs_little_more_work_than_astar() {
    let options = SearchOptions::default();
    let exact = search(&mut rough_ground(), (150, 100), &options).unwrap();
    let first = anytime(&mut rough_ground(), (150, 100), &options, |_| Break(())).unwrap();
    assert!(first.route.is_found() && first.bound < 3.0);
    assert!(first.route.expanded < exact.expanded / 20);
    let last = anytime(&mut rough_ground(), (150, 100), &options, |_| Continue(())).unwrap();
    assert_eq!(last.route.cost, exact.cost);
    assert!(last.route.expanded < 4 * exact.expanded);
}

#[test]
fn another_algorithm_is_refused_by_name() {
    let refusal = anytime(&mut rough_ground(), (1, 1), &Algorithm::Ida.into(), |_| Break(()));
    assert!(refusal.unwrap_err().to_string().starts_with("algorithm ida cannot be used with"));
}
