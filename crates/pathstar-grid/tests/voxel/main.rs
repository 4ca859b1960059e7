//! Voxel maps against a plain Dijkstra that shares no code with them.

mod behaviour;
mod engines;
mod oracle;
