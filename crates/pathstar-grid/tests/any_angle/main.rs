//! Any-angle paths against a brute-force visibility graph, and their statuses, limits and refusals.

mod behaviour;
mod exactness;
mod oracle;
