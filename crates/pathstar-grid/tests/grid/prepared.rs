//! Prepared grids answer as a plain Dijkstra does.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use fastrand::Rng;
use pathstar_core::{Algorithm, Cancel, Engine, PrepareOptions, SearchError, Status};
use pathstar_grid::{
    Cell, Direction, Grid, GridError, GridIndex, GridOptions, Moves, NoLabels, Rules, Wrap,
    cells_along,
};

use crate::oracle::{WALL, World, assert_close, for_seeds};

/// A map that gets hub labels: specks, blocks, and long thin or slanting walls.
fn even_world(width: u32, height: u32, rng: &mut Rng) -> World {
    let (mut world, cost) = (World::of_size(width, height, rng), rng.choice([1.0, 0.3]).unwrap());
    world.costs.iter_mut().filter(|old| old.is_finite()).for_each(|old| *old = cost);
    for _ in 0..rng.u32(..5) {
        let (Cell { mut x, mut y }, (dx, dy)) =
            (world.random_cell(rng), (rng.i32(-1..=1), rng.u32(..2)));
        for _ in 0..rng.u32(..width) {
            world.fill(Cell { x, y }, Cell { x, y }, WALL);
            (x, y) = (x.saturating_add_signed(dx).min(width - 1), (y + dy).min(height - 1));
        }
    }
    World { rules: Rules::default(), ..world }
}

fn one_thread() -> PrepareOptions<'static> {
    PrepareOptions { threads: Some(1), ..PrepareOptions::default() }
}

fn prepared(mut grid: Grid) -> Grid {
    grid.prepare(&one_thread()).unwrap();
    grid
}

fn cells(world: &World) -> impl Iterator<Item = Cell> {
    (0..world.height).flat_map(|y| (0..world.width).map(move |x| Cell { x, y }))
}

fn check_from(world: &World, grid: &Grid, from: Cell, goals: impl Iterator<Item = Cell>) {
    let (optima, bends) =
        (world.distances(from), GridOptions { waypoints: true, ..Default::default() });
    for to in goals {
        let (mut route, optimum) =
            (grid.find_with(from, to, &bends).unwrap(), optima[world.index(to)]);
        let heading = |leg: &[Cell]| (leg[0].x.cmp(&leg[1].x), leg[0].y.cmp(&leg[1].y));
        assert!(
            route.path.windows(3).all(|legs| heading(legs) != heading(&legs[1..])),
            "{route:?}"
        );
        route.path = cells_along(&route.path);
        world.check(&route, from, to, optimum);
        route.cost.iter().for_each(|&cost| assert_close(cost, optimum));
    }
}

#[test]
fn labels_match_dijkstra_on_all_pairs() {
    for_seeds(300, |rng| {
        let world = even_world(rng.u32(1..=20), rng.u32(1..=20), rng);
        let grid = prepared(world.grid());
        assert!(matches!(grid.index(), Some(GridIndex::Labels { .. })));
        cells(&world).for_each(|from| check_from(&world, &grid, from, cells(&world)));
    });
}

#[test]
fn labels_match_dijkstra_on_larger_maps() {
    for_seeds(24, |rng| {
        let (long, short) = (rng.u32(60..=600), rng.u32(3..=40));
        let world =
            if rng.bool() { even_world(long, short, rng) } else { even_world(short, long, rng) };
        let grid = prepared(world.grid());
        (0..5).for_each(|_| check_from(&world, &grid, world.random_cell(rng), cells(&world)));
    });
}

#[test]
fn landmarks_match_dijkstra_on_all_pairs() {
    let with_landmarks = AtomicU32::new(0);
    for_seeds(250, |rng| {
        let (mut world, is_whole) =
            (World::of_size(rng.u32(9..=12), rng.u32(9..=12), rng), rng.bool());
        // On maps this small, landmarks pay only where costs vary.
        for cost in world.costs.iter_mut().filter(|cost| cost.is_finite()) {
            *cost = if is_whole { rng.u8(1..30).into() } else { 0.1 + rng.f64() * 9.0 };
        }
        let grid = prepared(world.grid());
        if matches!(grid.index(), Some(GridIndex::Landmarks { .. })) {
            with_landmarks.fetch_add(1, Ordering::Relaxed);
            cells(&world).for_each(|from| check_from(&world, &grid, from, cells(&world)));
        }
    });
    let count = with_landmarks.into_inner();
    assert!(count > 100, "{count}");
}

#[test]
fn every_kind_of_map_stays_exact() {
    let with_landmarks = AtomicU32::new(0);
    for_seeds(150, |rng| {
        let world = World::random(rng, 48);
        let grid = prepared(world.grid());
        let has_landmarks = matches!(grid.index(), Some(GridIndex::Landmarks { .. }));
        with_landmarks.fetch_add(has_landmarks.into(), Ordering::Relaxed);
        for _ in 0..4 {
            let from = world.random_cell(rng);
            check_from(&world, &grid, from, (0..30).map(|_| world.random_cell(rng)));
        }
    });
    assert!(with_landmarks.into_inner() > 30);
}

