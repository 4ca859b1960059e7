//! The server's routes, called in process. The first line is a URL, and the rest a body.

#![no_main]

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::body::Body;
use axum::http::Request;
use pathstar_road::{Profile, RoadOptions};
use pathstar_server::{DEFAULT_HOST, Osrm, Playground, Server};
use tokio::runtime::{Builder, Runtime};
use tower::ServiceExt;

static SERVER: LazyLock<(Runtime, Router)> = LazyLock::new(|| {
    let workers = Server::bind(DEFAULT_HOST, 0).unwrap().workers();
    let map = Arc::new(pathstar_fuzz::crossroads(Profile::car()).unwrap());
    let roads = Osrm::new(map, RoadOptions::default(), workers.clone()).routes();
    (Builder::new_current_thread().build().unwrap(), Playground::new(workers).routes().merge(roads))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let end = bytes.iter().position(|&byte| byte == b'\n').unwrap_or(bytes.len());
    let (url, body) = (&bytes[..end], bytes.get(end + 1..).unwrap_or_default());
    let method = if body.is_empty() { "GET" } else { "POST" };
    if let Ok(request) = Request::builder().method(method).uri(url).body(Body::from(body.to_vec()))
    {
        let (runtime, routes) = &*SERVER;
        let response = runtime.block_on(routes.clone().oneshot(request)).unwrap();
        assert!(!response.status().is_server_error());
    }
});
