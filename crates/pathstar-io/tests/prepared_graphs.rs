//! Graphs in `.pathstar` files.

use pathstar_core::{Engine, PrepareOptions};
use pathstar_graph::{Coordinates, Directedness, Graph, GraphBuilder, GraphIndex, Surface};
use pathstar_io::{GraphMap, LoadOptions, Map, Result, Source, write_graph};

const SIDE: u32 = 4;

/// A lattice of named nodes with coordinates, and a hierarchy.
fn town() -> Graph {
    let mut builder = GraphBuilder::new(Directedness::Undirected);
    for node in 0..SIDE * SIDE {
        builder.node(&format!("é{node}")).unwrap();
        for step in [1, SIDE].into_iter().filter(|&step| node / step % SIDE > 0) {
            builder.edge(node - step, node, f64::from(1 + (node * 7 + step) % 5)).unwrap();
        }
    }
    let points = (0..SIDE * SIDE).map(|node| [node % SIDE, node / SIDE].map(f64::from)).collect();
    builder.coordinates(Coordinates { surface: Surface::Planar, points });
    let mut graph = builder.build().unwrap();
    graph.prepare(&PrepareOptions::default()).unwrap();
    graph
}

/// A ring of numbered nodes with chords, and room for landmarks only.
fn ring() -> Graph {
    let mut builder = GraphBuilder::numbered(Directedness::Directed, 12, 1).unwrap();
    for (node, step) in (0..12).flat_map(|node| [(node, 1), (node, 5)]) {
        builder.edge(node, (node + step) % 12, f64::from(step + node) / 10.0).unwrap();
    }
    let mut graph = builder.build().unwrap();
    graph.prepare(&PrepareOptions { max_memory: 12 * 64, ..Default::default() }).unwrap();
    graph
}

fn bytes_of(graph: &Graph, estimates: Option<&[f64]>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_graph(&mut bytes, graph, estimates).unwrap();
    bytes
}

fn open_with(bytes: &[u8], options: &LoadOptions) -> Result<GraphMap> {
    match Source::from_bytes("g.pathstar", bytes.to_vec()).load(options)? {
        Map::Graph(map) => Ok(map),
        _ => panic!("not a graph"),
    }
}

fn open(bytes: &[u8]) -> Result<GraphMap> {
    open_with(bytes, &LoadOptions::default())
}

fn pairs(graph: &Graph) -> impl Iterator<Item = (u32, u32)> + use<> {
    let nodes = 0..graph.node_count() as u32;
    nodes.clone().flat_map(move |from| nodes.clone().map(move |to| (from, to)))
}

fn assert_same_costs(found: &Graph, expected: &Graph) {
    let dijkstra = pathstar_core::Algorithm::Dijkstra.into();
    assert_eq!(found.edges(), expected.edges());
    for (from, to) in pairs(expected) {
        let exact = expected.find_with(from, to, &dijkstra).unwrap().cost.unwrap();
        assert!((found.find(from, to).unwrap().cost.unwrap() - exact).abs() < 1e-12);
    }
}

#[test]
fn a_graph_comes_back_with_its_index_and_gives_the_same_routes() {
    for graph in [town(), ring()] {
        let estimates = vec![0.5; graph.node_count()];
        let map = open(&bytes_of(&graph, Some(&estimates))).unwrap();
        assert_eq!(map.estimates.as_deref(), Some(&estimates[..]));
        assert_eq!((map.graph.index(), map.graph.name(3)), (graph.index(), graph.name(3)));
        assert_eq!(map.graph.coordinates(), graph.coordinates());
        for (from, to) in pairs(&graph) {
            assert_eq!(map.graph.find(from, to).unwrap(), graph.find(from, to).unwrap());
        }
    }
}

#[test]
fn an_edited_graph_is_saved_with_an_index_for_its_new_costs() {
    let mut graph = town();
    graph.set_costs(&[(3, 0.0), (9, f64::INFINITY)]).unwrap();
    let opened = open(&bytes_of(&graph, None)).unwrap().graph;
    assert_eq!(opened.find(0, 15).unwrap().engine, Engine::Hierarchy);
    assert_same_costs(&opened, &graph);
}

#[test]
fn version_1_files_open() {
    let opened = open(include_bytes!("fixtures/v1-graph-hierarchy.pathstar")).unwrap().graph;
    assert!(matches!(opened.index(), Some(GraphIndex::Hierarchy { .. })));
    assert_same_costs(&opened, &town());
    let opened = open(include_bytes!("fixtures/v1-graph-landmarks.pathstar")).unwrap().graph;
    assert!(matches!(opened.index(), Some(GraphIndex::Landmarks { .. })));
    assert_same_costs(&opened, &ring());
    let opened = open(include_bytes!("fixtures/v1-graph-estimates.pathstar")).unwrap();
    assert_eq!(opened.estimates.as_deref(), Some(&[2.5, 1.0, 0.0][..]));
}

#[test]
fn options_for_reading_tables_are_refused_by_name() {
    let mut options = LoadOptions::default();
    options.graph.undirected = true;
    let error = open_with(&bytes_of(&ring(), None), &options).err().unwrap();
    assert!(error.to_string().contains("undirected"), "{error}");
}

#[test]
fn nonsense_behind_a_valid_checksum_gives_an_error_or_real_paths() {
    for graph in [town(), ring()] {
        let (sound, mut refused) = (bytes_of(&graph, None), 0);
        let end = sound.len() - 4;
        for (place, flip) in (28..end).flat_map(|place| [1, 4, 0xFF].map(|flip| (place, flip))) {
            let mut bytes = sound.clone();
            bytes[place] ^= flip;
            let checksum = crc32fast::hash(&bytes[..end]);
            bytes[end..].copy_from_slice(&checksum.to_le_bytes());
            let Ok(GraphMap { graph, .. }) = open(&bytes) else {
                refused += 1;
                continue;
            };
            for (from, to) in pairs(&graph).step_by(7).take(40) {
                let route = graph.find(from, to).unwrap();
                for (ends, &edge) in route.path.windows(2).zip(&route.edges) {
                    let edge = graph.edge(edge).unwrap();
                    assert!(ends == [edge.from, edge.to] || ends == [edge.to, edge.from]);
                }
                assert!(!route.is_found() || route.path.last() == Some(&to));
            }
        }
        assert!(refused > end, "only {refused} were refused");
    }
}
