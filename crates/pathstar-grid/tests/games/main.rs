//! Random combinations of the game options and map shapes, held to an independent Dijkstra.

mod combinations;
mod oracle;
mod particular;
mod scenes;
