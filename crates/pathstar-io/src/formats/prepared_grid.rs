//! A grid in a `.pathstar` file: its cells, rules, fixtures, marks and index.

use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use pathstar_core::SearchError;
use pathstar_grid::{Cell, Direction, Grid, Rules, StoredIndex, check_size};

use crate::container::{Container, Section, Tag, Writer, corrupted};
use crate::error::refuse;
use crate::{Cause, Format, GridMap, Kind, LoadOptions, Reading, Result, write_atomically};

pub(crate) const KIND: Tag = *b"GRID";
const RULES: Tag = *b"RULE";
const BYTE_COSTS: Tag = *b"CST1";
const FLOAT_COSTS: Tag = *b"CST8";
const LINKS: Tag = *b"LINK";
const THIN_WALLS: Tag = *b"WALL";
const ONE_WAYS: Tag = *b"WAYS";
const RADIUS: Tag = *b"RADI";
const MARKS: Tag = *b"MARK";
const LABELS: Tag = *b"HUBS";
const LANDMARKS: Tag = *b"LAND";

const WAYS: [Direction; 4] = [Direction::East, Direction::South, Direction::West, Direction::North];

/// Saves a grid with its index, if it has one, and the cells marked `S` and `G`, if any.
/// [`load`](crate::load) reads it back. A save that fails leaves an existing file whole.
pub fn save_grid(
    path: impl AsRef<Path>,
    grid: &Grid,
    starts: &[Cell],
    goals: &[Cell],
) -> Result<()> {
    starts
        .iter()
        .chain(goals)
        .try_for_each(|cell| grid.cell(cell.x.into(), cell.y.into()).map(drop))?;
    write_atomically(path, |out| write_grid(out, grid, starts, goals))
}

/// Like [`save_grid`], to a stream. The marks must be on the map.
pub fn write_grid(
    out: &mut dyn Write,
    grid: &Grid,
    starts: &[Cell],
    goals: &[Cell],
) -> io::Result<()> {
    let (mut file, rules) = (Writer::new(KIND), grid.rules());
    file.section(RULES).number(grid.width()).number(grid.height()).number(rules.diagonal_cost);
    for word in
        [rules.moves.name(), rules.corners.name(), rules.wrap.name(), rules.hex_layout.name()]
    {
        file.text(word);
    }
    let narrow = |cost: f64| match cost {
        f64::INFINITY => Some(0),
        _ => Some(cost as u8).filter(|&byte| f64::from(byte) == cost),
    };
    match grid.costs().map(narrow).collect::<Option<Vec<u8>>>() {
        Some(bytes) => file.section(BYTE_COSTS).array(&bytes),
        None => file.section(FLOAT_COSTS).array(&grid.costs().collect::<Vec<_>>()),
    };

    let numbers = |cells: &[Cell]| -> Vec<u32> {
        cells.iter().map(|cell| cell.y * grid.width() + cell.x).collect()
    };
    let (froms, tos, costs): (Vec<_>, Vec<_>, Vec<_>) = grid.links().collect();
    file.section(LINKS).array(&numbers(&froms)).array(&numbers(&tos)).array(&costs);
    let (near, far): (Vec<_>, Vec<_>) = grid.walls_between().collect();
    file.section(THIN_WALLS).array(&numbers(&near)).array(&numbers(&far));
    let code = |way| WAYS.iter().take_while(|&&other| other != way).count() as u8;
    let (cells, ways): (Vec<_>, Vec<_>) =
        grid.one_way_cells().map(|(cell, way)| (cell, code(way))).collect();
    file.section(ONE_WAYS).array(&numbers(&cells)).array(&ways);
    if grid.radius() > 0.0 {
        file.section(RADIUS).number(grid.radius());
    }
    file.section(MARKS).array(&numbers(starts)).array(&numbers(goals));

    match grid.stored_index() {
        Some(StoredIndex::Labels { bends }) => file.section(LABELS).array(bends),
        Some(StoredIndex::Landmarks { count, quantum, potentials }) => {
            file.section(LANDMARKS).number(count as u32).number(quantum).array(potentials)
        }
        None => &mut file,
    };
    file.write_to(out)
}

pub(crate) fn read(mut file: Container, options: &LoadOptions) -> Result<GridMap> {
    options.graph.check_unused()?;
    if options.kind == Some(Kind::Graph) {
        refuse!("--kind graph was given, but the file holds a grid");
    }
    let (width, height, rules) = file.required(RULES, read_rules)?;
    if options.values.is_some() {
        refuse!("--values does not apply to a .pathstar file, which holds costs");
    }
    check_rules(options, rules)?;
    let mut grid = read_cells(&mut file, width, height, rules)?;
    read_fixtures(&mut file, &mut grid)?;
    file.optional(RADIUS, |section| grid.restore_radius(section.number()?).map_err(corrupted))?;
    let (starts, goals) =
        file.required(MARKS, |marks| Ok((cells(marks, &grid)?, cells(marks, &grid)?)))?;

    let check =
        |section: &Section, fits| if fits { Ok(()) } else { section.fault("does not fit its map") };
    let labels = file.optional(LABELS, |section| {
        let fits = grid.restore_labels(section.array()?);
        check(section, fits)
    })?;
    if labels.is_none() {
        file.optional(LANDMARKS, |section| {
            let (count, quantum) = (section.number::<u32>()?, section.number()?);
            let fits = grid.restore_landmarks(count as usize, quantum, section.raw::<u16>()?);
            check(section, fits)
        })?;
    }
    file.finish()?;
    Ok(GridMap { starts, goals, ..GridMap::unmarked(grid, Format::Prepared, Reading::Symbols) })
}

