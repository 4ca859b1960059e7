//! Searches over closures, held to an independent oracle.

mod anytime;
mod bad_costs;
mod heap;
mod ida;
mod limits;
mod memory;
mod optimality;
mod oracle;
mod trace;
