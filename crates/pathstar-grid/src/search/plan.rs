//! Picks the engine for a map and its options.

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use pathstar_core::engine::Order;
use pathstar_core::{Algorithm, Engine, Guarantee, SearchError};

use super::conflicts;
use super::metric::Metric;
use crate::map::classes::{Classes, CostTable, cost_table};
use crate::map::clearance::Footprint;
use crate::map::geometry::HEX_ROW_SQUARED;
use crate::map::landmarks::Landmarks;
use crate::prepared::Labels;
use crate::{Grid, GridOptions, Heuristic, Moves};

/// Step lengths are multiples of this, so that sums of them are exact and equal paths tie exactly.
/// It moves a path's cost by less than 5e-10 of itself; the cost reported uses the true lengths.
const GRAIN: f64 = 1.0 / (1u64 << 31) as f64;

/// What a plan is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A path, or a partial one if the options ask for it.
    Path,
    /// The same, in textbook order.
    Trace,
    /// A path that reaches a goal, whatever the options say of partial ones.
    WholePath,
    /// The distance to every cell or, `backward`, from it.
    Field { backward: bool },
}

/// How a query will run. It does not depend on the starts and the goals.
pub(crate) struct Plan<'a> {
    /// The map that was asked, which lends scratch memory.
    pub base: &'a Grid,
    /// The map as a large agent sees it.
    view: Option<Arc<Grid>>,
    pub options: &'a GridOptions,
    pub purpose: Purpose,
    pub engine: Engine,
    pub guarantee: Guarantee,
    pub order: Order,
    pub metric: Metric,
    pub admissible: bool,
    pub landmarks: Option<&'a Landmarks>,
    pub labels: Option<&'a Labels>,
    /// Whether the map's own bytes of legal moves and costs are the unit's.
    pub is_plain: bool,
    pub table: Option<Box<CostTable>>,
    /// The length of a step in each direction, as the search counts it.
    pub lengths: [f64; 8],
    /// The cost of a turn to the search. Above zero, states have headings.
    pub turn_cost: f64,
    /// Whether the search reads cell costs. If not, it counts each as 1.
    pub reads_costs: bool,
    /// The cost that 1 stands for in the search.
    pub unit: f64,
    /// The resolution of the bucket queue, or `None` for exact order.
    pub buckets_per_unit: Option<f64>,
}

