//! The options that every kind of map shares.

use crate::engine::Order;
use crate::{Engine, Guarantee, Limits, SearchError, word_enum};

word_enum! {
    /// The search to run.
    #[derive(Default)]
    pub enum Algorithm {
        /// The fastest engine that is exact for the query.
        #[default]
        Auto = "auto",
        /// Textbook A*.
        AStar = "astar",
        /// A* without a heuristic.
        Dijkstra = "dijkstra",
        /// The fewest moves, whatever they cost.
        Bfs = "bfs",
        /// Always the node that looks nearest the goal. Quick, with no guarantee.
        Greedy = "greedy",
        /// Jump point search, for grids whose free cells all cost the same.
        Jps = "jps",
        /// A search from each end.
        Bidirectional = "bidirectional",
        /// Iterative-deepening A*, for state spaces too large to remember.
        Ida = "ida",
    }
}

impl Algorithm {
    /// The refusal of this algorithm together with something else.
    pub fn conflict(self, with: impl ToString, reason: &'static str) -> SearchError {
        SearchError::conflict(format!("algorithm {self}"), with, reason)
    }
}

/// How to search, on any kind of map.
#[derive(Clone, Debug)]
pub struct SearchOptions {
    /// The search to run.
    pub algorithm: Algorithm,
    /// Weighted A*: the path may cost up to this many times the optimum. 1 or more.
    pub weight: f64,
    /// When to give up.
    pub limits: Limits,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Algorithm::Auto.into()
    }
}

impl From<Algorithm> for SearchOptions {
    fn from(algorithm: Algorithm) -> Self {
        Self { algorithm, weight: 1.0, limits: Limits::default() }
    }
}

impl SearchOptions {
    /// Checks the options, and gives the order in which they take nodes from the open list.
    ///
    /// # Errors
    /// If a value is out of range, or the algorithm has no use for a weight.
    #[inline]
    pub fn order(&self) -> Result<Order, SearchError> {
        use Algorithm::{AStar, Auto, Greedy, Ida, Jps};
        let Self { algorithm, weight, .. } = *self;
        self.limits.check()?;
        if weight == 1.0 {
            Ok(if algorithm == Greedy { Order::Greedy } else { Order::Cheapest })
        } else if !(1.0..=1e9).contains(&weight) {
            Err(SearchError::BadOption {
                option: "weight",
                expected: "from 1 to 1e9",
                value: weight,
            })
        } else if matches!(algorithm, Auto | AStar | Jps | Ida) {
            Ok(Order::Weighted(weight))
        } else {
            Err(algorithm.conflict("weight", "a weight applies to A* only"))
        }
    }

    /// The guarantee of `engine` under these options, given a heuristic that never overestimates.
    /// `equal_steps` says that all moves cost the same.
    pub fn guarantee(&self, engine: Engine, equal_steps: bool) -> Guarantee {
        match engine {
            Engine::Greedy => Guarantee::None,
            Engine::Bfs if !equal_steps => Guarantee::None,
            _ if self.weight > 1.0 => Guarantee::Bounded(self.weight),
            _ => Guarantee::Optimal,
        }
    }
}
