//! Graph files as their tools write them, and as they go wrong.

use std::io::Write;

use pathstar_graph::{Directedness, Graph, Surface};
use pathstar_io::{Kind, LoadOptions, Map, Source};

fn unpacked(map: pathstar_io::Result<Map>) -> Result<Graph, String> {
    let Map::Graph(map) = map.map_err(|error| error.to_string())? else { panic!("read as a grid") };
    Ok(map.graph)
}

fn read_with(text: &str, choose: impl FnOnce(&mut LoadOptions)) -> Result<Graph, String> {
    let mut options = LoadOptions::default();
    choose(&mut options);
    unpacked(Source::from_bytes("map", text.into()).load(&options))
}

fn read(text: &str) -> Result<Graph, String> {
    read_with(text, |_| {})
}

fn edges(graph: Result<Graph, String>) -> String {
    let graph = graph.unwrap();
    let edges = graph.edges().iter();
    let words = edges
        .map(|edge| format!("{}>{}:{}", graph.name(edge.from), graph.name(edge.to), edge.cost));
    Vec::from_iter(words).join(" ")
}

#[track_caller]
fn assert_refused(graph: Result<Graph, String>, cause: &str) {
    let message = graph.unwrap_err();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn edge_lists_in_many_forms() {
    for text in [
        "from,to,cost\n007,b,1.5\nb,c,inf\n",
        "\u{feff}Roads from A to B\r\n\r\nWeight;Target;Source;Note\r\n1,5;b;007;x\r\ninf;c;b\r\n;;;\r\n",
        "u v weight\n007  b  1.5\nb  c  inf",
    ] {
        assert_eq!(edges(read(text)), "007>b:1.5 b>c:inf");
    }
    let headless =
        read_with("# From To\n# 2 edges\n1\t2\n2\t3\n", |options| options.kind = Some(Kind::Graph));
    assert_eq!(edges(headless), "1>2:1 2>3:1");
}

#[test]
fn a_type_column_says_whether_edges_lead_both_ways() {
    let way = |rows: &str| read(&format!("Source,Target,Type\n{rows}"));
    assert_eq!(way("a,b,Undirected").unwrap().directedness(), Directedness::Undirected);
    assert_eq!(way("a,b,Directed\nb,c,ferry").unwrap().directedness(), Directedness::Directed);
    assert_refused(way("a,b,Undirected\nb,c,Directed"), "line 3: the type of some edges");
}

#[test]
fn names_that_look_alike_get_a_warning() {
    let warning = |name: &str| {
        let text = format!("from,to\nAsh,Elm\n{name},Oak\n");
        let map = Source::from_bytes("map", text.into()).load(&LoadOptions::default());
        let Ok(Map::Graph(map)) = map else { panic!("no graph") };
        map.warning
    };
    for name in ["ELM", "elm", "Elm.", "Ｅｌｍ"] {
        assert_eq!(
            warning(name),
            Some(format!("\"Elm\" and {name:?} look alike, but are two nodes"))
        );
    }
    assert_eq!([warning("Elm"), warning("Elms")], [None, None]);
    assert_refused(read("from,to\n1,2\n2.0,3\n"), "a decimal zero");
}

#[test]
fn the_cost_column_is_never_guessed() {
    let text = "from,to,name,length,time\na,b,High St,30,2\n";
    assert_refused(read(text), "choose among \"length\", \"time\"");
    assert_eq!(
        edges(read_with(text, |options| options.graph.cost_column = Some("Time".into()))),
        "a>b:2"
    );
    assert_eq!(edges(read_with(text, |options| options.graph.unweighted = true)), "a>b:1");
    assert_eq!(edges(read("from,to,name\na,b,High St\n")), "a>b:1");
    assert_refused(read("from,to,cost,weight\na,b,1,2\n"), "any of \"cost\", \"weight\"");
    assert_refused(read("from,to,cost\na,b,1\nb,c\n"), "line 3: the cost is missing");
    assert_refused(read("from,to,cost\na,b,1,5\n"), "line 2: the row has 4 fields");
    assert_refused(read("from,to\na,St Ives\nSt\u{a0}Ives,b\n"), "differ only in their spaces");
    assert_refused(read("from,to,cost\na,,1\n"), "line 2: an edge needs a node");
}

#[test]
fn dimacs_finds_its_coordinates_even_gzipped() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.gr.gz", "c two\np sp 2 1\na 2 1 7\n"),
        ("a.co.gz", "p aux sp co 2\nv 2 3 4\nv 1 0 -1\n"),
    ];
    for (name, text) in files {
        let file = std::fs::File::create(folder.path().join(name)).unwrap();
        flate2::write::GzEncoder::new(file, Default::default()).write_all(text.as_bytes()).unwrap();
    }
    let graph = unpacked(pathstar_io::load(folder.path().join("a.gr.gz"), &LoadOptions::default()));
    assert_eq!(graph.as_ref().unwrap().coordinates().unwrap().points, [[0.0, -1.0], [3.0, 4.0]]);
    assert_eq!(edges(graph), "2>1:7");
    assert_refused(read("p sp 2 2\na 1 2 7\n"), "announces 2 arcs, but the file has 1");
    assert_refused(read("p sp 2 1\na 0 2 7\n"), "line 2: there is no node \"0\"");
    assert_refused(read("p sp 900000000 0\n"), "the limit");
    assert_refused(read("p sp 900000000 900000000\n"), "announces");
}

