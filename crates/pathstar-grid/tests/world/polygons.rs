use fastrand::Rng;
use pathstar_core::Status;
use pathstar_grid::{GridOptions, Obstacle, Outline, Rules, World, WorldMoves, WorldOptions};

use crate::geometry::{Point, between_segments, edges, is_inside, least_gap};

fn square([x, y]: Point, side: f64) -> Vec<Point> {
    vec![[x, y], [x + side, y], [x + side, y + side], [x, y + side]]
}

fn at_resolution(resolution: f64) -> WorldOptions {
    WorldOptions { resolution: Some(resolution), ..WorldOptions::default() }
}

fn build(outline: Outline, height: Option<f64>, options: &WorldOptions) -> World {
    World::from_obstacles(&[Obstacle { outline, height }], &[], Rules::default(), options).unwrap()
}

/// A ring with a second, which may be a hole. Half of the corners lie on the edges of cells.
fn random_rings(rng: &mut Rng) -> Vec<Vec<Point>> {
    let mut along =
        || if rng.bool() { f64::from(rng.i32(-4..24)) / 2.0 } else { rng.f64() * 14.0 - 2.0 };
    [4, 3].map(|corners| (0..corners).map(|_| [along(), along()]).collect()).to_vec()
}

#[test]
fn exactly_the_cells_that_a_polygon_touches_are_blocked() {
    let mut rng = Rng::with_seed(1);
    let options = WorldOptions { bounds: Some([0.0, 0.0, 10.0, 10.0]), ..at_resolution(0.5) };
    for _ in 0..300 {
        let rings = random_rings(&mut rng);
        let world = build(Outline::Polygon(rings.clone()), None, &options);
        for index in 0..400 {
            let [x, y] = [index % 20, index / 20].map(|along| f64::from(along) / 2.0);
            let cell = vec![square([x, y], 0.5)];
            let meets = |edge: [Point; 2]| {
                is_inside(edge[0], &cell)
                    || edges(&cell[0]).any(|side| between_segments(edge, side) < 1e-9)
            };
            let touched = is_inside([x + 0.25, y + 0.25], &rings)
                || rings.iter().any(|ring| edges(ring).any(meets));
            assert_eq!(
                world.is_obstacle(world.cell((x + 0.25, y + 0.25)).unwrap()),
                touched,
                "{x},{y} {rings:?}"
            );
        }
    }
}

#[test]
fn paths_keep_the_radius_from_the_polygons_themselves() {
    let (mut rng, mut found) = (Rng::with_seed(2), 0);
    for round in 0..300 {
        let (rings, radius) = (random_rings(&mut rng), rng.f64());
        let moves = (round % 3 == 2).then_some(WorldMoves::Any);
        let options = WorldOptions { radius: Some(radius), moves, ..at_resolution(0.3) };
        let ends = [(-5.0, rng.f64() * 10.0).into(), (15.0, rng.f64() * 10.0).into()];
        let obstacle = Obstacle { outline: Outline::Polygon(rings.clone()), height: None };
        let world = World::from_obstacles(&[obstacle], &ends, Rules::default(), &options).unwrap();
        let search = GridOptions { smooth: round % 3 == 1, ..GridOptions::default() };
        let route = world.find_with(ends[0], ends[1], &search).unwrap();
        assert!(least_gap(&route.path, &rings) >= route.clearance.unwrap() - 1e-9);
        assert!(route.clearance.unwrap() >= radius - 1e-9);
        found += usize::from(route.is_found());
    }
    assert_eq!(found, 300);
}

#[test]
fn a_hole_is_free_and_shut_in() {
    let yard = Outline::Polygon(vec![square([0.0, 0.0], 10.0), square([0.01, 0.01], 9.98)]);
    let world = build(yard, None, &at_resolution(1.0));
    assert_eq!(world.find((2.5, 2.5), (7.5, 2.5)).unwrap().length, Some(5.0));
    assert_eq!(world.find((2.5, 2.5), (12.5, 2.5)).unwrap().status, Status::Unreachable);
}

#[test]
fn a_drone_flies_over_a_building_but_not_a_zone() {
    let wall = || Outline::Line(vec![[21.0, -5.0], [21.0, 50.0]]);
    let bounds = Some([0.0, 0.0, 40.0, 20.0]);
    let options =
        WorldOptions { ceiling: Some(40.0), radius: Some(3.0), bounds, ..at_resolution(2.0) };
    let fly =
        |height| build(wall(), height, &options).find((5.0, 9.0, 5.0), (35.0, 9.0, 5.0)).unwrap();
    let top = fly(Some(15.0)).path.iter().map(|pose| pose.z.unwrap()).fold(0.0, f64::max);
    assert_eq!(top, 21.0);
    assert_eq!(fly(None).status, Status::Unreachable);
    let flat = build(wall(), None, &options).find((5.0, 9.0), (35.0, 9.0));
    assert!(flat.unwrap_err().to_string().contains("x,y,z"));
}

#[test]
fn geographic_lengths_are_metres() {
    let post = || Outline::Polygon(vec![square([10.005, 60.002], 0.0002)]);
    let bounds = Some([9.999, 59.999, 10.011, 60.011]);
    let options = WorldOptions {
        geographic: true,
        bounds,
        moves: Some(WorldMoves::Any),
        ..at_resolution(5.0)
    };
    let world = build(post(), None, &options);
    // At 60° a degree is 55,800 m of longitude and 111,412 m of latitude.
    for (to, metres) in [((10.01, 60.0), 558.0), ((10.0, 60.01), 1114.12)] {
        let route = world.find((10.0, 60.0), to).unwrap();
        assert!((route.length.unwrap() - metres).abs() < 0.02, "{:?}", route.length);
        assert!((route.path[1].x - to.0).abs() + (route.path[1].y - to.1).abs() < 1e-7);
    }
    let obstacles = [Obstacle { outline: post(), height: None }];
    let as_planar = World::from_obstacles(&obstacles, &[], Rules::default(), &at_resolution(5.0));
    assert!(as_planar.err().unwrap().to_string().contains("--geographic"));
}

#[test]
fn a_map_across_the_date_line_is_refused() {
    let options = WorldOptions { geographic: true, ..at_resolution(5.0) };
    for ends in [[(179.998, 0.0), (-179.999, 0.0)], [(179.9999, 0.0), (179.9999, 0.002)]] {
        let world = World::from_obstacles(&[], &ends.map(Into::into), Rules::default(), &options);
        assert!(world.err().unwrap().to_string().contains("180th meridian"));
    }
}
