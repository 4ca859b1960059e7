use serde_json::{Value, json};

use crate::Folder;

/// A ROS map of 2 m cells from -4,-2, whose bottom row has a wall in the middle and whose top row is
/// unknown; a fence 4 high; and a box with a wall on its floor.
fn maps() -> Folder {
    let yaml = "image: room.pgm\nresolution: 2\norigin: [-4, -2, 0]\nnegate: 0\n\
                occupied_thresh: 0.65\nfree_thresh: 0.196\n";
    let fence = r#"{"type": "Feature", "properties": {"height": 4},
        "geometry": {"type": "LineString", "coordinates": [[200.5, -50], [200.5, 50]]}}"#;
    Folder::new()
        .with("room.yaml", yaml)
        .with("room.pgm", "P2 3 3 255\n205 205 205\n254 254 254\n254 0 254\n")
        .with("fence.geojson", fence)
        .with("box.3dmap", "voxel 3 1 2\n1 0 0\n")
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().collect()
}

#[test]
fn a_ros_map_takes_and_gives_metres() {
    let (folder, query) = (maps(), "find room.yaml --from -3.7,-1.2 --to 1,-1 --radius 0");
    let route = folder.json(&format!("{query} --waypoints --image path.png"));
    assert_eq!(route["path"], json!([[-3.0, -1.0], [-3.0, 1.0], [1.0, 1.0], [1.0, -1.0]]));
    let quarter = std::f64::consts::FRAC_PI_2;
    assert_eq!(route["headings"], json!([quarter, 0.0, -quarter, -quarter]));
    assert_eq!(["cost", "length", "clearance"].map(|name| route[name].clone()), [8.0, 8.0, 1.0]);
    assert!(folder.read("path.png").starts_with(b"\x89PNG"));
    assert!(folder.run(query).out.contains("clearance  1\n"));
    let csv = folder.run(&format!("{query} --format csv")).out;
    assert_eq!(lines(&csv)[..2], ["x,y,heading", &format!("-3,-1,{quarter}")]);

    let facts = folder.json("info room.yaml");
    assert_eq!(["free", "blocked", "unknown"].map(|name| facts[name].clone()), [5, 1, 3]);
    let unseen = "find room.yaml --from -3,1 --to -3,3 --radius 0";
    assert_eq!(folder.run(unseen).code, 1);
    assert!(folder.run(unseen).err.contains("the goal is in an obstacle or unknown space"));
    assert_eq!(folder.json(&format!("{unseen} --unknown allow"))["length"], 2.0);
}

#[test]
fn batches_and_matrices_are_in_metres_too() {
    let folder = maps()
        .with("jobs.csv", "from_x,from_y,to_x,to_y,cost\n-3,-1,1,-1,8\n")
        .with("far.csv", "from_x,from_y,to_x,to_y\n-3,-1,1,-1\n-3,-1,99,0\n")
        .with("docks.csv", "id,x,y\na,-3,-1\nb,1,-1\n");
    let batch = folder.run("batch room.yaml jobs.csv --radius 0 --check --format csv");
    let [header, row] = lines(&batch.out)[..] else { panic!("{}", batch.err) };
    assert!(
        header.ends_with("cost,length,clearance,algorithm,guarantee,expanded,expected,matches")
    );
    assert!(row.starts_with("-3,-1,1,-1,found,8,8,1,") && row.ends_with(",8,true"), "{row}");
    folder.assert_refuses("batch room.yaml far.csv --radius 0", "far.csv, line 3: 99,0 is outside");
    folder.assert_refuses("matrix room.yaml docks.csv --radius 0 --timeout 1", "timeout");
    assert_eq!(folder.run("matrix room.yaml docks.csv --radius 0").out, "id,a,b\na,0,8\nb,8,0\n");
}

