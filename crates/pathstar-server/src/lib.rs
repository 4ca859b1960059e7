//! The HTTP server behind `pathstar serve`. It converts requests to library calls and results to
//! responses, and holds no rule of its own.
//!
//! A [`Server`] has a health endpoint and the guards that every route gets. Each service is an
//! axum `Router` that is merged into it, and runs its searches through [`Workers`].
//!
//! ```no_run
//! use pathstar_server::{DEFAULT_HOST, Server};
//!
//! let server = Server::bind(DEFAULT_HOST, 0)?;
//! println!("{}", server.url());
//! server.run()?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod guard;
mod refusal;
mod server;
mod workers;

pub use refusal::Refusal;
pub use server::{DEFAULT_HOST, DEFAULT_PORT, MAX_REQUEST_BYTES, Server};
pub use workers::{MAX_SEARCH_TIME, Workers};