impl<'a> Plan<'a> {
    /// The plan on a map without its index. [`new`](Self::new) adds that.
    pub fn unindexed(
        base: &'a Grid,
        options: &'a GridOptions,
        purpose: Purpose,
    ) -> Result<Self, SearchError> {
        let order = options.search.order()?;
        conflicts::check(base, options, purpose)?;
        let changes = options.terrain_costs.as_slice();
        let table = (!changes.is_empty()).then(|| cost_table(changes)).transpose()?;
        let view = (options.size > 1).then(|| {
            let is_forbidden = |class| changes.contains(&(class, f64::INFINITY));
            let forbidden = if changes.is_empty() {
                Classes::default()
            } else {
                Classes::all().filter(is_forbidden)
            };
            base.clearances.get(base, Footprint { size: options.size, forbidden })
        });
        let grid = view.as_deref().unwrap_or(base);
        let (rules, census) = (grid.rules, grid.terrain.census);
        let turns = options.turn_cost > 0.0 || options.straightest;
        let is_plain = grid.is_plain() && table.is_none() && options.blocked.is_empty() && !turns;
        let (floor, typical, is_even) = match &table {
            None => (census.floor, census.typical, census.is_uniform()),
            Some(table) => summary(table, grid.terrain.classes(), census.typical),
        };

        let diagonal = match rules.moves {
            Moves::Four => 2.0,
            Moves::Eight => rules.diagonal_cost,
            Moves::Hex => 1.0,
        };
        let admissible = match options.heuristic {
            Heuristic::Manhattan => diagonal == 2.0,
            Heuristic::Euclidean => diagonal >= SQRT_2 || rules.moves == Moves::Hex,
            _ => true,
        };
        let engine = choose_engine(grid, options, purpose, is_plain && is_even, admissible)?;
        let equal_steps = engine == Engine::Bfs
            && is_even
            && (rules.moves == Moves::Four || diagonal == 1.0)
            && grid.fixtures.portals.iter().all(|portal| portal.cost == typical);
        if engine == Engine::Bfs && !equal_steps && options.search.limits.max_cost.is_some() {
            return Err(Algorithm::Bfs.conflict("max-cost", "it does not look at costs"));
        }
        let reads_costs = !(is_plain && is_even) && engine != Engine::Bfs;
        let cheapest = if reads_costs { floor } else { 1.0 };
        // Canonical pruning needs a diagonal to cost more than one straight step and less than two.
        // That also keeps a king from zigzagging, where its path cannot be flattened afterwards.
        let breaks_ties = matches!(engine, Engine::Jps | Engine::Canonical)
            || !is_plain && !turns && purpose != Purpose::Trace;
        let length = match (engine, rules.moves) {
            _ if matches!(purpose, Purpose::Field { .. }) => diagonal,
            (Engine::Bfs, Moves::Eight) if breaks_ties => 1.0 + GRAIN,
            (Engine::Bfs, _) => 1.0,
            (_, Moves::Eight) if breaks_ties => to_grain(diagonal).clamp(1.0 + GRAIN, 2.0 - GRAIN),
            _ => to_grain(diagonal),
        };
        let heuristic = match engine {
            Engine::Bfs | Engine::Dijkstra => Heuristic::Zero,
            _ => options.heuristic,
        };
        // Wide buckets make long waves. These are about as wide as they can be with little reopening.
        let buckets_per_unit = match engine {
            Engine::Jps => 4.0,
            // Without a heuristic, every step leaves a bucket that is narrower than it.
            Engine::Dijkstra | Engine::Bfs if !turns => {
                1.001 / if reads_costs { floor.max(typical / 10.0) } else { 1.0 }
            }
            _ if turns => 16.0 / typical,
            // On a costmap of fractions near the cheapest, many paths differ only slightly.
            _ if reads_costs && grid.terrain.floats.is_some() && typical < 1.5 * floor => {
                16.0 / floor
            }
            _ if reads_costs => 1.0 / (floor / 2.0).max(typical / 10.0),
            _ => 2.0,
        };
        let is_rough = order == Order::Cheapest && admissible && purpose != Purpose::Trace;
        Ok(Self {
            base,
            options,
            purpose,
            engine,
            guarantee: match admissible && !options.smooth {
                true => options.search.guarantee(engine, equal_steps),
                false => Guarantee::None,
            },
            order,
            metric: metric(heuristic, rules.moves, admissible, length, cheapest),
            admissible,
            landmarks: None,
            labels: None,
            is_plain,
            table,
            lengths: [1.0, 1.0, 1.0, 1.0, length, length, length, length],
            // A path has no more turns than steps, so this decides only among equal paths.
            turn_cost: options.turn_cost
                + if options.straightest { cheapest * GRAIN / 2.0 } else { 0.0 },
            reads_costs,
            unit: if reads_costs || !(is_even && (engine != Engine::Bfs || equal_steps)) {
                1.0
            } else {
                typical
            },
            buckets_per_unit: is_rough.then_some(buckets_per_unit),
            view,
        })
    }

    /// The map that the search runs on.
    #[inline(always)]
    pub fn grid(&self) -> &Grid {
        self.view.as_deref().unwrap_or(self.base)
    }

    #[inline(always)]
    pub fn has_turns(&self) -> bool {
        self.turn_cost > 0.0
    }

    /// Whether a field may follow canonical paths only.
    #[inline]
    pub fn floods_canonically(&self) -> bool {
        let rules = self.base.rules;
        matches!(self.purpose, Purpose::Field { .. })
            && !self.reads_costs
            && (rules.moves == Moves::Four || (1.001..1.999).contains(&rules.diagonal_cost))
    }

    /// Whether a search that fails ends at the nearest cell that it expanded.
    #[inline(always)]
    pub fn is_partial(&self) -> bool {
        self.options.partial && self.purpose != Purpose::WholePath
    }

    /// The highest cost allowed, in the search's units.
    #[inline(always)]
    pub fn ceiling(&self) -> f64 {
        self.options.search.limits.cost_ceiling() / self.unit
    }

