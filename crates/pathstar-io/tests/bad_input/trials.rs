//! What is done with arbitrary bytes: they are read, and whatever loads is searched. Any error is
//! fine, and a panic is a fault. The fuzzers in `fuzz/` and the tests of their findings share this.

use pathstar_core::{Limits, SearchOptions};
use pathstar_graph::{Directedness, Graph, GraphOptions, NodeIndex};
use pathstar_grid::{
    AnyAngle, Cell, Grid, GridOptions, Position, Rules, VoxelGrid, World, WorldOptions,
};
use pathstar_io::{Kind, LoadOptions, Map, Source, Values, offer_estimates, write_gpx};
use pathstar_road::{Import, Profile, RoadMap, RoadOptions, Stop};

fn source(name: &str, bytes: &[u8]) -> Source {
    Source::from_bytes(name, bytes.to_vec())
}

/// A map in any format, read with the options that its refusal asks for.
pub fn map(bytes: &[u8]) {
    let mut options = LoadOptions { max_image_side: Some(256), ..LoadOptions::default() };
    let (map, image) = (|| source("map", bytes), source("map.pgm", b"P2 3 2 9 9 0 9 9 9 7 "));
    let loaded = map().load(&options).or_else(|error| {
        match error.to_string() {
            cause if cause.contains("its image") => return map().load_with(image, &options),
            cause if cause.contains("--values") => options.values = Some(Values::Costs),
            cause if cause.contains("--unweighted") => options.graph.unweighted = true,
            _ => options.kind = Some(Kind::Graph),
        }
        map().load(&options)
    });
    loaded.into_iter().for_each(search);
}

/// A `.pathstar` file, with its length and its checksum put right.
pub fn prepared(bytes: &[u8]) {
    let (mut file, length) = (bytes.to_vec(), bytes.len());
    if length >= 32 {
        file[16..24].copy_from_slice(&(length as u64).to_le_bytes());
        let checksum = crc32fast::hash(&file[..length - 4]);
        file[length - 4..].copy_from_slice(&checksum.to_le_bytes());
    }
    source("map.pathstar", &file).load(&LoadOptions::default()).into_iter().for_each(search);
}

/// Every file that goes with a map: queries, points, fixtures, nodes, speeds and areas.
pub fn tables(bytes: &[u8]) {
    let file = source("table", bytes);
    let mut grid = Grid::from_walls(8, 8, (0..64).map(|at| at % 5 == 3), Rules::default()).unwrap();
    let any_angle = AnyAngle::new(&grid).unwrap();
    let voxels = VoxelGrid::from_walls([4; 3], [false; 64], Default::default()).unwrap();
    let graph = Graph::from_edges([("a", "b", 1.0)], Directedness::Directed).unwrap();
    let world = WorldOptions::default();
    _ = (file.grid_queries(&grid), file.grid_points(&grid));
    _ = (file.voxel_queries(&voxels), file.voxel_points(&voxels));
    _ = (file.graph_queries(&graph), file.graph_points(&graph));
    _ = (file.world_queries(&world), file.world_points(&world));
    _ = (file.any_angle_points(&any_angle), file.road_points());
    for (from, to) in file.any_angle_queries(&grid, &any_angle).map_or(vec![], |it| it.pairs) {
        _ = any_angle.find(from, to);
    }
    let fixtures = [Source::add_links, Source::add_walls_between, Source::add_one_way_cells];
    if fixtures.map(|add| add(&file, &mut grid).is_ok()).contains(&true) {
        search_grid(&grid);
    }
    let roads = || crossroads(Profile::car()).unwrap();
    for (from, to) in file.road_queries().map_or(vec![], |it| it.pairs) {
        _ = roads().find(from, to);
    }
    if let Ok(speeds) = file.road_speeds() {
        let mut map = roads();
        _ = map.set_speeds(&speeds);
        search_roads(&map, &RoadOptions::default());
    }
    if let Ok(areas) = file.road_areas() {
        let mut options = RoadOptions::default();
        options.avoid.areas = areas;
        search_roads(&roads(), &options);
    }
    let edges = source("edges", b"p sp 2 1\na 1 2 3");
    edges.load_with(file, &LoadOptions::default()).into_iter().for_each(search);
}

