//! Tiny extracts for each rule of the road, and random towns against a plain search.

mod queries;
mod tags;
mod town;
mod towns;
mod turns;
