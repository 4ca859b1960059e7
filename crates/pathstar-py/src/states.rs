//! `pathstar.astar`: search over Python objects, through callbacks.
//!
//! The search cannot be told of an exception. So the first one is kept, no callback runs after it,
//! and the next state counts as the goal.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};

use pathstar::{Algorithm, SearchOptions, Space};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::{CostError, Raise};
use crate::keywords;
use crate::route::Route;

#[derive(Default)]
struct Failure(OnceCell<PyErr>);

impl Failure {
    /// The result of `call`, unless it or an earlier one raised.
    #[inline]
    fn attempt<T>(&self, call: impl FnOnce() -> PyResult<T>) -> Option<T> {
        match self.0.get() {
            None => call().map_err(|error| self.0.set(error)).ok(),
            Some(_) => None,
        }
    }
}

#[derive(Clone)]
struct State<'a, 'py> {
    object: Bound<'py, PyAny>,
    hash: isize,
    failure: &'a Failure,
}

impl<'a, 'py> State<'a, 'py> {
    fn new(object: Bound<'py, PyAny>, failure: &'a Failure) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object, failure })
    }
}

impl Hash for State<'_, '_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

/// As a `dict` compares its keys.
impl PartialEq for State<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        let are_equal = || self.failure.attempt(|| self.object.eq(&other.object)) == Some(true);
        self.hash == other.hash && (self.object.is(&other.object) || are_equal())
    }
}

impl Eq for State<'_, '_> {}

struct Callbacks<'a, 'py> {
    successors: Bound<'py, PyAny>,
    heuristic: Option<Bound<'py, PyAny>>,
    is_goal: Bound<'py, PyAny>,
    failure: &'a Failure,
}

impl<'a, 'py> Callbacks<'a, 'py> {
    fn steps(&self, from: &Bound<'py, PyAny>) -> PyResult<Vec<(State<'a, 'py>, f64)>> {
        // Callbacks written in C do not look for Ctrl-C themselves.
        from.py().check_signals()?;
        let mut steps = self.successors.call1((from,))?;
        if steps.is_instance_of::<PyDict>() {
            steps = steps.call_method0("items")?;
        }
        let step = |step: PyResult<Bound<'py, PyAny>>| {
            let step = step?;
            let pair = match step.cast::<PyTuple>() {
                Ok(pair) => pair.extract(),
                Err(_) => step.extract::<[Bound<PyAny>; 2]>().map(Into::into),
            };
            let (state, cost) =
                pair.map_err(|_| unfit("successors", "(state, cost) pairs", &step))?;
            let cost =
                cost.extract().map_err(|_| unfit("successors", "numbers as costs", &cost))?;
            Ok((State::new(state, self.failure)?, cost))
        };
        steps.try_iter()?.map(step).collect()
    }
}

fn unfit(callback: &str, expected: &str, value: &Bound<'_, PyAny>) -> PyErr {
    CostError::new_err(format!("{callback} must give {expected}, not {:.80}", format!("{value:?}")))
}

impl<'a, 'py> Space for Callbacks<'a, 'py> {
    type Node = State<'a, 'py>;
    type Cost = f64;

    fn successors(&mut self, state: &Self::Node) -> impl IntoIterator<Item = (Self::Node, f64)> {
        self.failure.attempt(|| self.steps(&state.object)).unwrap_or_default()
    }

    fn heuristic(&mut self, state: &Self::Node) -> f64 {
        let Some(heuristic) = &self.heuristic else { return 0.0 };
        let estimate = || {
            let estimate = heuristic.call1((&state.object,))?;
            estimate.extract().map_err(|_| unfit("heuristic", "a number", &estimate))
        };
        self.failure.attempt(estimate).unwrap_or(0.0)
    }

    fn is_goal(&mut self, state: &Self::Node) -> bool {
        self.failure.attempt(|| self.is_goal.call1((&state.object,))?.is_truthy()).unwrap_or(true)
    }
}

/// The cheapest path from `start` to a goal, among any hashable states.
///
/// `successors(state)` gives `(next_state, cost)` pairs, or a dict of them. `heuristic(state)`
/// estimates the cost that remains; if it never overestimates, the path is the cheapest. It may be
/// `None`. An exception in a callback reaches the caller. It takes the keywords of `SearchOptions`.
///
/// >>> steps = lambda n: [(n + 1, 1), (n * 2, 1.5)]
/// >>> pathstar.astar(1, steps, lambda n: 0 if n == 10 else 1, lambda n: n == 10).path
/// [1, 2, 4, 5, 10]
#[pyfunction]
#[pyo3(signature = (start, successors, heuristic, is_goal, **options))]
pub fn astar<'py>(
    start: Bound<'py, PyAny>,
    successors: Bound<'py, PyAny>,
    heuristic: Option<Bound<'py, PyAny>>,
    is_goal: Bound<'py, PyAny>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Route> {
    let mut options: SearchOptions = keywords::parse("astar", options)?;
    match (options.algorithm, &heuristic) {
        (Algorithm::Auto, None) => options.algorithm = Algorithm::Dijkstra,
        (blind @ (Algorithm::Dijkstra | Algorithm::Bfs), Some(_)) => {
            return Err(blind.conflict("a heuristic", "it uses none; pass None").raise());
        }
        _ => {}
    }
    let (py, failure) = (start.py(), Failure::default());
    let mut space = Callbacks { successors, heuristic, is_goal, failure: &failure };
    let outcome = pathstar::search(&mut space, State::new(start, &failure)?, &options);
    let outcome = outcome.map(|route| route.map(|state| state.object));
    match failure.0.into_inner() {
        Some(error) => Err(error),
        None => Route::of_objects(py, outcome.map_err(Raise::raise)?),
    }
}
