//! State spaces of different shapes, written as a user of either library would write them.

use anyhow::Result;
use fastrand::Rng;

use crate::closures::Table;

pub fn for_astar(table: &mut Table) -> Result<()> {
    sliding_puzzle::<9>(table, "8-puzzle", 200, 200)?;
    sliding_puzzle::<16>(table, "15-puzzle", 8, 56)?;
    pancakes(table, 24, 40)?;
    walled_grid(table, 32, 2000)?;
    walled_grid(table, 1024, 12)?;
    rough_grid(table, 32, 500)?;
    rough_grid(table, 1024, 4)?;
    dial_lock(table, 5, 10)
}

pub fn for_ida(table: &mut Table) -> Result<()> {
    sliding_puzzle::<9>(table, "8-puzzle", 200, 200)?;
    sliding_puzzle::<16>(table, "15-puzzle", 20, 40)?;
    pancakes(table, 24, 40)?;
    dial_lock(table, 3, 100)
}

/// States are arrays, and most share their priority with many others.
fn sliding_puzzle<const CELLS: usize>(
    table: &mut Table,
    name: &str,
    queries: usize,
    shuffles: usize,
) -> Result<()> {
    let side = const { CELLS.isqrt() };
    let successors = |&board: &[u8; CELLS]| {
        let side = const { CELLS.isqrt() };
        let blank = board.iter().position(|&tile| tile == 0).unwrap_or_default();
        let (x, y) = (blank % side, blank / side);
        let moves = [
            (x > 0, -1),
            (x + 1 < side, 1),
            (y > 0, -(side as isize)),
            (y + 1 < side, side as isize),
        ];
        moves.into_iter().filter(|&(is_legal, _)| is_legal).map(move |(_, offset)| {
            let mut next = board;
            next.swap(blank, blank.wrapping_add_signed(offset));
            (next, 1_u32)
        })
    };
    let apart = |a: usize, b: usize| (a % side).abs_diff(b % side) + (a / side).abs_diff(b / side);
    let distances: [[u8; 256]; CELLS] = std::array::from_fn(|cell| {
        std::array::from_fn(|tile| if tile == 0 { 0 } else { apart(cell, tile) as u8 })
    });
    let manhattan = |board: &[u8; CELLS]| {
        board.iter().zip(&distances).map(|(&tile, row)| u32::from(row[usize::from(tile)])).sum()
    };
    let goal: [u8; CELLS] = std::array::from_fn(|cell| cell as u8);
    let rng = &mut Rng::with_seed(1);
    let mut shuffled = || {
        let step = |(before, board), _| {
            let onward: Vec<_> = successors(&board).filter(|next| next.0 != before).collect();
            (board, onward[rng.usize(..onward.len())].0)
        };
        (0..shuffles).fold((goal, goal), step).1
    };
    let starts: Vec<_> = (0..queries).map(|_| shuffled()).collect();
    table.compare(name, (&starts, &goal), successors, manhattan)
}

/// Each state has many successors, few of which are ever expanded.
fn pancakes(table: &mut Table, count: usize, queries: usize) -> Result<()> {
    type Stack = [u8; 32];
    let flips = |&stack: &Stack| {
        (2..=count).map(move |depth| {
            let mut next = stack;
            next[..depth].reverse();
            (next, 1_u32)
        })
    };
    let gaps =
        |stack: &Stack| stack.windows(2).map(|two| u32::from(two[0].abs_diff(two[1]) > 1)).sum();
    let goal: Stack = std::array::from_fn(|size| size as u8);
    let rng = &mut Rng::with_seed(2);
    let mut starts = vec![goal; queries];
    starts.iter_mut().for_each(|stack| rng.shuffle(&mut stack[..count]));
    table.compare(&format!("{count} pancakes"), (&starts, &goal), flips, gaps)
}

type Cell = (i32, i32);

/// Random cells, and a goal off the centre.
fn grid_queries(side: i32, queries: usize) -> (Vec<Cell>, Cell) {
    let rng = &mut Rng::with_seed(3);
    ((0..queries).map(|_| (rng.i32(0..side), rng.i32(0..side))).collect(), (side / 8, side / 4))
}

