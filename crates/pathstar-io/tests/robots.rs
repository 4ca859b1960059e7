//! ROS maps, GeoJSON and voxel files.

use pathstar_grid::{Occupancy, Outline, Rules, Voxel, World, WorldOptions};
use pathstar_io::{LoadOptions, Map, Source, load, route_geojson};

const YAML: &str = "image: map.pgm\nresolution: 0.5\norigin: [1, 2, 0]\nnegate: 0\n\
                    occupied_thresh: 0.65\nfree_thresh: 0.196\n";

fn ros_map(yaml: &str) -> Result<Occupancy, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.pgm"), "P2 3 2 255\n0 205 254\n100 50 255\n").unwrap();
    std::fs::write(folder.path().join("map.yaml"), yaml).unwrap();
    match load(folder.path().join("map.yaml"), &LoadOptions::default()) {
        Ok(Map::Occupancy(map)) => Ok(map),
        Ok(_) => panic!("not a ROS map"),
        Err(error) => Err(error.to_string()),
    }
}

fn read(name: &str, bytes: impl Into<Vec<u8>>, world: WorldOptions) -> Result<Map, String> {
    let options = LoadOptions { world, ..LoadOptions::default() };
    Source::from_bytes(name, bytes.into()).load(&options).map_err(|error| error.to_string())
}

#[test]
fn a_ros_map_reads_bottom_row_first_in_each_mode() {
    let values = |yaml: &str| ros_map(yaml).unwrap().values().to_vec();
    assert_eq!(values(YAML), [-1, 100, 0, 100, -1, 0]);
    assert_eq!(values(&YAML.replace("0.196", "0.25")), [-1, 100, 0, 100, 0, 0]);
    assert_eq!(values(&YAML.replace("negate: 0", "negate: true")), [-1, -1, 100, 0, 100, 100]);
    assert_eq!(values(&format!("{YAML}mode: Scale")), [91, 100, 0, 100, 0, 0]);
    assert_eq!(values(&format!("{YAML}mode: 'raw'")), [100, 50, -1, 0, -1, -1]);
    let typed = format!("\u{feff}# saved\n{}", YAML.replace(" [1, 2, 0]", "\n- 1\n- 2.0\n- 0"));
    assert_eq!(ros_map(&typed.replace('\n', "\r\n")), ros_map(YAML));
}

#[test]
fn a_faulty_ros_map_is_refused_with_its_cause() {
    for (from, to, cause) in [
        ("0.5", "0,5", "line 2: resolution must be"),
        ("[1, 2, 0]", "[1, 2]", "line 3: origin must be"),
        ("0.65", "65", "line 5: occupied_thresh must be"),
        ("0.196", "0.9", "above occupied_thresh"),
        ("negate: 0\n", "", "no negate"),
        ("negate: 0", "resolution: 1", "line 4: resolution is given twice"),
        ("map.pgm", "lost.pgm", "lost.pgm\" is not there"),
        ("map.pgm", "map.yaml", "is not a PGM"),
    ] {
        let error = ros_map(&YAML.replace(from, to)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(read("map.yaml", YAML, WorldOptions::default()).err().unwrap().contains("as a file"));
}

#[test]
fn geojson_goes_in_and_comes_out() {
    let text = r#"{"type": "FeatureCollection", "features": [
        {"type": "Feature", "properties": {"height": "12 m"}, "geometry": {"type": "MultiPolygon",
         "coordinates": [[[[0, 0], [9, 0], [9, 9], [0, 0]], [[5, 1], [8, 1], [8, 4], [5, 1]]]]}},
        {"type": "Feature", "properties": null, "geometry": {"type": "Point", "coordinates": [1, 8, 3]}},
        {"type": "Feature", "properties": {}, "geometry": null}]}"#;
    let options =
        WorldOptions { resolution: Some(1.0), ceiling: Some(20.0), ..WorldOptions::default() };
    let Ok(Map::Obstacles(obstacles)) = read("-", text, options.clone()) else { panic!() };
    assert!(matches!(&obstacles[0].outline, Outline::Polygon(rings) if rings.len() == 2));
    assert_eq!(obstacles.iter().map(|it| it.height).collect::<Vec<_>>(), [Some(12.0), None]);
    let error = read("-", text.replace("12 m", "40 ft"), options.clone()).err().unwrap();
    assert!(error.contains("feature 1: the height is \"40 ft\""), "{error}");

    let queries = Source::from_bytes(
        "q.csv",
        b"from_x,from_y,from_z,to_x,to_y,to_z\n4.5,2.5,13.5,5.5,2.5,13.5".into(),
    );
    let (from, to) = queries.world_queries(&options).unwrap().pairs[0];
    let world = World::from_obstacles(&obstacles, &[], Rules::default(), &options).unwrap();
    let written: serde_json::Value =
        serde_json::from_str(&route_geojson(&world.find(from, to).unwrap())).unwrap();
    assert_eq!(
        written["geometry"]["coordinates"],
        serde_json::json!([[4.5, 2.5, 13.5], [5.5, 2.5, 13.5]])
    );
    assert_eq!(written["properties"]["length"], 1.0);
}

#[test]
fn a_voxel_map_and_its_scenario_agree() {
    let text = "voxel 3 1 2\r\n1 0 0\r\n\r\n";
    let Ok(Map::Voxels(map)) = read("-", text, WorldOptions::default()) else { panic!() };
    for queries in [
        "version 1\nmy map.3dmap\n0 0 0 2 0 0 4.0 2.0\n",
        "from_x;from_y;from_z;to_x;to_y;to_z;cost\n0;0;0;2;0;0;4",
    ] {
        let queries = Source::from_bytes("-", queries.into()).voxel_queries(&map.grid).unwrap();
        let (from, to) = queries.pairs[0];
        assert!(queries.expected[0].unwrap().matches(map.grid.find(from, to).unwrap().cost));
    }
    let refusal = |text: &str| read("a.3dmap", text, WorldOptions::default()).err().unwrap();
    assert!(refusal("voxel 3 1 2\n3 0 0").contains("line 2: 3,0,0 is outside"));
    assert!(refusal("voxel 9000 9000 9000").contains("too large"));
    let inflated = WorldOptions { inflation_radius: Some(1.0), ..WorldOptions::default() };
    assert!(read("-", text, inflated).err().unwrap().contains("inflation-radius"));
}

#[test]
fn an_array_is_indexed_z_y_x_in_either_memory_order() {
    // Only [z=1, y=0, x=2] is set.
    for (order, index) in [("False", 14), ("True", 13)] {
        let header = format!("{{'descr': '|b1', 'fortran_order': {order}, 'shape': (2, 3, 4), }}");
        let mut bytes =
            [&b"\x93NUMPY\x01\x00"[..], &[header.len() as u8, 0], header.as_bytes()].concat();
        bytes.extend((0..24).map(|at| u8::from(at == index)));
        let Ok(Map::Voxels(map)) = read("a.npy", bytes, WorldOptions::default()) else { panic!() };
        assert_eq!(map.grid.size(), [4, 3, 2]);
        assert_eq!(map.grid.walls().iter().collect::<Vec<_>>(), [Voxel::from((2, 0, 1))]);
    }
}

#[test]
fn a_plain_grid_takes_a_radius_in_cells() {
    let robot = WorldOptions { radius: Some(0.5), ..WorldOptions::default() };
    let Ok(Map::Grid(map)) = read("-", ".....\n.....\n.....\n....#", robot) else { panic!() };
    assert_eq!(map.grid.free_cells(), 5);
}
