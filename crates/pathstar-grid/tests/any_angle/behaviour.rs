use std::time::Duration;

use fastrand::Rng;
use pathstar_core::{Algorithm, EventKind, Limits, SearchOptions, Status};
use pathstar_grid::{AnyAngle, Corners, Direction, Grid, Moves, Point, Rules, Wrap};

fn drawn(rows: &[&str]) -> AnyAngle {
    let walls = rows.iter().flat_map(|row| row.bytes()).map(|cell| cell == b'#');
    let grid = Grid::from_walls(rows[0].len() as u32, rows.len() as u32, walls, Rules::default());
    AnyAngle::new(&grid.unwrap()).unwrap()
}

fn scattered() -> AnyAngle {
    let mut rng = Rng::with_seed(5);
    let walls = (0..100 * 100).map(|_| rng.f64() < 0.1);
    AnyAngle::new(&Grid::from_walls(100, 100, walls, Rules::default()).unwrap()).unwrap()
}

#[test]
fn a_path_lists_only_its_bends() {
    let route = drawn(&[".#.#.", "....."]).find((0.0, 0.0), (4.0, 0.0)).unwrap();
    assert_eq!(route.path, [(0.0, 0.0), (0.5, 0.5), (3.5, 0.5), (4.0, 0.0)].map(Point::from));
}

#[test]
fn a_point_between_diagonal_walls_belongs_to_its_own_cell() {
    let status = |rows, to| drawn(rows).find((0.5, 0.5), to).unwrap().status;
    assert_eq!(status(&[".#", "#."], (1.0, 1.0)), Status::Found);
    assert_eq!(status(&[".#", "#."], (0.0, 0.0)), Status::Unreachable);
    assert_eq!(status(&["#.", ".#"], (1.0, 0.0)), Status::StartBlocked);
}

#[test]
fn rounding_does_not_push_a_point_on_an_edge_into_the_wall() {
    let route = drawn(&[".#"]).find((0.5 + 1e-15, 0.0), (0.0, 0.0)).unwrap();
    assert_eq!(route.status, Status::Found);
}

#[test]
fn one_cost_for_all_cells_scales_the_length_and_its_limit() {
    let map = AnyAngle::new(&Grid::from_costs(5, 4, [2.0; 20], Rules::default()).unwrap()).unwrap();
    for (max_cost, cost) in [(10.0, Some(10.0)), (9.9, None)] {
        let mut options = SearchOptions::default();
        options.limits.max_cost = Some(max_cost);
        assert_eq!(map.find_with((0.0, 0.0), (4.0, 3.0), &options).unwrap().cost, cost);
    }
}

#[test]
fn what_does_not_apply_is_refused_by_name() {
    let refusal = |costs: [f64; 2], rules| {
        AnyAngle::new(&Grid::from_costs(2, 1, costs, rules).unwrap()).unwrap_err().to_string()
    };
    assert!(refusal([1.0, 2.0], Rules::default()).contains("--smooth"));
    assert!(refusal([1.0; 2], Moves::Four.into()).contains("moves 4"));
    let cutting = Rules { corners: Corners::Always, ..Rules::default() };
    assert!(refusal([1.0; 2], cutting).contains("corners"));

    let map = drawn(&["..."]);
    for algorithm in [Algorithm::Bfs, Algorithm::Jps, Algorithm::Bidirectional, Algorithm::Ida] {
        let error = map.find_with((0.0, 0.0), (1.0, 0.0), &algorithm.into()).unwrap_err();
        assert!(error.to_string().contains(&format!("{algorithm} cannot be used with moves any")));
    }
    for (to, cause) in [((0.0, 2.0), "swapped"), ((2.51, 0.0), "outside"), ((f64::NAN, 0.0), "NaN")]
    {
        assert!(map.find((0.0, 0.0), to).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn each_limit_stops_the_search() {
    let map = drawn(&[".#.", "..."]);
    for limits in [
        Limits { max_cost: Some(2.1), ..Limits::default() },
        Limits { max_expansions: Some(2), ..Limits::default() },
        Limits { max_memory: Some(0), ..Limits::default() },
        Limits { timeout: Some(Duration::ZERO), ..Limits::default() },
    ] {
        let options = SearchOptions { limits, ..SearchOptions::default() };
        let route = map.find_with((0.0, 0.0), (2.0, 0.0), &options).unwrap();
        assert_eq!((route.status, route.cost), (Status::Limit, None));
    }
}

#[test]
fn a_trace_and_an_exploration_show_the_points_expanded() {
    let (map, options, mut events) = (drawn(&[".#.", "..."]), SearchOptions::default(), Vec::new());
    let route = map.trace((0.0, 0.0), (2.0, 0.0), &options, |event| events.push(event)).unwrap();
    events.retain(|event| event.kind == EventKind::Expand);
    assert_eq!(events.iter().map(|event| event.node).collect::<Vec<_>>(), route.path);
    assert_eq!((events[3].parent, Some(events[3].f)), (Some(route.path[2]), route.cost));
    let (explored, points) = map.explore((0.0, 0.0), (2.0, 0.0), &options).unwrap();
    assert!(points.len() == 4 && route.path.iter().all(|point| points.contains(point)));
    assert_eq!(explored, route);
}

#[test]
fn a_used_map_answers_as_a_fresh_one_does() {
    let (map, mut rng) = (scattered(), Rng::with_seed(6));
    let mut point = || Point { x: rng.f64() * 99.0, y: rng.f64() * 99.0 };
    let queries: Vec<_> = (0..60).map(|_| (point(), point())).collect();
    let fresh: Vec<_> = queries.iter().map(|&(a, b)| scattered().find(a, b).unwrap()).collect();
    #[cfg(feature = "parallel")]
    {
        let batch = pathstar_core::Batch { threads: Some(3), ..Default::default() };
        assert_eq!(map.find_many(&queries, &SearchOptions::default(), &batch).unwrap(), fresh);
    }
    assert_eq!(queries.iter().map(|&(a, b)| map.find(a, b).unwrap()).collect::<Vec<_>>(), fresh);
}

#[test]
fn a_map_with_a_shape_of_its_own_is_refused_by_name() {
    let open = |rules| Grid::from_walls(4, 4, [false; 16], rules).unwrap();
    let [mut linked, mut fenced, mut one_way] = [Rules::default(); 3].map(open);
    linked.set_link((0, 0), (3, 3), 1.0).unwrap();
    fenced.set_wall_between((0, 0), (1, 0), true).unwrap();
    one_way.set_one_way((1, 1), Some(Direction::East)).unwrap();
    let wrapped = open(Rules { wrap: Wrap::X, ..Rules::default() });
    for (grid, name) in
        [(linked, "links"), (fenced, "walls between"), (one_way, "one-way"), (wrapped, "wrap")]
    {
        assert!(AnyAngle::new(&grid).unwrap_err().to_string().starts_with(name));
    }
}
