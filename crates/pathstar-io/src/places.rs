//! How a table's fields name a place on each kind of map. Queries, points and fixtures share this.

use pathstar_grid::{AnyAngle, Cell, Grid, Point, Position, Voxel, VoxelGrid, WorldOptions};

use crate::Result;
use crate::table::Record;

pub(crate) const FLAT: [&str; 2] = ["x", "y"];
pub(crate) const SOLID: [&str; 3] = ["x", "y", "z"];

/// The columns of two places: `from_x`, `from_y`, `to_x` and `to_y` for the axes `x` and `y`.
pub(crate) fn both_ends(axes: &[&str]) -> Vec<String> {
    let columns = |end| axes.iter().map(move |axis| format!("{end}_{axis}"));
    columns("from").chain(columns("to")).collect()
}

pub(crate) fn cell(grid: &Grid, at: Record) -> Result<Cell> {
    Ok(grid.cell(at.whole_number(0)?, at.whole_number(1)?)?)
}

pub(crate) fn point(map: &AnyAngle, at: Record) -> Result<Point> {
    Ok(map.point(at.number(0)?, at.number(1)?)?)
}

pub(crate) fn voxel(grid: &VoxelGrid, at: Record) -> Result<Voxel> {
    Ok(grid.voxel([at.whole_number(0)?, at.whole_number(1)?, at.whole_number(2)?])?)
}

pub(crate) fn position(options: &WorldOptions, at: Record) -> Result<Position> {
    let along = if options.geographic { Record::degrees } else { Record::number };
    let (x, y) = (along(at, 0)?, along(at, 1)?);
    Ok(Position { x, y, z: (at.len() == 3).then(|| at.number(2)).transpose()? })
}
