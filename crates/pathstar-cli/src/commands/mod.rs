//! One module for each command. Each `run` returns whether the exit status is 0 rather than 1.

pub mod batch;
pub mod check;
pub mod completions;
pub mod field;
pub mod find;
pub mod info;
pub mod matrix;
pub mod prepare;
pub mod serve;
