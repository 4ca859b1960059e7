//! Searches over closures, held to an independent oracle.

mod ida;
mod optimality;
mod oracle;
