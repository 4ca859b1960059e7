//! Particular maps, each with its right answer.

use std::time::Duration;

use fastrand::Rng;
use pathstar_core::{Algorithm, Cancel, Engine, Limits, Status};
use pathstar_grid::{
    Cell, Corners, Grid, GridError, GridOptions, HexLayout, Moves, Rules, Wrap, check_size,
};

use crate::oracle::{WALL, World, assert_close};

const KING: Rules = Rules {
    moves: Moves::Eight,
    corners: Corners::Never,
    diagonal_cost: 1.0,
    wrap: Wrap::None,
    hex_layout: HexLayout::OddR,
};

fn open_ground(width: u32, height: u32, rules: Rules) -> Grid {
    Grid::from_walls(width, height, (0..width * height).map(|_| false), rules).unwrap()
}

#[test]
fn ties_never_wander_on_open_ground() {
    // Even ground, and ground that is even but for one cheap or dear corner.
    for corner in [2.0, 1.0, 9.0] {
        let costs = (0..81).map(|index| if index == 0 { corner } else { 2.0 });
        let grid = Grid::from_costs(9, 9, costs, KING).unwrap();
        for name in ["auto", "astar", "dijkstra", "bfs", "greedy", "bidirectional"] {
            let options = name.parse::<Algorithm>().unwrap().into();
            for (from, to) in
                [((2, 4), (8, 4)), ((5, 8), (5, 2)), ((8, 3), (2, 5)), ((3, 2), (4, 8))]
            {
                let traced = grid.trace(&[from.into()], &[to.into()], &options, |_| {}).ok();
                for route in traced.into_iter().chain(grid.find_with(from, to, &options)) {
                    let moved = |pair: &[Cell]| {
                        pair[0].x.abs_diff(pair[1].x) + pair[0].y.abs_diff(pair[1].y)
                    };
                    let least = u32::abs_diff(from.0, to.0) + u32::abs_diff(from.1, to.1);
                    let total: u32 = route.path.windows(2).map(moved).sum();
                    assert_eq!(total, least, "{name}, corner {corner}: {:?}", route.path);
                }
            }
        }
    }
}

#[test]
fn a_king_does_not_wander_once_past_a_wall() {
    for corner in [1.0, 5.0] {
        let mut grid = open_ground(120, 61, KING);
        grid.fill((8, 0), (8, 29), WALL).unwrap();
        grid.fill((8, 31), (8, 60), WALL).unwrap();
        grid.set_cost((0, 0), corner).unwrap();
        for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra, Algorithm::Bfs] {
            let path = grid.find_with((6, 2), (119, 30), &algorithm.into()).unwrap().path;
            assert!(path.iter().all(|cell| cell.x < 8 || cell.y == 30), "{algorithm}: {path:?}");
        }
    }
}

#[test]
fn a_repeated_unreachable_query_needs_no_search() {
    let mut grid = World::drawn(&["..#..", "..#..", "..#.."], Rules::default()).grid();
    assert!(grid.find((0, 0), (4, 2)).unwrap().expanded > 0);
    let again = grid.find((3, 1), (1, 1)).unwrap();
    assert_eq!((again.status, again.expanded), (Status::Unreachable, 0));
    grid.set_cost((2, 1), 1.0).unwrap();
    assert_eq!(grid.find((3, 1), (1, 1)).unwrap().cost, Some(2.0));
}

#[test]
fn auto_chooses_by_the_map() {
    let engine =
        |rows| World::drawn(rows, Rules::default()).grid().find((0, 0), (1, 0)).unwrap().engine;
    assert_eq!(engine(&["....", "...."]), Engine::Jps);
    assert_eq!(engine(&["3333", "3333"]), Engine::Jps);
    assert_eq!(engine(&["..2.", "...."]), Engine::AStar);
    assert_eq!(engine(&[".....", ".#.#.", ".....", ".#.#.", "....."]), Engine::Canonical);
}

#[test]
fn a_very_long_corridor_is_priced_exactly() {
    let grid = open_ground(300_000, 3, Rules::default());
    for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::Bidirectional] {
        let route = grid.find_with((0, 0), (299_999, 2), &algorithm.into()).unwrap();
        assert_close(route.cost.unwrap(), 299_997.0 + 8f64.sqrt());
    }
}

#[test]
fn nearly_equal_costs_cause_little_repeated_work() {
    let mut rng = Rng::with_seed(1);
    for spread in [1e-3, 1e-6, 1e-12] {
        let costs = (0..40_000).map(|_| 1.0 + spread * rng.f64());
        let grid = Grid::from_costs(200, 200, costs, Rules::default()).unwrap();
        for algorithm in [Algorithm::AStar, Algorithm::Dijkstra, Algorithm::Bidirectional] {
            let route = grid.find_with((0, 0), (199, 90), &algorithm.into()).unwrap();
            assert!(route.expanded < 50_000, "{} expansions", route.expanded);
        }
    }
}

