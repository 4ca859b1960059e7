//! Search itself: options, results, and best-first search over any space.
//!
//! Programs use this through the `pathstar` crate. [`engine`] holds the parts from which the
//! searches on grids and graphs are put together.

mod anytime;
#[cfg(feature = "parallel")]
mod batch;
mod closures;
mod cost;
pub mod engine;
mod error;
mod ida;
mod limits;
mod options;
mod prepare;
mod route;
mod space;
mod space_parts;
mod state_search;
mod words;

pub use anytime::{BoundedRoute, anytime};
#[cfg(feature = "parallel")]
pub use batch::Batch;
pub use closures::{astar, bfs, bidirectional, dijkstra, greedy, idastar};
pub use cost::Cost;
pub use error::SearchError;
pub use limits::{Cancel, Limits};
pub use options::{Algorithm, SearchOptions};
pub use prepare::PrepareOptions;
pub use route::{Engine, Event, EventKind, Guarantee, Route, Snapped, Status};
pub use space::{Space, space};
pub use state_search::{search, search_between, search_traced};
pub use words::UnknownWord;