#[test]
fn a_node_table_must_cover_the_graph_once() {
    let folder = tempfile::tempdir().unwrap();
    let with = |table: &str| {
        std::fs::write(folder.path().join("n.csv"), table).unwrap();
        read_with("from,to\na,b\n", |options| {
            options.graph.nodes = Some(folder.path().join("n.csv"))
        })
    };
    assert_eq!(with("id,x,y\nb,1,2\nlone,0,0\na,3,4\n").unwrap().node_count(), 3);
    assert_refused(with("id,x,y\na,3,4\n"), "n.csv: node \"b\" of the graph is not listed");
    assert_refused(with("id,h\na,3\na,4\n"), "line 3: node \"a\" is listed twice");
    assert_refused(with("id,lon,lat\na,35,139\n"), "the order is lon,lat");
    assert_refused(with("id,h\na,-1\n"), "line 2: the estimate");
}

const GRAPHML: &str = r#"<?xml version='1.0' encoding='utf-8'?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="c" for="graph" attr.name="crs" attr.type="string"/>
  <key id="x" for="node" attr.name="x" attr.type="string"/>
  <key id="y" for="node" attr.name="y" attr.type="string"/>
  <key id="w1" for="edge" attr.name="weight" attr.type="long"/>
  <key id="w2" for="edge" attr.name="weight" attr.type="double"/>
  <graph edgedefault="undirected">
    <node id="R&amp;D"><data key="x">8.5</data><data key="y">49.5</data></node>
    <node id="b"><data key="y">49.6</data><data key="x">8.4</data></node>
    <edge source="R&amp;D" target="b"><data key="w1">3</data></edge>
    <edge source="b" target="b"><data key="w2">0.5</data></edge>
    <data key="c">epsg:4326</data>
  </graph>
</graphml>"#;

#[test]
fn graphml_keeps_its_directedness_and_its_globe() {
    let graph = read(GRAPHML).unwrap();
    assert_eq!(graph.directedness(), Directedness::Undirected);
    assert_eq!(graph.coordinates().unwrap().surface, Surface::Geographic);
    assert_eq!(edges(Ok(graph)), "R&D>b:3 b>b:0.5");
    assert_eq!(edges(read(&GRAPHML.replace(">3<", "><![CDATA[3]]><"))), "R&D>b:3 b>b:0.5");
    assert_refused(read(&GRAPHML.replace("\"weight\"", "\"length\"")), "choose among \"length\"");
    assert_refused(
        read(&GRAPHML.replace(r#"<data key="w2">0.5</data>"#, "")),
        "line 12: the edge from \"b\"",
    );
    assert_refused(read(&GRAPHML[..GRAPHML.find("<edge").unwrap()]), "without a whole <graph>");
}
