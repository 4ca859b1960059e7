use fastrand::Rng;
use pathstar_core::{Algorithm, Guarantee, Status};
use pathstar_grid::{GridOptions, Heuristic};

use crate::oracle::{Sample, close, place, touches, voxel};

fn every_engine() -> Vec<GridOptions> {
    use Algorithm::{AStar, Auto, Bfs, Bidirectional, Dijkstra, Greedy};
    let mut all =
        [Auto, AStar, Dijkstra, Bfs, Greedy, Bidirectional].map(GridOptions::from).to_vec();
    for name in Heuristic::NAMES {
        all.push(GridOptions { heuristic: name.parse().unwrap(), ..GridOptions::default() });
    }
    all.push(GridOptions::default());
    all.last_mut().unwrap().search.weight = 1.5;
    all
}

#[test]
fn every_engine_keeps_its_guarantee() {
    let (mut rng, engines) = (Rng::with_seed(1), every_engine());
    for round in 0..600 {
        let sample = Sample::random(&mut rng);
        let (grid, start) = (sample.grid(), sample.any_place(&mut rng));
        let distances = sample.distances(start);
        for query in 0..40 {
            let goal = sample.any_place(&mut rng);
            for options in &engines[..if query < 4 { engines.len() } else { 1 }] {
                let route = grid.find_with(voxel(start), voxel(goal), options).unwrap();
                let context = || format!("round {round}, {:?}, {options:?}", sample.rules);
                let Some(&best) = distances.get(&goal) else {
                    let status = match (sample.cost(start), sample.cost(goal)) {
                        (f64::INFINITY, _) => Status::StartBlocked,
                        (_, f64::INFINITY) => Status::GoalBlocked,
                        _ => Status::Unreachable,
                    };
                    assert_eq!((route.status, route.cost), (status, None), "{}", context());
                    continue;
                };
                let (cost, path) = (route.cost.unwrap(), &route.path);
                assert_eq!((place(path[0]), place(path[path.len() - 1])), (start, goal));
                assert!(close(sample.price(path), cost), "{}", context());
                match route.guarantee {
                    Guarantee::Optimal => assert!(close(cost, best), "{cost} {best} {}", context()),
                    Guarantee::Bounded(factor) => assert!(cost <= best * factor + 1e-9),
                    _ => assert!(cost.is_finite() && query < 4),
                }
            }
        }
    }
}

#[test]
fn a_limit_on_cost_admits_exactly_the_paths_within_it() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..150 {
        let sample = Sample::random(&mut rng);
        let (start, goal) = (sample.any_place(&mut rng), sample.any_place(&mut rng));
        let Some(&best) = sample.distances(start).get(&goal).filter(|_| start != goal) else {
            continue;
        };
        for algorithm in [Algorithm::Auto, Algorithm::AStar] {
            for (share, status) in
                [(1.0, Status::Found), (0.999, Status::Limit), (0.0, Status::Limit)]
            {
                let mut options = GridOptions::from(algorithm);
                options.search.limits.max_cost = Some(best * share);
                let route = sample.grid().find_with(voxel(start), voxel(goal), &options).unwrap();
                assert_eq!(route.status, status);
            }
        }
    }
}

#[test]
fn smoothing_touches_no_wall_and_never_costs_more() {
    let (mut rng, mut shortened) = (Rng::with_seed(3), 0);
    let smooth = GridOptions { smooth: true, ..GridOptions::default() };
    for _ in 0..1500 {
        let sample = Sample::random(&mut rng);
        let (grid, [start, goal]) =
            (sample.grid(), [(); 2].map(|()| voxel(sample.any_place(&mut rng))));
        let (plain, route) =
            (grid.find(start, goal).unwrap(), grid.find_with(start, goal, &smooth).unwrap());
        assert!(route.cost <= plain.cost && route.status == plain.status);
        assert_eq!(
            (route.path.first(), route.path.last()),
            (plain.path.first(), plain.path.last())
        );
        shortened += usize::from(route.cost.unwrap_or(0.0) + 1e-6 < plain.cost.unwrap_or(0.0));
        let mut length = 0.0;
        for leg in route.path.windows(2) {
            let (from, to) = (place(leg[0]), place(leg[1]));
            let gaps = [0, 1, 2].map(|axis| to[axis] - from[axis]);
            length += f64::from(gaps.iter().map(|gap| gap * gap).sum::<i32>()).sqrt();
            length += sample.rules.climb_cost * f64::from(gaps[2].max(0));
            // Only the path's own moves may cut a corner, where the rules let them.
            let index = |end| plain.path.iter().position(|&voxel| voxel == end).unwrap();
            let steps = gaps.iter().map(|gap| gap.unsigned_abs() as usize).max().unwrap();
            let moves = &plain.path[index(leg[0])..=index(leg[1])];
            let is_own = moves.len() == steps + 1
                && moves.iter().all(|&voxel| touches(from, to, place(voxel)))
                && gaps.iter().all(|gap| [0, steps].contains(&(gap.unsigned_abs() as usize)));
            let mut walls = sample.places().filter(|&place| sample.cost(place).is_infinite());
            assert!(is_own || !walls.any(|wall| touches(from, to, wall)));
        }
        if sample.costs.iter().all(|&cost| cost == 1.0 || cost.is_infinite()) {
            assert!(close(route.cost.unwrap_or(0.0), length));
        }
    }
    assert!(shortened > 300, "{shortened}");
}

