//! The playground: the page, and the three endpoints behind it.
//!
//! Invariant: the engine does every search, and the page only replays the events that it gets.

mod answer;
mod assets;
mod graphs;
mod grids;
mod maps;
mod packet;
mod roads;

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::middleware::map_request;
use axum::routing::{get, post};
use pathstar::io::{LoadOptions, Map};
use pathstar::roads::{RoadMap, RoadOptions};
use serde_json::json;

pub use self::answer::MAX_TRACE_EVENTS;
use self::answer::Question;
pub use self::graphs::MAX_GRAPH_SIZE;
pub use self::grids::MAX_GRID_SIDE;
use self::maps::{Kept, Shelf, Upload};
use self::packet::Packet;
pub use self::roads::MAX_ROAD_POINTS;
use crate::{MAX_REQUEST_BYTES, Refusal, Workers, guard};

/// The page, and the map that it opens with.
pub struct Playground {
    workers: Workers,
    shelf: Shelf,
}

type Shared = State<Arc<Playground>>;

impl Playground {
    /// A playground that opens with a preset.
    pub fn new(workers: Workers) -> Self {
        Self { workers, shelf: Shelf::default() }
    }

    /// Makes the page open with this map, which was read with these options.
    ///
    /// # Errors
    /// If the map is not two-dimensional, or is past the playground's limits.
    pub fn show(&mut self, name: &str, map: Map, options: &LoadOptions) -> Result<(), Refusal> {
        self.shelf.give(name, map, options)
    }

    /// Makes the page open with a road map that other services share.
    pub fn show_roads(&mut self, name: &str, map: Arc<RoadMap>, options: RoadOptions) {
        self.shelf.give_roads(name, map, options);
    }

    /// The routes, for [`Server::merge`](crate::Server::merge).
    pub fn routes(self) -> Router {
        Router::new()
            .route("/playground/start", get(start))
            .route("/playground/open", post(open))
            .route("/playground/search", post(search))
            .with_state(Arc::new(self))
            .layer(map_request(guard::same_origin))
            .merge(assets::routes())
    }
}

async fn start(State(playground): Shared) -> Result<Packet, Refusal> {
    let first = playground.workers.clone().run(move |_| playground.shelf.first_map()).await?;
    let packet = first.unwrap_or_else(|refusal| Packet::new(json!({ "problem": refusal.message })));
    Ok(packet.field("maxUploadBytes", MAX_REQUEST_BYTES))
}

async fn open(
    State(playground): Shared,
    upload: Result<Query<Upload>, QueryRejection>,
    body: Result<Bytes, BytesRejection>,
) -> Result<Packet, Refusal> {
    let (upload, body, workers) = (upload?, within_limit(body)?, playground.workers.clone());
    workers.run(move |_| or_refusal(playground.shelf.open(&upload, body.into()))).await
}

async fn search(
    State(playground): Shared,
    question: Result<Query<Question>, QueryRejection>,
    body: Result<Bytes, BytesRejection>,
) -> Result<Packet, Refusal> {
    let (question, body) = (question?, within_limit(body)?);
    let kept = question.map.map(|number| playground.shelf.find(number)).transpose();
    let job = move |limits| match kept? {
        None => grids::search(&question, &body, &limits),
        Some(_) if question.moves.is_some() || question.corners.is_some() => {
            Err(Refusal::bad("moves and corners apply to grids only"))
        }
        Some(Kept::Graph(map)) => graphs::search(&map, &question, &limits),
        Some(Kept::Roads(map, options)) => roads::search(&map, *options, &question, &limits),
    };
    playground.workers.run(job).await.map(or_refusal)
}

/// A file or a setting that the engine refuses is an ordinary answer here, which the page shows.
fn or_refusal(outcome: Result<Packet, Refusal>) -> Packet {
    outcome.unwrap_or_else(|refusal| Packet::new(json!({ "refusal": refusal.message })))
}

fn within_limit(body: Result<Bytes, BytesRejection>) -> Result<Bytes, Refusal> {
    body.map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => maps::too_large(),
        _ => rejection.into(),
    })
}
