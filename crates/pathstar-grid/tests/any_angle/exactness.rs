use fastrand::Rng;
use pathstar_core::{Algorithm, Guarantee, Route, SearchOptions, Status};
use pathstar_grid::{AnyAngle, Point};

use crate::oracle::{CELL, Spot, World, point, spot};

fn random_world(width: i64, height: i64, density: f64, rng: &mut Rng) -> World {
    World { width, height, walls: (0..width * height).map(|_| rng.f64() < density).collect() }
}

/// Corners, edges and centres of cells come up often.
fn random_spot(world: &World, rng: &mut Rng) -> Spot {
    let grain = [CELL, CELL, CELL / 2, 1][rng.usize(..4)];
    [world.width, world.height].map(|cells| rng.i64(0..=cells * CELL / grain) * grain).into()
}

fn check(world: &World, (from, to): (Spot, Spot), best: Option<f64>, route: &Route<Point>) {
    let context = || format!("{from:?} to {to:?} is {best:?}, not {route:?}, in {world:?}");
    let status = match best {
        _ if !world.is_free(from) => Status::StartBlocked,
        _ if !world.is_free(to) => Status::GoalBlocked,
        Some(_) => Status::Found,
        None => Status::Unreachable,
    };
    assert_eq!(route.status, status, "{}", context());
    let (Some(cost), Some(best)) = (route.cost, best) else { return };
    let factor = match route.guarantee {
        Guarantee::Optimal => 1.0,
        Guarantee::Bounded(factor) => factor,
        _ => 1e9,
    };
    assert!((best - 1e-9..=best * factor + 1e-9).contains(&cost), "{}", context());
    assert_eq!((route.path[0], route.path[route.path.len() - 1]), (point(from), point(to)));
    let mut length = 0.0;
    for leg in route.path.windows(2) {
        let is_clear = leg[0] != leg[1] && world.is_clear(spot(leg[0]), spot(leg[1]));
        assert!(is_clear, "{}", context());
        length += (leg[0].x - leg[1].x).hypot(leg[0].y - leg[1].y);
    }
    assert!((length - cost).abs() < 1e-9);
}

fn compare(world: &World, queries: usize, rng: &mut Rng) {
    compare_on(&world.map(), world, queries, rng);
}

fn compare_on(map: &AnyAngle, world: &World, queries: usize, rng: &mut Rng) {
    for _ in 0..queries {
        let ends @ (from, to) = (random_spot(world, rng), random_spot(world, rng));
        let best = (world.is_free(from) && world.is_free(to)).then(|| world.shortest(from, to));
        let (best, from, to) = (best.flatten(), point(from), point(to));
        let weighted = SearchOptions { weight: 1.3, ..Default::default() };
        let mut capped = weighted.clone();
        capped.limits.max_cost = best;
        let algorithms = [Algorithm::Auto, Algorithm::Dijkstra, Algorithm::Greedy];
        for options in algorithms.map(SearchOptions::from).into_iter().chain([weighted, capped]) {
            check(world, ends, best, &map.find_with(from, to, &options).unwrap());
        }
        check(world, ends, best, &map.trace(from, to, &Default::default(), drop).unwrap());
    }
}

#[test]
fn small_maps_match_a_visibility_graph() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..600 {
        let world = random_world(rng.i64(1..12), rng.i64(1..12), rng.f64() * 0.45, rng);
        compare(&world, 10, rng);
    }
}

#[test]
fn rows_of_several_words_and_long_beams_match() {
    let rng = &mut Rng::with_seed(2);
    let sizes = [(62, 5, 0.15), (63, 5, 0.15), (126, 6, 0.1), (200, 4, 0.05), (5, 200, 0.05)];
    for (width, height, density) in
        sizes.into_iter().chain([(40, 40, 0.03), (60, 150, 0.006), (12, 700, 0.004)])
    {
        compare(&random_world(width, height, density, rng), 6, rng);
    }
}

#[test]
fn pillars_in_line_match() {
    let walls = (0..169).map(|cell| cell % 13 % 2 == 1 && cell / 13 % 2 == 1).collect();
    compare(&World { width: 13, height: 13, walls }, 200, &mut Rng::with_seed(3));
}

/// Behind a wall below each small world lie so many pillars that the map keeps no sweeps.
#[test]
fn a_large_map_of_scattered_walls_matches() {
    let (rng, width, rows) = (&mut Rng::with_seed(5), 21, 7000);
    let pillars = (0..width * rows).map(|cell| cell % width % 2 == 1 && cell / width % 2 == 1);
    let below = Vec::from_iter((0..width).map(|_| true).chain(pillars));
    for _ in 0..30 {
        let world = random_world(width, rng.i64(4..20), rng.f64() * 0.3, rng);
        let walls = [&world.walls[..], &below].concat();
        compare_on(&World { width, height: world.height + 1 + rows, walls }.map(), &world, 8, rng);
    }
}

/// Sweeps go by rows, so the two searches put off quite different beams.
#[test]
fn an_open_map_agrees_with_its_transpose_backwards() {
    let (rng, side) = (&mut Rng::with_seed(4), 300);
    for density in [0.002, 0.02] {
        let mut world = random_world(side, side, density, rng);
        // A long wall makes searches flood, so that beams outrun one another.
        (20..side).for_each(|y| world.walls[(y * side + side / 2) as usize] = true);
        let walls = (0..side * side).map(|i| world.walls[(i % side * side + i / side) as usize]);
        let (map, transposed) = (world.map(), World { walls: walls.collect(), ..world }.map());
        for _ in 0..20 {
            let [a, b, c, d] = [(); 4].map(|()| rng.f64() * (side - 1) as f64);
            let there = map.find((a, b), (c, d)).unwrap().cost.unwrap_or(-1.0);
            let back = transposed.find((d, c), (b, a)).unwrap().cost.unwrap_or(-1.0);
            assert!((there - back).abs() < 1e-8, "{there} and {back}");
        }
    }
}
