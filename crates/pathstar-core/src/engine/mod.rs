//! The one best-first loop, and the parts that it is generic over.
//!
//! A kind of map supplies an [`Expand`] (its moves) and a [`Guide`] (its heuristic and goal), and
//! picks a [`Store`] and a [`Queue`]. Everything is inlined into [`Search::run`].
//!
//! This module serves the other pathstar crates, and may change between minor versions.

mod bidirectional;
mod bucket_queue;
mod budget;
mod chunks;
mod dense_store;
mod hash_store;
mod id_table;
mod meter;
mod pages;
mod parts;
mod pool;
mod prefetch;
mod queue;
mod run_queue;
mod search;
mod stacks;
mod store;
mod wave;

pub use bidirectional::{Meeting, Side, meet};
pub use bucket_queue::BucketQueue;
pub use budget::Budget;
pub use dense_store::{DenseNode, DenseStore};
pub use hash_store::HashStore;
pub use meter::Meter;
pub use parts::{Expand, Guide, Observer, Sink};
pub use pool::{Pool, Pooled};
pub use prefetch::prefetch;
pub use queue::{HeapQueue, Order, Priority, Queue};
pub use run_queue::RunQueue;
pub use search::{Outcome, Search, Step};
pub use store::{Improvement, NO_LINK, NodeId, Store};
pub use wave::{Gainers, MAX_OFFERS, MAX_WAVE};
