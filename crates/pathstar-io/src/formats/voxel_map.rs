//! Moving AI voxel maps and their scenarios.
//!
//! A `.3dmap` is `voxel X Y Z`, then a wall's `x y z` on each line. A `.3dscen` is `version 1`, the
//! map's name, then `sx sy sz gx gy gz cost ratio` on each line.

use pathstar_grid::{Voxel, VoxelGrid, VoxelWalls, check_voxel_size};

use crate::error::{on_line, refuse};
use crate::table::{Row, Table, find_separator};
use crate::{Expected, LoadOptions, Queries, Result, text};

pub fn recognise(text: &str, extension: &str) -> bool {
    extension == "3dmap" || text::opens_with(text, "voxel ") || text::opens_with(text, "voxel\t")
}

pub fn read(text: &str, options: &LoadOptions) -> Result<VoxelGrid> {
    let rules = options.world.voxel_rules(options.rules)?;
    let mut table = table(text);
    let Some(header) = table.next_row()? else { refuse!("the file is empty") };
    let mut walls = on_line(header.line, || match header.fields().collect::<Vec<_>>()[..] {
        [word, x, y, z] if word.eq_ignore_ascii_case("voxel") => {
            let size = point(&header, [x, y, z])?.map(|side| side.max(0) as u64);
            Ok(VoxelWalls::new(check_voxel_size(size)?)?)
        }
        _ => refuse!("expected `voxel` and the map's three sides"),
    })?;
    while let Some(row) = table.next_row()? {
        on_line(row.line, || {
            if row.fields().count() != 3 {
                refuse!("expected a wall's x, y and z, but found {} fields", row.fields().count());
            }
            let wall = walls.voxel(point(&row, [0, 1, 2].map(|column| row.field(column)))?)?;
            Ok(walls.fill(wall, wall)?)
        })?;
    }
    Ok(VoxelGrid::new(walls, rules)?)
}

pub fn read_scenario(text: &str, grid: &VoxelGrid) -> Result<Queries<Voxel>> {
    let (mut table, mut queries) = (table(text), Queries::new());
    let mut may_be_name = true;
    while let Some(row) = table.next_row()? {
        let is_heading = row.parse(row.field(0)).is_none();
        if is_heading && text::opens_with(row.field(0), "version") {
            continue;
        }
        if std::mem::take(&mut may_be_name) && is_heading {
            continue;
        }
        on_line(row.line, || {
            let fields: Vec<&str> = row.fields().collect();
            let ([sx, sy, sz, gx, gy, gz, cost] | [sx, sy, sz, gx, gy, gz, cost, _]) = fields[..]
            else {
                refuse!(
                    "expected a start's x, y and z, a goal's, a cost and a ratio, but found {} fields",
                    fields.len()
                );
            };
            let voxel = |fields| Ok::<_, crate::Error>(grid.voxel(point(&row, fields)?)?);
            // Published costs were summed from rounded lengths.
            let expected = Expected::new(row.number(cost, "the cost")?, 1e-5, 1e-7);
            queries.push(row.line, (voxel([sx, sy, sz])?, voxel([gx, gy, gz])?), Some(expected));
            Ok(())
        })?;
    }
    Ok(queries)
}

/// The last line is data, whatever heads the file.
fn table(text: &str) -> Table<'_> {
    let last = text.trim_end().rsplit(['\n', '\r']).next().unwrap_or("");
    Table::new(text, find_separator(last).unwrap_or(b' '))
}

pub fn point(row: &Row, [x, y, z]: [&str; 3]) -> Result<[i64; 3]> {
    Ok([row.whole_number(x, "x")?, row.whole_number(y, "y")?, row.whole_number(z, "z")?])
}
