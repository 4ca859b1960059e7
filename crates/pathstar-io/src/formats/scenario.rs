//! Moving AI scenarios: a line such as `version 1`, then a query on each line.
//!
//! In a `.scen` that is `bucket map width height sx sy gx gy length`. A `.3dscen` first names its
//! map, and has `sx sy sz gx gy gz cost ratio`.

use pathstar_grid::{Cell, Grid, Voxel, VoxelGrid};

use crate::error::{on_line, refuse};
use crate::table::{Columns, Row, Table};
use crate::{Expected, Queries, Result, text};

pub fn recognise(text: &str, extension: &str) -> bool {
    // A table of queries may have a version for its title.
    let is_table = || matches!(Columns::find(text, &[["from_x"]]), Ok(Some(_)));
    matches!(extension, "scen" | "3dscen")
        || text::header_line(text, &["version"]).is_some() && !is_table()
}

/// `read_query` may pass over a row.
fn read<N>(
    text: &str,
    mut read_query: impl FnMut(&Row) -> Result<Option<((N, N), Expected)>>,
) -> Result<Queries<N>> {
    let (mut table, mut queries) = (Table::from_header(text, "version"), Queries::new());
    while let Some(row) = table.next_row()? {
        // Files that were joined end to end repeat this line.
        let first = row.field(0);
        let is_version = first.eq_ignore_ascii_case("version") || text::is_header(first, "version");
        if !is_version && let Some((pair, expected)) = on_line(row.line, || read_query(&row))? {
            queries.push(row.line, pair, Some(expected));
        }
    }
    Ok(queries)
}

pub fn read_flat(text: &str, grid: &Grid) -> Result<Queries<Cell>> {
    read(text, |row| {
        // Counted from the end, because the map's name may hold spaces.
        let fields: Vec<&str> = row.fields().collect();
        let [_bucket, _map, .., width, height, sx, sy, gx, gy, length] = fields[..] else {
            refuse!(
                "expected the 9 fields bucket, map, width, height, start x, start y, goal x, goal y \
                 and length, but found {}",
                fields.len()
            );
        };
        let [width, height] = row.whole_numbers([width, height], ["the width", "the height"])?;
        if (width, height) != (grid.width().into(), grid.height().into()) {
            refuse!(
                "the scenario is for a map of {width} x {height}, but this map is {} x {}",
                grid.width(),
                grid.height()
            );
        }
        let [sx, sy, gx, gy] =
            row.whole_numbers([sx, sy, gx, gy], ["start x", "start y", "goal x", "goal y"])?;
        // Published lengths have as few as 2 decimals or 6 significant digits.
        let expected = Expected::new(row.number(length, "the length")?, 0.006, 1e-5);
        Ok(Some(((grid.cell(sx, sy)?, grid.cell(gx, gy)?), expected)))
    })
}

pub fn read_solid(text: &str, grid: &VoxelGrid) -> Result<Queries<Voxel>> {
    let mut is_first = true;
    read(text, |row| {
        let names_map = row.fields().last().is_some_and(|last| row.parse(last).is_none());
        if std::mem::take(&mut is_first) && names_map {
            return Ok(None);
        }
        let fields: Vec<&str> = row.fields().collect();
        let ([sx, sy, sz, gx, gy, gz, cost] | [sx, sy, sz, gx, gy, gz, cost, _]) = fields[..]
        else {
            refuse!(
                "expected a start's x, y and z, a goal's, a cost and a ratio, but found {} fields",
                fields.len()
            );
        };
        let from = row.whole_numbers([sx, sy, sz], ["start x", "start y", "start z"])?;
        let to = row.whole_numbers([gx, gy, gz], ["goal x", "goal y", "goal z"])?;
        // Published costs were summed from rounded lengths.
        let expected = Expected::new(row.number(cost, "the cost")?, 1e-5, 1e-7);
        Ok(Some(((grid.voxel(from)?, grid.voxel(to)?), expected)))
    })
}