#[test]
fn options_and_shapes_mean_the_same_once_prepared() {
    for_seeds(200, |rng| {
        let mut world =
            if rng.bool() { even_world(24, 24, rng) } else { World::of_size(24, 24, rng) };
        match rng.u8(..6) {
            0 => world.rules = Moves::Hex.into(),
            1 => world.rules.wrap = "xy".parse::<Wrap>().unwrap(),
            _ => {}
        }
        let (plain, grid) = (world.grid(), prepared(world.grid()));
        for _ in 0..60 {
            let mut options = GridOptions::default();
            let (starts, mut goals) = ([world.random_cell(rng)], vec![world.random_cell(rng)]);
            for _ in 0..2 {
                match rng.u8(..12) {
                    0 => options.partial = true,
                    1 => options.snap = 3.0,
                    2 => options.size = 2,
                    3 => options.blocked = (0..30).map(|_| world.random_cell(rng)).collect(),
                    4 => options.turn_cost = 0.5,
                    5 => options.terrain_costs = vec![(1, 0.25), (7, 1.0)],
                    6 if !options.partial => {
                        options.search.limits.max_cost = Some(rng.f64() * 20.0)
                    }
                    7 => goals.push(world.random_cell(rng)),
                    _ => {}
                }
            }
            options.partial &= options.search.limits.max_cost.is_none();
            let [expected, route] =
                [&plain, &grid].map(|grid| grid.find_any(&starts, &goals, &options));
            assert_eq!(route.as_ref().err(), expected.as_ref().err());
            let (Ok(expected), Ok(route)) = (expected, route) else { continue };
            assert_eq!(route.cost.is_some(), expected.cost.is_some(), "{options:?}");
            assert_close(route.cost.unwrap_or(0.0), expected.cost.unwrap_or(0.0));
            // Under a limit on cost, only some engines learn that there is no path at all.
            assert!(route.status == expected.status || options.search.limits.max_cost.is_some());
        }
    });
}

fn specks(side: u32) -> Grid {
    let rng = &mut Rng::with_seed(1);
    let walls = (0..side * side).map(|index| index > 0 && rng.u8(..12) == 0);
    Grid::from_walls(side, side, walls, Rules::default()).unwrap()
}

#[test]
fn only_auto_uses_labels_and_zero_limits_hold() {
    let grid = prepared(specks(20));
    let find = |options: &GridOptions| grid.find_with((0, 0), (19, 19), options).unwrap();
    assert_eq!(find(&GridOptions::default()).engine, Engine::Labels);
    assert_eq!(find(&Algorithm::AStar.into()).engine, Engine::AStar);
    let mut options = GridOptions::default();
    options.search.limits.max_expansions = Some(0);
    assert_eq!(find(&options).status, Status::Limit);
}

#[test]
fn every_edit_sets_the_index_aside() {
    type Edit = fn(&mut Grid) -> Result<(), GridError>;
    let edits: [Edit; 5] = [
        |grid| grid.set_cost((0, 0), 2.0),
        |grid| grid.paste((0, 0), 1, &[WALL]),
        |grid| grid.set_link((0, 0), (9, 9), 0.0),
        |grid| grid.set_wall_between((0, 0), (1, 0), true),
        |grid| grid.set_one_way((0, 0), Some(Direction::East)),
    ];
    let original = prepared(specks(12));
    for edit in edits {
        let mut grid = original.clone();
        assert!(grid.index().is_some());
        edit(&mut grid).unwrap();
        assert_eq!(grid.index(), None);
    }
}

#[test]
fn the_budget_holds_and_progress_rises() {
    let mut outcomes = Vec::new();
    for max_memory in [0, 200_000, 400_000, 20_000_000] {
        let (mut grid, shares) = (specks(72), Mutex::new(Vec::new()));
        let progress = |share| shares.lock().unwrap().push(share);
        let options = PrepareOptions { max_memory, progress: Some(&progress), ..one_thread() };
        let summary = grid.prepare(&options).unwrap();
        assert!(summary.index.is_none_or(|index| index.bytes() <= max_memory), "{summary}");
        let shares = shares.into_inner().unwrap();
        assert!(shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
        outcomes.push(summary.no_labels);
    }
    assert_eq!((outcomes[0], outcomes[3]), (Some(NoLabels::Budget), None));
}

#[test]
fn a_path_too_long_for_labels_falls_back() {
    let (width, height) = (12_000, 31);
    let is_wall = |index: u32| match (index % width, index / width % 4) {
        (x, 1) => x != 0,
        (x, 3) => x != width - 1,
        _ => false,
    };
    let mut grid =
        Grid::from_walls(width, height, (0..width * height).map(is_wall), Rules::default())
            .unwrap();
    let expected = grid.find((5, 0), (5, 30)).unwrap().cost;
    let summary = grid.prepare(&PrepareOptions { max_memory: 8_000_000, ..one_thread() }).unwrap();
    assert_eq!(summary.no_labels, Some(NoLabels::Size));
    assert_eq!(grid.find((5, 0), (5, 30)).unwrap().cost, expected);
}

#[test]
fn cancelling_leaves_the_grid_as_it_was() {
    for (cost, patience) in [(1.0, 0), (1.0, 300), (1.0, 700), (2.0, 1), (2.0, 30)] {
        let mut grid = specks(40);
        grid.set_cost((0, 0), cost).unwrap();
        let (before, asked) = (grid.prepare(&one_thread()).unwrap().index, AtomicU32::new(0));
        let cancel = Some(Cancel::when(move || asked.fetch_add(1, Ordering::Relaxed) >= patience));
        let outcome = grid.prepare(&PrepareOptions { cancel, ..one_thread() });
        assert_eq!((outcome, grid.index()), (Err(SearchError::Cancelled.into()), before));
    }
}
