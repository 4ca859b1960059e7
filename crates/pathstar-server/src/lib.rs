//! The HTTP server behind `pathstar serve`. It converts requests to library calls and results to
//! responses, and holds no rule of its own.
//!
//! A [`Server`] has a health endpoint and the guards that every route gets. Each service is an
//! axum `Router` that is merged into it, and runs its searches through [`Workers`].
//!
//! ```no_run
//! use pathstar_server::{DEFAULT_HOST, Playground, Server};
//!
//! let server = Server::bind(DEFAULT_HOST, 0)?;
//! println!("{}", server.url());
//! let playground = Playground::new(server.workers());
//! server.merge(playground.routes()).run()?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod guard;
mod osrm;
mod playground;
mod refusal;
mod server;
mod workers;

pub use osrm::{MAX_NEAREST, MAX_ROUTE_STOPS, MAX_TABLE_CELLS, Osrm};
pub use playground::{
    MAX_GRAPH_SIZE, MAX_GRID_SIDE, MAX_ROAD_POINTS, MAX_TRACE_EVENTS, Playground,
};
pub use refusal::Refusal;
pub use server::{DEFAULT_HOST, DEFAULT_PORT, MAX_REQUEST_BYTES, Server};
pub use workers::{MAX_SEARCH_TIME, Workers};
