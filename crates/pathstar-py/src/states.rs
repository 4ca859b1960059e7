//! `pathstar.astar` and `pathstar.anytime`: search over Python objects, through callbacks.
//!
//! The search cannot be told of an exception. So the first one is kept, no callback runs after it,
//! and the next state counts as the goal.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;

use pathstar::{Algorithm, BoundedRoute, SearchOptions, Space};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::{CostError, Raise};
use crate::keywords;
use crate::object_size::Sizer;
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
    /// What the object takes, if there is a limit on memory.
    bytes: usize,
    failure: &'a Failure,
}

impl<'a, 'py> State<'a, 'py> {
    fn new(object: Bound<'py, PyAny>, failure: &'a Failure) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, bytes: 0, object, failure })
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
    sizer: Option<Sizer<'py>>,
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
        let mut found = steps.try_iter()?.map(step).collect::<PyResult<Vec<_>>>()?;
        if let Some(sizer) = &self.sizer {
            for (state, _) in &mut found {
                state.bytes = sizer.bytes(&state.object)?;
            }
        }
        Ok(found)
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

    fn heap_bytes(&self, state: &Self::Node) -> usize {
        state.bytes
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
    let sizer = Sizer::if_needed(py, &options)?;
    let mut space = Callbacks { successors, heuristic, is_goal, sizer, failure: &failure };
    let outcome = pathstar::search(&mut space, State::new(start, &failure)?, &options);
    let outcome = outcome.map(|route| route.map(|state| state.object));
    match failure.0.into_inner() {
        Some(error) => Err(error),
        None => Route::of_objects(py, outcome.map_err(Raise::raise)?),
    }
}

/// A quick path first, then better ones, until the cheapest is proven or a limit is reached.
///
/// It returns `(route, bound)`: if `heuristic` never overestimates, the route costs at most `bound`
/// times the least possible. `on_better(route, bound)` is called whenever either improves, and
/// ends the search by returning true. `weight` is that of the first round, by default 3. The rest
/// is as in `astar`.
///
/// >>> steps = lambda n: [(n + 1, 2), (n + 7, 9), (n + 10, 19)]
/// >>> estimate, is_goal = lambda n: max(100 - n, 0), lambda n: n == 100
/// >>> pathstar.anytime(0, steps, estimate, is_goal, timeout=60)
/// (<Route found cost=130.0 nodes=17>, 1.0)
/// >>> pathstar.anytime(0, steps, estimate, is_goal, on_better=lambda _, bound: bound < 2)
/// (<Route found cost=130.0 nodes=17>, 1.28...)
#[pyfunction]
#[pyo3(signature = (start, successors, heuristic, is_goal, *, on_better = None, **options))]
pub fn anytime<'py>(
    start: Bound<'py, PyAny>,
    successors: Bound<'py, PyAny>,
    heuristic: Option<Bound<'py, PyAny>>,
    is_goal: Bound<'py, PyAny>,
    on_better: Option<Bound<'py, PyAny>>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<(Route, f64)> {
    let options: SearchOptions = keywords::parse("anytime", options)?;
    let (py, failure) = (start.py(), Failure::default());
    let sizer = Sizer::if_needed(py, &options)?;
    let mut space = Callbacks { successors, heuristic, is_goal, sizer, failure: &failure };
    let convert = |best: BoundedRoute<State<'_, 'py>>| -> PyResult<_> {
        Ok((Route::of_objects(py, best.route.map(|state| state.object))?, best.bound))
    };
    let outcome = pathstar::anytime(&mut space, State::new(start, &failure)?, &options, |better| {
        let is_enough = failure.attempt(|| match &on_better {
            Some(on_better) => on_better.call1(convert(better.clone())?)?.is_truthy(),
            None => Ok(false),
        });
        if is_enough.unwrap_or(true) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let outcome = outcome.map_err(Raise::raise).and_then(convert);
    failure.0.into_inner().map_or(outcome, Err)
}
