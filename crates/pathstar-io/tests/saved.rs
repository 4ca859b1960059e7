//! Every reader of text, on its file as people, Windows and spreadsheets save it.

use pathstar_graph::{Directedness, Graph};
use pathstar_grid::{Grid, Rules, VoxelGrid, WorldOptions};
use pathstar_io::{LoadOptions, Map, Result, Source};

/// Reads a file, and describes all that it found.
type Reader = fn(Source) -> Result<String>;

fn grid() -> Grid {
    Grid::from_walls(4, 3, [false; 12], Rules::default()).unwrap()
}

fn voxels() -> VoxelGrid {
    VoxelGrid::from_walls([3; 3], [false; 27], Default::default()).unwrap()
}

fn graph() -> Graph {
    Graph::from_edges([("Köln", "Bonn", 1.0)], Directedness::Directed).unwrap()
}

fn describe(map: Map) -> String {
    match map {
        Map::Grid(map) => format!("{:?}", Vec::from_iter(map.grid.costs())),
        Map::Graph(map) => {
            let (graph, estimates) = (&map.graph, &map.estimates);
            let (names, way) = (graph.names(&[0, 1]), graph.directedness());
            format!("{:?}", (names, way, graph.edges(), graph.coordinates(), estimates))
        }
        Map::Voxels(map) => format!("{:?}", Vec::from_iter(map.grid.walls().iter())),
        Map::Roads(roads) => format!("{:?}", roads.map.network()),
        Map::Obstacles(obstacles) => format!("{obstacles:?}"),
        Map::Occupancy(floor) => format!("{:?}", (floor.values(), floor.origin())),
    }
}

fn map(file: Source) -> Result<String> {
    file.load(&LoadOptions::default()).map(describe)
}

fn both(first: Source, second: Source) -> Result<String> {
    first.load_with(second, &LoadOptions::default()).map(describe)
}

fn nodes(file: Source) -> Result<String> {
    both(Source::from_bytes("edges", "from,to\nKöln,Bonn".into()), file)
}

fn fixtures(file: Source, add: fn(&Source, &mut Grid) -> Result<()>) -> Result<String> {
    let mut grid = grid();
    add(&file, &mut grid)?;
    let (links, walls) = (Vec::from_iter(grid.links()), Vec::from_iter(grid.walls_between()));
    Ok(format!("{:?}", (links, walls, Vec::from_iter(grid.one_way_cells()))))
}

macro_rules! queries {
    ($read:ident($($map:expr)?)) => {
        |file| file.$read($(&$map)?).map(|it| format!("{:?}", (it.pairs, it.expected)))
    };
}

macro_rules! all {
    ($read:ident($($map:expr)?)) => {
        |file| file.$read($(&$map)?).map(|it| format!("{it:?}"))
    };
}

const TABLES: [(&str, Reader); 16] = [
    ("from,to,cost\nKöln,Bonn,1.5\nBonn,Köln,2\n", map),
    ("source,target,type,weight\nKöln,Bonn,Undirected,1.5\n", map),
    ("id,x,y,h\nBonn,1.5,2,0\nKöln,-3,4,0.5\n", nodes),
    ("id,lon,lat\nBonn,7.099,50.734\nKöln,6.958,50.938\n", nodes),
    ("from_x,from_y,to_x,to_y,cost\n0,1,3,2,3.5\n", queries!(grid_queries(grid()))),
    ("from_x,from_y,from_z,to_x,to_y,to_z\n0,1,2,2,1,0\n", queries!(voxel_queries(voxels()))),
    ("from_x,from_y,to_x,to_y\n0.5,1,-3,2\n", queries!(world_queries(WorldOptions::default()))),
    ("from,to,cost\nKöln,Bonn,1.5\n", queries!(graph_queries(graph()))),
    ("from_lon,from_lat,to_lon,to_lat\n8.002,49,8,49.002\n", queries!(road_queries())),
    ("id,x,y\nKöln,1,2\n", all!(grid_points(grid()))),
    ("id\nKöln\nBonn\n", all!(graph_points(graph()))),
    ("id,lon,lat\nmill,8.006,49.001\n", all!(road_points())),
    ("way,speed\n101,12.5\n", all!(road_speeds())),
    ("from_x,from_y,to_x,to_y,cost\n0,1,3,2,3.5\n", |file| fixtures(file, Source::add_links)),
    ("from_x,from_y,to_x,to_y\n0,1,1,1\n", |file| fixtures(file, Source::add_walls_between)),
    ("x,y,direction\n0,1,east\n", |file| fixtures(file, Source::add_one_way_cells)),
];

