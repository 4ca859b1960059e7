//! Hierarchies, against a plain Dijkstra that shares no code with them.

mod metrics;
mod samples;
