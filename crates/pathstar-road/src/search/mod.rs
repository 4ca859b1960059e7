//! What a query does with a map.

mod best_first;
mod closures;
mod describe;
mod hop;
mod routes;
mod snap;
mod steps;
mod tables;

use pathstar_core::engine::Budget;
use pathstar_core::{Algorithm, Engine, SearchError};

use crate::{RoadError, RoadMap, RoadOptions};
use closures::Closures;

/// Expansions between looks at the clock.
const POLL_INTERVAL: u64 = 256;

/// Options that have been checked against a map. One serves a whole batch.
struct Query<'a> {
    map: &'a RoadMap,
    options: &'a RoadOptions,
    closures: Closures,
}

impl<'a> Query<'a> {
    fn new(map: &'a RoadMap, options: &'a RoadOptions) -> Result<Self, RoadError> {
        use Algorithm::{AStar, Auto, Dijkstra};
        let algorithm = options.search.algorithm;
        options.search.order()?;
        if !matches!(algorithm, Auto | AStar | Dijkstra) {
            return Err(algorithm.conflict("a road map", "use auto, astar or dijkstra").into());
        }
        if options.search.weight != 1.0 {
            let reason = "routes on roads are always optimal; prepare the map for speed";
            return Err(SearchError::conflict("weight", "a road map", reason).into());
        }
        Ok(Self { map, options, closures: Closures::new(map, &options.avoid)? })
    }

    /// The hierarchy cannot honour closures, or limits on the work of a search.
    fn engine(&self) -> Engine {
        let search = &self.options.search;
        let is_plain = self.closures.is_empty()
            && search.limits.max_expansions.is_none()
            && search.limits.max_memory.is_none();
        match search.algorithm {
            Algorithm::Dijkstra => Engine::Dijkstra,
            Algorithm::Auto if is_plain && self.map.metric(self.options.prefer).is_some() => {
                Engine::Hierarchy
            }
            _ => Engine::AStar,
        }
    }

    /// Starts the clock.
    fn effort(&self) -> Effort<'a> {
        Effort { budget: Budget::new(&self.options.search.limits, POLL_INTERVAL), expanded: 0 }
    }
}

/// The work done for one route or table, over all its searches.
#[derive(Clone)]
struct Effort<'a> {
    budget: Budget<'a>,
    expanded: u64,
}

impl Effort<'_> {
    fn is_spent(&self) -> bool {
        self.budget.allowance(self.expanded, || 0) == 0
    }
}
