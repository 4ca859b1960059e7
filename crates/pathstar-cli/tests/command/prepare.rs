use serde_json::json;

use crate::Folder;

#[test]
fn a_prepared_grid_gives_the_same_answers_from_its_index() {
    let folder = Folder::new();
    assert_eq!(folder.json("prepare rooms.txt -o rooms.pathstar")["index"], "labels");
    assert_eq!(folder.json("info rooms.pathstar")["index"], "labels");
    let (plain, prepared) = (folder.json("find rooms.txt"), folder.json("find rooms.pathstar"));
    assert_eq!(prepared["algorithm"], "labels");
    assert!((plain["cost"].as_f64().unwrap() - prepared["cost"].as_f64().unwrap()).abs() < 1e-9);
    assert_eq!(folder.run("batch rooms.pathstar rooms.queries.csv --check").code, 0);
    assert_eq!(folder.json("prepare rooms.txt -o none.pathstar --max-memory 0")["index"], "none");
}

#[test]
fn a_prepared_graph_keeps_its_names() {
    let folder = Folder::new();
    assert_eq!(folder.json("prepare towns.csv -o towns.pathstar")["index"], "hierarchy");
    assert_eq!(folder.json("info towns.pathstar")["index"], "hierarchy");
    let find = |map: &str| folder.json(&format!("find {map} --from Ashby --to Elm"));
    let (plain, prepared) = (find("towns.csv"), find("towns.pathstar"));
    assert_eq!(prepared["algorithm"], "hierarchy");
    assert_eq!((&plain["cost"], &plain["path"]), (&prepared["cost"], &prepared["path"]));
    folder.assert_refuses("info towns.pathstar --undirected", "undirected");
}

#[test]
fn roads_are_prepared_too() {
    let folder = Folder::new();
    assert_eq!(folder.json("prepare village.osm -o village.pathstar")["index"], "hierarchy");
    assert_eq!(folder.json("info village.pathstar")["index"], "hierarchy");
}

#[test]
fn the_file_holds_its_rules_and_refuses_others_by_name() {
    let folder = Folder::new().with("open.txt", "S..\n...\n..G\n");
    folder.json("prepare open.txt -o king.pathstar --diagonal-cost 1 --corners always");
    for agreeing in ["", "--corners always", "--moves 8 --diagonal-cost 1"] {
        assert_eq!(folder.json(&format!("find king.pathstar {agreeing}"))["cost"], json!(2.0));
    }
    for option in ["corners never", "moves 4", "wrap x", "diagonal-cost 2"] {
        folder.assert_refuses(&format!("find king.pathstar --{option}"), option);
    }
    folder.assert_refuses("find king.pathstar --radius 1", "radius");
    folder.json("prepare open.txt -o rook.pathstar --moves 4");
    assert_eq!(folder.json("find rook.pathstar")["cost"], json!(4.0));
    folder.assert_refuses("find rook.pathstar --moves 8", "moves 8");
}

#[test]
fn what_cannot_be_prepared_is_refused() {
    let folder = Folder::new().with("box.3dmap", "voxel 2 2 2\n");
    folder.assert_refuses("prepare rooms.txt -o rooms.txt", ".pathstar");
    folder.assert_refuses("prepare rooms.txt -o nowhere/a.pathstar", "no such folder");
    folder.assert_refuses("prepare rooms.txt -o a.pathstar --moves any", "--moves any");
    folder.assert_refuses("prepare box.3dmap -o a.pathstar", "2D grid or a graph");
}