/// A road profile.
pub fn profile(bytes: &[u8]) {
    if let Some(map) = String::from_utf8_lossy(bytes).parse().ok().and_then(crossroads) {
        search_roads(&map, &RoadOptions::default());
    }
}

pub fn crossroads(profile: Profile) -> Option<RoadMap> {
    let mut import = Import::new(profile);
    import.node(0, [8.0, 49.0], &[("highway", "traffic_signals")]).ok()?;
    let arms = [[8.001, 49.0], [8.0, 49.001], [7.999, 49.0], [8.0, 48.999]];
    for (id, (end, class)) in (1..).zip(arms.into_iter().zip(["primary", "service"].repeat(2))) {
        import.node(id, end, &[]).ok()?;
        import.way(id, [0, id], &[("highway", class), ("surface", "gravel")]);
    }
    import.finish().ok()
}

/// A few bytes can describe a vast map, on which an honest search is slow.
fn bounded() -> SearchOptions {
    let limits = Limits { max_expansions: Some(1000), ..Limits::default() };
    SearchOptions { limits, ..SearchOptions::default() }
}

fn search(map: Map) {
    let options = GridOptions { search: bounded(), ..GridOptions::default() };
    match map {
        Map::Grid(map) => search_grid(&map.grid),
        Map::Graph(map) => {
            let mut options = GraphOptions::default();
            offer_estimates(map.estimates.as_ref(), &mut options);
            for (from, to) in pairs(map.graph.node_count() as NodeIndex) {
                _ = map.graph.find_with(from, to, &options);
            }
        }
        Map::Roads(roads) => search_roads(&roads.map, &RoadOptions::default()),
        Map::Voxels(map) => {
            let [x, y, z] = map.grid.size().map(|side| side - 1);
            _ = map.grid.find_with((0, 0, 0), (x, y, z), &options);
        }
        Map::Occupancy(floor) => {
            let ([x, y, _], side) = (floor.origin(), floor.resolution());
            let robot = WorldOptions { radius: Some(0.0), ..WorldOptions::default() };
            if let Ok(world) = World::from_occupancy(&floor, Rules::default(), &robot) {
                _ = world.find((x + 0.5 * side, y + 0.5 * side), (x + 2.5 * side, y + 1.5 * side));
            }
        }
        Map::Obstacles(obstacles) => {
            let (resolution, bounds) = (Some(10.0), Some([0.0, 0.0, 400.0, 200.0]));
            let area = WorldOptions { resolution, bounds, ..WorldOptions::default() };
            if let Ok(world) = World::from_obstacles(&obstacles, &[], Rules::default(), &area) {
                _ = world.find(Position::from((5.0, 5.0)), (395.0, 195.0));
            }
        }
    }
}

/// Ends spread over this many places.
fn pairs(count: u32) -> impl Iterator<Item = (u32, u32)> {
    let place = move |ninth: u64| (u64::from(count) * ninth / 9) as u32;
    (0..9.min(count.into())).map(move |at| (place(at), count - 1 - place(at * 4 % 9)))
}

fn search_grid(grid: &Grid) {
    let cell = |number: u32| Cell { x: number % grid.width(), y: number / grid.width() };
    for (from, to) in pairs(grid.width() * grid.height()) {
        _ = grid.find(cell(from), cell(to));
    }
}

fn search_roads(map: &RoadMap, options: &RoadOptions) {
    let points = map.roads().flat_map(|road| road.points());
    let stops = Vec::from_iter(points.step_by(3).take(4).map(Stop::from));
    _ = map.table(&stops, &stops, options);
    for ends in stops.windows(2).chain([&stops[..]]) {
        if let Ok(route) = map.find_with(ends, options) {
            write_gpx(&route, &mut std::io::sink()).unwrap();
        }
    }
}
