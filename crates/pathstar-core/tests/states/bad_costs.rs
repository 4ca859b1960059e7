//! A cost that cannot be added up is an error, never a wrong answer.

use pathstar_core::{Algorithm, Limits, SearchError};

use crate::oracle::{Problem, Way};

/// Three nodes in a row.
fn row(steps: [f64; 2], estimate: f64) -> Problem {
    let edges = vec![(0, 1, steps[0]), (1, 2, steps[1])];
    Problem { edges, goals: vec![2], remaining: Vec::new(), estimates: vec![0.0, estimate, 0.0] }
}

#[test]
fn bad_steps_are_errors() {
    for way in Way::ALL {
        let float = |steps| way.solve(&row(steps, 0.0), |cost| cost, Limits::default());
        assert_eq!(float([1.0, f64::NAN]), Err(SearchError::NotANumber), "{way:?}");
        assert_eq!(float([1.0, -0.5]), Err(SearchError::Negative(-0.5)), "{way:?}");
        assert_eq!(float([1.0, -f64::INFINITY]), Err(SearchError::Negative(-f64::INFINITY)));
        assert_eq!(float([f64::MAX, f64::MAX]), Err(SearchError::Overflow("f64")), "{way:?}");
        assert_eq!(float([-0.0, -0.0]).unwrap().cost, Some(0.0), "{way:?}");
        let small = |steps| way.solve(&row(steps, 0.0), |cost| cost as i8, Limits::default());
        assert_eq!(small([1.0, -1.0]), Err(SearchError::Negative(-1.0)), "{way:?}");
        assert_eq!(small([100.0, 28.0]), Err(SearchError::Overflow("i8")), "{way:?}");
        assert_eq!(small([100.0, 27.0]).unwrap().cost, Some(127), "{way:?}");
        let widest = way.solve(&row([0.0, 1e30], 0.0), |cost| cost as u64, Limits::default());
        assert_eq!(widest.unwrap().cost, Some(u64::MAX), "{way:?}");
    }
}

#[test]
fn bad_estimates_are_errors() {
    let informed = [Algorithm::AStar, Algorithm::Greedy, Algorithm::Ida].map(Way::Plain);
    for way in informed.into_iter().chain([Way::Anytime]) {
        let solve = |estimate| way.solve(&row([1.0; 2], estimate), |cost| cost, Limits::default());
        assert_eq!(solve(f64::NAN), Err(SearchError::NotANumber), "{way:?}");
        assert_eq!(solve(-1.0), Err(SearchError::Negative(-1.0)), "{way:?}");
    }
}

#[test]
fn a_narrow_type_gives_the_right_answer_or_overflows() {
    let mut overflows = 0;
    for (seed, way) in (0..1500).flat_map(|seed| Way::ALL.map(|way| (seed, way))) {
        let problem = Problem::random(seed, 24, true, 1);
        if problem.edges.iter().all(|edge| edge.2 < 32.0)
            && problem.estimates.iter().all(|&h| h < 32.0)
        {
            match way.solve(&problem, |cost| 8 * cost as u8, Limits::default()) {
                Ok(mut route) => {
                    route.cost = route.cost.map(|cost| cost / 8);
                    problem.check(&route, way.factor(), seed);
                }
                Err(error) => {
                    assert_eq!(error, SearchError::Overflow("u8"));
                    overflows += 1;
                }
            }
        }
    }
    assert!(overflows > 100, "{overflows}");
}
