use axum::Router;
use axum::routing::get;

use crate::Running;

#[test]
fn health_answers_under_a_content_security_policy() {
    let reply = Running::new(|server| server).get("/health");
    assert_eq!(reply.json()["status"], "ok");
    assert!(reply.headers.contains("content-security-policy: default-src 'none'"));
}

#[test]
fn merged_routes_refuse_other_sites() {
    let server = Running::new(|server| server.merge(Router::new().route("/more", get("more"))));
    for (headers, status) in [
        ("Host: localhost:80", 200),
        ("Host: [::1]:80\r\nOrigin: http://127.0.0.1:3000", 200),
        ("Host: example.org", 403),
        ("Host: localhost.example.org", 403),
        ("Host: localhost\r\nOrigin: https://example.org", 403),
        ("Host: localhost\r\nOrigin: null", 403),
    ] {
        assert_eq!(server.send("GET /more", headers, b"").status, status, "{headers}");
    }
}
