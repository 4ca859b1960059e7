//! Every search on a graph, against a plain Dijkstra that shares no code with it.

mod behaviour;
mod engines;
mod oracle;
