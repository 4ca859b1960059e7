use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use pathstar_server::{MAX_GRID_SIDE, MAX_REQUEST_BYTES, Playground};
use serde_json::{Value, json};

use crate::Running;

fn start() -> Running {
    Running::new(|server| {
        let playground = Playground::new(server.workers());
        server.merge(playground.routes())
    })
}

/// The header of the packet that answers a request.
fn ask(server: &Running, request: &str, body: &[u8]) -> Value {
    let reply = server.send(&format!("POST /playground/{request}"), "Host: localhost", body);
    let (length, rest) = reply.body.split_first_chunk().unwrap();
    serde_json::from_slice(&rest[..u32::from_le_bytes(*length) as usize]).unwrap()
}

fn refusal(server: &Running, request: &str, body: &[u8]) -> String {
    ask(server, request, body)["refusal"].as_str().unwrap().to_owned()
}

fn runs(runs: &[(u32, f64)]) -> Vec<u8> {
    let bytes =
        |&(length, cost): &(u32, f64)| [&length.to_le_bytes()[..], &cost.to_le_bytes()].concat();
    runs.iter().flat_map(bytes).collect()
}

#[test]
fn an_inexact_search_comes_with_the_shortest_cost() {
    let ford = runs(&[(1, 1.0), (1, 9.0), (4, 1.0)]);
    let answer =
        ask(&start(), "search?size=3,2&from=0,0&to=2,0&moves=4&algorithm=greedy&trace=true", &ford);
    assert_eq!((&answer["cost"], &answer["shortestCost"]), (&json!(10.0), &json!(4.0)));
}

#[test]
fn unsound_questions_are_refused_by_cause() {
    let server = start();
    for (question, cells, cause) in [
        ("size=2,2&from=0,0&to=1,1", (3, 1.0), "2 × 2"),
        ("size=2,2&from=0,0&to=1,1", (u32::MAX, 1.0), "2 × 2"),
        ("size=2,2&from=0,0&to=2,1", (4, 1.0), "outside"),
        ("size=2,2&from=0,0&to=1,1", (4, f64::NAN), "NaN"),
        ("size=2,2&from=0,0&to=1,1&moves=5", (4, 1.0), "not one of"),
        ("size=99999,99999&from=0,0&to=1,1", (4, 1.0), &*MAX_GRID_SIDE.to_string()),
        ("map=1&from=0&to=1", (4, 1.0), "open it again"),
    ] {
        let message = refusal(&server, &format!("search?{question}"), &runs(&[cells]));
        assert!(message.contains(cause), "{question}: {message}");
    }
}

#[test]
fn an_upload_is_held_to_the_limit_once_unpacked() {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(&[b'.'; 1 << 20]).unwrap();
    let packed = packed.finish().unwrap().repeat((MAX_REQUEST_BYTES >> 20) + 1);
    assert!(refusal(&start(), "open?name=map.gz", &packed).contains("64 MiB"));
}

#[test]
fn a_request_never_names_a_file() {
    let server = start();
    assert!(refusal(&server, "open?name=../../examples/maps/rooms.txt", b"").contains("empty"));
    let yaml = "image: Cargo.toml\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.2\noccupied_thresh: 0.6";
    assert!(
        refusal(&server, "open?name=map.yaml", yaml.as_bytes()).contains("together with its image")
    );
    assert_eq!(server.get("/../Cargo.toml").status, 404);
}

#[test]
fn only_the_page_itself_may_ask() {
    let server = start();
    for (origin, status) in [("http://localhost:80", 200), ("http://localhost:81", 403)] {
        let headers = format!("Host: localhost:80\r\nOrigin: {origin}");
        assert_eq!(server.send("GET /playground/start", &headers, b"").status, status);
    }
}
