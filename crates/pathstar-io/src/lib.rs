//! Reading and writing files for pathstar, one module per format.
//!
//! [`load`] reads any map. Every reader gets its text from one decoder and its rows from one table
//! reader, and every [`Error`] names the file, the line where there is one, and the cause.
//!
//! ```
//! use pathstar_io::{LoadOptions, Map, Source};
//!
//! let source = Source::from_bytes("room.txt", b"S.#\n..G\n".to_vec());
//! let Map::Grid(map) = source.load(&LoadOptions::default())? else { panic!("a graph") };
//! assert_eq!(map.grid.free_cells(), 5);
//! assert_eq!((map.goals[0].x, map.goals[0].y), (2, 1));
//! # Ok::<(), pathstar_io::Error>(())
//! ```

mod atomic;
mod cells;
pub mod container;
mod error;
mod field;
mod fixtures;
mod formats;
mod graphs;
mod load;
mod map;
mod places;
mod points;
mod queries;
mod roads;
mod safe;
mod source;
mod table;
mod text;
mod trace;
mod values;
mod xml;

pub use atomic::write_atomically;
pub use error::{Cause, Error, Result};
pub use field::{write_distances_npy, write_field_csv, write_flow_npy};
pub use formats::geojson::route_geojson;
pub use formats::prepared_grid::{save_grid, write_grid};
pub use graphs::{
    CostSource, GraphLoadOptions, GraphMap, coordinate_axes, offer_estimates, save_graph,
    write_graph,
};
pub use load::load;
pub use map::{Format, GridMap, Kind, LoadOptions, Map, VoxelMap};
pub use points::Points;
pub use queries::{Expected, Queries};
pub use roads::{RoadLoadOptions, Roads, write_gpx, write_roads};
pub use safe::{csv_field, printable, write_json};
pub use source::Source;
pub use trace::{TraceNode, TraceView, TraceWriter};
pub use values::{Reading, Values};
