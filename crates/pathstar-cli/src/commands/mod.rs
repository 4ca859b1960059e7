//! One module for each command. Each `run` returns whether the exit status is 0 rather than 1.

pub mod batch;
pub mod check;
pub mod completions;
pub mod field;
pub mod find;
mod find_at_any_angle;
mod find_for_robot;
mod find_on_graph;
mod find_on_roads;
pub mod info;
pub mod matrix;
pub mod prepare;
pub mod serve;
mod watch;
