//! Every command on graphs, and `matrix` on grids too.

use serde_json::{Value, json};

use crate::Folder;

const TRIP: &str = "find towns.csv --from Ashby --to Elm";

#[test]
fn find_gives_names_and_edges_under_every_algorithm() {
    let folder = Folder::new();
    for algorithm in ["auto", "astar", "dijkstra", "bidirectional", "ida"] {
        let route = folder.json(&format!("{TRIP} --nodes towns.nodes.csv --algorithm {algorithm}"));
        assert_eq!(
            json!([route["cost"], route["path"], route["edges"], route["guarantee"]]),
            json!([20.0, ["Ashby", "Crag", "Ford", "Elm"], [1, 6, 8], "optimal"])
        );
    }
    assert_eq!(folder.json(&format!("{TRIP} --avoid-node Ford"))["cost"], 26.0);
    assert_eq!(folder.json(&format!("{TRIP} --avoid-edge 6"))["cost"], 23.0);
    assert_eq!(folder.json(&format!("{TRIP} --from Dale --to Ford"))["cost"], 6.0);
    assert_eq!(folder.run("find towns.csv --from Elm --to Ashby").code, 1);
    assert_eq!(folder.json("find towns.csv --from Elm --to Ashby --undirected")["cost"], 20.0);
    let rows = folder.run(&format!("{TRIP} --format csv")).out;
    assert_eq!(rows, "node,edge,cost\nAshby,,0\nCrag,1,9\nFord,6,11\nElm,8,20\n");
}

#[test]
fn paths_count_lists_them_cheapest_first() {
    let listed = Folder::new().json(&format!("{TRIP} --paths-count 3"));
    let costs = listed["paths"].as_array().unwrap().iter().map(|path| path["cost"].clone());
    assert_eq!(Value::from_iter(costs), json!([20.0, 23.0, 26.0]));
}

#[test]
fn a_table_that_overestimates_is_named_and_set_aside() {
    let folder = Folder::new();
    let found = folder.run(&format!("{TRIP} --nodes towns.estimates.csv"));
    assert!(found.out.contains("cost       20") && found.err.contains("h(Crag) is 16"));
    let forced = folder.json(&format!("{TRIP} --nodes towns.estimates.csv --algorithm astar"));
    assert_eq!(json!([forced["cost"], forced["guarantee"]]), json!([23.0, "none"]));
    let check = "check towns.csv --nodes towns.estimates.csv --to Elm";
    assert_eq!(folder.run(check).code, 1);
    let report = folder.json(check);
    assert_eq!(report["overestimates"], json!([{"node": "Crag", "h": 16.0, "cost": 11.0}]));
    assert_eq!(report["inconsistencies"][0]["edge"], 6);
}

#[test]
fn steps_traces_and_pictures_show_the_search() {
    let folder = Folder::new();
    let steps = folder.run(&format!("{TRIP} --steps --trace t.json --image p.svg")).out;
    assert!(steps.contains("Step 2: expand Brook"), "{steps}");
    let trace: Value = serde_json::from_slice(&folder.read("t.json")).unwrap();
    assert_eq!(trace["events"].as_array().unwrap().last().unwrap()["id"], "Elm");
    assert!(String::from_utf8(folder.read("p.svg")).unwrap().contains(">Ashby</text>"));
    assert_eq!(folder.run(&format!("{TRIP} --nodes towns.nodes.csv --image p.png")).code, 0);
    assert!(folder.read("p.png").starts_with(b"\x89PNG"));
}

#[test]
fn geojson_needs_longitudes_and_latitudes() {
    let folder =
        (Folder::new().with("e.csv", "from,to\na,b\n").with("q.csv", "from,to\na,b\nb,a\n"))
            .with("n.csv", "id,lat,lon\na,40.4,-3.7\nb,48.9,2.4\n");
    let line = json!({"type": "LineString", "coordinates": [[-3.7, 40.4], [2.4, 48.9]]});
    for (command, count) in [("find e.csv --from a --to b", 1), ("batch e.csv q.csv", 2)] {
        let printed = folder.run(&format!("{command} --nodes n.csv --format geojson")).out;
        let features = serde_json::from_str::<Value>(&printed).unwrap()["features"].take();
        assert_eq!((&features[0]["geometry"], features.as_array().unwrap().len()), (&line, count));
        folder.assert_refuses(&format!("{command} --format geojson"), "longitudes");
    }
}

#[test]
fn batch_and_info_read_graphs() {
    let folder = Folder::new().with("q.csv", "from,to,cost\nAshby,Elm,20\nElm,Ashby,inf\n");
    let checked = folder.run("batch towns.csv q.csv --check --format csv");
    assert_eq!(checked.code, 0);
    assert!(
        checked.out.starts_with("from,to,status") && checked.out.contains("Ashby,Elm,found,20,")
    );
    let facts = folder.json("info towns.csv");
    assert_eq!(json!([facts["nodes"], facts["edges"], facts["directed"]]), json!([6, 9, true]));
}

#[test]
fn a_matrix_keeps_ids_and_leaves_unreachable_pairs_empty() {
    let folder = (Folder::new().with("p.csv", "id\nAshby\nElm\n").with("t.csv", "id\nDale\n"))
        .with("room.txt", "..#.\n")
        .with("cells.csv", "id,x,y\na,0,0\nb,1,0\nc,3,0\n");
    assert_eq!(folder.run("matrix towns.csv p.csv").out, "id,Ashby,Elm\nAshby,0,20\nElm,,0\n");
    assert_eq!(
        folder.json("matrix towns.csv p.csv --targets t.csv")["costs"],
        json!([[20.0], [null]])
    );
    assert_eq!(folder.run("matrix room.txt cells.csv").out, "id,a,b,c\na,0,1,\nb,1,0,\nc,,,0\n");
}

#[test]
fn names_stay_text() {
    let folder =
        Folder::new().with("e.csv", "from,to\ns,\"=1+1,<b>\u{1b}[2J\"\n\"=1+1,<b>\u{1b}[2J\",-5\n");
    let find = "find e.csv --from s --to -5";
    let rows = folder.run(&format!("{find} --format csv --image p.svg")).out;
    assert_eq!(rows, "node,edge,cost\ns,,0\n\"'=1+1,<b>\\u{1b}[2J\",0,1\n-5,1,2\n");
    assert!(!folder.run(&format!("{find} --steps")).out.contains('\u{1b}'));
    assert!(String::from_utf8(folder.read("p.svg")).unwrap().contains("&lt;b&gt;[2J"));
}

#[test]
fn options_of_the_other_kind_of_map_are_refused_by_name() {
    let folder = Folder::new();
    for option in ["moves 4", "waypoints", "values walls", "heuristic octile", "algorithm jps"] {
        folder.assert_refuses(&format!("{TRIP} --{option}"), option.split(' ').next().unwrap());
    }
    for option in ["undirected", "unweighted", "avoid-edge 1", "paths-count 2", "format geojson"] {
        folder.assert_refuses(
            &format!("find intro.txt --{option}"),
            option.split(' ').next().unwrap(),
        );
    }
}

#[test]
fn json_escapes_every_control_character() {
    let folder = Folder::new().with("g.csv", "from,to\ns,é\u{9b}31m\u{7f}\né\u{9b}31m\u{7f},g\n");
    let out = folder.run("find g.csv --from s --to g --format json").out;
    assert!(out.contains(r#"["s","é\u009b31m\u007f","g"]"#), "{out}");
}

#[test]
fn a_name_in_another_case_is_suggested() {
    Folder::new().assert_refuses("find towns.csv --from ashby --to Elm", "did you mean \"Ashby\"?");
}