const WITH_HEADERS: [(&str, Reader); 5] = [
    ("type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n", map),
    ("voxel 4 4 4\n1 2 3\n", map),
    ("p sp 2 1\na 1 2 7\n", map),
    ("version 1\n0\tm.map\t4\t3\t0\t1\t3\t2\t3.5\n", queries!(grid_queries(grid()))),
    ("version 1\nm.3dmap\n0 0 0 2 0 0 2.0 1.0\n", queries!(voxel_queries(voxels()))),
];

const OTHERS: [(&str, Reader); 8] = [
    ("S.#\n..G\n", map),
    ("1,2.5\n3,inf\n", map),
    ("[[1, 2.5],\n[3, 4]]\n", map),
    ("1,2,12.5\n2,3,20\n", all!(road_speeds())),
    ("<graphml><graph>\n<edge source='Köln' target='Bonn'/>\n</graph></graphml>\n", map),
    (include_str!("../../../examples/maps/village.osm"), map),
    (include_str!("../../../examples/robots/town.geojson"), map),
    (include_str!("../../../examples/robots/warehouse.yaml"), |file| {
        both(file, Source::from_bytes("warehouse.png", "P2 2 1 255 0 254 ".into()))
    }),
];

#[track_caller]
fn assert_alike((clean, read): (&str, Reader), saved: impl Into<Vec<u8>>) {
    let saved = saved.into();
    let read = |bytes| read(Source::from_bytes("file", bytes)).map_err(|error| error.to_string());
    let expected = read(clean.into()).unwrap();
    assert_eq!(read(saved.clone()), Ok(expected), "{:?}", String::from_utf8_lossy(&saved));
}

#[test]
fn any_encoding_and_line_end() {
    for sample @ (text, _) in [&TABLES[..], &WITH_HEADERS, &OTHERS].concat() {
        for line_end in ["\r\n", "\r", "\n\n", " \r\n \r\n"] {
            assert_alike(sample, text.replace('\n', line_end));
        }
        assert_alike(sample, text.trim_end());
        assert_alike(sample, text.replace('ö', "o\u{308}"));
        let marked = format!("\u{feff}{text}");
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_alike(sample, Vec::from_iter(marked.encode_utf16().flat_map(unit)));
        }
        assert_alike(sample, marked);
    }
}

#[test]
fn a_title_or_capitals_in_the_header() {
    for sample @ (text, _) in [&TABLES[..], &WITH_HEADERS].concat() {
        assert_alike(sample, format!("Survey of the north; second try\nBy: the office\n\n{text}"));
        let (header, rows) = text.split_once('\n').unwrap();
        assert_alike(sample, format!("{}\n{rows}", header.to_uppercase()));
    }
}

#[test]
fn any_separator_decimal_mark_and_quoting() {
    for sample @ (text, _) in TABLES {
        for separator in [";", "\t", ", ", " ; "] {
            assert_alike(sample, text.replace(',', separator));
        }
        let european = text.replace(',', ";").replace('.', ",");
        assert_alike(sample, format!("sep=;\n{}", european.replace('\n', ";;\r\n")));
        assert_alike(sample, european);
        let quote = |line: &str| format!("\"{}\"\n", line.replace(',', "\",\""));
        assert_alike(sample, String::from_iter(text.lines().map(quote)));
    }
}

#[test]
fn speeds_may_have_osrms_rate_and_comment() {
    assert_alike(("1,2,12.5\n2,3,20\n", all!(road_speeds())), "1,2,12.5,1.2\n2,3,20,,roadworks\n");
}
