//! The page's files, embedded in the binary. No request ever names a file on the disk.

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::routing::get;

macro_rules! embed {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &embed![
    "index.html",
    "icon.svg",
    "style.css",
    "theme.css",
    "api.js",
    "app.js",
    "dom.js",
    "editing.js",
    "files.js",
    "grid-board.js",
    "grid-picture.js",
    "inspector.js",
    "link.js",
    "main.js",
    "marks.js",
    "network-board.js",
    "network-picture.js",
    "pane.js",
    "presets.js",
    "settings.js",
    "theme.js",
    "timeline.js",
    "tour.js",
    "trace.js",
    "view.js",
    "words.js",
];

pub fn routes() -> Router {
    FILES.iter().fold(Router::new(), |routes, &(name, text)| {
        let (path, kind) = match name.rsplit('.').next() {
            Some("html") => ("", "text/html; charset=utf-8"),
            Some("css") => (name, "text/css; charset=utf-8"),
            Some("svg") => (name, "image/svg+xml"),
            _ => (name, "text/javascript; charset=utf-8"),
        };
        let headers = [(CONTENT_TYPE, kind), (CACHE_CONTROL, "no-cache")];
        routes.route(&format!("/{path}"), get((headers, text)))
    })
}
