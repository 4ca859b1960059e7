//! The options of a query on a road map.

use pathstar_core::{SearchOptions, word_enum};

use crate::{LonLat, RoadError, Way, geo};

/// How far a point may be from a road, unless a query says otherwise.
pub const DEFAULT_SNAP_METRES: f64 = 2000.0;

word_enum! {
    /// What a route makes least, which is then its cost.
    #[derive(Default)]
    pub enum Prefer {
        /// Its duration.
        #[default]
        Fastest = "fastest",
        /// Its distance.
        Shortest = "shortest",
    }
}

word_enum! {
    /// A kind of road that a query can avoid.
    pub enum RoadClass {
        /// Ferries.
        Ferry = "ferry",
        /// Motorways and their ramps.
        Motorway = "motorway",
        /// Toll roads.
        Toll = "toll",
        /// Tunnels.
        Tunnel = "tunnel",
    }
}

impl RoadClass {
    pub(crate) fn flag(self) -> u16 {
        match self {
            Self::Ferry => Way::FERRY,
            Self::Motorway => Way::MOTORWAY,
            Self::Toll => Way::TOLL,
            Self::Tunnel => Way::TUNNEL,
        }
    }
}

/// A polygon, whose sides are straight in longitude and latitude.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    rings: Vec<Vec<LonLat>>,
}

impl Area {
    /// The area inside the first ring, without the holes that the others make.
    ///
    /// # Errors
    /// If a ring has fewer than three corners, or one is not on the globe.
    pub fn polygon(rings: Vec<Vec<LonLat>>) -> Result<Self, RoadError> {
        if rings.is_empty() || rings.iter().any(|ring| ring.len() < 3) {
            return Err(RoadError::Invalid("an area needs at least three corners".into()));
        }
        match rings.iter().flatten().find(|&&corner| !geo::is_on_globe(corner)) {
            Some(&corner) => Err(RoadError::OffGlobe(corner)),
            None => Ok(Self { rings }),
        }
    }

    /// The box with these opposite corners.
    ///
    /// # Errors
    /// If one is not on the globe.
    pub fn rectangle(a: LonLat, b: LonLat) -> Result<Self, RoadError> {
        Self::polygon(vec![vec![a, [b[0], a[1]], b, [a[0], b[1]]]])
    }

    pub(crate) fn bounds(&self) -> [LonLat; 2] {
        geo::bounds(self.rings[0].iter().copied())
    }

    /// Whether a segment crosses a side, or lies inside.
    pub(crate) fn touches(&self, a: LonLat, b: LonLat) -> bool {
        let is_left = |p: LonLat, q: LonLat, r: LonLat| {
            (q[0] - p[0]) * (r[1] - p[1]) > (q[1] - p[1]) * (r[0] - p[0])
        };
        let mut inside = false;
        for ring in &self.rings {
            for (&p, &q) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                if is_left(p, q, a) != is_left(p, q, b) && is_left(a, b, p) != is_left(a, b, q) {
                    return true;
                }
                inside ^= (p[1] > a[1]) != (q[1] > a[1]) && is_left(p, q, a) == (q[1] > p[1]);
            }
        }
        inside
    }
}

/// What one query may not use.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Avoid {
    /// Kinds of road. Points are not snapped to them.
    pub classes: Vec<RoadClass>,
    /// Closed ways, by OpenStreetMap id. A stop on one is blocked.
    pub ways: Vec<i64>,
    /// Areas. A stop on a segment of road that touches one is blocked.
    pub areas: Vec<Area>,
}

/// A point that a route starts at, passes or ends at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// Where it is.
    pub point: LonLat,
    /// How many metres it may be moved, in place of [`RoadOptions::snap`].
    pub snap: Option<f64>,
    /// The direction of travel there, and by how many degrees it may differ.
    pub bearing: Option<(f64, f64)>,
}

impl From<LonLat> for Stop {
    fn from(point: LonLat) -> Self {
        Self { point, snap: None, bearing: None }
    }
}

impl From<(f64, f64)> for Stop {
    fn from((lon, lat): (f64, f64)) -> Self {
        [lon, lat].into()
    }
}

/// How to run a query on a road map.
#[derive(Clone, Debug)]
pub struct RoadOptions {
    /// The algorithm (`auto`, `astar` or `dijkstra`) and its limits.
    pub search: SearchOptions,
    /// Fastest or shortest.
    pub prefer: Prefer,
    /// How many metres a point may be moved to reach a road.
    pub snap: f64,
    /// Closures, areas and kinds of road to stay off.
    pub avoid: Avoid,
    /// Whether a route may turn round at a via point. By default the profile decides.
    pub turn_at_via: Option<bool>,
    /// Leaves out a route's steps, and of a table's durations and distances those that are not
    /// its costs. That saves time and memory.
    pub brief: bool,
}

impl Default for RoadOptions {
    fn default() -> Self {
        let (search, prefer, avoid) = Default::default();
        Self { search, prefer, snap: DEFAULT_SNAP_METRES, avoid, turn_at_via: None, brief: false }
    }
}
