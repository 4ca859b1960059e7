//! Moving AI voxel maps, `.3dmap`: `voxel X Y Z`, then a wall's `x y z` on each line.

use pathstar_grid::{VoxelGrid, VoxelWalls, check_voxel_size};

use crate::error::{on_line, refuse};
use crate::places::SOLID;
use crate::table::Table;
use crate::{Format, LoadOptions, Reading, Result, VoxelMap, text};

pub fn recognise(opening: &str, extension: &str) -> bool {
    extension == "3dmap" || text::header_line(opening, &["voxel"]).is_some()
}

pub fn read(text: &str, options: &LoadOptions) -> Result<VoxelMap> {
    let rules = options.world.voxel_rules(options.rules)?;
    let mut table = Table::from_header(text, "voxel");
    let Some(header) = table.next_row()? else { refuse!("the file is empty") };
    let mut walls = on_line(header.line, || match header.fields().collect::<Vec<_>>()[..] {
        [word, x, y, z] if word.eq_ignore_ascii_case("voxel") => {
            let size = header.whole_numbers([x, y, z], SOLID)?.map(|side| side.max(0) as u64);
            Ok(VoxelWalls::new(check_voxel_size(size)?)?)
        }
        _ => refuse!("expected `voxel` and the map's three sides"),
    })?;
    while let Some(row) = table.next_row()? {
        on_line(row.line, || {
            if row.fields().count() != 3 {
                refuse!("expected a wall's x, y and z, but found {} fields", row.fields().count());
            }
            let fields = [0, 1, 2].map(|column| row.field(column));
            let wall = walls.voxel(row.whole_numbers(fields, SOLID)?)?;
            Ok(walls.fill(wall, wall)?)
        })?;
    }
    let grid = VoxelGrid::new(walls, rules)?;
    Ok(VoxelMap { grid, format: Format::Voxels, reading: Reading::Symbols })
}
