//! Solves the 15-puzzle in the fewest moves, with IDA*.
//!
//! ```text
//! cargo run --release -p pathstar --example fifteen_puzzle -- 4 1 2 3 8 5 6 7 9 0 10 11 12 13 14 15
//! cargo run --release -p pathstar --example fifteen_puzzle -- boards.txt [LONGEST]
//! ```
//!
//! A board is its tiles row by row, with 0 for the gap; the goal is 0 1 2 ... 15. A file has a
//! board on each line, either alone or between an id and its known length. Known lengths are
//! checked, and those above `LONGEST` skipped.

use std::error::Error;
use std::process::ExitCode;

use pathstar::{Algorithm, Route, Space, search};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Four bits a tile. `columns` is the board mirrored in its diagonal, which leaves the goal as it
/// is, so whatever holds for rows serves for columns too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board {
    rows: u64,
    columns: u64,
}

const GOAL: u64 = 0xfedc_ba98_7654_3210;

fn mirrored(cell: u64) -> u64 {
    cell % 4 * 4 + cell / 4
}

fn tile(tiles: u64, cell: u64) -> u64 {
    tiles >> (4 * cell) & 15
}

impl Board {
    fn new(tiles: &[u64]) -> Result<Self> {
        if tiles.len() != 16 || !(0..16).all(|tile| tiles.contains(&tile)) {
            return Err("a board holds each number from 0 to 15 once".into());
        }
        let packed = |at: &dyn Fn(u64) -> u64| (0..16).map(|cell| at(cell) << (4 * cell)).sum();
        let rows = packed(&|cell| tiles[cell as usize]);
        Ok(Self { rows, columns: packed(&|cell| mirrored(tile(rows, mirrored(cell)))) })
    }

    fn gap(self) -> u64 {
        let pairs = self.rows | self.rows >> 1;
        u64::from((!(pairs | pairs >> 2) & 0x1111_1111_1111_1111).trailing_zeros() / 4)
    }

    /// Slides the tile in `cell` into `gap`.
    fn slide(self, cell: u64, gap: u64) -> Self {
        let slid = |tiles, from, to| {
            tiles ^ tile(tiles, from) << (4 * from) ^ tile(tiles, from) << (4 * to)
        };
        let columns = slid(self.columns, mirrored(cell), mirrored(gap));
        Self { rows: slid(self.rows, cell, gap), columns }
    }

    /// Each move swaps two cells and takes the gap one step, so the two parities change together.
    /// No search could tell as much: it would have to visit ten trillion boards.
    fn is_solvable(self) -> bool {
        let pairs = (0..16).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let inversions = pairs.filter(|&(a, b)| tile(self.rows, a) > tile(self.rows, b)).count();
        inversions as u64 % 2 == (self.gap() / 4 + self.gap() % 4) % 2
    }
}

/// The heuristic is Manhattan distance with linear conflicts (Hansson, Mayer and Yung, 1992).
struct Puzzle {
    /// For each row and its contents, the least number of vertical moves that its tiles need.
    row_moves: [Vec<u8>; 4],
}

impl Puzzle {
    fn new() -> Self {
        let table = |row| (0..1 << 16).map(|tiles| vertical_moves(row, tiles)).collect();
        Self { row_moves: [0, 1, 2, 3].map(table) }
    }

    fn solve(&mut self, board: Board) -> Result<Option<Route<Board, u32>>> {
        let solve = || search(self, board, &Algorithm::Ida.into());
        Ok(board.is_solvable().then(solve).transpose()?)
    }
}

fn vertical_moves(row: u64, tiles: u64) -> u8 {
    let (mut distance, mut at_home) = (0, 0);
    // The longest rising sequence of tiles at home in this row, by the column of its last.
    let mut rising = [0; 4];
    for tile in (0..4).map(|cell| tile(tiles, cell)).filter(|&tile| tile != 0) {
        distance += row.abs_diff(tile / 4) as u8;
        if tile / 4 == row {
            let column = tile as usize % 4;
            rising[column] = 1 + rising[..column].iter().max().unwrap_or(&0);
            at_home += 1;
        }
    }
    // The others must leave the row and come back, to let those pass.
    distance + 2 * (at_home - rising.iter().max().unwrap_or(&0))
}

impl Space for Puzzle {
    type Node = Board;
    type Cost = u32;

