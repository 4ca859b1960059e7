//! Properties over random combinations of options, shapes and edits.

use pathstar_core::{Algorithm, Guarantee, Route, Status};
use pathstar_grid::{Cell, GridOptions, Heuristic, SlicedSearch};

use crate::oracle::{Scene, WALL, assert_close};
use crate::scenes::{for_scenes, unless_refused};

/// Checks a route's status, its ends, each of its moves, and its cost against its guarantee.
fn check(scene: &Scene, starts: &[Cell], wanted: &[Cell], route: &Route<Cell>) {
    let GridOptions { turn_cost, partial, straightest, .. } = scene.options;
    let (starts, goals) = (scene.snapped(starts), scene.snapped(wanted));
    let distances = scene.distances(&starts, turn_cost);
    let status = match () {
        () if starts.is_empty() => Status::StartBlocked,
        () if goals.is_empty() => Status::GoalBlocked,
        () if goals.iter().any(|goal| distances.contains_key(goal)) => Status::Found,
        () => Status::Unreachable,
    };
    let is_partial = partial && matches!(status, Status::GoalBlocked | Status::Unreachable);
    assert_eq!((route.status, route.partial), (status, is_partial), "{scene:?} {route:?}");
    if status != Status::Found && !is_partial {
        return assert_eq!((route.cost, route.path.len()), (None, 0));
    }
    let reached: Vec<Cell> = distances.keys().copied().collect();
    let ends = if is_partial { scene.nearest(&reached, wanted, WALL) } else { goals };
    assert!(
        starts.contains(&route.path[0]) && ends.contains(route.path.last().unwrap()),
        "{scene:?} {route:?}"
    );
    let least = |turn_cost| {
        let distances = scene.distances(&starts, turn_cost);
        ends.iter().filter_map(|end| distances.get(end)).fold(WALL, |least, &cost| least.min(cost))
    };
    let (cost, optimum, walked) =
        (route.cost.unwrap(), least(turn_cost), scene.price(&route.path, turn_cost));
    assert!(walked <= cost * (1.0 + 1e-9), "{walked} {scene:?} {route:?}");
    match route.guarantee {
        Guarantee::Optimal => assert_close(cost, optimum),
        Guarantee::Bounded(factor) => {
            assert!(is_partial || cost <= optimum * factor * (1.0 + 1e-9))
        }
        _ => {}
    }
    if straightest && route.guarantee == Guarantee::Optimal {
        // Too small to outweigh any real difference on these maps, and large enough to be seen.
        let nudged = turn_cost + 1e-5;
        assert_close(scene.price(&route.path, nudged), least(nudged));
    }
}

#[test]
fn any_combination_is_exact_through_any_edits() {
    let mut answered = 0;
    for_scenes(2500, |scene, grid, rng| {
        for _ in 0..4 {
            let (starts, goals) = (scene.random_cells(rng), scene.random_cells(rng));
            if let Some(route) = unless_refused(grid.find_any(&starts, &goals, &scene.options)) {
                assert_eq!(route.guarantee, Guarantee::Optimal);
                check(scene, &starts, &goals, &route);
                answered += 1;
            }
            scene.random_edit(grid, rng);
            if rng.u8(..3) == 0 {
                scene.choose_options(rng);
            }
        }
    });
    assert!(answered > 7000, "only {answered} of 10000 were not refused");
}

#[test]
fn every_algorithm_keeps_its_guarantee_in_any_combination() {
    for_scenes(7000, |scene, grid, rng| {
        scene.options.search.algorithm = rng.choice(Algorithm::NAMES).unwrap().parse().unwrap();
        scene.options.search.weight = rng.choice([1.0, 1.0, 1.0, 1.5]).unwrap();
        if rng.u8(..3) == 0 {
            scene.options.heuristic = rng.choice(Heuristic::NAMES).unwrap().parse().unwrap();
        }
        let (starts, goals) = (scene.random_cells(rng), scene.random_cells(rng));
        let route = match rng.u8(..4) {
            0 => grid.trace(&starts, &goals, &scene.options, |_| {}),
            1 => grid.explore(&starts, &goals, &scene.options).map(|(route, _)| route),
            _ => grid.find_any(&starts, &goals, &scene.options),
        };
        if let Some(route) = unless_refused(route) {
            check(scene, &starts, &goals, &route);
        }
    });
}