    /// Weighted A* keeps its bound without reopening, where the heuristic is consistent. That for
    /// portals is not. Rough order needs it too, and so does pruning that assumes the best arrival.
    #[inline]
    pub fn reopens(&self) -> bool {
        self.buckets_per_unit.is_some()
            || matches!(self.engine, Engine::Jps | Engine::Canonical)
            || self.order != Order::Greedy
                && self.admissible
                && (self.has_turns() || !self.grid().fixtures.portals.is_empty())
    }
}

/// The cheapest cost under a table, a typical one, and whether it is the only one.
fn summary(table: &CostTable, present: Classes, typical_class: f64) -> (f64, f64, bool) {
    let costs =
        || present.iter().map(|class| table[class as usize]).filter(|cost| cost.is_finite());
    let floor = costs().reduce(f64::min).unwrap_or(1.0);
    let typical =
        Some(table[typical_class as usize]).filter(|cost| cost.is_finite()).unwrap_or(floor);
    (floor, typical, costs().all(|cost| cost == floor))
}

/// Rounds up, so that √2 stays above the straight line.
pub(crate) fn to_grain(length: f64) -> f64 {
    let whole = (length / GRAIN) as i64 as f64 * GRAIN;
    if whole < length { whole + GRAIN } else { whole }
}

fn metric(
    heuristic: Heuristic,
    moves: Moves,
    admissible: bool,
    diagonal: f64,
    cheapest: f64,
) -> Metric {
    let steps = |shorter: f64| Metric::Steps { longer: cheapest, shorter: shorter * cheapest };
    match (heuristic, moves) {
        (Heuristic::Zero, _) => Metric::Steps { longer: 0.0, shorter: 0.0 },
        (Heuristic::Chebyshev, _) => steps(0.0),
        (Heuristic::Euclidean, Moves::Hex) => {
            Metric::Line { scale: cheapest, row_squared: HEX_ROW_SQUARED }
        }
        (Heuristic::Euclidean, _) => Metric::Line { scale: cheapest, row_squared: 1.0 },
        (_, Moves::Hex) => Metric::Hex(cheapest),
        (Heuristic::Octile, Moves::Four) => steps(to_grain(SQRT_2) - 1.0),
        (Heuristic::Manhattan, _) if !admissible => steps(1.0),
        _ => steps(diagonal - 1.0),
    }
}

/// `can_jump` says that the query is plain and its ground even.
fn choose_engine(
    grid: &Grid,
    options: &GridOptions,
    purpose: Purpose,
    can_jump: bool,
    admissible: bool,
) -> Result<Engine, SearchError> {
    let algorithm = options.search.algorithm;
    // A partial path may end at any cell, so none may be jumped over.
    let visits_cells = purpose == Purpose::Trace || purpose == Purpose::Path && options.partial;
    Ok(match algorithm {
        _ if matches!(purpose, Purpose::Field { .. }) => Engine::Dijkstra,
        Algorithm::Auto if visits_cells || !admissible || !can_jump => Engine::AStar,
        Algorithm::Auto if grid.suits_jumps() => Engine::Jps,
        Algorithm::Auto if options.search.weight > 1.0 => Engine::AStar,
        Algorithm::Auto => Engine::Canonical,
        Algorithm::AStar => Engine::AStar,
        Algorithm::Greedy => Engine::Greedy,
        Algorithm::Dijkstra => Engine::Dijkstra,
        Algorithm::Bfs => Engine::Bfs,
        Algorithm::Jps if can_jump => Engine::Jps,
        Algorithm::Jps => {
            let cause = conflicts::what_is_not_plain(grid, options).unwrap_or("cell costs");
            return Err(algorithm.conflict(cause, "it jumps across even, open ground"));
        }
        Algorithm::Bidirectional if admissible => Engine::Bidirectional,
        Algorithm::Bidirectional => {
            let heuristic = format!("heuristic {}", options.heuristic);
            return Err(algorithm.conflict(heuristic, "it overestimates under these moves"));
        }
        Algorithm::Ida => {
            return Err(algorithm.conflict("a grid", "it takes exponential time there"));
        }
    })
}
