//! Every picture that pathstar makes: a [`Scene`] as terminal text, PNG or SVG, a
//! [`GraphScene`] as PNG or SVG, and the textbook [`StepTable`].
//!
//! ```
//! use pathstar_draw::Scene;
//! use pathstar_grid::{Grid, Rules};
//!
//! let grid = Grid::from_walls(2, 1, [false, true], Rules::default())?;
//! assert!(Scene::new(&grid).svg().starts_with("<svg"));
//! # Ok::<(), pathstar_grid::GridError>(())
//! ```

mod bitmap;
mod graph;
mod lattice;
mod number;
mod palette;
mod raster;
mod roads;
mod scene;
mod shapes;
mod steps;
mod strokes;
mod svg;
mod terminal;
mod world;

pub use graph::{GraphScene, node_places};
pub use lattice::{Lattice, Place};
pub use number::rounded;
pub use roads::RoadScene;
pub use scene::Scene;
pub use steps::StepTable;
pub use strokes::{Ink, Stroke};
pub use world::WorldScene;