#[test]
fn costs_are_kept_without_loss() {
    let costs = [1.0, 255.0, 256.0, 0.1, 16_777_217.0, 1e290, 1e-290, WALL, 257.0];
    for count in 1..=costs.len() {
        let some = costs[..count].iter().copied();
        let grid = Grid::from_costs(1, count as u32, some.clone(), Rules::default()).unwrap();
        assert!(grid.costs().eq(some));
    }
}

#[test]
fn extreme_costs_still_give_the_optimum() {
    let costs = vec![1e290, 1e-290, 1e290, 1e-290, 1e-290, 1e-290, 1e290, 1e290, 1e290];
    let world = World { width: 3, height: 3, costs, rules: Rules::default() };
    for algorithm in [Algorithm::Auto, Algorithm::Bidirectional] {
        let cost =
            |to: (u32, u32)| world.grid().find_with((0, 0), to, &algorithm.into()).unwrap().cost;
        assert_close(cost((2, 1)).unwrap(), 1e-290 * (1.0 + 2f64.sqrt()));
        assert_close(cost((2, 2)).unwrap(), 1e290);
    }
}

#[test]
fn bad_input_names_its_cause() {
    let refusal =
        |cost| Grid::from_costs(2, 2, [1.0, 1.0, 1.0, cost], Rules::default()).unwrap_err();
    let faults = [(f64::NAN, "NaN"), (-2.0, "negative"), (-WALL, "negative"), (0.0, "zero")];
    for (cost, word) in faults.into_iter().chain([(f64::MAX, "overflow")]) {
        let message = refusal(cost).to_string();
        assert!(message.contains("cell 1,1") && message.contains(word), "{message}");
    }
    for count in [3, 5] {
        let error = Grid::from_walls(2, 2, vec![false; count], Rules::default()).unwrap_err();
        assert_eq!(error, GridError::WrongLength { width: 2, height: 2 });
    }
    assert!(check_size(16_384, 16_384).is_ok());
    assert!(check_size(16_384, 16_385).is_err() && check_size(u64::MAX, u64::MAX).is_err());
    let outside = |x, y| open_ground(5, 2, KING).cell(x, y).unwrap_err().to_string();
    assert!(outside(1, 4).contains("swapped") && !outside(-1, 0).contains("swapped"));
}

#[test]
fn a_limit_of_zero_is_zero() {
    let grid = open_ground(9, 9, Rules::default());
    let none = Limits::default;
    for limits in [
        Limits { max_cost: Some(0.0), ..none() },
        Limits { max_expansions: Some(0), ..none() },
        Limits { max_memory: Some(0), ..none() },
        Limits { timeout: Some(Duration::ZERO), ..none() },
        Limits { cancel: Some(Cancel::when(|| true)), ..none() },
    ] {
        for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::Bidirectional] {
            let mut options = GridOptions::from(algorithm);
            options.search.limits = limits.clone();
            let route = grid.find_with((0, 0), (8, 3), &options).unwrap();
            assert_eq!((route.status, route.expanded), (Status::Limit, 0), "{limits:?}");
        }
    }
}

#[cfg(feature = "parallel")]
#[test]
fn a_batch_large_enough_to_be_sorted_answers_in_input_order() {
    let mut random = Rng::with_seed(7);
    let walls = Vec::from_iter((0..800 * 800).map(|_| random.u8(..20) == 0));
    let grid = Grid::from_walls(800, 800, walls, Rules::default()).unwrap();
    let queries = Vec::from_iter((0..9000).map(|_| {
        let (x, y) = (random.u32(..790), random.u32(..790));
        (Cell { x, y }, Cell { x: x + random.u32(..10), y: y + random.u32(..10) })
    }));
    let batch = pathstar_core::Batch::default();
    let routes = grid.find_many(&queries, &GridOptions::default(), &batch).unwrap();
    for (&(from, to), route) in queries.iter().zip(routes) {
        assert_eq!(route.path, grid.find(from, to).unwrap().path);
    }
}

#[cfg(feature = "parallel")]
#[test]
fn a_cancelled_matrix_calls_no_pair_unreachable() {
    let costs = (0..400).map(|index| f64::from(1 + index % 7));
    let grid = Grid::from_costs(20, 20, costs, Rules::default()).unwrap();
    let mut options = GridOptions::default();
    options.search.limits.cancel = Some(Cancel::when(|| true));
    // Few targets are searched for one by one, and many in one flood.
    for count in [1, 8] {
        let targets = Vec::from_iter((0..count).map(|x| Cell { x, y: 19 }));
        let costs = grid.matrix(&[Cell { x: 9, y: 0 }], &targets, &options, &Default::default());
        assert!(costs.unwrap().iter().all(|cost| cost.is_nan()));
    }
}
