use std::f64::consts::FRAC_PI_2;

use fastrand::Rng;
use pathstar_core::Status;
use pathstar_grid::{
    Clearance, Corners, GridOptions, Occupancy, Rules, Unknown, World, WorldMoves, WorldOptions,
};

use crate::geometry::{Point, least_gap};

fn random_map(rng: &mut Rng) -> Occupancy {
    let (width, height, odds) = (rng.u32(8..40), rng.u32(8..30), rng.u32(20..200));
    let origin =
        [rng.f64() * 20.0 - 10.0, rng.f64() * 20.0, [0.0, rng.f64() * 6.0][rng.usize(..2)]];
    let values =
        (0..width * height).map(|_| [100, -1].get(rng.u32(..odds) as usize).map_or(0, |&v| v));
    Occupancy::new(width, height, values, 0.05, origin).unwrap()
}

/// The position that lies so many cells right of the origin and above it.
fn at(map: &Occupancy, right: f64, up: f64) -> Point {
    let ([x, y, yaw], side) = (map.origin(), map.resolution());
    [
        x + side * (right * yaw.cos() - up * yaw.sin()),
        y + side * (right * yaw.sin() + up * yaw.cos()),
    ]
}

fn rectangle(map: &Occupancy, (x, y): (f64, f64), (width, height): (f64, f64)) -> Vec<Point> {
    [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
        .map(|(x, y)| at(map, x, y))
        .to_vec()
}

fn cells(map: &Occupancy) -> impl Iterator<Item = (f64, f64, i8)> {
    let place = |(index, &value): (u32, _)| {
        (f64::from(index % map.width()), f64::from(index / map.width()), value)
    };
    (0..).zip(map.values()).map(place)
}

fn with_radius(radius: f64) -> WorldOptions {
    WorldOptions { radius: Some(radius), ..WorldOptions::default() }
}

#[test]
fn no_path_comes_closer_than_the_radius() {
    let (mut rng, mut found) = (Rng::with_seed(1), [0; 3]);
    for round in 0..900 {
        let (map, kind) = (random_map(&mut rng), round % 3);
        let radius = [0.0, 0.01, 0.05, 0.1, rng.f64() * 0.15][rng.usize(..5)];
        let (mut options, mut rules) = (with_radius(radius), Rules::default());
        if kind == 2 {
            options.moves = Some(WorldMoves::Any);
        } else {
            options.inflation_radius = rng.bool().then_some(0.2);
            rules.corners = [Corners::Never, Corners::Always][rng.usize(..2)];
        }
        let world = World::from_occupancy(&map, rules, &options).unwrap();
        let size = (f64::from(map.width()), f64::from(map.height()));
        let solid = cells(&map).filter(|cell| cell.2 != 0);
        let mut outlines: Vec<_> =
            solid.map(|(x, y, _)| rectangle(&map, (x, y), (1.0, 1.0))).collect();
        outlines.push(rectangle(&map, (0.0, 0.0), size));
        for _ in 0..4 {
            let [from, to] = [(); 2]
                .map(|()| <(f64, f64)>::from(at(&map, rng.f64() * size.0, rng.f64() * size.1)));
            let search = GridOptions { smooth: kind == 1, ..GridOptions::default() };
            let route = world.find_with(from, to, &search).unwrap();
            if route.is_found() {
                found[kind] += 1;
                let gap = least_gap(&route.path, &outlines);
                assert!(gap >= radius - 1e-9, "round {round}: {gap} < {radius}");
                assert!((gap - route.clearance.unwrap()).abs() < 1e-9, "round {round}");
                assert!(route.length.unwrap() <= route.cost.unwrap() + 1e-9);
            }
        }
    }
    assert!(found.iter().all(|&count| count > 200), "{found:?}");
}

#[test]
fn each_cell_costs_what_the_rules_say() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let (map, radius, inflation) = (random_map(&mut rng), rng.f64() * 0.2, rng.f64() * 0.6);
        let (nav2, allowed) = (rng.bool(), rng.bool());
        let options = WorldOptions {
            clearance: nav2.then_some(Clearance::Nav2),
            unknown: allowed.then_some(Unknown::Allow),
            inflation_radius: Some(inflation),
            cost_scaling: Some(5.0),
            ..with_radius(radius)
        };
        let world = World::from_occupancy(&map, Rules::default(), &options).unwrap();
        let solid: Vec<_> =
            cells(&map).filter(|cell| cell.2 == 100 || cell.2 < 0 && !allowed).collect();
        for (x, y, value) in cells(&map) {
            let walls = solid.iter().filter(|cell| cell.2 == 100);
            let centres = walls.map(|wall| (wall.0 - x).hypot(wall.1 - y)).fold(1e9, f64::min);
            let centres = (centres * 100.0).round() / 100.0;
            let gap = |a: f64, b: f64| ((a - b).abs() - 1.0).max(0.0);
            let edge =
                x.min(y).min(f64::from(map.width() - 1) - x).min(f64::from(map.height() - 1) - y);
            let nearest =
                solid.iter().map(|cell| gap(cell.0, x).hypot(gap(cell.1, y))).fold(edge, f64::min);
            let is_near = if nav2 { centres * 0.05 <= radius } else { nearest * 0.05 < radius };
            let level = match value {
                _ if is_near || value < 0 && !allowed => f64::INFINITY,
                -1 => 255.0,
                _ if centres > (inflation / 0.05).ceil() => 0.0,
                _ => (252.0 * (-5.0 * (centres * 0.05 - radius)).exp()).trunc(),
            };
            let cell = world.cell(<(f64, f64)>::from(at(&map, x + 0.5, y + 0.5))).unwrap();
            assert_eq!(world.grid().unwrap().cost(cell), 1.0 + level / 252.0);
        }
    }
}

