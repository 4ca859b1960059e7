//! Files of points, such as those between which a matrix gives the costs.

use pathstar_graph::{Graph, NodeIndex};
use pathstar_grid::{AnyAngle, Cell, Grid, Point, Position, Voxel, VoxelGrid, WorldOptions};

use crate::graphs::NODE_COLUMNS;
use crate::places::{self, FLAT, SOLID};
use crate::table::{Columns, Record};
use crate::{Result, Source};

/// Points in file order. The two lists are equally long.
#[derive(Clone, Debug, PartialEq)]
pub struct Points<N> {
    /// What the file calls each.
    pub ids: Vec<String>,
    /// Where each is.
    pub places: Vec<N>,
}

impl Source {
    /// Reads this input as a table with the columns `x`, `y` and perhaps `id`. A point without an
    /// id is called by its cell. One outside the grid is an error.
    pub fn grid_points(&self, grid: &Grid) -> Result<Points<Cell>> {
        self.read_points(&[FLAT], |at| places::cell(grid, at), Cell::to_string)
    }

    /// Like [`grid_points`](Self::grid_points), with fractions if need be.
    pub fn any_angle_points(&self, map: &AnyAngle) -> Result<Points<Point>> {
        self.read_points(&[FLAT], |at| places::point(map, at), Point::to_string)
    }

    /// Reads this input as a table with the columns `x`, `y`, `z` and perhaps `id`.
    pub fn voxel_points(&self, grid: &VoxelGrid) -> Result<Points<Voxel>> {
        self.read_points(&[SOLID], |at| places::voxel(grid, at), Voxel::to_string)
    }

    /// Reads this input as a table with a column for each of the [`WorldOptions::axes`], and
    /// perhaps `id`.
    pub fn world_points(&self, options: &WorldOptions) -> Result<Points<Position>> {
        self.read_points(&[options.axes()], |at| places::position(options, at), Position::to_string)
    }

    /// Reads this input as a table whose `id` column names nodes of the graph.
    pub fn graph_points(&self, graph: &Graph) -> Result<Points<NodeIndex>> {
        self.read_text(|text| {
            let mut points = Points { ids: Vec::new(), places: Vec::new() };
            Columns::require(text, &NODE_COLUMNS)?.each(|node| {
                points.places.push(graph.node(node.text(0))?);
                points.ids.push(node.text(0).to_owned());
                Ok(())
            })?;
            Ok(points)
        })
    }

    /// Reads a table by the first set of `axes` that it has. `call` names a point without an id.
    pub(crate) fn read_points<'a, N>(
        &self,
        axes: &[impl AsRef<[&'a str]>],
        place: impl Fn(Record) -> Result<N>,
        call: impl Fn(&N) -> String,
    ) -> Result<Points<N>> {
        self.read_text(|text| {
            let table = Columns::require(text, axes)?;
            let id_column = table.optional(&["id", "name"])?;
            let mut points = Points { ids: Vec::new(), places: Vec::new() };
            table.each(|at| {
                let (place, id) = (place(at)?, id_column.map_or("", |column| at.row.field(column)));
                points.ids.push(if id.is_empty() { call(&place) } else { id.to_owned() });
                points.places.push(place);
                Ok(())
            })?;
            Ok(points)
        })
    }
}
