//! Properties over random maps and rules.

use pathstar_core::{Algorithm, Engine, EventKind, Guarantee, SearchError, Status};
use pathstar_grid::{GridError, GridOptions, Heuristic, cells_along};

use crate::oracle::{WALL, World, assert_close, for_seeds};

const EXACT: [Algorithm; 5] = [
    Algorithm::Auto,
    Algorithm::AStar,
    Algorithm::Dijkstra,
    Algorithm::Jps,
    Algorithm::Bidirectional,
];

fn exact_engines_agree_with_dijkstra(seeds: u64, longest_side: u32) {
    for_seeds(seeds, |rng| {
        let world = World::random(rng, longest_side);
        let (grid, from) = (world.grid(), world.random_cell(rng));
        let distances = world.distances(from);
        let uniform = grid.cost_range().is_none_or(|(least, most)| least == most);
        for _ in 0..12 {
            let to = world.random_cell(rng);
            let optimum = distances[world.index(to)];
            for algorithm in EXACT {
                let route = grid.find_with(from, to, &algorithm.into());
                if algorithm == Algorithm::Jps && !uniform {
                    assert!(route.unwrap_err().to_string().contains("cell costs"));
                    continue;
                }
                let route = route.unwrap();
                world.check(&route, from, to, optimum);
                assert_eq!(route.guarantee, Guarantee::Optimal);
                route.cost.inspect(|&cost| assert_close(cost, optimum));
            }
        }
    });
}

#[test]
fn exact_engines_agree_with_dijkstra_on_small_maps() {
    exact_engines_agree_with_dijkstra(4000, 16);
}

#[test]
fn exact_engines_agree_with_dijkstra_where_scans_cross_words() {
    exact_engines_agree_with_dijkstra(120, 200);
}

#[test]
fn any_options_keep_the_guarantee_they_state() {
    for_seeds(6000, |rng| {
        let world = World::random(rng, 24);
        let (from, to) = (world.random_cell(rng), world.random_cell(rng));
        let optimum = world.distances(from)[world.index(to)];
        let algorithm: Algorithm = rng.choice(Algorithm::NAMES).unwrap().parse().unwrap();
        let mut options = GridOptions::from(algorithm);
        if rng.bool() {
            options.heuristic = rng.choice(Heuristic::NAMES).unwrap().parse().unwrap();
        }
        options.search.weight = rng.choice([1.0, 1.0, 1.2, 3.0]).unwrap();
        let route = match rng.bool() {
            true => world.grid().find_with(from, to, &options),
            false => world.grid().trace(&[from], &[to], &options, |_| {}),
        };
        let route = match route {
            Err(GridError::Search(SearchError::Conflict { .. })) => return,
            route => route.unwrap(),
        };
        world.check(&route, from, to, optimum);
        match (route.cost, route.guarantee) {
            (Some(cost), Guarantee::Optimal) => assert_close(cost, optimum),
            (Some(cost), Guarantee::Bounded(by)) => assert!(cost <= optimum * by * (1.0 + 1e-9)),
            _ => {}
        }
        if route.engine == Engine::Bfs && route.is_found() {
            let fewest = world.distances_by(from, |_| 1.0)[world.index(to)];
            assert_eq!(route.path.len() as f64, fewest + 1.0);
        }
    });
}

#[test]
fn waypoints_are_the_bends_of_the_same_path() {
    for_seeds(1000, |rng| {
        let world = World::random(rng, 30);
        let (grid, from, to) = (world.grid(), world.random_cell(rng), world.random_cell(rng));
        let options = GridOptions { waypoints: true, ..GridOptions::default() };
        let bends = grid.find_with(from, to, &options).unwrap().path;
        assert_eq!(cells_along(&bends), grid.find(from, to).unwrap().path);
        for leg in bends.windows(3) {
            let heading = |i: usize| (leg[i + 1].x.cmp(&leg[i].x), leg[i + 1].y.cmp(&leg[i].y));
            assert_ne!(heading(0), heading(1));
        }
    });
}

#[test]
fn reused_scratch_gives_what_fresh_scratch_does() {
    for_seeds(300, |rng| {
        let world = World::random(rng, 40);
        let grid = world.grid();
        for _ in 0..10 {
            let (from, to) = (world.random_cell(rng), world.random_cell(rng));
            let options = rng.choice(EXACT).unwrap().into();
            let path =
                |grid: &pathstar_grid::Grid| grid.find_with(from, to, &options).map(|r| r.path);
            assert_eq!(path(&grid), path(&world.grid()));
        }
    });
}