#[test]
fn results_are_in_the_frame_of_the_map() {
    let corridor = Occupancy::new(4, 1, [0, 0, 50, 0], 0.5, [10.0, 20.0, FRAC_PI_2]).unwrap();
    let world = World::from_occupancy(&corridor, Rules::default(), &with_radius(0.0)).unwrap();
    let route = world.find((9.9, 20.1), (9.6, 21.9)).unwrap();
    let last = route.path[3];
    let figures = [
        last.x,
        last.y,
        last.heading,
        route.length.unwrap(),
        route.cost.unwrap(),
        route.clearance.unwrap(),
    ];
    for (figure, expected) in figures.into_iter().zip([9.75, 21.75, FRAC_PI_2, 1.5, 1.75, 0.25]) {
        assert!((figure - expected).abs() < 1e-12, "{figures:?}");
    }
    let mut options = GridOptions::default();
    for (max_cost, status) in [(1.75, Status::Found), (1.7, Status::Limit)] {
        options.search.limits.max_cost = Some(max_cost);
        assert_eq!(world.find_with((9.9, 20.1), (9.6, 21.9), &options).unwrap().status, status);
    }
    assert!(world.find((20.1, 9.9), (9.6, 21.9)).unwrap_err().to_string().contains("swapped"));
    assert!(world.find((f64::NAN, 20.1), (9.6, 21.9)).is_err());
}

#[test]
fn options_that_do_not_apply_are_refused_by_name() {
    let map = Occupancy::new(2, 1, [0, 30], 1.0, [0.0; 3]).unwrap();
    let point = with_radius(0.0);
    for (options, name) in [
        (WorldOptions::default(), "--radius"),
        (with_radius(-1.0), "radius"),
        (WorldOptions { cost_scaling: Some(1.0), ..point }, "cost-scaling"),
        (WorldOptions { resolution: Some(1.0), ..point }, "resolution"),
        (WorldOptions { moves: Some(WorldMoves::Six), ..point }, "moves 6"),
        (WorldOptions { moves: Some(WorldMoves::Any), ..point }, "--smooth"),
    ] {
        let error = World::from_occupancy(&map, Rules::default(), &options).err().unwrap();
        assert!(error.to_string().contains(name), "{error}");
    }
    let error = Occupancy::new(2, 1, [0, 255], 1.0, [0.0; 3]).unwrap_err();
    assert!(error.to_string().contains("column 1 of row 0 holds 255"));
}
