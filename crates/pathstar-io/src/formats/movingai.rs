//! Moving AI benchmark maps (Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012).
//!
//! Here `G` and `S` are ground and swamp, not markers.

use pathstar_grid::{Grid, check_size};

use crate::error::{on_line, quoted, refuse};
use crate::{Error, Format, GridMap, LoadOptions, Reading, Result, text};

/// What the first line of the header may be.
const OPENERS: [&str; 3] = ["type octile", "height", "width"];

pub fn recognise(opening: &str) -> bool {
    text::header_line(opening, &OPENERS).is_some()
}

pub fn read(text: &str, options: &LoadOptions) -> Result<GridMap> {
    // A map of another type has its own rules, so that line is never passed over as a title.
    let first = text::header_line(text, &OPENERS).unwrap_or(1);
    let is_type = |entry: &str| entry.get(..5).is_some_and(|it| it.eq_ignore_ascii_case("type "));
    let mut lines = text::lines(text).skip_while(|&(line, entry)| line < first && !is_type(entry));
    let (width, height) = read_header(&mut lines)?;
    let mut rows = Vec::new();
    for (line, row) in lines {
        on_line(line, || {
            if rows.len() == height as usize {
                refuse!("the header says {height} rows, but there are more");
            }
            check_row(row, rows.len(), width)
        })?;
        rows.push(row);
    }
    if rows.len() < height as usize {
        refuse!("the header says {height} rows, but the file ends after {}", rows.len());
    }
    let walls = rows.iter().flat_map(|row| row.bytes()).map(is_wall);
    let grid = Grid::from_walls(width, height, walls, options.rules)?;
    Ok(GridMap::unmarked(grid, Format::MovingAi, Reading::Symbols))
}

fn read_header<'a>(lines: &mut impl Iterator<Item = (u64, &'a str)>) -> Result<(u32, u32)> {
    let (mut width, mut height, mut size_line) = (None, None, 1);
    for (line, entry) in lines {
        let at_fault = |message: String| Error::invalid(message).on_line(line);
        let (key, value) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
        let (key, value) = (key.to_lowercase(), value.trim());
        let side = match &*key {
            "type" if value.eq_ignore_ascii_case("octile") => continue,
            "width" => &mut width,
            "height" => &mut height,
            "map" => break,
            _ => {
                let expected = "expected \"type octile\", \"height\", \"width\" or \"map\"";
                return Err(at_fault(format!("{expected}, but found {}", quoted(entry))));
            }
        };
        let not_a_size =
            |_| at_fault(format!("the {key} is {}, which is not a size", quoted(value)));
        *side = Some(value.parse().map_err(not_a_size)?);
        size_line = line;
    }
    let (Some(width), Some(height)) = (width, height) else {
        refuse!("the header must give the height and the width");
    };
    on_line(size_line, || Ok(check_size(width, height)?))
}

fn is_wall(terrain: u8) -> bool {
    (terrain == b'@') | (terrain == b'O') | (terrain == b'T') | (terrain == b'W')
}

fn is_terrain(terrain: u8) -> bool {
    is_wall(terrain) | (terrain == b'.') | (terrain == b'G') | (terrain == b'S')
}

fn check_row(row: &str, y: usize, width: u32) -> Result<()> {
    // Counting, unlike searching, compiles to vector instructions.
    if row.bytes().filter(|&terrain| !is_terrain(terrain)).count() > 0 {
        let x = row.bytes().take_while(|&terrain| is_terrain(terrain)).count();
        let found = quoted(&row[x..].chars().take(1).collect::<String>());
        refuse!(
            "cell {x},{y} is {found}; a Moving AI map has . G S for free and @ O T W for walls"
        );
    }
    if row.len() != width as usize {
        refuse!("this row has {} cells, but the header says {width}", row.len());
    }
    Ok(())
}
