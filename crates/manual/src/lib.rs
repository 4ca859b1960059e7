//! Holds no code: `tests/manual.rs` runs the Rust examples in the manual.