#[test]
fn a_sliced_search_keeps_its_budget_and_answers_for_the_map_as_it_ends() {
    for_scenes(1500, |scene, grid, rng| {
        let (starts, goals, slice) =
            (scene.random_cells(rng), scene.random_cells(rng), rng.u64(1..20));
        let mut search = SlicedSearch::new(starts.clone(), goals.clone(), scene.options.clone());
        for frame in 0.. {
            let before = search.expanded();
            let Some(progress) = unless_refused(search.advance(grid, slice)) else { return };
            assert!(search.expanded() - before <= slice);
            if let Some(route) = progress {
                return check(scene, &starts, &goals, &route);
            } else if frame < 6 && rng.u8(..3) == 0 {
                scene.random_edit(grid, rng);
            }
        }
    });
}

#[test]
fn a_limit_gives_a_partial_path_to_the_nearest_cell_expanded() {
    for_scenes(1500, |scene, grid, rng| {
        let (start, goal, options) =
            (scene.random_cell(rng), scene.random_cell(rng), &mut scene.options);
        (options.partial, options.snap) = (true, 0.0);
        let (budget, by_cost) = (f64::from(rng.u8(1..12)), rng.bool());
        options.search.limits.max_cost = by_cost.then_some(budget);
        options.search.limits.max_expansions = (!by_cost).then_some(budget as u64);
        let Some((route, expanded)) = unless_refused(grid.explore(&[start], &[goal], options))
        else {
            return;
        };
        if route.status == Status::Limit {
            let distances = scene.distances(&[start], scene.options.turn_cost);
            let in_range =
                distances.iter().filter(|(_, cost)| **cost <= budget + 1e-9).map(|(cell, _)| *cell);
            let cells = if by_cost { in_range.collect() } else { expanded };
            assert!(
                route.partial
                    && scene.nearest(&cells, &[goal], WALL).contains(route.path.last().unwrap())
            );
            assert!(
                scene.price(&route.path, scene.options.turn_cost) <= route.cost.unwrap() + 1e-9
            );
        }
    });
}

#[test]
fn fields_hold_every_distance_and_flow_along_cheapest_paths() {
    for_scenes(500, |scene, grid, rng| {
        let options = &mut scene.options;
        (options.partial, options.straightest, options.turn_cost) = (false, false, 0.0);
        options.search.limits.max_cost = rng.bool().then(|| f64::from(rng.u8(..9)));
        let (budget, seeds) =
            (options.search.limits.max_cost.unwrap_or(WALL), scene.random_cells(rng));
        let Some(inward) = unless_refused(grid.field_to(seeds.clone(), &scene.options)) else {
            return;
        };
        let (outward, seeds) =
            (grid.field_from(seeds.clone(), &scene.options).unwrap(), scene.snapped(&seeds));
        let in_range = |cost: Option<&f64>| {
            cost.copied().filter(|&cost| cost <= budget + 1e-9).unwrap_or(WALL)
        };
        let from_seeds = scene.distances(&seeds, 0.0);
        for (cell, listed) in scene.cells().zip(outward.distances()) {
            assert_close(outward.distance(cell), in_range(from_seeds.get(&cell)));
            assert_eq!(listed, outward.distance(cell));
        }
        for cell in (0..6).map(|_| scene.random_cell(rng)) {
            let from_cell = scene.distances(&[cell], 0.0);
            let distance =
                seeds.iter().map(|seed| in_range(from_cell.get(seed))).fold(WALL, f64::min);
            assert_close(inward.distance(cell), distance);
            let flow: Vec<Cell> =
                std::iter::successors(Some(cell), |&cell| inward.next(cell)).take(999).collect();
            assert_eq!(seeds.contains(flow.last().unwrap()), distance != WALL);
            assert!(distance == WALL || (scene.price(&flow, 0.0) - distance).abs() < 1e-9);
        }
    });
}

#[cfg(feature = "parallel")]
#[test]
fn a_matrix_holds_what_single_queries_give() {
    for_scenes(300, |scene, grid, rng| {
        scene.options.partial = false;
        scene.options.search.limits.max_cost = rng.bool().then_some(9.0);
        let targets: Vec<Cell> =
            (0..rng.choice([2, 9, 70]).unwrap()).map(|_| scene.random_cell(rng)).collect();
        let (sources, options) = (scene.random_cells(rng), &scene.options);
        let Some(matrix) =
            unless_refused(grid.matrix(&sources, &targets, options, &Default::default()))
        else {
            return;
        };
        assert_eq!(matrix.len(), sources.len() * targets.len());
        for (index, cost) in matrix.into_iter().enumerate() {
            let route = grid.find_with(
                sources[index / targets.len()],
                targets[index % targets.len()],
                options,
            );
            assert_close(cost, route.unwrap().cost.unwrap_or(WALL));
        }
    });
}

