//! Particular maps, each with its right answer.

use pathstar_core::{Algorithm, Engine, Snapped, Status};
use pathstar_grid::{Cell, Direction, Grid, GridOptions, Moves, Rules, SlicedSearch, Wrap};

use crate::oracle::{WALL, assert_close};

fn drawn(rows: &[&str], rules: impl Into<Rules>) -> Grid {
    let cost = |c: char| if c == '#' { WALL } else { c.to_digit(10).map_or(1.0, f64::from) };
    let costs = rows.iter().flat_map(|row| row.chars().map(cost));
    Grid::from_costs(rows[0].len() as u32, rows.len() as u32, costs, rules.into()).unwrap()
}

fn open_ground(side: u32) -> Grid {
    Grid::from_walls(side, side, (0..side * side).map(|_| false), Rules::default()).unwrap()
}

#[test]
fn a_portal_behind_the_start_is_taken() {
    let mut grid = drawn(&["........."], Moves::Four);
    grid.set_link((0, 0), (8, 0), 1.0).unwrap();
    assert_eq!(grid.find((2, 0), (8, 0)).unwrap().cost, Some(3.0));
    assert_eq!(grid.find((8, 0), (0, 0)).unwrap().cost, Some(8.0));
}

#[test]
fn a_wide_agent_takes_the_wide_door_and_still_jumps() {
    let mut grid = open_ground(40);
    grid.fill((0, 20), (35, 20), WALL).unwrap();
    grid.set_cost((1, 20), 1.0).unwrap();
    let wide = GridOptions { size: 2, ..GridOptions::default() };
    let route = grid.find_with((1, 18), (1, 21), &wide).unwrap();
    assert_eq!(route.engine, Engine::Jps);
    assert!(route.path.contains(&Cell { x: 36, y: 20 }));
    grid.set_cost((2, 20), 1.0).unwrap();
    assert_eq!(grid.find_with((1, 18), (1, 21), &wide).unwrap().cost, Some(3.0));
}

#[test]
fn jump_point_search_returns_once_edits_are_undone() {
    let mut grid = open_ground(30);
    let engine = |grid: &Grid| grid.find((0, 0), (29, 29)).unwrap().engine;
    grid.fill((5, 5), (9, 9), 0.5).unwrap();
    assert_eq!(engine(&grid), Engine::AStar);
    grid.fill((5, 5), (9, 9), 1.0).unwrap();
    grid.set_link((1, 1), (2, 2), 1.0).unwrap();
    grid.set_wall_between((3, 3), (3, 4), true).unwrap();
    grid.set_one_way((7, 7), Some(Direction::West)).unwrap();
    assert_eq!(
        (grid.links().count(), grid.walls_between().count(), grid.one_way_cells().count()),
        (1, 1, 1)
    );
    grid.set_link((1, 1), (2, 2), WALL).unwrap();
    grid.set_wall_between((3, 4), (3, 3), false).unwrap();
    grid.set_one_way((7, 7), None).unwrap();
    assert_eq!(engine(&grid), Engine::Jps);
}

#[test]
fn snapping_says_which_end_moved() {
    let options = GridOptions { snap: 1.0, ..GridOptions::default() };
    let route = drawn(&["#.."], Moves::Eight).find_with((0, 0), (2, 0), &options).unwrap();
    assert_eq!(
        (route.path[0], route.snapped),
        (Cell { x: 1, y: 0 }, Snapped { start: true, goal: false })
    );
}

#[test]
fn a_goal_in_a_wall_needs_no_flood() {
    let mut grid = open_ground(500);
    grid.fill((400, 400), (420, 420), WALL).unwrap();
    let route = grid
        .find_with((0, 0), (402, 410), &GridOptions { partial: true, ..GridOptions::default() })
        .unwrap();
    assert_eq!(
        (route.status, route.path.last()),
        (Status::GoalBlocked, Some(&Cell { x: 399, y: 410 }))
    );
    assert!(route.expanded < 100);
}

#[test]
fn a_range_on_a_large_map_stays_small() {
    let mut options = GridOptions::default();
    options.search.limits.max_cost = Some(2.0);
    let field = open_ground(2000).field_from([(1000, 1000)], &options).unwrap();
    assert_eq!((field.cells().count(), field.expanded, field.as_distances()), (13, 13, None));
}

#[test]
fn an_edit_that_changes_nothing_does_not_restart_a_search() {
    let mut grid = open_ground(60);
    let mut search = SlicedSearch::new([(0, 0)], [(59, 59)], Algorithm::Dijkstra.into());
    let route = (0..50).find_map(|_| {
        grid.set_cost((5, 5), 1.0).unwrap();
        search.advance(&grid, 100).unwrap()
    });
    assert_close(route.unwrap().cost.unwrap(), 59.0 * 2f64.sqrt());
}

