//! Picks the engine and the heuristic for a query, or refuses its options.

use pathstar_core::engine::{NodeId, Order};
use pathstar_core::{Algorithm, Engine, Guarantee, SearchError};

use super::guide::Ranking;
use crate::map::geometry::Places;
use crate::{Graph, GraphError, GraphHeuristic, GraphOptions, Guidance};

/// With more goals than this, measuring the distance to each costs more than it saves.
const MOST_GOALS_TO_AIM_AT: usize = 16;

/// How a query will run.
pub(crate) struct Plan<'a> {
    pub options: &'a GraphOptions,
    pub engine: Engine,
    pub guidance: Guidance,
    pub guarantee: Guarantee,
    pub ranking: Ranking,
    /// Whether to step over chains and dead ends.
    pub skips: bool,
    /// Whether the queue may keep only rough order.
    pub buckets: bool,
}

impl<'a> Plan<'a> {
    pub fn new(
        graph: &Graph,
        options: &'a GraphOptions,
        starts: &[NodeId],
        goals: &[NodeId],
        traced: bool,
    ) -> Result<Self, GraphError> {
        let (search, order) = (&options.search, options.search.order()?);
        check_avoided(graph, options)?;
        check_algorithm(graph, options, traced)?;
        let (guidance, admissible) = match graph.guidance_of_index(options) {
            Some(Guidance::Hierarchy) if !traced => (Guidance::Hierarchy, true),
            Some(guidance) if !traced && goals.len() <= MOST_GOALS_TO_AIM_AT => (guidance, true),
            _ => choose_guidance(graph, options, starts, goals)?,
        };
        let engine = match search.algorithm {
            Algorithm::Auto if guidance != Guidance::Zero || search.weight > 1.0 => Engine::AStar,
            Algorithm::Auto if traced => Engine::Dijkstra,
            Algorithm::Auto | Algorithm::Bidirectional => Engine::Bidirectional,
            Algorithm::AStar | Algorithm::Jps => Engine::AStar,
            Algorithm::Dijkstra => Engine::Dijkstra,
            Algorithm::Bfs => Engine::Bfs,
            Algorithm::Greedy => Engine::Greedy,
            Algorithm::Ida => Engine::Ida,
        };
        let guarantee = match (guidance, engine) {
            _ if !admissible => Guarantee::None,
            (Guidance::Function, Engine::AStar | Engine::Ida) => Guarantee::IfAdmissible,
            _ => search.guarantee(engine, graph.equal_cost.is_some()),
        };
        let from_user = matches!(guidance, Guidance::Table | Guidance::Function);
        // The hierarchy's estimates are so sharp that rough order would be most of the work.
        let needs_order = traced || from_user || guidance == Guidance::Hierarchy;
        let buckets = order == Order::Cheapest && !needs_order && engine != Engine::Bfs;
        let maybe_inconsistent =
            from_user || matches!(guidance, Guidance::Landmarks | Guidance::Hierarchy);
        let counts_free_steps = engine == Engine::Bfs && graph.equal_cost == Some(0.0);
        let ranking = Ranking {
            order,
            reopens: buckets || maybe_inconsistent && order != Order::Greedy,
            ceiling: if counts_free_steps { f64::INFINITY } else { search.limits.cost_ceiling() },
            trusted: admissible && !(guidance == Guidance::Function && order == Order::Greedy),
        };
        let is_textbook = !matches!(search.algorithm, Algorithm::Auto | Algorithm::Bidirectional);
        let skips = !is_textbook && !traced && !from_user;
        Ok(Self { options, engine, guidance, guarantee, ranking, skips, buckets })
    }
}

pub(crate) fn check_avoided(graph: &Graph, options: &GraphOptions) -> Result<(), GraphError> {
    options.avoid_nodes.iter().try_for_each(|&node| graph.names.check(node))?;
    options.avoid_edges.iter().try_for_each(|&edge| graph.edge(edge).map(drop))
}

