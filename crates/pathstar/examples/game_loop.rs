//! A game loop: 400 units of two sizes roam rooms whose doors open and close, and all their
//! searching shares a fixed budget in each frame.
//!
//! Run it with `cargo run --release -p pathstar --example game_loop`.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use pathstar::{Cell, Grid, GridError, GridOptions, Rules, SlicedSearch};

const ROOMS: u32 = 8;
const ROOM_SIDE: u32 = 16;
const SIDE: u32 = ROOMS * ROOM_SIDE;
const UNITS: usize = 400;
const FRAMES: u32 = 1000;
const EXPANSIONS_PER_FRAME: u64 = 2000;
/// An edit restarts the search in progress, so edits must leave it time to finish.
const FRAMES_PER_DOOR: u32 = 5;

struct Unit {
    at: Cell,
    goal: Cell,
    kind: GridOptions,
    /// The cells from here to the goal. It is empty while the unit waits for a search.
    path: Vec<Cell>,
}

/// A gap in a wall, by its two ends.
struct Door(Cell, Cell);

/// Answers the waiting units in turn. A search holds memory the size of the map, so one runs at a time.
#[derive(Default)]
struct Planner {
    waiting: VecDeque<usize>,
    running: Option<(usize, SlicedSearch)>,
}

impl Planner {
    fn spend(
        &mut self,
        mut budget: u64,
        grid: &Grid,
        units: &mut [Unit],
        dice: &mut Dice,
    ) -> Result<(), GridError> {
        let begin = |index: usize, unit: &Unit| {
            (index, SlicedSearch::new([unit.at], [unit.goal], unit.kind.clone()))
        };
        while budget > 0 {
            let next = || self.waiting.pop_front().map(|index| begin(index, &units[index]));
            let Some((index, mut search)) = self.running.take().or_else(next) else { break };
            let before = search.expanded();
            let route = search.advance(grid, budget)?;
            // A search that ends at once is charged too, so that the frame does end.
            budget -= (search.expanded() - before).clamp(1, budget);
            match route {
                None => self.running = Some((index, search)),
                Some(route) if route.is_found() => units[index].path = route.path,
                Some(_) => {
                    units[index].goal = dice.place();
                    self.waiting.push_back(index);
                }
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), GridError> {
    let mut dice = Dice(1);
    let (mut grid, doors) = rooms(&mut dice)?;
    let unit = |index| {
        // A door may close on a unit. Snapping then starts its next path beside the door.
        let size = if index % 4 == 0 { 2 } else { 1 };
        let kind = GridOptions { size, snap: 2.0, ..GridOptions::default() };
        Unit { at: dice.place(), goal: dice.place(), kind, path: Vec::new() }
    };
    let mut units: Vec<Unit> = (0..UNITS).map(unit).collect();
    let mut planner = Planner { waiting: (0..UNITS).collect(), running: None };
    let (mut arrivals, mut detours, mut total, mut slowest) =
        (0, 0, Duration::ZERO, Duration::ZERO);

    for frame in 0..FRAMES {
        let began = Instant::now();
        let is_edited = frame % FRAMES_PER_DOOR == 0;
        if is_edited {
            let Door(a, b) = doors[dice.below(doors.len() as u32) as usize];
            grid.fill(a, b, if grid.cost(a).is_finite() { f64::INFINITY } else { 1.0 })?;
        }
        for (index, unit) in units.iter_mut().enumerate().filter(|(_, unit)| !unit.path.is_empty())
        {
            if is_edited && !grid.is_walkable(&unit.path, &unit.kind)? {
                detours += 1;
                unit.path.clear();
            } else if let [_, next, ..] = unit.path[..] {
                unit.at = next;
                unit.path.remove(0);
            } else {
                arrivals += 1;
                (unit.at, unit.goal) = (unit.path.remove(0), dice.place());
            }
            planner.waiting.extend(unit.path.is_empty().then_some(index));
        }
        planner.spend(EXPANSIONS_PER_FRAME, &grid, &mut units, &mut dice)?;
        (total, slowest) = (total + began.elapsed(), slowest.max(began.elapsed()));
    }
    println!("{UNITS} units, {FRAMES} frames: {arrivals} arrivals, {detours} paths cut by a door");
    println!("a frame took {:.2?} on average, and {slowest:.2?} at most", total / FRAMES);
    Ok(())
}

/// Square rooms with a door in each inner wall. A third of the doors are too narrow for large units.
fn rooms(dice: &mut Dice) -> Result<(Grid, Vec<Door>), GridError> {
    let is_wall = |at: u32| at.is_multiple_of(ROOM_SIDE);
    let walls = (0..SIDE * SIDE).map(|index| is_wall(index % SIDE) || is_wall(index / SIDE));
    let mut grid = Grid::from_walls(SIDE, SIDE, walls, Rules::default())?;
    let mut doors = Vec::new();
    for wall in (1..ROOMS).map(|room| room * ROOM_SIDE) {
        for first in (0..ROOMS).map(|room| room * ROOM_SIDE + ROOM_SIDE / 2) {
            doors.push(Door((wall, first).into(), (wall, first + dice.below(3)).into()));
            doors.push(Door((first, wall).into(), (first + dice.below(3), wall).into()));
        }
    }
    doors.iter().try_for_each(|&Door(a, b)| grid.fill(a, b, 1.0))?;
    Ok((grid, doors))
}

/// Seeded random numbers, so that every run plays alike.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as u32 % bound
    }

    /// A place in some room where a unit of either size fits.
    fn place(&mut self) -> Cell {
        let mut along = || self.below(ROOMS) * ROOM_SIDE + 1 + self.below(ROOM_SIDE - 2);
        Cell { x: along(), y: along() }
    }
}
