//! Queries for any-angle paths, whose ends may lie anywhere in a cell.

use pathstar_core::{SearchError, SearchOptions};
use pathstar_grid::{AnyAngle, Grid, GridOptions, Heuristic, Point};

use crate::formats::scenario;
use crate::queries::COORDINATES;
use crate::table::Row;
use crate::{Expected, Queries, Result, Source};

impl Source {
    /// Reads this input as queries on `map`, which was made from `grid`.
    ///
    /// A scenario names cells and means their top-left corners, as in the Grid-Based Path Planning
    /// Competition. A table gives the points themselves, with fractions if need be.
    pub fn any_angle_queries(&self, grid: &Grid, map: &AnyAngle) -> Result<Queries<Point>> {
        let read_pair = |row: &Row, fields: [&str; 4]| {
            let at = |index: usize| row.number(fields[index], COORDINATES[index]);
            Ok((map.point(at(0)?, at(1)?)?, map.point(at(2)?, at(3)?)?))
        };
        self.scenario_or_table(|text| read_scenario(text, grid), read_pair)
    }
}

fn read_scenario(text: &str, grid: &Grid) -> Result<Queries<Point>> {
    let Queries { pairs, expected, lines } = scenario::read(text, grid)?;
    let corners = |(from, to)| (Point::top_left(from), Point::top_left(to));
    let strict = |expected: Option<Expected>| Some(Expected::new(expected?.cost, 0.0, 1e-6));
    Ok(Queries {
        pairs: pairs.into_iter().map(corners).collect(),
        expected: expected.into_iter().map(strict).collect(),
        lines,
    })
}

/// The part of a grid's options that an any-angle query takes. Its path is always waypoints.
///
/// # Errors
/// If any other option is in use.
pub fn any_angle_options(options: &GridOptions) -> std::result::Result<SearchOptions, SearchError> {
    let GridOptions {
        search,
        heuristic,
        waypoints: _,
        partial,
        snap,
        size,
        terrain_costs,
        blocked,
        turn_cost,
        straightest,
        smooth,
    } = options;
    let others = [
        (*heuristic != Heuristic::Auto, "heuristic"),
        (*partial, "partial"),
        (*snap != 0.0, "snap"),
        (*size != 1, "size"),
        (!terrain_costs.is_empty(), "terrain-costs"),
        (!blocked.is_empty(), "blocked"),
        (*turn_cost != 0.0, "turn-cost"),
        (*straightest, "straightest"),
        (*smooth, "smooth"),
    ];
    match others.into_iter().find(|&(is_used, _)| is_used) {
        Some((_, name)) => {
            Err(SearchError::conflict(name, "moves any", "it needs steps from cell to cell"))
        }
        None => Ok(search.clone()),
    }
}
