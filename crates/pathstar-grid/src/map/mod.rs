//! What is known of a grid before any query. An edit repairs each part or sets it aside.

pub(crate) mod canonical;
pub(crate) mod classes;
pub(crate) mod clearance;
pub(crate) mod components;
pub(crate) mod direction;
pub(crate) mod fixtures;
pub(crate) mod geometry;
pub(crate) mod jump_planes;
pub(crate) mod landmarks;
pub(crate) mod layout;
pub(crate) mod legal_moves;
pub(crate) mod prospects;
pub(crate) mod terrain;
