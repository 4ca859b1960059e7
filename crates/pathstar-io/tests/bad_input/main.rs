//! Input that is past a limit, or that once made a reader panic.

mod findings;
mod limits;
mod trials;
