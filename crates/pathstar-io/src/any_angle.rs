//! Queries for any-angle paths, whose ends may lie anywhere in a cell.

use pathstar_grid::{AnyAngle, Grid, Point};

use crate::formats::scenario;
use crate::queries::COORDINATES;
use crate::table::Row;
use crate::{Expected, Points, Queries, Result, Source};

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

    /// Like [`grid_points`](Self::grid_points), with fractions if need be.
    pub fn any_angle_points(&self, map: &AnyAngle) -> Result<Points<Point>> {
        self.read_points(&["x", "y"], |row, at| {
            Ok(map.point(row.number(at[0], "x")?, row.number(at[1], "y")?)?)
        })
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
