//! Moving AI scenarios: `version 1`, then `bucket map width height sx sy gx gy length` on each line.

use pathstar_grid::{Cell, Grid};

use crate::error::{on_line, refuse};
use crate::queries::read_pair;
use crate::table::{Row, Table, find_separator};
use crate::{Expected, Queries, Result, text};

pub fn recognise(text: &str) -> bool {
    text::opens_with(text, "version ") || text::opens_with(text, "version\t")
}

pub fn read(text: &str, grid: &Grid) -> Result<Queries<Cell>> {
    let first_query = text::lines(text).find(|(_, line)| !is_version(line));
    let separator = first_query.and_then(|(_, line)| find_separator(line)).unwrap_or(b' ');
    let mut table = Table::new(text, separator);
    let mut queries = Queries::new();
    while let Some(row) = table.next_row()? {
        if !is_version(row.field(0)) {
            let (pair, expected) = on_line(row.line, || read_query(&row, grid))?;
            queries.push(row.line, pair, Some(expected));
        }
    }
    Ok(queries)
}

fn is_version(text: &str) -> bool {
    text::opens_with(text.trim_start_matches('"'), "version")
}

fn read_query(row: &Row, grid: &Grid) -> Result<((Cell, Cell), Expected)> {
    // Counted from the end, because the map's name may hold spaces.
    let fields: Vec<&str> = row.fields().collect();
    let [_bucket, _map, .., width, height, sx, sy, gx, gy, length] = fields[..] else {
        refuse!(
            "expected the 9 fields bucket, map, width, height, start x, start y, goal x, goal y and \
             length, but found {}",
            fields.len()
        );
    };
    let size = (row.whole_number(width, "the width")?, row.whole_number(height, "the height")?);
    if size != (grid.width().into(), grid.height().into()) {
        refuse!(
            "the scenario is for a map of {} x {}, but this map is {} x {}",
            size.0,
            size.1,
            grid.width(),
            grid.height()
        );
    }
    // Published lengths have as few as 2 decimals or 6 significant digits.
    let expected = Expected::new(row.number(length, "the length")?, 0.006, 1e-5);
    Ok((read_pair(row, [sx, sy, gx, gy], grid)?, expected))
}
