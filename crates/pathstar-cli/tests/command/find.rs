use serde_json::{Value, json};

use crate::Folder;

#[test]
fn the_introductory_example_under_each_rule() {
    let folder = Folder::new();
    for (options, cost) in [
        ("--moves 4", 6.0),
        ("", 6.0),
        ("--corners one-side", 2.0 + 2.0 * 2f64.sqrt()),
        ("--corners always --diagonal-cost 1", 4.0),
    ] {
        let found = folder.json(&format!("find intro.txt {options}"))["cost"].as_f64().unwrap();
        assert!((found - cost).abs() < 1e-9, "{options}: {found}");
    }
    assert_eq!(
        folder.json("find intro.txt --moves 4 --algorithm astar"),
        json!({"status": "found", "cost": 6.0, "path": [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [2, 3], [3, 3]],
               "algorithm": "astar", "guarantee": "optimal", "expanded": 7, "values": "walls"})
    );
}

#[test]
fn text_shows_the_map_and_csv_the_cells() {
    let folder = Folder::new();
    let text = folder.run("find intro.txt --moves 4").out;
    assert!(text.starts_with("S * * .\n# # * #\n. . * #\n# . * G\n"), "{text}");
    assert!(text.contains("cost       6\n") && text.contains("0 is free"), "{text}");
    assert_eq!(
        folder.run("find intro.txt --waypoints --format csv").out,
        "x,y\n0,0\n2,0\n2,3\n3,3\n"
    );
}

#[test]
fn no_path_is_status_one() {
    let folder = Folder::new().with("shut.txt", "S#G");
    for (args, status) in [
        ("shut.txt", "unreachable"),
        ("shut.txt --from 1,0", "start_blocked"),
        ("shut.txt --to 1,0", "goal_blocked"),
        ("rooms.txt --max-cost 5", "limit"),
        ("rooms.txt --max-expansions 0", "limit"),
        ("rooms.txt --max-memory 0", "limit"),
        ("rooms.txt --timeout 0", "limit"),
    ] {
        let result = folder.json(&format!("find {args}"));
        assert_eq!((&result["status"], &result["cost"]), (&json!(status), &Value::Null), "{args}");
        assert_eq!(folder.run(&format!("find {args}")).code, 1);
    }
    assert_eq!(folder.run("find rooms.txt --timeout 10min --max-memory 1GB --max-cost 99").code, 0);
}

#[test]
fn a_weight_is_stated_in_the_guarantee() {
    let result = Folder::new().json("find swamp.csv --weight 1.5");
    assert_eq!((&result["guarantee"], &result["factor"]), (&json!("bounded"), &json!(1.5)));
}

#[test]
fn bad_input_is_status_two_with_its_cause() {
    let folder = Folder::new().with("plain.txt", ".....\n.....").with("short.txt", "...\n..");
    folder.assert_refuses("find missing.txt", "missing.txt");
    folder.assert_refuses("find short.txt", "short.txt, line 2");
    folder.assert_refuses("find plain.txt", "--from");
    folder.assert_refuses("find plain.txt --from 0,0 --to 1,4", "swap");
    folder.assert_refuses("find plain.txt --from 0,0 --to -1,0", "outside");
    folder.assert_refuses("find plain.txt --from 0.5,0 --to 1,0", "whole numbers");
    folder.assert_refuses("find intro.txt --algorithm ida", "ida");
    folder.assert_refuses("find intro.txt --weight -1", "weight");
    folder.assert_refuses("find intro.txt --timeout -1", "seconds");
    folder.assert_refuses("find intro.txt --image out.gif", ".png or .svg");
}

#[test]
fn no_file_is_lost_to_a_mistake() {
    let folder = Folder::new().with("old.json", "old");
    folder.assert_refuses("find intro.txt --trace ./intro.txt", "overwrite the map");
    folder.assert_refuses("find intro.txt --trace old.json --algorithm ida", "ida");
    assert_eq!(folder.read("old.json"), b"old");
}

#[test]
fn steps_trace_and_image_combine() {
    let folder = Folder::new();
    let outcome = folder
        .run("find intro.txt --moves 4 --steps --trace t.trace.json --image p.svg --format json");
    assert_eq!(serde_json::from_str::<Value>(&outcome.out).unwrap()["algorithm"], "astar");
    let chosen: Vec<&str> =
        outcome.err.lines().filter_map(|line| Some(line.split_once(": expand ")?.1)).collect();
    assert_eq!(chosen, ["0,0", "1,0", "2,0", "3,0", "2,1", "2,2", "2,3", "3,3"]);

    let trace: Value = serde_json::from_slice(&folder.read("t.trace.json")).unwrap();
    assert_eq!(trace["version"], "1.4.0");
    let expanded: Vec<&Value> =
        trace["events"].as_array().unwrap().iter().filter(|e| e["type"] == "expanding").collect();
    assert_eq!(expanded.iter().map(|event| &event["id"]).collect::<Vec<_>>(), chosen);
    assert_eq!(
        *expanded[4],
        json!({"type": "expanding", "id": "2,1", "pId": "2,0", "x": 2.0, "y": 1.0, "g": 3.0, "h": 3.0, "f": 6.0})
    );
    assert!(String::from_utf8(folder.read("p.svg")).unwrap().contains("0,0 2,0 2,3 3,3"));
}

#[test]
fn a_closed_pipe_is_quiet_and_files_are_still_written() {
    let folder = Folder::new();
    let outcome = folder.run_unread("find rooms.txt --steps --image p.png");
    assert_eq!((outcome.code, &*outcome.err), (0, ""));
    assert!(folder.read("p.png").starts_with(b"\x89PNG"));
}
