//! Options that are out of range, or cannot be honoured together. All others combine.

use pathstar_core::{Algorithm, SearchError};

use super::Purpose;
use crate::{COST_LIMITS, Grid, GridOptions, Heuristic, Moves, Wrap};

/// With headings a cell has nine states, so larger maps would take too much address space.
const MAX_CELLS_WITH_TURNS: u64 = 1 << 26;

type Check = Result<(), SearchError>;

#[inline]
pub(crate) fn check(grid: &Grid, options: &GridOptions, purpose: Purpose) -> Check {
    let GridOptions { size, snap, turn_cost, straightest, partial, smooth, heuristic, .. } =
        *options;
    let is_default = (size, snap, turn_cost, heuristic) == (1, 0.0, 0.0, Heuristic::Auto)
        && !(straightest || partial || smooth)
        && options.terrain_costs.is_empty()
        && options.blocked.is_empty()
        && purpose == Purpose::Path;
    if is_default {
        Ok(())
    } else {
        check_ranges(grid, options).and_then(|()| check_pairs(grid, options, purpose))
    }
}

fn check_ranges(grid: &Grid, options: &GridOptions) -> Check {
    let require = |holds: bool, option, expected, value| match holds {
        true => Ok(()),
        false => Err(SearchError::BadOption { option, expected, value }),
    };
    let GridOptions { size, snap, turn_cost, .. } = *options;
    let fits = (1..=grid.width().min(grid.height())).contains(&size);
    require(fits, "size", "from 1 to the map's shorter side", size.into())?;
    require(snap >= 0.0, "snap", "zero or more", snap)?;
    require(
        (0.0..=*COST_LIMITS.end()).contains(&turn_cost),
        "turn-cost",
        "from 0 to 1e290",
        turn_cost,
    )
}

/// The first of these that is in use.
fn first<const N: usize>(choices: [(bool, &'static str); N]) -> Option<&'static str> {
    choices.into_iter().find_map(|(is_used, name)| is_used.then_some(name))
}

fn turns(options: &GridOptions) -> Option<&'static str> {
    first([(options.turn_cost > 0.0, "turn-cost"), (options.straightest, "straightest")])
}

/// The name of something that changes which moves a unit has, or what they cost.
pub(crate) fn what_is_not_plain(grid: &Grid, options: &GridOptions) -> Option<&'static str> {
    turns(options).or(first([
        (grid.rules.moves == Moves::Hex, "moves hex"),
        (grid.rules.wrap != Wrap::None, "wrap"),
        (!grid.fixtures.portals.is_empty(), "link"),
        (grid.fixtures.has_barriers(), "walls between cells or one-way cells"),
        (!options.terrain_costs.is_empty(), "terrain costs"),
        (!options.blocked.is_empty(), "blocked cells"),
    ]))
}

fn check_pairs(grid: &Grid, options: &GridOptions, purpose: Purpose) -> Check {
    let refuse = |one: Option<&str>, other: Option<&str>, reason| match one.zip(other) {
        Some((one, other)) => Err(SearchError::conflict(one, other, reason)),
        None => Ok(()),
    };
    let (algorithm, heuristic) = (options.search.algorithm, options.heuristic);
    let refuse_algorithm = |applies: bool, other: Option<&str>, reason| match other {
        Some(other) if applies => Err(algorithm.conflict(other, reason)),
        _ => Ok(()),
    };
    let hex = (grid.rules.moves == Moves::Hex).then_some("moves hex");
    let (size, partial) =
        ((options.size > 1).then_some("size"), options.partial.then_some("partial"));
    let smooth = options.smooth.then_some("smooth");
    let named_heuristic = first([
        (heuristic == Heuristic::Manhattan, "heuristic manhattan"),
        (heuristic == Heuristic::Octile, "heuristic octile"),
    ]);

    refuse(size.or(smooth).or(named_heuristic), hex, "it is defined for square cells")?;
    let barriers = grid.fixtures.has_barriers().then_some("walls between cells or one-way cells");
    refuse(size, barriers, "those act on a unit of one cell")?;
    if !options.blocked.is_empty() {
        grid.refuse_under_radius("blocked cells")?;
    }
    if options.terrain_costs.iter().any(|&(_, cost)| cost == f64::INFINITY) {
        grid.refuse_under_radius("a terrain cost of infinity")?;
    }
    let classes = (!options.terrain_costs.is_empty()).then_some("terrain costs");
    let has_floats = grid.terrain.floats.is_some().then_some("this map's costs");
    refuse(classes, has_floats, "terrain classes are whole numbers from 1 to 255")?;
    let is_huge = u64::from(grid.width()) * u64::from(grid.height()) > MAX_CELLS_WITH_TURNS;
    refuse(
        turns(options),
        is_huge.then_some("a map this large"),
        "the limit is 8192 x 8192 cells",
    )?;

    let uses_heuristic = !matches!(heuristic, Heuristic::Auto | Heuristic::Zero);
    let any_heuristic = uses_heuristic.then(|| format!("heuristic {heuristic}"));
    let is_blind = matches!(algorithm, Algorithm::Dijkstra | Algorithm::Bfs);
    refuse_algorithm(is_blind, any_heuristic.as_deref(), "it uses no heuristic")?;
    refuse_algorithm(algorithm == Algorithm::Bfs, turns(options), "it counts moves alone")?;
    let is_inexact = algorithm == Algorithm::Greedy || options.search.weight > 1.0;
    let straightest = options.straightest.then_some("straightest");
    refuse(
        is_inexact.then_some("greedy or weighted search"),
        straightest,
        "it chooses among shortest paths",
    )?;
    refuse_algorithm(
        algorithm == Algorithm::Jps,
        partial,
        "a partial path may end at a cell that it jumps over",
    )?;
    let is_two_way = algorithm == Algorithm::Bidirectional;
    let trace = (purpose == Purpose::Trace).then_some("steps or trace");
    refuse_algorithm(
        is_two_way,
        trace.or(partial).or(turns(options)),
        "that needs one search, from the start",
    )?;
    let shape = what_is_not_plain(grid, &GridOptions::default());
    refuse(
        is_two_way.then_some("algorithm bidirectional").and(any_heuristic.as_deref()),
        shape,
        "bidirectional search uses no heuristic there",
    )?;

    if let Purpose::Field { .. } = purpose {
        let is_other = !matches!(algorithm, Algorithm::Auto | Algorithm::Dijkstra);
        refuse_algorithm(is_other, Some("a field"), "a field is Dijkstra's algorithm")?;
        let for_paths =
            first([(options.search.weight > 1.0, "weight"), (options.waypoints, "waypoints")]);
        let for_paths =
            any_heuristic.as_deref().or(for_paths).or(turns(options)).or(partial).or(smooth);
        refuse(for_paths, Some("a field"), "it applies to a single path")?;
    }
    Ok(())
}
