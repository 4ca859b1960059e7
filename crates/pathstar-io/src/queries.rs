//! Files of many queries, each with the answer that the file expects, if it gives one.

use pathstar_graph::{Graph, NodeIndex};
use pathstar_grid::{AnyAngle, Cell, Grid, Point, Position, Voxel, VoxelGrid, WorldOptions};

use crate::formats::scenario;
use crate::places::{self, FLAT, SOLID, both_ends};
use crate::table::{Columns, Record, Row};
use crate::{Result, Source, graphs};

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
        self.read_text(|text| match scenario::recognise(text, &self.extension()) {
            true => scenario::read_flat(text, grid),
            false => read_table(text, &[FLAT], |at| places::cell(grid, at)),
        })
    }

    /// Reads this input as queries on `map`, which was made from `grid`.
    ///
    /// A scenario names cells and means their top-left corners, as in the Grid-Based Path Planning
    /// Competition. A table gives the points themselves, with fractions if need be.
    pub fn any_angle_queries(&self, grid: &Grid, map: &AnyAngle) -> Result<Queries<Point>> {
        self.read_text(|text| {
            if !scenario::recognise(text, &self.extension()) {
                return read_table(text, &[FLAT], |at| places::point(map, at));
            }
            let Queries { pairs, expected, lines } = scenario::read_flat(text, grid)?;
            let corners = |(from, to)| (Point::top_left(from), Point::top_left(to));
            let strict =
                |expected: Option<Expected>| Some(Expected::new(expected?.cost, 0.0, 1e-6));
            Ok(Queries {
                pairs: pairs.into_iter().map(corners).collect(),
                expected: expected.into_iter().map(strict).collect(),
                lines,
            })
        })
    }

    /// Reads this input as queries on a voxel map: a `.3dscen` file, or a table with the columns
    /// `from_x`, `from_y`, `from_z`, `to_x`, `to_y`, `to_z` and perhaps `cost`.
    pub fn voxel_queries(&self, grid: &VoxelGrid) -> Result<Queries<Voxel>> {
        self.read_text(|text| match scenario::recognise(text, &self.extension()) {
            true => scenario::read_solid(text, grid),
            false => read_table(text, &[SOLID], |at| places::voxel(grid, at)),
        })
    }

    /// Reads this input as queries in world units: a table with the columns `from_x`, `from_y`,
    /// `to_x` and `to_y`, or `from_lon`, `from_lat`, `to_lon` and `to_lat` on a geographic map; also
    /// `from_z` and `to_z` if the map has a ceiling; and perhaps `cost`.
    pub fn world_queries(&self, options: &WorldOptions) -> Result<Queries<Position>> {
        self.read_text(|text| {
            read_table(text, &[options.axes()], |at| places::position(options, at))
        })
    }

    /// Reads this input as a table with the columns `from`, `to` and perhaps `cost`. A node that
    /// the graph lacks is an error.
    pub fn graph_queries(&self, graph: &Graph) -> Result<Queries<NodeIndex>> {
        self.read_text(|text| {
            let table = graphs::open_ends(text)?;
            let table = table.ok_or_else(|| Columns::missing(text, &["from", "to"]))?;
            read_rows(table, |node| Ok(graph.node(node.text(0))?))
        })
    }
}

/// Reads a table by the first set of `axes` that it has for both ends.
pub(crate) fn read_table<'a, N>(
    text: &str,
    axes: &[impl AsRef<[&'a str]>],
    place: impl Fn(Record) -> Result<N>,
) -> Result<Queries<N>> {
    let choices = Vec::from_iter(axes.iter().map(|axes| both_ends(axes.as_ref())));
    read_rows(Columns::require(text, &choices)?, place)
}

fn read_rows<N>(table: Columns, place: impl Fn(Record) -> Result<N>) -> Result<Queries<N>> {
    let (cost_column, mut queries) = (table.optional(&["cost"])?, Queries::new());
    table.each(|query| {
        let [from, to] = query.split(query.len() / 2);
        let pair = (place(from)?, place(to)?);
        queries.push(query.row.line, pair, Expected::in_row(query.row, cost_column)?);
        Ok(())
    })?;
    Ok(queries)
}
