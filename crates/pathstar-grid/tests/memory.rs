//! What a grid and its queries allocate.

use std::alloc::System;

use fastrand::Rng;
use pathstar_core::Algorithm;
use pathstar_grid::{Grid, Rules};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const SIDE: u32 = 700;
const WALL: f64 = f64::INFINITY;

/// The counts are for the whole process, so this file has one test.
#[test]
fn memory_is_bounded_and_a_warm_query_allocates_only_its_result() {
    type Terrain = fn(u32, u32, &mut Rng) -> f64;
    let maps: [(Terrain, usize); 5] = [
        (|_, _, rng| if rng.f64() < 0.01 { WALL } else { 1.0 }, 20),
        (|_, _, rng| if rng.f64() < 0.2 { WALL } else { 1.0 }, 20),
        // The most runs of free cells that a map can have, and so the most component labels.
        (|x, y, _| if x % 2 == 1 && y > 0 { WALL } else { 1.0 }, 20),
        (|_, _, rng| f64::from(rng.u8(1..10)), 20),
        (|_, _, rng| 0.5 + rng.f64(), 28),
    ];
    for (terrain, bytes_per_cell) in maps {
        let (held, mut rng) = (Region::new(ALLOCATOR), Rng::with_seed(7));
        let costs = (0..SIDE * SIDE).map(|index| terrain(index % SIDE, index / SIDE, &mut rng));
        let mut grid = Grid::from_costs(SIDE, SIDE, costs, Rules::default()).unwrap();
        grid.fill((0, 0), (9, 9), 1.0).unwrap();
        grid.fill((680, 680), (699, 699), 1.0).unwrap();
        grid.fill((697, 697), (699, 699), WALL).unwrap();
        grid.set_cost((698, 698), 1.0).unwrap();
        while grid.find((0, 0), (698, 698)).unwrap().expanded > 0 {}

        for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::Greedy] {
            let find = || grid.find_with((0, 0), (690, 690), &algorithm.into()).unwrap();
            assert!(find().is_found());
            let warm = Region::new(ALLOCATOR);
            let (_route, change) = (find(), warm.change());
            assert_eq!((change.allocations, change.reallocations), (1, 0), "{algorithm}");
        }
        let bytes = held.change().bytes_allocated - held.change().bytes_deallocated;
        assert!(bytes <= bytes_per_cell * (SIDE * SIDE) as usize, "{bytes} bytes");
    }
}
