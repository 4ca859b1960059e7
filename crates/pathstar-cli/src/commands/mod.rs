//! One module for each command. Each `run` returns whether the exit status is 0 rather than 1.

pub mod batch;
pub mod find;
pub mod info;
mod watch;