    #[inline]
    fn successors(&mut self, &board: &Board) -> impl IntoIterator<Item = (Board, u32)> {
        let gap = board.gap();
        let sides = [(gap % 4 > 0, -1), (gap % 4 < 3, 1), (gap > 3, -4), (gap < 12, 4)];
        let cells = sides.into_iter().filter(|side| side.0);
        cells.map(move |(_, offset)| (board.slide(gap.wrapping_add_signed(offset), gap), 1))
    }

    #[inline]
    fn heuristic(&mut self, board: &Board) -> u32 {
        let moves =
            |tiles: u64, row: usize| self.row_moves[row][(tiles >> (16 * row)) as usize & 0xffff];
        (0..4).map(|row| u32::from(moves(board.rows, row) + moves(board.columns, row))).sum()
    }

    fn is_goal(&mut self, board: &Board) -> bool {
        board.rows == GOAL
    }
}

fn numbers(text: &str) -> Result<Vec<u64>> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let number = |word: &str| word.parse().map_err(|_| format!("{word:?} is not a number").into());
    words.filter(|word| !word.is_empty()).map(number).collect()
}

fn solve_board(text: &str) -> Result<bool> {
    let Some(route) = Puzzle::new().solve(Board::new(&numbers(text)?)?)? else {
        println!("unsolvable");
        return Ok(false);
    };
    let moved = route.path.windows(2).map(|pair| tile(pair[0].rows, pair[1].gap()));
    println!("{} moves; slide {:?}", route.path.len() - 1, moved.collect::<Vec<_>>());
    Ok(true)
}

/// A line's id, board and known length.
fn entry(number: u64, line: &str) -> Result<(u64, Board, Option<u64>)> {
    Ok(match *numbers(line)? {
        [id, ref tiles @ .., length] if tiles.len() == 16 => (id, Board::new(tiles)?, Some(length)),
        ref tiles => (number, Board::new(tiles)?, None),
    })
}

fn solve_file(file: &str, longest: u64) -> Result<bool> {
    let text = std::fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
    let entries = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).map(
        |(number, line)| entry(number, line).map_err(|error| format!("{file}:{number}: {error}")),
    );
    let mut entries = entries.collect::<std::result::Result<Vec<_>, _>>()?;
    entries.retain(|(_, _, known)| known.is_none_or(|length| length <= longest));
    let (mut puzzle, mut solved) = (Puzzle::new(), 0);
    for &(id, board, known) in &entries {
        let Some(route) = puzzle.solve(board)? else {
            println!("{id}: unsolvable");
            continue;
        };
        let length = route.path.len() as u64 - 1;
        println!("{id}: {length} moves, {} expanded", route.expanded);
        match known {
            Some(known) if known != length => println!("{id}: the file says {known} moves"),
            _ => solved += 1,
        }
    }
    println!("{solved} of {} solved as expected", entries.len());
    Ok(solved == entries.len())
}

fn run(arguments: &[String]) -> Result<bool> {
    match arguments {
        [] => solve_board("5 9 7 3 1 0 14 2 4 13 6 11 12 8 10 15"),
        [file] if numbers(file).is_err() => solve_file(file, u64::MAX),
        [file, longest] => solve_file(file, longest.parse().map_err(|_| "LONGEST is a number")?),
        tiles => solve_board(&tiles.join(" ")),
    }
}

fn main() -> ExitCode {
    match run(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(is_solved) => ExitCode::from(u8::from(!is_solved)),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

#[test]
fn solves_as_briefly_as_breadth_first_search() {
    let puzzle = &mut Puzzle::new();
    let mut board = Board { rows: GOAL, columns: GOAL };
    for turn in 0..60 {
        let onward: Vec<_> = puzzle.successors(&board).into_iter().collect();
        board = onward[turn * turn / 7 % onward.len()].0;
        let route = puzzle.solve(board).unwrap().unwrap();
        if route.path.len() < 14 {
            assert_eq!(route.cost, search(puzzle, board, &Algorithm::Bfs.into()).unwrap().cost);
        }
    }
}

#[test]
fn two_swapped_tiles_cannot_be_solved() {
    let tiles = numbers("0 1 2 3 4 5 6 7 8 9 10 11 12 13 15 14").unwrap();
    assert!(!Board::new(&tiles).unwrap().is_solvable());
}
