//! Pictures for robots and drones.

use pathstar_draw::WorldScene;
use pathstar_grid::{Occupancy, Rules, VoxelGrid, VoxelRules, VoxelWalls, World, WorldOptions};

#[test]
fn a_world_is_drawn_with_y_up() {
    let map = Occupancy::new(2, 2, [0; 4], 0.5, [3.0, 3.0, 0.0]).unwrap();
    let robot = WorldOptions { radius: Some(0.0), ..WorldOptions::default() };
    let world = World::from_occupancy(&map, Rules::default(), &robot).unwrap();
    let route = world.find((3.1, 3.1), (3.9, 3.1)).unwrap();
    let svg = WorldScene::new(&world, &route.path, &[], &[]).svg();
    assert!(svg.contains("M32.0 96.0L96.0 96.0"), "{svg}");
}

#[test]
fn voxels_are_seen_from_above_and_from_the_side() {
    let grid = VoxelGrid::new(VoxelWalls::new([3, 1, 2]).unwrap(), VoxelRules::default()).unwrap();
    let path = grid.find((0, 0, 0), (1, 0, 1)).unwrap().path;
    let scene = || WorldScene::of_voxels(&grid, &path, &path[..1], &path[1..]);
    let svg = scene().svg();
    assert!(
        svg.contains("M32.0 32.0L96.0 32.0") && svg.contains("M32.0 172.0L96.0 108.0"),
        "{svg}"
    );
    assert!(scene().png().starts_with(b"\x89PNG"));
}
