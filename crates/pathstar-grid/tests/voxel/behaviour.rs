use pathstar_core::{Algorithm, Status};
use pathstar_grid::{GridOptions, Voxel, VoxelGrid, VoxelRules, VoxelWalls};

/// The largest map there is, with a closed box around 1000,1000,100.
fn huge_map() -> VoxelGrid {
    let mut walls = VoxelWalls::new([2048, 2048, 512]).unwrap();
    for (axis, side) in [0, 1, 2].into_iter().flat_map(|axis| [(axis, 0), (axis, 10)]) {
        let (mut low, mut high) = ([995, 995, 95], [1005, 1005, 105]);
        low[axis] += side;
        high[axis] = low[axis];
        walls.fill(low, high).unwrap();
    }
    VoxelGrid::new(walls, VoxelRules::default()).unwrap()
}

#[test]
fn work_follows_the_path_and_not_the_map() {
    let mut grid = huge_map();
    let across = grid.find((0, 0, 0), (2047, 700, 511)).unwrap();
    assert!(across.path.len() == 2048 && across.expanded < 5000, "{}", across.expanded);
    let shut_in = grid.find((0, 0, 0), (1000, 1000, 100)).unwrap();
    assert!(shut_in.status == Status::Unreachable && shut_in.expanded < 5000);
    grid.set_cost((1005, 1000, 100), 1.0).unwrap();
    let by_the_far_door = grid.find((800, 1000, 100), (1000, 1000, 100)).unwrap();
    assert!(by_the_far_door.is_found() && by_the_far_door.expanded < 50_000);
}

#[test]
fn limits_stop_a_search() {
    let grid = huge_map();
    for algorithm in [Algorithm::Auto, Algorithm::Dijkstra] {
        let (mut counted, mut held) = (GridOptions::from(algorithm), GridOptions::from(algorithm));
        counted.search.limits.max_expansions = Some(70);
        held.search.limits.max_memory = Some(100_000);
        let find = |options| grid.find_with((0, 0, 0), (2047, 700, 511), options).unwrap();
        assert_eq!((find(&counted).status, find(&counted).expanded), (Status::Limit, 70));
        assert_eq!(find(&held).status, Status::Limit);
    }
}

#[test]
fn waypoints_are_the_bends() {
    let options = GridOptions { waypoints: true, ..GridOptions::default() };
    let path = huge_map().find_with((0, 0, 0), (9, 9, 9), &options).unwrap().path;
    assert_eq!(path, [Voxel::from((0, 0, 0)), Voxel::from((9, 9, 9))]);
}

#[test]
fn bad_input_is_named() {
    let rules = VoxelRules::default();
    let refusal = |size, costs: &[f64]| {
        VoxelGrid::from_costs(size, costs.to_vec(), rules).unwrap_err().to_string()
    };
    assert!(refusal([2048, 2048, 513], &[]).contains("too large"));
    assert!(refusal([1, 0, 1], &[]).contains("empty"));
    assert!(refusal([1, 1, 2], &[1.0]).contains("one value for each"));
    assert!(refusal([1, 1, 2], &[1.0, f64::NAN]).contains("voxel 0,0,1 has a cost that is NaN"));
    let grid = huge_map();
    assert!(grid.find((0, 0, 0), (1, 1, 600)).unwrap_err().to_string().contains("swapped"));
    let jumps = grid.find_with((0, 0, 0), (1, 1, 1), &Algorithm::Jps.into());
    assert!(jumps.unwrap_err().to_string().contains("algorithm jps"));
}
