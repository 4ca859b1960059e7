//! Picks the engine for a map and its options, or refuses them.

use std::f64::consts::SQRT_2;

use pathstar_core::engine::Order;
use pathstar_core::{Algorithm, Engine, Guarantee, SearchError};

use super::estimate::Metric;
use crate::{Grid, GridOptions, Heuristic, Moves};

/// Step lengths are multiples of this, so that sums of them are exact and equal paths tie exactly.
/// It moves a path's cost by less than 5e-10 of itself; the cost reported uses the true lengths.
const GRAIN: f64 = 1.0 / (1u64 << 31) as f64;

/// How a query will run. It does not depend on the start and the goal.
pub(crate) struct Plan<'a> {
    pub options: &'a GridOptions,
    pub engine: Engine,
    pub guarantee: Guarantee,
    pub order: Order,
    pub metric: Metric,
    pub admissible: bool,
    /// The length of a step in each direction, as the search counts it.
    pub lengths: [f64; 8],
    /// Whether the search reads cell costs. If not, it counts in units of the one cost there is.
    pub reads_costs: bool,
    /// The highest cost allowed, in the search's units.
    pub ceiling: f64,
    /// The resolution of the bucket queue, or `None` for exact order.
    pub buckets_per_unit: Option<f64>,
}

impl<'a> Plan<'a> {
    pub fn new(grid: &Grid, options: &'a GridOptions, traced: bool) -> Result<Self, SearchError> {
        let order = options.search.order()?;
        let (rules, census) = (grid.rules, grid.terrain.census);
        let diagonal = if rules.moves == Moves::Four { 2.0 } else { rules.diagonal_cost };
        let admissible = match options.heuristic {
            Heuristic::Manhattan => diagonal == 2.0,
            Heuristic::Euclidean => diagonal >= SQRT_2,
            _ => true,
        };
        let engine = choose_engine(grid, options, admissible, traced)?;
        let equal_steps = census.is_uniform() && (rules.moves == Moves::Four || diagonal == 1.0);
        if engine == Engine::Bfs && !equal_steps && options.search.limits.max_cost.is_some() {
            return Err(Algorithm::Bfs.conflict("max-cost", "it does not look at costs"));
        }
        let reads_costs = !census.is_uniform() && engine != Engine::Bfs;
        let length = match engine {
            Engine::Bfs => 1.0,
            // These need a diagonal to cost more than one straight step and less than two: to
            // prune soundly, or to meet on the straight line.
            Engine::Jps | Engine::Canonical | Engine::Bidirectional
                if rules.moves != Moves::Four =>
            {
                to_grain(diagonal).clamp(1.0 + GRAIN, 2.0 - GRAIN)
            }
            _ => to_grain(diagonal),
        };
        let heuristic = match engine {
            Engine::Bfs | Engine::Dijkstra => Heuristic::Zero,
            _ => options.heuristic,
        };
        let unit = if reads_costs { census.floor } else { 1.0 };
        let steps =
            |longer, shorter| Metric::Steps { longer: longer * unit, shorter: shorter * unit };
        let metric = match heuristic {
            Heuristic::Octile if rules.moves == Moves::Four => steps(1.0, to_grain(SQRT_2) - 1.0),
            Heuristic::Auto | Heuristic::Octile => steps(1.0, length - 1.0),
            Heuristic::Manhattan if admissible => steps(1.0, length - 1.0),
            Heuristic::Manhattan => steps(1.0, 1.0),
            Heuristic::Chebyshev => steps(1.0, 0.0),
            Heuristic::Euclidean => Metric::Line(unit),
            Heuristic::Zero => steps(0.0, 0.0),
        };
        let rises_steadily = order == Order::Cheapest && admissible;
        // Wide buckets make long waves. These are about as wide as they can be with little reopening.
        let buckets_per_unit = match engine {
            Engine::Jps => 4.0,
            Engine::Bidirectional if reads_costs => 16.0 / census.typical,
            _ if reads_costs => 1.0 / (census.floor / 2.0).max(census.typical / 10.0),
            _ => 2.0,
        };
        let ceiling = options.search.limits.cost_ceiling();
        Ok(Self {
            options,
            engine,
            guarantee: match admissible {
                true => options.search.guarantee(engine, equal_steps),
                false => Guarantee::None,
            },
            order,
            metric,
            admissible,
            lengths: [1.0, 1.0, 1.0, 1.0, length, length, length, length],
            reads_costs,
            ceiling: if reads_costs { ceiling } else { ceiling / census.typical },
            buckets_per_unit: (rises_steadily && !traced).then_some(buckets_per_unit),
        })
    }

    /// Rough order needs reopening, and so do jumps, whose pruning assumes the cheapest arrival.
    /// Weighted A* keeps its bound without, as the heuristics here are consistent if admissible.
    pub fn reopens(&self) -> bool {
        self.buckets_per_unit.is_some() || matches!(self.engine, Engine::Jps | Engine::Canonical)
    }
}

/// Rounds up, so that √2 stays above the straight line.
fn to_grain(length: f64) -> f64 {
    let whole = (length / GRAIN) as i64 as f64 * GRAIN;
    if whole < length { whole + GRAIN } else { whole }
}

fn choose_engine(
    grid: &Grid,
    options: &GridOptions,
    admissible: bool,
    traced: bool,
) -> Result<Engine, SearchError> {
    let (algorithm, census) = (options.search.algorithm, grid.terrain.census);
    let heuristic = || format!("heuristic {}", options.heuristic);
    let names_heuristic = !matches!(options.heuristic, Heuristic::Auto | Heuristic::Zero);
    match algorithm {
        Algorithm::Auto if traced || !admissible || !census.is_uniform() => Ok(Engine::AStar),
        Algorithm::Auto if grid.suits_jumps() => Ok(Engine::Jps),
        Algorithm::Auto if options.search.weight > 1.0 => Ok(Engine::AStar),
        Algorithm::Auto => Ok(Engine::Canonical),
        Algorithm::AStar => Ok(Engine::AStar),
        Algorithm::Greedy => Ok(Engine::Greedy),
        Algorithm::Dijkstra | Algorithm::Bfs if names_heuristic => {
            Err(algorithm.conflict(heuristic(), "it uses no heuristic"))
        }
        Algorithm::Dijkstra => Ok(Engine::Dijkstra),
        Algorithm::Bfs => Ok(Engine::Bfs),
        Algorithm::Jps if census.is_uniform() => Ok(Engine::Jps),
        Algorithm::Jps => Err(algorithm.conflict("cell costs", "it would jump over them")),
        Algorithm::Bidirectional if traced => {
            Err(algorithm.conflict("steps or trace", "they follow one open list"))
        }
        Algorithm::Bidirectional if !admissible => {
            Err(algorithm.conflict(heuristic(), "it overestimates under these moves"))
        }
        Algorithm::Bidirectional => Ok(Engine::Bidirectional),
        Algorithm::Ida => Err(algorithm.conflict("a grid", "it takes exponential time there")),
    }
}