/// Unit steps among scattered walls: cheap closures, and many paths to each state.
fn walled_grid(table: &mut Table, side: i32, queries: usize) -> Result<()> {
    let rng = &mut Rng::with_seed(4);
    let (starts, goal) = grid_queries(side, queries);
    let is_clearing = |cell: i32| (cell % side - goal.0).abs() + (cell / side - goal.1).abs() < 3;
    let free: &Vec<bool> =
        &(0..side * side).map(|cell| rng.f64() > 0.3 || is_clearing(cell)).collect();
    let steps = |&(x, y): &Cell| {
        let is_free = move |&(x, y): &Cell| {
            (0..side).contains(&x) && (0..side).contains(&y) && free[(y * side + x) as usize]
        };
        [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            .into_iter()
            .filter(is_free)
            .map(|to| (to, 1))
    };
    let manhattan = |&(x, y): &Cell| x.abs_diff(goal.0) + y.abs_diff(goal.1);
    table.compare(&format!("walled grid {side}²"), (&starts, &goal), steps, manhattan)
}

/// Costs as diverse as floats, which the peer does not take: hardly two priorities are equal.
fn rough_grid(table: &mut Table, side: i32, queries: usize) -> Result<()> {
    const MOVES: [(i32, i32, u64); 8] = [
        (1, 0, 1000),
        (-1, 0, 1000),
        (0, 1, 1000),
        (0, -1, 1000),
        (1, 1, 1414),
        (1, -1, 1414),
        (-1, 1, 1414),
        (-1, -1, 1414),
    ];
    let rng = &mut Rng::with_seed(5);
    let (starts, goal) = grid_queries(side, queries);
    let costs: &Vec<u16> = &(0..side * side).map(|_| rng.u16(1000..9000)).collect();
    let steps = |&(x, y): &Cell| {
        MOVES.iter().filter_map(move |&(dx, dy, length)| {
            let (x, y) = (x + dx, y + dy);
            let is_inside = (0..side).contains(&x) && (0..side).contains(&y);
            is_inside.then(|| ((x, y), length * u64::from(costs[(y * side + x) as usize])))
        })
    };
    let octile = |&(x, y): &Cell| {
        let (dx, dy) = (u64::from(x.abs_diff(goal.0)), u64::from(y.abs_diff(goal.1)));
        1000 * (1000 * dx.max(dy) + 414 * dx.min(dy))
    };
    table.compare(&format!("rough grid {side}²"), (&starts, &goal), steps, octile)
}

/// States are strings, so both sides spend much of their time in the allocator. A move turns one
/// dial up, or one and its neighbour down.
fn dial_lock(table: &mut Table, dials: usize, queries: usize) -> Result<()> {
    let turned = |code: &str, which: [usize; 2], by: u8| -> String {
        let turn = |(dial, digit): (usize, u8)| {
            char::from(if which.contains(&dial) { b'0' + (digit - b'0' + by) % 10 } else { digit })
        };
        code.bytes().enumerate().map(turn).collect()
    };
    let moves = |code: &String| {
        let mut next = Vec::with_capacity(2 * dials);
        for dial in 0..dials {
            next.push((turned(code, [dial, dial], 1), 1_u32));
            next.push((turned(code, [dial, (dial + 1) % dials], 9), 1));
        }
        next
    };
    let least_turns = |code: &String| {
        let half_turns = |digit: u8| u32::from((digit - b'0').min(2 * (b'9' + 1 - digit)));
        code.bytes().map(half_turns).sum::<u32>().div_ceil(2)
    };
    let rng = &mut Rng::with_seed(6);
    let starts: Vec<String> =
        (0..queries).map(|_| (0..dials).map(|_| rng.digit(10)).collect()).collect();
    table.compare(
        &format!("lock of {dials} dials"),
        (&starts, &"0".repeat(dials)),
        moves,
        least_turns,
    )
}
