//! Every grid engine, held to an independent Dijkstra.

mod behaviour;
mod engines;
mod oracle;
mod prepared;
