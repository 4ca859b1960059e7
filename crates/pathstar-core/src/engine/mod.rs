//! The one best-first loop, and the parts that it is generic over.
//!
//! A kind of map supplies an [`Expand`] (its moves) and a [`Guide`] (its heuristic and goal), and
//! picks a [`Store`] and a [`Queue`]. Everything is inlined into [`Search::run`].
//!
//! This module serves the other pathstar crates, and may change between minor versions.

mod bidirectional;
mod bucket_queue;
mod budget;
mod dense_store;
mod hash_store;
mod meter;
mod pool;
mod queue;
mod search;
mod store;

pub use bidirectional::{Meeting, Side, meet};
pub use bucket_queue::BucketQueue;
pub use budget::Budget;
pub use dense_store::{DenseNode, DenseStore};
pub use hash_store::HashStore;
pub use meter::Meter;
pub use pool::{Pool, Pooled};
pub use queue::{HeapQueue, Order, Priority, Queue};
pub use search::{Expand, Guide, Observer, Outcome, Search, Sink, Step};
pub use store::{Improvement, NO_LINK, NodeId, Store};
