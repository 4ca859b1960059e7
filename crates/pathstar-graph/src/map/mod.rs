//! What is known of a graph before any query.

pub mod adjacency;
pub mod geometry;
pub mod layout;
pub mod names;
pub mod network;
mod reduction;
