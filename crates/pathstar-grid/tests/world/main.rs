//! Maps in world units, against geometry worked out by brute force.

mod geometry;
mod occupancy;
mod polygons;
