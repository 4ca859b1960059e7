//! One reader per format.

pub mod geojson;
pub mod image;
pub mod json;
pub mod movingai;
pub mod npy;
pub mod prepared_grid;
pub mod ros_map;
pub mod ros_yaml;
pub mod scenario;
pub mod text_map;
pub mod voxel_map;
