//! Why a road map could not be built, or a query on it run.

use pathstar_core::SearchError;

use crate::LonLat;

/// Bad input. Finding no route is a [`Status`](pathstar_core::Status), not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RoadError {
    /// A point is not on the globe.
    #[error("{},{} is not a longitude and a latitude{}", .0[0], .0[1], hint(.0[0].abs() <= 90.0 && .0[1].abs() <= 180.0))]
    OffGlobe(LonLat),
    /// No usable road is near enough to a point.
    #[error(
        "{},{} is {} from the nearest usable road, and may be moved by {} at most{}",
        .point[0], .point[1], length(*.metres), length(*.limit), hint(*.swapped_fits)
    )]
    FarFromRoad {
        /// The point as given.
        point: LonLat,
        /// Its distance from the nearest road.
        metres: f64,
        /// How far it may be moved.
        limit: f64,
        /// Whether there is a road near the point with its two numbers swapped.
        swapped_fits: bool,
    },
    /// No road at all suits a point's bearing and the classes to avoid.
    #[error("no usable road suits the point {},{}", .0[0], .0[1])]
    NoRoad(LonLat),
    /// The extract holds nothing that the profile can use.
    #[error("there is no road that the {0:?} profile can use")]
    Empty(String),
    /// A profile cannot be understood.
    #[error("bad profile: {0}")]
    Profile(String),
    /// A way to avoid is not on the map.
    #[error("way {0} is not a usable road on this map")]
    UnknownWay(i64),
    /// Some other input is wrong, as the message explains.
    #[error("{0}")]
    Invalid(String),
    /// An option is out of range, or two conflict.
    #[error(transparent)]
    Search(#[from] SearchError),
}

fn hint(swapped_fits: bool) -> &'static str {
    if swapped_fits { "; are the axes swapped? Roads take lon,lat" } else { "" }
}

fn length(metres: f64) -> String {
    if metres < 10_000.0 { format!("{metres:.0} m") } else { format!("{:.0} km", metres / 1000.0) }
}
