//! Road maps through the command line.

use super::*;

const FIND: &str = "find village.osm --from 8,49 --to 8.002,49.002";

fn metres(folder: &Folder, args: &str) -> f64 {
    folder.json(args)["distance"].as_f64().expect(args).round()
}

#[test]
fn options_change_the_route() {
    let van = include_str!("../../../pathstar-road/profiles/car.toml")
        .replace("restrictions = true", "restrictions = false");
    let area =
        r#"{"type":"Polygon","coordinates":[[[8.001,49.001],[8.003,49.001],[8.003,49.0011]]]}"#;
    let folder = Folder::new()
        .with("van.toml", &van)
        .with("area.json", area)
        .with("closed.csv", "way,speed\n103,0\n");
    let (short, long) = (368.0, 952.0);
    for (options, expected) in [
        ("", long),
        ("--profile bike", short),
        ("--profile van.toml --prefer shortest", short),
        ("--profile bike --via 8.006,49.001", long),
        ("--profile bike --avoid-way 103", long),
        ("--profile bike --avoid-area 8.001,49.001,8.003,49.0011", long),
        ("--profile bike --avoid-area area.json", long),
        ("--profile bike --speeds closed.csv", long),
    ] {
        assert_eq!(metres(&folder, &format!("{FIND} {options}")), expected, "{options}");
    }
    assert_eq!(folder.run(&format!("{FIND} --avoid-way 104")).code, 1);
}

#[test]
fn every_output_names_the_roads_or_carries_the_credit() {
    let folder = Folder::new();
    assert!(folder.run(FIND).out.contains("onto Mill Road"));
    assert!(
        folder.run(&format!("{FIND} --format gpx --image a.svg")).out.contains("Fox &amp; Hound")
    );
    assert!(String::from_utf8(folder.read("a.svg")).unwrap().contains("OpenStreetMap"));
    for format in ["text", "json", "geojson", "gpx"] {
        assert!(folder.run(&format!("{FIND} --format {format}")).out.contains("OpenStreetMap"));
    }
    assert_eq!(folder.json("info village.osm")["restrictions"], 1);
}

#[test]
fn batch_and_matrix_agree_with_find() {
    let folder = Folder::new()
        .with("q.csv", "from_lon,from_lat,to_lon,to_lat\n8,49,8.002,49.002\n")
        .with("p.csv", "Name;Latitude;Longitude\ndepot;49;8\nchurch;49,0020;8,0020\n");
    let cost = folder.json(FIND)["cost"].as_f64().unwrap();
    assert_eq!(folder.json("batch village.osm q.csv")["cost"], cost);
    assert!(
        folder.run("batch village.osm q.csv --format csv").out.contains("cost,duration,distance,")
    );
    assert!(
        (folder.json("matrix village.osm p.csv")["costs"][0][1].as_f64().unwrap() - cost).abs()
            < 1e-9
    );
}

#[test]
fn bad_input_is_refused_by_name() {
    let folder = Folder::new()
        .with("cut.osm", "<osm>\n<node id=\"1\" lon=\"8\" lat=\"x\"/>")
        .with("s.csv", "1,2,-5\n");
    for (options, cause) in [
        ("--via 49,8", "swapped"),
        ("--via 8.001,49.001 --snap 10", "73 m from"),
        ("--profile lorry", "car, bike, foot"),
        ("--speeds s.csv", "s.csv, line 1"),
        ("--avoid-way 7", "way 7"),
        ("--moves 4", "moves"),
        ("--size 2", "--size"),
        ("--weight 2", "weight"),
    ] {
        folder.assert_refuses(&format!("{FIND} {options}"), cause);
    }
    folder.assert_refuses("info cut.osm", "cut.osm, line 2");
    for option in ["via 1,1", "profile car", "prefer shortest", "format gpx"] {
        folder.assert_refuses(
            &format!("find intro.txt --{option}"),
            option.split(' ').next().unwrap(),
        );
    }
}