#[test]
fn an_edited_grid_answers_as_a_rebuilt_one() {
    edits_agree_with_dijkstra(600, |rng| World::random(rng, 40));
}

#[test]
fn edits_reach_as_far_as_the_longest_scans() {
    edits_agree_with_dijkstra(60, |rng| {
        let (width, height) = if rng.bool() { (1400, 7) } else { (7, 1400) };
        World { costs: vec![1.0; 9800], ..World::of_size(width, height, rng) }
    });
}

fn edits_agree_with_dijkstra(seeds: u64, new_world: impl Fn(&mut fastrand::Rng) -> World) {
    for_seeds(seeds, |rng| {
        let mut world = new_world(rng);
        let mut grid = world.grid();
        let paints = if rng.bool() { [WALL, 1.0, WALL, 1.0] } else { [WALL, 1.0, 0.25, 7.0] };
        for _ in 0..12 {
            let (corner, cost) = (world.random_cell(rng), rng.choice(paints).unwrap());
            let opposite = world.cell_near(corner, rng.choice([0, 3, 40]).unwrap(), rng);
            world.fill(corner, opposite, cost);
            grid.fill(opposite, corner, cost).unwrap();
            let (from, to) = (world.random_cell(rng), world.random_cell(rng));
            let (route, optimum) =
                (grid.find(from, to).unwrap(), world.distances(from)[world.index(to)]);
            world.check(&route, from, to, optimum);
            route.cost.inspect(|&cost| assert_close(cost, optimum));
            let rebuilt = world.grid().find(from, to).unwrap();
            assert_eq!(route.engine, rebuilt.engine);
            if route.engine != Engine::AStar && route.is_found() {
                assert_eq!(route, rebuilt);
            }
        }
        assert!(grid.costs().eq(world.costs));
    });
}

#[test]
fn max_cost_admits_the_optimum_and_nothing_less() {
    for_seeds(1500, |rng| {
        let world = World::random(rng, 20);
        let (grid, from, to) = (world.grid(), world.random_cell(rng), world.random_cell(rng));
        let optimum = world.distances(from)[world.index(to)];
        if !world.is_free(from) || optimum == WALL || optimum == 0.0 {
            return;
        }
        for algorithm in [Algorithm::Auto, Algorithm::Dijkstra, Algorithm::Bidirectional] {
            let mut options = GridOptions::from(algorithm);
            options.search.limits.max_cost = Some(optimum);
            assert_close(grid.find_with(from, to, &options).unwrap().cost.unwrap(), optimum);
            options.search.limits.max_cost = Some(optimum * 0.9999);
            assert_eq!(grid.find_with(from, to, &options).unwrap().status, Status::Limit);
        }
    });
}

#[test]
fn a_trace_expands_the_open_node_that_a_textbook_would() {
    for_seeds(500, |rng| {
        let world = World::random(rng, 12);
        let (from, to) = (world.random_cell(rng), world.random_cell(rng));
        let (mut open, mut expansions) = (Vec::new(), 0);
        let route = world.grid().trace(&[from], &[to], &GridOptions::default(), |event| {
            assert_close(event.f, event.g + event.h);
            if event.kind == EventKind::Expand {
                let rank = |&(_, f, h): &(_, f64, f64)| (f.to_bits(), h.to_bits());
                assert_close(open.iter().min_by_key(|entry| rank(entry)).unwrap().1, event.f);
                expansions += 1;
            }
            let was_open = open.iter().any(|entry| entry.0 == event.node);
            assert_eq!(was_open, event.kind != EventKind::Open);
            open.retain(|entry| entry.0 != event.node);
            if event.kind != EventKind::Expand {
                open.push((event.node, event.f, event.h));
            }
        });
        let route = route.unwrap();
        assert_eq!((route.engine, route.expanded), (Engine::AStar, expansions));
    });
}

#[cfg(feature = "parallel")]
#[test]
fn a_batch_gives_the_same_paths_on_any_number_of_threads() {
    for_seeds(20, |rng| {
        let world = World::random(rng, 50);
        let grid = world.grid();
        let queries: Vec<_> =
            (0..99).map(|_| (world.random_cell(rng), world.random_cell(rng))).collect();
        let singly = queries.iter().map(|&(from, to)| grid.find(from, to).unwrap().path);
        for threads in [None, Some(1), Some(3)] {
            let batch = pathstar_core::Batch { threads, ..Default::default() };
            let routes = grid.find_many(&queries, &GridOptions::default(), &batch).unwrap();
            assert!(routes.into_iter().map(|route| route.path).eq(singly.clone()));
        }
    });
}