#[test]
fn a_path_is_walkable_until_an_edit_breaks_it() {
    for_scenes(2000, |scene, grid, rng| {
        let (from, to) = (scene.random_cell(rng), scene.random_cell(rng));
        let Some(route) = unless_refused(grid.find_with(from, to, &scene.options)) else { return };
        let by_waypoints = GridOptions { waypoints: true, ..scene.options.clone() };
        let waypoints = grid.find_with(from, to, &by_waypoints).unwrap().path;
        assert_eq!(
            grid.is_walkable(&waypoints, &by_waypoints),
            Ok(route.cost.is_some()),
            "{scene:?} {waypoints:?}"
        );
        for _ in 0..if route.cost.is_some() { 4 } else { 0 } {
            let Some(is_walkable) = unless_refused(grid.is_walkable(&route.path, &scene.options))
            else {
                return;
            };
            assert_eq!(is_walkable, scene.price(&route.path, 0.0) != WALL);
            scene.edit(grid, 0, rng);
        }
    });
}

/// The part of a segment, from 0 to 1, that lies in a closed box around `centre`.
fn overlap(from: Cell, to: Cell, centre: (f64, f64), half: (f64, f64)) -> Option<f64> {
    let (mut enter, mut leave) = (0.0f64, 1.0f64);
    for (from, to, centre, half) in
        [(from.x, to.x, centre.0, half.0), (from.y, to.y, centre.1, half.1)]
    {
        let (from, to) = (f64::from(from), f64::from(to));
        let [a, b] = [centre - half, centre + half].map(|edge| (edge - from) / (to - from));
        if from != to {
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        } else if (from - centre).abs() > half {
            return None;
        }
    }
    (enter <= leave + 1e-12).then_some((leave - enter).max(0.0))
}

#[test]
fn smoothing_touches_no_wall_and_never_costs_more() {
    let mut shortened = 0;
    for_scenes(5000, |scene, grid, rng| {
        let (from, to) = (scene.random_cell(rng), scene.random_cell(rng));
        let smooth = GridOptions { smooth: true, ..scene.options.clone() };
        let Some(route) = unless_refused(grid.find_with(from, to, &smooth)) else { return };
        let Some(cost) = route.cost else { return };
        assert_eq!(grid.is_walkable(&route.path, &smooth), Ok(true), "{scene:?} {route:?}");
        if !scene.links.is_empty() || scene.rules.wrap != pathstar_grid::Wrap::None {
            return;
        }
        let centre = |cell: Cell| (f64::from(cell.x), f64::from(cell.y));
        let measure = |path: &[Cell]| -> f64 {
            let leg_cost = |leg: &[Cell]| -> f64 {
                let parts = scene.cells().filter_map(|cell| {
                    Some((cell, overlap(leg[0], leg[1], centre(cell), (0.5, 0.5))?))
                });
                let parts = parts
                    .filter(|(_, part)| *part > 1e-9)
                    .map(|(cell, part)| part * scene.cost(cell));
                parts.sum::<f64>() * scene.straight_line(leg[0], leg[1])
            };
            let is_bend = |three: &&[Cell]| {
                let length = |a: usize, b: usize| scene.straight_line(three[a], three[b]);
                length(0, 1) + length(1, 2) > length(0, 2) + 1e-9
            };
            path.windows(2).map(leg_cost).sum::<f64>()
                + path.windows(3).filter(is_bend).count() as f64 * smooth.turn_cost
        };
        let rough = grid.find_with(from, to, &scene.options).unwrap().path;
        assert_close(cost, measure(&route.path));
        assert!(cost <= measure(&rough) * (1.0 + 1e-9));
        shortened += u32::from(cost < measure(&rough) * 0.999);
        // A leg of the rough path may cut a corner where the rules allow it. A new one never does.
        for leg in route.path.windows(2) {
            let (columns, rows) = (leg[0].x.abs_diff(leg[1].x), leg[0].y.abs_diff(leg[1].y));
            if columns == rows && scene.price(&pathstar_grid::cells_along(leg), 0.0) != WALL {
                continue;
            }
            let heading = (leg[1].x.cmp(&leg[0].x) as i32, leg[1].y.cmp(&leg[0].y) as i32);
            for cell in scene
                .cells()
                .filter(|&cell| overlap(leg[0], leg[1], centre(cell), (0.5, 0.5)).is_some())
            {
                assert!(
                    scene.fits(cell) && !scene.goes_against(cell, heading),
                    "{scene:?} {route:?} {cell}"
                );
            }
            for &(a, b) in &scene.thin_walls {
                let middle = ((centre(a).0 + centre(b).0) / 2.0, (centre(a).1 + centre(b).1) / 2.0);
                assert_eq!(
                    overlap(
                        leg[0],
                        leg[1],
                        middle,
                        if a.x == b.x { (0.5, 0.0) } else { (0.0, 0.5) }
                    ),
                    None
                );
            }
        }
    });
    assert!(shortened > 100, "{shortened}");
}