#[test]
fn the_radius_blocks_exactly_the_voxels_too_near_a_wall_or_the_edge() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..60 {
        let mut sample = Sample::random(&mut rng);
        sample.size = [rng.i32(9..26), rng.i32(9..22), rng.i32(9..22)];
        let cost = |_| if rng.u32(..400) == 0 { f64::INFINITY } else { 1.0 };
        sample.costs = sample.places().map(cost).collect();
        let radius = [0.01, 1.0, 1.2, 1.5, 2.0, 2.3, 3.1, 1e9][rng.usize(..8)];
        sample.rules.radius = radius;
        let walls: Vec<_> =
            sample.places().filter(|&place| sample.cost(place).is_infinite()).collect();
        let grid = sample.grid();
        for here in sample.places() {
            let to_wall = |wall: &[i32; 3]| {
                let gaps = (0..3).map(|axis| ((here[axis] - wall[axis]).abs() - 1).max(0).pow(2));
                f64::from(gaps.sum::<i32>()).sqrt()
            };
            let to_edges =
                (0..3).map(|axis| f64::from(here[axis].min(sample.size[axis] - 1 - here[axis])));
            let is_near = walls.iter().map(to_wall).chain(to_edges).any(|gap| gap < radius);
            assert_eq!(grid.cost(voxel(here)).is_infinite(), is_near, "{here:?} at {radius}");
        }
    }
}

#[test]
fn an_edited_map_answers_as_a_rebuilt_one() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..100 {
        let mut sample = Sample::random(&mut rng);
        let mut grid = sample.grid();
        for _ in 0..30 {
            let index = rng.usize(..sample.costs.len());
            sample.costs[index] = [f64::INFINITY, f64::INFINITY, 1.0, 0.5][rng.usize(..4)];
            grid.set_cost(voxel(sample.places().nth(index).unwrap()), sample.costs[index]).unwrap();
        }
        let (start, goal) = (sample.any_place(&mut rng), sample.any_place(&mut rng));
        let best = sample.distances(start).get(&goal).copied();
        let cost = grid.find(voxel(start), voxel(goal)).unwrap().cost;
        assert!(close(cost.unwrap_or(0.0), best.unwrap_or(0.0)));
    }
}

#[test]
fn a_partial_path_ends_at_the_nearest_reachable_voxel() {
    let mut rng = Rng::with_seed(6);
    let options = GridOptions { partial: true, ..GridOptions::default() };
    for _ in 0..300 {
        let sample = Sample::random(&mut rng);
        let (start, goal) = (sample.any_place(&mut rng), sample.any_place(&mut rng));
        let gap =
            |place: [i32; 3]| (0..3).map(|axis| (place[axis] - goal[axis]).pow(2)).sum::<i32>();
        let reachable = sample.distances(start).into_iter().map(|(place, cost)| (gap(place), cost));
        let Some((least, cost)) = reachable.min_by(|a, b| a.partial_cmp(b).unwrap()) else {
            continue;
        };
        let route = sample.grid().find_with(voxel(start), voxel(goal), &options).unwrap();
        assert_eq!((route.partial, route.is_found()), (least > 0, least == 0));
        assert_eq!(gap(place(*route.path.last().unwrap())), least);
        assert!(close(route.cost.unwrap(), cost) && close(sample.price(&route.path), cost));
    }
}

#[test]
fn several_ends_give_the_cheapest_pair_once_snapped() {
    let mut rng = Rng::with_seed(7);
    for round in 0..300 {
        let sample = Sample::random(&mut rng);
        let [starts, goals] = [2, 3]
            .map(|count| (0..count).map(|_| voxel(sample.any_place(&mut rng))).collect::<Vec<_>>());
        let algorithm = [Algorithm::Auto, Algorithm::AStar][round % 2];
        let options = GridOptions { snap: 1.5, ..algorithm.into() };
        let snap = |&end| {
            let gap = |at: [i32; 3]| (0..3).map(|i| (at[i] - place(end)[i]).pow(2)).sum::<i32>();
            let free = sample.places().filter(|&at| sample.cost(at).is_finite() && gap(at) <= 2);
            free.min_by_key(|&at| (gap(at), at))
        };
        let from_each = starts.iter().filter_map(snap).map(|start| sample.distances(start));
        let costs = from_each.flat_map(|known| {
            goals.iter().filter_map(snap).filter_map(move |goal| known.get(&goal).copied())
        });
        let best = costs.min_by(f64::total_cmp);
        let route = sample.grid().find_any(&starts, &goals, &options).unwrap();
        assert_eq!(route.is_found(), best.is_some());
        assert!(close(route.cost.unwrap_or(0.0), best.unwrap_or(0.0)));
        assert!(route.path.first().is_none_or(|at| starts.contains(at) != route.snapped.start));
    }
}