#[test]
fn pairs_that_cannot_combine_are_refused_by_name() {
    let hex = drawn(&["..", ".."], Moves::Hex);
    let refusal = hex.find_with((0, 0), (1, 1), &GridOptions { size: 2, ..GridOptions::default() });
    assert!(refusal.unwrap_err().to_string().starts_with("size cannot be used with moves hex"));
    let odd = Grid::from_walls(2, 3, [false; 6], Rules { wrap: Wrap::Y, ..Moves::Hex.into() });
    assert!(odd.unwrap_err().to_string().starts_with("wrap y cannot be used with moves hex"));
    let apart = open_ground(3).set_wall_between((0, 0), (1, 1), true);
    assert!(apart.unwrap_err().to_string().contains("share no side"));
}

#[cfg(feature = "parallel")]
#[test]
fn a_large_batch_on_cell_costs_uses_landmarks_and_stays_exact() {
    for (seed, scale) in [(1, 1.0), (2, 0.37), (3, 1e-200), (4, 1e200)] {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let cost = |_| if rng.u8(..9) == 0 { WALL } else { f64::from(rng.u8(1..10)) * scale };
        let grid = Grid::from_costs(60, 50, (0..3000).map(cost), Rules::default()).unwrap();
        let mut cell = || Cell { x: rng.u32(..60), y: rng.u32(..50) };
        let queries: Vec<_> = (0..600).map(|_| (cell(), cell())).collect();
        let routes =
            grid.find_many(&queries, &GridOptions::default(), &Default::default()).unwrap();
        let (mut with, mut without) = (0, 0);
        for (route, (from, to)) in routes.iter().zip(queries) {
            let single = grid.find(from, to).unwrap();
            assert_close(route.cost.unwrap_or(WALL), single.cost.unwrap_or(WALL));
            (with, without) = (with + route.expanded, without + single.expanded);
        }
        assert!(with * 2 < without, "{with} expansions against {without}");
    }
}

#[test]
fn many_links_keep_the_cheapest_and_serve_near_and_far_queries() {
    let (mut grid, cell) = (open_ground(40), |x, y| Cell { x, y });
    let wide = GridOptions { size: 2, ..GridOptions::default() };
    assert_eq!(grid.find_with((0, 0), (3, 0), &wide).unwrap().cost, Some(3.0));
    let dear = (0..1600).map(|at| (cell(at % 40, at / 40), cell(at / 40, 39 - at % 40), 90.0));
    let (near, far) = (cell(0, 1), cell(30, 30));
    let few = [(near, far, 7.0), (near, far, 0.25), (near, far, WALL), (far, cell(3, 0), 0.5)];
    grid.add_links(dear.chain(few)).unwrap();
    assert!(grid.add_links([(near, far, 0.0), (near, far, -1.0)]).is_err());
    assert_eq!(grid.links().count(), 1602);
    for options in [GridOptions::default(), wide] {
        assert_eq!(grid.find_with((0, 0), (3, 0), &options).unwrap().cost, Some(1.75));
        assert_eq!(grid.find_with((0, 0), (30, 31), &options).unwrap().cost, Some(2.25));
        assert_eq!(grid.field_to([(3, 0)], &options).unwrap().distance((0, 0)), 1.75);
    }
}

#[test]
fn a_range_across_joined_edges_lists_just_its_cells() {
    let rules = Rules { wrap: Wrap::Xy, ..Rules::default() };
    let grid = Grid::from_costs(50, 40, [2.0; 2000], rules).unwrap();
    let mut options = GridOptions::default();
    options.search.limits.max_cost = Some(2.0);
    let field = grid.field_from([(0, 0)], &options).unwrap();
    let cells = Vec::from_iter(field.cells().map(|(Cell { x, y }, cost)| (x, y, cost)));
    assert_eq!(cells, [(0, 0, 0.0), (1, 0, 2.0), (49, 0, 2.0), (0, 1, 2.0), (0, 39, 2.0)]);
    assert_eq!((field.distance((49, 0)), field.distance((2, 0))), (2.0, WALL));
    assert_eq!((field.next((0, 39)), field.next((50, 0))), (Some(Cell { x: 0, y: 0 }), None));
    let finite = field.distances().into_iter().enumerate().filter(|(_, cost)| cost.is_finite());
    assert!(finite.eq([(0, 0.0), (1, 2.0), (49, 2.0), (50, 2.0), (1950, 2.0)]));
}
