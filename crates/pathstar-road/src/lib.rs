//! Roads: from OpenStreetMap's tags to routes that a traveller may legally follow.
//!
//! Programs use this through the `pathstar` crate. A [`Profile`] reads the tags, an [`Import`]
//! collects the roads, and a [`RoadMap`] answers queries. `map` holds what is known before any
//! query, and `search` what a query does with it.
//!
//! ```
//! use pathstar_road::{Import, Profile};
//!
//! let mut import = Import::new(Profile::car());
//! import.node(1, [8.000, 49.0], &[])?;
//! import.node(2, [8.001, 49.0], &[])?;
//! import.way(10, [1, 2], &[("highway", "residential"), ("oneway", "yes")]);
//! let map = import.finish()?;
//! assert_eq!(map.find([8.0002, 49.0], [8.0008, 49.0])?.distance.round(), 44.0);
//! assert!(!map.find([8.0008, 49.0], [8.0002, 49.0])?.is_found());
//! # Ok::<(), pathstar_road::RoadError>(())
//! ```

mod error;
pub mod geo;
mod import;
mod map;
mod options;
mod profile;
mod route;
mod search;

pub use error::RoadError;
pub use geo::LonLat;
pub use import::{Import, Member, MemberKind};
#[doc(hidden)]
pub use map::network::{Junction, Network, Way};
#[doc(hidden)]
pub use map::node_ids::NodeIds;
pub use map::speeds::{NewSpeed, Stretch};
pub use map::{Road, RoadCounts, RoadMap};
pub use options::{Area, Avoid, DEFAULT_SNAP_METRES, Prefer, RoadClass, RoadOptions, Stop};
pub use profile::{Profile, Tags};
pub use route::{Intersection, Leg, Maneuver, RoadRoute, RoadTable, Segment, Step, Turn, Waypoint};

/// The credit that OpenStreetMap's licence asks for wherever its data is shown.
pub const CREDIT: &str = "© OpenStreetMap contributors, ODbL";

/// Where that licence is explained.
pub const CREDIT_URL: &str = "https://www.openstreetmap.org/copyright";
