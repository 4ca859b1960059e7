//! Grids. The page owns the cells, and sends them with each question as runs of equal cost.

use std::iter::repeat_n;

use pathstar::{AnyAngle, Cell, Grid, GridOptions, Heuristic, Limits, Point, Rules, SearchError};
use serde_json::json;

use super::answer::{Points, Question, answer, pair, word};
use super::packet::Packet;
use crate::Refusal;

/// The longest side of a grid that the page shows.
pub const MAX_GRID_SIDE: u32 = 4096;

/// A run is its length as a `u32`, then its cost as an `f64`, both little-endian.
const RUN_BYTES: usize = 12;

fn check_size(width: u32, height: u32) -> Result<(), Refusal> {
    if width.max(height) > MAX_GRID_SIDE {
        return Err(Refusal::bad(format!(
            "the map is {width} × {height} cells, and the playground's limit is {MAX_GRID_SIDE} a side"
        )));
    }
    Ok(())
}

/// A grid for the page. Ends that are not marked are placed where a path joins them.
pub fn describe(grid: &Grid, start: Option<Cell>, goal: Option<Cell>) -> Result<Packet, Refusal> {
    let (width, height) = (grid.width(), grid.height());
    check_size(width, height)?;
    let Rules { moves, corners, .. } = grid.rules();
    let has_fixtures =
        grid.links().count() + grid.walls_between().count() + grid.one_way_cells().count() > 0;
    if has_fixtures || grid.rules() != (Rules { moves, corners, ..Rules::default() }) {
        return Err(Refusal::bad(
            "the playground cannot show links, fences, one-way cells, wrapping, a diagonal cost or another hex layout",
        ));
    }
    let mut runs: Vec<(u32, f64)> = Vec::new();
    for cost in grid.costs() {
        match runs.last_mut() {
            Some((length, last)) if *last == cost => *length += 1,
            _ => runs.push((1, cost)),
        }
    }
    if runs.len() * RUN_BYTES > crate::MAX_REQUEST_BYTES {
        let most = crate::MAX_REQUEST_BYTES / RUN_BYTES;
        let cause = format!("its cost changes from cell to cell more than {most} times");
        return Err(Refusal::bad(format!("the map is past the playground's limit: {cause}")));
    }
    let start = start.unwrap_or_else(|| central_cell(grid));
    let goal = goal.map_or_else(|| far_cell(grid, start), Ok)?;
    let fields = json!({
        "kind": "grid",
        "width": width,
        "height": height,
        "start": [start.x, start.y],
        "goal": [goal.x, goal.y],
        "rules": (grid.rules() != Rules::default()).then(|| json!({ "moves": moves.name(), "corners": corners.name() })),
    });
    Ok(Packet::new(fields)
        .array("lengths", runs.iter().map(|run| run.0))
        .array("costs", runs.iter().map(|run| run.1)))
}

/// The free cell nearest the middle, which is seldom in a sealed pocket.
fn central_cell(grid: &Grid) -> Cell {
    let (width, height) = (grid.width(), grid.height());
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell { x, y }));
    let free = cells.zip(grid.costs()).filter(|(_, cost)| cost.is_finite()).map(|(cell, _)| cell);
    let gap = |cell: &Cell| cell.x.abs_diff(width / 2) + cell.y.abs_diff(height / 2);
    free.min_by_key(gap).unwrap_or(Cell { x: 0, y: 0 })
}

/// The reachable cell nearest a point towards the corner opposite `start`.
fn far_cell(grid: &Grid, start: Cell) -> Result<Cell, Refusal> {
    let far = |at, side: u32| if at * 2 > side { side / 8 } else { side - 1 - side / 8 };
    let corner = Cell { x: far(start.x, grid.width()), y: far(start.y, grid.height()) };
    let route =
        grid.find_with(start, corner, &GridOptions { partial: true, ..Default::default() })?;
    Ok(route.path.last().copied().unwrap_or(start))
}

pub fn search(question: &Question, runs: &[u8], limits: &Limits) -> Result<Packet, Refusal> {
    let is_any_angle = question.moves.as_deref() == Some("any");
    let moves = word(if is_any_angle { &None } else { &question.moves })?;
    let rules = Rules { moves, corners: word(&question.corners)?, ..Rules::default() };
    let grid = read(question.size.as_deref().unwrap_or_default(), runs, rules)?;
    let cell = |text| pair(text).and_then(|(x, y)| Ok(grid.cell(x, y)?));
    let (from, to) = (cell(&question.from)?, cell(&question.to)?);
    if is_any_angle {
        return search_any_angle(&AnyAngle::new(&grid)?, [from, to], question, limits);
    }
    answer(
        question,
        limits,
        |search, heuristic, on_event| {
            let options = GridOptions { search, heuristic, ..GridOptions::default() };
            Ok(match on_event {
                Some(on_event) => grid.trace(&[from], &[to], &options, on_event),
                None => grid.find_with(from, to, &options),
            }?)
        },
        |cell| cell.y * grid.width() + cell.x,
    )
}

fn search_any_angle(
    map: &AnyAngle,
    ends: [Cell; 2],
    question: &Question,
    limits: &Limits,
) -> Result<Packet, Refusal> {
    let [from, to] = ends.map(|cell| Point { x: cell.x.into(), y: cell.y.into() });
    let mut points = Points::default();
    let packet = answer(
        question,
        limits,
        |search, heuristic: Heuristic, on_event| {
            if !matches!(heuristic, Heuristic::Auto | Heuristic::Euclidean) {
                let (option, reason) =
                    (format!("heuristic {heuristic}"), "it measures straight lines");
                return Err(SearchError::conflict(option, "moves any", reason).into());
            }
            Ok(match on_event {
                Some(on_event) => map.trace(from, to, &search, on_event),
                None => map.find_with(from, to, &search),
            }?)
        },
        |point| points.number([point.x, point.y]),
    )?;
    Ok(packet.array("points", points.coordinates))
}

fn read(size: &str, runs: &[u8], rules: Rules) -> Result<Grid, Refusal> {
    let (width, height) = pair(size)?;
    check_size(width, height)?;
    let (runs, rest) = runs.as_chunks::<RUN_BYTES>();
    let runs = runs.iter().map(|&[a, b, c, d, cost @ ..]| {
        (u32::from_le_bytes([a, b, c, d]), f64::from_le_bytes(cost))
    });
    let cells: u64 = runs.clone().map(|(length, _)| u64::from(length)).sum();
    if !rest.is_empty() || cells != u64::from(width * height) {
        return Err(Refusal::bad(format!("the runs do not make {width} × {height} cells")));
    }
    let costs = runs.flat_map(|(length, cost)| repeat_n(cost, length as usize));
    Ok(Grid::from_costs(width, height, costs, rules)?)
}
