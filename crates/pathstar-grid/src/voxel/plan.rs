//! Picks the engine for a voxel map and its options, or refuses them.

use pathstar_core::engine::Order;
use pathstar_core::{Algorithm, Engine, Guarantee, SearchError};

use super::bricks::{BRICK, Bricks};
use super::estimate::Metric;
use super::{VoxelGrid, VoxelMoves};
use crate::search::to_grain;
use crate::{GridOptions, Heuristic};

/// Narrow enough that the least detour, of 0.096, lands in a later bucket than the straight way.
const BUCKETS_PER_STEP: f64 = 64.0;

/// How a query will run. It does not depend on the start and the goal.
pub(super) struct Plan<'a> {
    pub options: &'a GridOptions,
    pub engine: Engine,
    pub guarantee: Guarantee,
    pub order: Order,
    pub metric: Metric,
    /// The length of a move along one, two and three axes, as the search counts it.
    pub lengths: [f64; 3],
    /// The price of a move upwards, and how much of it the estimate counts.
    pub climb: f64,
    pub estimated_climb: f64,
    /// The voxels' costs, if the search reads them.
    pub costs: Option<&'a Bricks<[f64; BRICK]>>,
    /// Whether only one of each family of equal paths is followed.
    pub skips_moves: bool,
    /// The highest cost allowed, and whether an estimate above it rules a voxel out.
    pub ceiling: f64,
    pub prunes_by_estimate: bool,
    /// The resolution of the bucket queue, or `None` for exact order.
    pub buckets_per_unit: Option<f64>,
}

impl<'a> Plan<'a> {
    pub fn new(grid: &'a VoxelGrid, options: &'a GridOptions) -> Result<Self, SearchError> {
        refuse_options_for_2d(options)?;
        if options.snap.is_nan() || options.snap < 0.0 {
            let (option, expected) = ("snap", "zero or more");
            return Err(SearchError::BadOption { option, expected, value: options.snap });
        }
        let (order, rules) = (options.search.order()?, grid.rules());
        let (algorithm, limits) = (options.search.algorithm, &options.search.limits);
        let straight_only = rules.moves == VoxelMoves::Six;
        let admissible = options.heuristic != Heuristic::Manhattan || straight_only;
        let engine = choose_engine(options, admissible)?;
        let (least, most) = grid.cost_bounds;
        let equal_steps = least == most && straight_only && rules.climb_cost == 0.0;
        let counts_moves = engine == Engine::Bfs;
        if counts_moves && !equal_steps && limits.max_cost.is_some() {
            return Err(algorithm.conflict("max-cost", "it does not look at costs"));
        }
        let costs = grid.costs.as_ref().filter(|_| !counts_moves);
        // On even ground, equal paths must tie exactly.
        let round = |price: f64| if costs.is_some() { price } else { to_grain(price) };
        let (lengths, climb) = match counts_moves {
            true => ([least; 3], 0.0),
            false => ([1.0, 2.0, 3.0].map(|axes: f64| round(axes.sqrt())), round(rules.climb_cost)),
        };
        let heuristic = match engine {
            Engine::Bfs | Engine::Dijkstra => Heuristic::Zero,
            _ => options.heuristic,
        };
        let [one, two, three] = lengths.map(|length| length * least);
        let metric = match (heuristic, rules.moves) {
            (Heuristic::Manhattan, _) | (Heuristic::Auto, VoxelMoves::Six) => {
                Metric::Steps([one; 3])
            }
            (Heuristic::Auto, VoxelMoves::Eighteen) => Metric::Pairs(one, two),
            (Heuristic::Auto | Heuristic::Octile, _) => {
                Metric::Steps([one, two - one, three - two])
            }
            (Heuristic::Chebyshev, _) => Metric::Steps([one, 0.0, 0.0]),
            (Heuristic::Euclidean, _) => Metric::Line(one),
            (Heuristic::Zero, _) => Metric::Steps([0.0; 3]),
        };
        let rises_steadily = order == Order::Cheapest && admissible;
        let is_textbook = !matches!(algorithm, Algorithm::Auto | Algorithm::Bidirectional);
        Ok(Self {
            options,
            engine,
            guarantee: match admissible && !options.smooth {
                true => options.search.guarantee(engine, equal_steps),
                false => Guarantee::None,
            },
            order,
            metric,
            lengths,
            climb,
            estimated_climb: if heuristic == Heuristic::Zero { 0.0 } else { climb },
            costs,
            skips_moves: rises_steadily && costs.is_none() && !is_textbook,
            ceiling: limits.cost_ceiling(),
            prunes_by_estimate: admissible && !options.partial,
            buckets_per_unit: rises_steadily.then_some(BUCKETS_PER_STEP / grid.typical_cost),
        })
    }
}

fn refuse_options_for_2d(options: &GridOptions) -> Result<(), SearchError> {
    let GridOptions { size, terrain_costs, blocked, turn_cost, straightest, .. } = options;
    let given = [
        ("size", *size != 1, "use --radius"),
        ("terrain-costs", !terrain_costs.is_empty(), "it is for 2D grids"),
        ("blocked", !blocked.is_empty(), "it is for 2D grids"),
        ("turn-cost", *turn_cost != 0.0, "use --smooth for few turns"),
        ("straightest", *straightest, "use --smooth for few turns"),
    ];
    let first = given.into_iter().find(|option| option.1);
    first.map_or(Ok(()), |(name, _, reason)| Err(SearchError::conflict(name, "a 3D map", reason)))
}

fn choose_engine(options: &GridOptions, admissible: bool) -> Result<Engine, SearchError> {
    let algorithm = options.search.algorithm;
    let heuristic = || format!("heuristic {}", options.heuristic);
    let names_heuristic = !matches!(options.heuristic, Heuristic::Auto | Heuristic::Zero);
    match algorithm {
        Algorithm::Auto if !admissible || options.search.weight > 1.0 => Ok(Engine::AStar),
        // The nearest voxel within a limit on cost may lie on no way to the goal that is within it.
        Algorithm::Auto if options.partial && options.search.limits.max_cost.is_some() => {
            Ok(Engine::AStar)
        }
        Algorithm::Bidirectional if !admissible => {
            Err(algorithm.conflict(heuristic(), "it overestimates under these moves"))
        }
        Algorithm::Auto | Algorithm::Bidirectional => Ok(Engine::Bidirectional),
        Algorithm::AStar => Ok(Engine::AStar),
        Algorithm::Greedy => Ok(Engine::Greedy),
        Algorithm::Dijkstra | Algorithm::Bfs if names_heuristic => {
            Err(algorithm.conflict(heuristic(), "it uses no heuristic"))
        }
        Algorithm::Dijkstra => Ok(Engine::Dijkstra),
        Algorithm::Bfs => Ok(Engine::Bfs),
        Algorithm::Jps => Err(algorithm
            .conflict("a voxel map", "it would scan open space; auto skips the same moves")),
        Algorithm::Ida => Err(algorithm.conflict("a voxel map", "it takes exponential time there")),
    }
}