/// Refuses the options that `job` cannot honour, as it rests on exact costs to many nodes.
pub(crate) fn check_exhaustive(options: &GraphOptions, job: &str) -> Result<(), SearchError> {
    let (search, reason) = (&options.search, "that runs its own exact search");
    search.order()?;
    if !matches!(search.algorithm, Algorithm::Auto | Algorithm::Dijkstra) {
        Err(search.algorithm.conflict(job, reason))
    } else if search.weight != 1.0 {
        Err(SearchError::conflict("weight", job, reason))
    } else if !matches!(options.heuristic, GraphHeuristic::Auto | GraphHeuristic::Zero) {
        Err(SearchError::conflict(heuristic_label(options), job, reason))
    } else {
        Ok(())
    }
}

fn heuristic_label(options: &GraphOptions) -> String {
    format!("heuristic {}", options.heuristic.name())
}

fn check_algorithm(graph: &Graph, options: &GraphOptions, traced: bool) -> Result<(), SearchError> {
    let (algorithm, limits) = (options.search.algorithm, &options.search.limits);
    let names_heuristic = !matches!(options.heuristic, GraphHeuristic::Auto | GraphHeuristic::Zero);
    let is_distance = matches!(options.heuristic, GraphHeuristic::Euclidean);
    Err(match algorithm {
        Algorithm::Jps => algorithm.conflict("a graph", "it jumps along the rows of a grid"),
        Algorithm::Dijkstra | Algorithm::Bfs if names_heuristic => {
            algorithm.conflict(heuristic_label(options), "it uses no heuristic")
        }
        Algorithm::Bfs if graph.equal_cost.is_none() && limits.max_cost.is_some() => {
            algorithm.conflict("max-cost", "it does not look at costs")
        }
        Algorithm::Bidirectional | Algorithm::Ida if traced => {
            algorithm.conflict("steps or trace", "they follow one open list")
        }
        Algorithm::Bidirectional if names_heuristic && !is_distance => algorithm
            .conflict(heuristic_label(options), "it needs consistent estimates to both ends"),
        _ if is_distance && graph.geometry.is_none() => {
            let reason = "there is no distance to measure";
            SearchError::conflict(heuristic_label(options), "a graph without coordinates", reason)
        }
        _ => return Ok(()),
    })
}

/// The heuristic, and whether it is taken never to overestimate.
fn choose_guidance(
    graph: &Graph,
    options: &GraphOptions,
    starts: &[NodeId],
    goals: &[NodeId],
) -> Result<(Guidance, bool), GraphError> {
    let algorithm = options.search.algorithm;
    let distance = graph.geometry.as_ref().filter(|geometry| geometry.scale(graph) > 0.0);
    let distance = distance.map_or(Guidance::Zero, |geometry| match geometry.places {
        Places::Plane(_) => Guidance::Euclidean,
        Places::Globe(_) => Guidance::GreatCircle,
    });
    let has_several_ends = starts.len().max(goals.len()) > 1;
    let automatic = match algorithm {
        Algorithm::Bidirectional if has_several_ends => Guidance::Zero,
        Algorithm::Dijkstra | Algorithm::Bfs => Guidance::Zero,
        Algorithm::Auto if goals.len() > MOST_GOALS_TO_AIM_AT => Guidance::Zero,
        _ => distance,
    };
    Ok(match &options.heuristic {
        GraphHeuristic::Auto => (automatic, true),
        GraphHeuristic::Euclidean if algorithm == Algorithm::Bidirectional && has_several_ends => {
            let (with, reason) =
                ("heuristic euclidean and several starts or goals", "it balances one pair");
            return Err(algorithm.conflict(with, reason).into());
        }
        GraphHeuristic::Euclidean => (distance, true),
        GraphHeuristic::Landmarks => (Guidance::Landmarks, true),
        GraphHeuristic::Zero => (Guidance::Zero, true),
        GraphHeuristic::Function(_) => (Guidance::Function, true),
        GraphHeuristic::Table(table) => match graph.overestimates(goals, table)?.is_empty() {
            false if algorithm == Algorithm::Auto => (automatic, true),
            passes => (Guidance::Table, passes),
        },
    })
}
