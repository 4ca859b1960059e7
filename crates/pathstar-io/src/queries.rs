//! Files of many queries, each with the answer that the file expects, if it gives one.

use pathstar_grid::{Cell, Grid};

use crate::formats::{query_table, scenario};
use crate::table::Row;
use crate::{Result, Source};

/// Queries in file order. The three lists are equally long.
#[derive(Clone, Debug, PartialEq)]
pub struct Queries<N> {
    /// Each query's start and goal.
    pub pairs: Vec<(N, N)>,
    /// Each query's expected cost.
    pub expected: Vec<Option<Expected>>,
    /// The line that each query stands on.
    pub lines: Vec<u64>,
}

/// The cost that a file gives for a query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expected {
    /// The cost; infinity where there is no path.
    pub cost: f64,
    /// How far the format's rounding may have moved it.
    pub tolerance: f64,
}

impl Expected {
    /// Whether a search's cost, `None` without a path, agrees.
    pub fn matches(&self, cost: Option<f64>) -> bool {
        match cost {
            Some(cost) => self.cost.is_finite() && (cost - self.cost).abs() <= self.tolerance,
            None => self.cost.is_infinite(),
        }
    }

    /// The cost in a table's row, if it has one.
    pub(crate) fn in_row(row: &Row, column: Option<usize>) -> Result<Option<Self>> {
        let cost = column.map(|column| row.field(column)).filter(|cost| !cost.is_empty());
        cost.map(|cost| Ok(Self::new(row.number(cost, "cost")?, 1e-6, 1e-9))).transpose()
    }

    /// Benchmarks write -1 for no path.
    pub(crate) fn new(cost: f64, absolute: f64, relative: f64) -> Self {
        let cost = if cost == -1.0 { f64::INFINITY } else { cost };
        Expected { cost, tolerance: absolute + relative * cost }
    }
}

impl<N> Queries<N> {
    pub(crate) fn new() -> Self {
        Queries { pairs: Vec::new(), expected: Vec::new(), lines: Vec::new() }
    }

    pub(crate) fn push(&mut self, line: u64, pair: (N, N), expected: Option<Expected>) {
        self.pairs.push(pair);
        self.expected.push(expected);
        self.lines.push(line);
    }
}

impl Source {
    /// Reads this input as queries on a grid: a Moving AI scenario, or a table with the columns
    /// `from_x`, `from_y`, `to_x`, `to_y` and perhaps `cost`. A point outside the grid is an error.
    pub fn grid_queries(&self, grid: &Grid) -> Result<Queries<Cell>> {
        self.scenario_or_table(
            |text| scenario::read(text, grid),
            |row, fields| read_pair(row, fields, grid),
        )
    }

    pub(crate) fn scenario_or_table<N>(
        &self,
        read_scenario: impl Fn(&str) -> Result<Queries<N>>,
        read_pair: impl Fn(&Row, [&str; 4]) -> Result<(N, N)>,
    ) -> Result<Queries<N>> {
        self.read_text(|text| match self.extension() == "scen" || scenario::recognise(text) {
            true => read_scenario(text),
            false => query_table::read(text, read_pair),
        })
    }
}

pub(crate) const COORDINATES: [&str; 4] = ["from_x", "from_y", "to_x", "to_y"];

/// Reads a start and a goal from fields in the order of [`COORDINATES`].
pub(crate) fn read_pair(row: &Row, fields: [&str; 4], grid: &Grid) -> Result<(Cell, Cell)> {
    let coordinate = |index: usize| row.whole_number(fields[index], COORDINATES[index]);
    Ok((grid.cell(coordinate(0)?, coordinate(1)?)?, grid.cell(coordinate(2)?, coordinate(3)?)?))
}
