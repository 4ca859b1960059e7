//! Grids in `.pathstar` files.

use pathstar_core::{Engine, PrepareOptions};
use pathstar_grid::{Cell, Direction, Grid, GridOptions, Moves, Rules};
use pathstar_io::{Format, GridMap, LoadOptions, Map, Source, Values, load, save_grid, write_grid};

const ROOMS: [&str; 7] = [
    "....#.......",
    ".##.#..##...",
    "..#.....#.#.",
    "..####..#.#.",
    "#....#..#...",
    "..#..#.###.#",
    "..#.........",
];

/// Costs are 1, or with `step` above zero vary from cell to cell.
fn rooms(step: f64, rules: Rules) -> Grid {
    let cost = |(index, cell)| {
        if cell == b'#' { f64::INFINITY } else { 1.0 + f64::from(index * 7 % 9) * step }
    };
    Grid::from_costs(12, 7, (0..).zip(ROOMS.concat().bytes()).map(cost), rules).unwrap()
}

fn prepared(mut grid: Grid, threads: usize) -> Grid {
    let options = PrepareOptions { threads: Some(threads), ..Default::default() };
    assert!(grid.prepare(&options).unwrap().index.is_some());
    grid
}

fn with_fixtures() -> Grid {
    let rules = Rules {
        wrap: "x".parse().unwrap(),
        hex_layout: "even-q".parse().unwrap(),
        ..Moves::Hex.into()
    };
    let mut grid = rooms(0.25, rules);
    grid.set_link((0, 0), (11, 6), 0.5).unwrap();
    grid.set_wall_between((0, 0), (0, 1), true).unwrap();
    grid.set_one_way((6, 2), Some(Direction::West)).unwrap();
    grid
}

fn samples() -> [Grid; 3] {
    let [even, weighted] = [0.0, 1.0].map(|step| prepared(rooms(step, Rules::default()), 1));
    [even, weighted, with_fixtures()]
}

fn bytes_of(grid: &Grid) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_grid(&mut bytes, grid, &[Cell { x: 0, y: 0 }], &[Cell { x: 11, y: 6 }]).unwrap();
    bytes
}

fn grid_map(map: Map) -> GridMap {
    let Map::Grid(map) = map else { panic!("not a grid") };
    map
}

fn open(bytes: &[u8], options: &LoadOptions) -> pathstar_io::Result<GridMap> {
    Source::from_bytes("map", bytes.to_vec()).load(options).map(grid_map)
}

fn pairs(grid: &Grid) -> impl Iterator<Item = (Cell, Cell)> {
    let cells = || (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Cell { x, y }));
    cells().flat_map(move |from| cells().map(move |to| (from, to)))
}

#[test]
fn a_saved_grid_comes_back_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rooms.pathstar");
    for grid in samples() {
        let marks = [Cell { x: 3, y: 1 }, Cell { x: 11, y: 6 }];
        save_grid(&path, &grid, &marks, &marks[1..]).unwrap();
        let map = grid_map(load(&path, &LoadOptions::default()).unwrap());
        assert_eq!(
            (map.format, &map.starts[..], &map.goals[..]),
            (Format::Prepared, &marks[..], &marks[1..])
        );
        assert_eq!((map.grid.rules(), map.grid.index()), (grid.rules(), grid.index()));
        assert!(map.grid.costs().eq(grid.costs()) && map.grid.links().eq(grid.links()));
        assert!(map.grid.walls_between().eq(grid.walls_between()));
        assert!(map.grid.one_way_cells().eq(grid.one_way_cells()));
        pairs(&grid)
            .for_each(|(from, to)| assert_eq!(map.grid.find(from, to), grid.find(from, to)));
    }
}

#[test]
fn version_1_files_open() {
    let files: [&[u8]; 3] = [
        include_bytes!("fixtures/v1-labels.pathstar"),
        include_bytes!("fixtures/v1-landmarks.pathstar"),
        include_bytes!("fixtures/v1-fixtures.pathstar"),
    ];
    let originals = [rooms(0.0, Rules::default()), rooms(1.0, Rules::default()), with_fixtures()];
    for ((file, original), index) in
        files.into_iter().zip(originals).zip([Some("labels"), Some("landmarks"), None])
    {
        let grid = open(file, &LoadOptions::default()).unwrap().grid;
        assert_eq!(grid.index().map(|index| index.name()), index);
        for (from, to) in pairs(&grid) {
            let [cost, expected] =
                [&grid, &original].map(|grid| grid.find(from, to).unwrap().cost.unwrap_or(-1.0));
            assert!((cost - expected).abs() < 1e-9, "{from} to {to}");
        }
    }
}

#[test]
fn a_version_1_file_keeps_its_radius() {
    let original = rooms(0.0, Rules::default()).with_radius(0.25).unwrap();
    let file = include_bytes!("fixtures/v1-radius.pathstar");
    let grid = open(file, &LoadOptions::default()).unwrap().grid;
    assert!(grid.radius() == 0.25 && grid.costs().eq(original.costs()));
}

#[test]
fn the_file_is_the_same_on_any_number_of_threads() {
    for dearest in [1, 9] {
        let cost = |index: u32| match index.wrapping_pow(3) % 1009 {
            0..120 => f64::INFINITY,
            other => f64::from(1 + other % dearest),
        };
        let grid = Grid::from_costs(61, 47, (0..61 * 47).map(cost), Rules::default()).unwrap();
        let [one, five] = [1, 5].map(|threads| bytes_of(&prepared(grid.clone(), threads)));
        assert!(one == five);
    }
}

#[test]
fn options_that_contradict_the_file_are_refused() {
    let bytes = bytes_of(&prepared(rooms(0.0, Rules::default()), 1));
    let refusal = |options| open(&bytes, &options).err().unwrap().to_string();
    assert!(
        refusal(LoadOptions { rules: Moves::Four.into(), ..Default::default() })
            .contains("moves 4")
    );
    assert!(
        refusal(LoadOptions { values: Some(Values::Free), ..Default::default() })
            .contains("--values")
    );
    let grid = open(&bytes, &LoadOptions::default()).unwrap().grid;
    assert_eq!(grid.find((0, 0), (11, 6)).unwrap().engine, Engine::Labels);
}

#[test]
fn nonsense_under_a_valid_checksum_never_panics() {
    for grid in samples() {
        let whole = bytes_of(&grid);
        let mut refused = 0;
        for index in 0..whole.len().min(3000) - 4 {
            for change in [1, 2, 16, 0xff] {
                let mut bytes = whole.clone();
                bytes[index] ^= change;
                let (content, checksum) = bytes.split_last_chunk_mut().unwrap();
                *checksum = crc32fast::hash(content).to_le_bytes();
                let Ok(map) = open(&bytes, &LoadOptions::default()) else {
                    refused += 1;
                    continue;
                };
                for (from, to) in pairs(&map.grid).step_by(173) {
                    let route = map.grid.find_with(from, to, &GridOptions::default()).unwrap();
                    assert!(!route.is_found() || route.path.last() == Some(&to));
                }
            }
        }
        assert!(refused > 600);
    }
}