/// Refuses an option that contradicts the rules that the file `holds`.
fn check_rules(options: &LoadOptions, holds: Rules) -> Result<()> {
    let words = |Rules { moves, corners, diagonal_cost, wrap, hex_layout }| {
        [
            ("moves", moves.to_string()),
            ("corners", corners.to_string()),
            ("diagonal-cost", diagonal_cost.to_string()),
            ("wrap", wrap.to_string()),
            ("hex-layout", hex_layout.to_string()),
        ]
    };
    let refusal = |option: String, with: String, reason| {
        Err(Cause::Options(SearchError::conflict(option, with, reason)).into())
    };
    let others = words(holds).into_iter().zip(words(Rules::default()));
    for ((name, given), ((_, held), (_, usual))) in words(options.rules).into_iter().zip(others) {
        if given != held && (given != usual || options.stated_rules.contains(&name)) {
            let (option, file) = (format!("{name} {given}"), format!("a file prepared for {held}"));
            return refusal(option, file, "leave it out, or prepare the map again");
        }
    }
    if options.world.radius.is_some() {
        let reason = "its walls already allow for any radius that it was prepared with";
        return refusal("radius".into(), "a .pathstar file".into(), reason);
    }
    Ok(())
}

fn read_rules(section: &mut Section) -> Result<(u32, u32, Rules)> {
    fn word<T: FromStr>(section: &mut Section) -> Result<T> {
        section.text()?.parse().or_else(|_| section.fault("names an unknown rule"))
    }
    let (width, height) = (section.number::<u32>()?, section.number::<u32>()?);
    check_size(width.into(), height.into()).map_err(corrupted)?;
    let rules = Rules {
        diagonal_cost: section.number()?,
        moves: word(section)?,
        corners: word(section)?,
        wrap: word(section)?,
        hex_layout: word(section)?,
    };
    Ok((width, height, rules))
}

fn read_cells(file: &mut Container, width: u32, height: u32, rules: Rules) -> Result<Grid> {
    // A size that the file does not back with cells must not be allocated.
    let check = |section: &Section, count: usize| match count == width as usize * height as usize {
        true => Ok(()),
        false => section.fault("does not have one value for each cell"),
    };
    let narrow = file.optional(BYTE_COSTS, |section| {
        let bytes = section.bytes()?;
        check(section, bytes.len())?;
        if bytes.iter().fold(0, |all, byte| all | byte) <= 1 {
            return Ok(Grid::from_walls(width, height, bytes.iter().map(|&byte| byte == 0), rules));
        }
        let costs = bytes.iter().map(|&byte| if byte == 0 { f64::INFINITY } else { byte.into() });
        Ok(Grid::from_costs(width, height, costs, rules))
    })?;
    let grid = match narrow {
        Some(grid) => grid,
        None => file.required(FLOAT_COSTS, |section| {
            let costs = section.values()?;
            check(section, costs.len())?;
            Ok(Grid::from_costs(width, height, costs, rules))
        })?,
    };
    grid.map_err(corrupted)
}

fn read_fixtures(file: &mut Container, grid: &mut Grid) -> Result<()> {
    let alike =
        |section: &Section, lengths: &[usize]| match lengths.iter().all(|&n| n == lengths[0]) {
            true => Ok(()),
            false => section.fault("has lists of different lengths"),
        };
    file.required(LINKS, |section| {
        let (froms, tos, costs) = (cells(section, grid)?, cells(section, grid)?, section.array()?);
        alike(section, &[froms.len(), tos.len(), costs.len()])?;
        let mut links = froms.into_iter().zip(tos).zip(costs);
        links.try_for_each(|((from, to), cost)| grid.set_link(from, to, cost).map_err(corrupted))
    })?;
    file.required(THIN_WALLS, |section| {
        let (near, far) = (cells(section, grid)?, cells(section, grid)?);
        alike(section, &[near.len(), far.len()])?;
        near.into_iter()
            .zip(far)
            .try_for_each(|(a, b)| grid.set_wall_between(a, b, true).map_err(corrupted))
    })?;
    file.required(ONE_WAYS, |section| {
        let (cells, codes) = (cells(section, grid)?, section.bytes()?);
        alike(section, &[cells.len(), codes.len()])?;
        cells.into_iter().zip(codes).try_for_each(|(cell, &code)| {
            match WAYS.get(usize::from(code)) {
                Some(&way) => grid.set_one_way(cell, Some(way)).map_err(corrupted),
                None => section.fault("holds an unknown direction"),
            }
        })
    })
}

/// Reads an array of cells, which are numbered row by row.
fn cells(section: &mut Section, grid: &Grid) -> Result<Vec<Cell>> {
    let cell =
        |number: u32| grid.cell((number % grid.width()).into(), (number / grid.width()).into());
    section.values()?.map(cell).collect::<std::result::Result<_, _>>().map_err(corrupted)
}
