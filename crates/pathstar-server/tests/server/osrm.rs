//! OSRM's services, on the village of the examples.

use pathstar::io::{Map, Source};
use pathstar_server::Osrm;
use serde_json::json;

use super::Running;

const ENDS: &str = "8,49;8.002,49.002";

fn village() -> Running {
    let bytes = include_bytes!("../../../../examples/maps/village.osm").to_vec();
    let Ok(Map::Roads(mut roads)) =
        Source::from_bytes("village.osm", bytes).load(&Default::default())
    else {
        panic!("the village has roads");
    };
    roads.map.prepare(&Default::default()).unwrap();
    Running::new(|server| {
        let osrm = Osrm::new(roads.map.into(), Default::default(), server.workers());
        server.merge(osrm.routes())
    })
}

#[test]
fn a_route_has_its_geometry_steps_and_annotations() {
    let server = village();
    let options =
        "steps=true&geometries=geojson&overview=full&annotations=nodes&alternatives=true&hints=;";
    let route =
        &server.get(&format!("/route/v1/driving/{ENDS}.json?{options}")).json()["routes"][0];
    assert_eq!(route["distance"], 951.9);
    assert_eq!(route["geometry"]["coordinates"][2], json!([8.006, 49.0]));
    let leg = &route["legs"][0];
    assert_eq!(leg["annotation"], json!({ "nodes": [1, 2, 3, 5, 4] }));
    assert_eq!(leg["summary"], "High Street, Fox & Hound Walk");
    let passed = json!({ "location": [8.002, 49.0], "bearings": [0, 90, 270], "entry": [false, true, false], "in": 2, "out": 1 });
    assert_eq!(leg["steps"][0]["intersections"][1], passed);
    assert_eq!(leg["steps"][1]["maneuver"]["modifier"], "left");

    let line = "_iajH_oyo@?oK";
    let encoded =
        server.get(&format!("/route/v1/car/polyline({})", line.replace('?', "%3F"))).json();
    assert_eq!(encoded["routes"][0]["geometry"], line);
}

#[test]
fn tables_and_nearest_places() {
    let server = village();
    let table = server
        .get(&format!("/table/v1/driving/{ENDS}?annotations=distance&sources=1;0&destinations=1"))
        .json();
    assert_eq!((&table["distances"], table.get("durations")), (&json!([[0.0], [951.9]]), None));
    let nearest = server.get("/nearest/v1/driving/8.001,49.0001?number=2").json();
    assert_eq!(nearest["waypoints"].as_array().unwrap().len(), 2);
    let first = json!({ "hint": "", "nodes": [1, 2], "name": "High Street", "location": [8.001, 49.0], "distance": 11.1 });
    assert_eq!(nearest["waypoints"][0], first);
}

#[test]
fn refusals_have_osrm_codes_and_name_their_cause() {
    let (server, many) = (village(), vec!["8,49"; 1001].join(";"));
    for (path, code, cause) in [
        (format!("trip/v1/driving/{ENDS}"), "InvalidService", "trip"),
        (format!("route/v2/driving/{ENDS}"), "InvalidVersion", "v2"),
        (format!("route/v1/foot/{ENDS}"), "InvalidValue", "foot"),
        ("route/v1/driving/8;49".into(), "InvalidUrl", "8;49"),
        ("route/v1/driving/".into(), "InvalidUrl", "lon,lat"),
        ("route/v1/driving/polyline(~~~~~~~~~~~~~~~~~~~)".into(), "InvalidUrl", "polyline"),
        ("route/v1/driving/8,49".into(), "InvalidOptions", "two"),
        ("route/v1/driving/8,49;8,nan".into(), "InvalidValue", "NaN"),
        ("route/v1/driving/8,49;49,8".into(), "NoSegment", "swapped"),
        ("route/v1/driving/8,49;8,49.001?radiuses=;5".into(), "NoSegment", "111 m"),
        (format!("route/v1/driving/{ENDS}?radiuses=5"), "InvalidOptions", "radiuses"),
        (format!("route/v1/driving/{ENDS}?approaches=curb;"), "InvalidQuery", "curb"),
        (format!("route/v1/driving/{ENDS}?colour=red"), "InvalidQuery", "colour"),
        (format!("table/v1/driving/{ENDS}?sources=2"), "InvalidOptions", "sources"),
        (format!("route/v1/driving/{many}"), "TooBig", "500"),
        (format!("table/v1/driving/{many}"), "TooBig", "1000000"),
    ] {
        let reply = server.get(&format!("/{path}"));
        assert_eq!((reply.status, &reply.json()["code"]), (400, &json!(code)), "{path}");
        assert!(reply.json()["message"].as_str().unwrap().contains(cause), "{}", reply.json());
    }
}
