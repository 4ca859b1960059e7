//! Hierarchies, against a plain Dijkstra that shares no code with them.

mod graphs;
mod metrics;
mod samples;
