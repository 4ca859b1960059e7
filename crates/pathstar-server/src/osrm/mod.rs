//! OSRM's HTTP API: its `route`, `table` and `nearest` services on a road map.

mod fault;
mod request;
mod route;
mod shapes;
mod table;

use std::sync::Arc;

use axum::Router;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::header::{ACCESS_CONTROL_ALLOW_ORIGIN, CONTENT_TYPE};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::any;
use pathstar::Limits;
use pathstar::roads::{Avoid, CREDIT, RoadMap, RoadOptions};
use serde::Serialize;

use self::fault::{Fault, fault};
use self::request::Request;
use self::shapes::WaypointJson;
use crate::Workers;

/// The most coordinates in one route.
pub const MAX_ROUTE_STOPS: usize = 500;

/// The most cells in one table.
pub const MAX_TABLE_CELLS: usize = 1_000_000;

/// The most places that `nearest` lists.
pub const MAX_NEAREST: usize = 100;

/// The services on one map.
pub struct Osrm {
    map: Arc<RoadMap>,
    defaults: RoadOptions,
    workers: Workers,
}

impl Osrm {
    /// `defaults` apply to every request. Prepare the map first, for speed.
    pub fn new(map: Arc<RoadMap>, defaults: RoadOptions, workers: Workers) -> Self {
        Self { map, defaults, workers }
    }

    /// The routes to merge into a [`Server`](crate::Server).
    pub fn routes(self) -> Router {
        let service = any(respond).with_state(Arc::new(self));
        Router::new()
            .route("/{service}/{version}/{profile}", service.clone())
            .route("/{service}/{version}/{profile}/", service.clone())
            .route("/{service}/{version}/{profile}/{*coordinates}", service)
    }

    /// Whether one look-up in the hierarchy answers a request.
    fn is_look_up(&self, Request { service, stops, options, .. }: &Request) -> bool {
        service != "table"
            && stops.len() <= 2
            && options.avoid == Avoid::default()
            && self.map.is_prepared()
    }

    fn answer(&self, mut request: Request, limits: Limits) -> Result<Vec<u8>, Fault> {
        request.options.search.limits = limits;
        match &*request.service {
            "route" => route::answer(&self.map, request),
            "table" => table::answer(&self.map, request),
            _ => nearest(&self.map, request),
        }
    }

    /// OSRM ignores the profile in a URL, and clients send `driving` to any server. Any other name
    /// for a manner of travel was chosen on purpose.
    fn check_profile(&self, asked: &str) -> Result<(), Fault> {
        let mode = match asked {
            "car" => "driving",
            "bike" | "bicycle" | "cycling" => "cycling",
            "foot" | "walk" | "walking" => "walking",
            _ => return Ok(()),
        };
        let profile = self.map.profile();
        if mode != profile.mode() && asked != profile.name() {
            fault!(
                "InvalidValue",
                "this server has the profile {:?}, not {asked:?}",
                profile.name()
            );
        }
        Ok(())
    }
}

async fn respond(
    State(osrm): State<Arc<Osrm>>,
    method: Method,
    path: Result<Path<Vec<String>>, PathRejection>,
    query: Result<Query<Vec<(String, String)>>, QueryRejection>,
) -> Response {
    let answer = async {
        if method != Method::GET && method != Method::HEAD {
            fault!("NotImplemented", "{method} is not supported; use GET");
        }
        let Path(path) = path.map_err(|error| Fault::new("InvalidUrl", error))?;
        let Query(query) = query.map_err(|error| Fault::new("InvalidQuery", error))?;
        let mut request = Request::new(path, query, osrm.defaults.clone())?;
        osrm.check_profile(&request.profile)?;
        request.read_general_options()?;
        let (service, is_look_up) = (osrm.clone(), osrm.is_look_up(&request));
        let job = move |limits| service.answer(request, limits);
        let answer = match is_look_up {
            true => osrm.workers.run_briefly(job).await,
            false => osrm.workers.run(job).await,
        };
        answer.map_err(|refusal| Fault::new("InternalError", refusal.message))?
    };
    let (status, body) = match answer.await {
        Ok(body) => (StatusCode::OK, body),
        Err(fault) => (fault.status(), to_json(&fault)),
    };
    // Maps in browsers are served from another origin than their router.
    let headers =
        [(CONTENT_TYPE, "application/json; charset=UTF-8"), (ACCESS_CONTROL_ALLOW_ORIGIN, "*")];
    (status, headers, body).into_response()
}

fn nearest(map: &RoadMap, mut request: Request) -> Result<Vec<u8>, Fault> {
    let count = request
        .option("number", "1 or more", |it| it.parse().ok().filter(|&it| it > 0))?
        .unwrap_or(1);
    request.finish()?;
    let [stop] = request.stops[..] else {
        fault!("InvalidOptions", "nearest takes one coordinate")
    };
    if count > MAX_NEAREST {
        fault!("TooBig", "number is {count}, and the limit is {MAX_NEAREST}");
    }
    #[derive(Serialize)]
    struct Nearest<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        waypoints: Option<Vec<WaypointJson<'a>>>,
    }
    let found = map.nearest(stop, count, &request.options)?;
    Ok(success(Nearest { waypoints: request.waypoints(&found, true) }))
}

fn success(fields: impl Serialize) -> Vec<u8> {
    #[derive(Serialize)]
    struct Success<T> {
        code: &'static str,
        #[serde(flatten)]
        fields: T,
        attribution: &'static str,
    }
    to_json(&Success { code: "Ok", fields, attribution: CREDIT })
}

fn to_json(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(2048);
    serde_json::to_writer(&mut bytes, value).expect("plain data always serialises");
    bytes
}