#[test]
fn a_drone_flies_over_a_fence_and_a_robot_goes_round() {
    let folder = maps()
        .with("jobs.csv", "from_x,from_y,from_z,to_x,to_y,to_z\n150.5,0.5,9.5,250.5,0.5,9.5\n");
    let over = "find fence.geojson --resolution 1 --ceiling 10 --moves 6 --waypoints \
                --from 199.5,0.5,0.5 --to 201.5,0.5,0.5 --format geojson --image flight.svg";
    let flight: Value = serde_json::from_str(&folder.run(over).out).unwrap();
    let flight = &flight["features"][0];
    assert_eq!(flight["properties"]["length"], 12.0);
    assert_eq!(flight["geometry"]["coordinates"][1], json!([199.5, 0.5, 5.5]));
    assert!(folder.read("flight.svg").starts_with(b"<svg"));
    assert_eq!(
        folder.json("batch fence.geojson jobs.csv --resolution 1 --ceiling 10")["cost"],
        100.0
    );

    let round =
        folder.json("find fence.geojson --resolution 0.1 --moves any --from 80.5,0 --to 320.5,0");
    assert!((260.0..260.2).contains(&round["length"].as_f64().unwrap()), "{round}");
    assert_eq!(folder.json("info fence.geojson")["extent"], json!([200.5, -50.0, 200.5, 50.0]));
}

#[test]
fn voxels_are_x_y_z() {
    let folder = maps().with("box.3dscen", "version 1\nbox.3dmap\n0 0 0 2 0 0 4 2\n");
    let route = folder.json("find box.3dmap --from 0,0,0 --to 2,0,0 --climb-cost 10 --waypoints");
    assert_eq!(route["path"], json!([[0, 0, 0], [0, 0, 1], [2, 0, 1], [2, 0, 0]]));
    assert_eq!(route["cost"], 14.0);
    assert_eq!(folder.run("batch box.3dmap box.3dscen --check").code, 0);
    assert_eq!(folder.json("info box.3dmap")["free"], 5);
}

#[test]
fn a_radius_on_a_plain_grid_is_in_cells() {
    let folder = Folder::new().with("hall.txt", "....\n.SG.\n....\n");
    assert_eq!(folder.json("find hall.txt --radius 1")["status"], "found");
    assert_eq!(folder.json("find hall.txt --radius 1.1")["status"], "start_blocked");
    folder.json("prepare hall.txt --radius 1 --link 1,1:2,1:3 -o hall.pathstar");
    let facts = folder.json("info hall.pathstar");
    assert_eq!((&facts["radius"], &facts["links"]), (&json!(1.0), &json!(1)));
    for map in ["hall.txt --radius 1", "hall.pathstar"] {
        for obstacle in ["--wall-between 1,0:2,0", "--blocked 2,0", "--terrain-costs 2=inf"] {
            folder.assert_refuses(&format!("find {map} {obstacle}"), "radius cannot be used");
        }
    }
}

#[test]
fn options_for_another_kind_of_map_are_refused_by_name() {
    let folder = maps();
    let (ros, voxels) = ("room.yaml --from 1,1 --to 1,1", "box.3dmap --from 0,0,0 --to 0,0,0");
    folder.assert_refuses(&format!("find {ros}"), "--radius is needed");
    let neither = "steps|trace t.json|paths-count 2|link 0,0:1,1:1|blocked 0,0|size 2|wrap x|\
                   ceiling 3|resolution 1|geographic|moves hex|undirected|avoid-edge 0";
    for (map, more) in [(ros, "climb-cost 1|moves 26"), (voxels, "moves 8|moves any|unknown allow")]
    {
        for option in neither.split('|').chain(more.split('|')) {
            let name = option.split(' ').next().unwrap();
            folder.assert_refuses(&format!("find {map} --radius 0 --{option}"), name);
        }
    }
    folder.assert_refuses(&format!("find {voxels} --format geojson"), "geojson");
    folder.assert_refuses("find box.3dmap --from 0,0 --to 0,0,0", "x, y and z");
    folder.assert_refuses("find rooms.txt --inflation-radius 1", "inflation-radius");
    folder.assert_refuses("find rooms.txt --moves 6", "moves 6");
    folder.assert_refuses("find towns.csv --from Ashby --to Elm --radius 1", "radius");
    folder.assert_refuses("field box.3dmap --to 0,0", "field needs");
}
