//! The segments that one query may not use.

use foldhash::HashSet;

use crate::map::network::Dart;
use crate::{Avoid, Network, RoadError, RoadMap};

#[derive(Default)]
pub(super) struct Closures {
    /// The flags of the kinds of way to avoid.
    pub classes: u16,
    segments: HashSet<usize>,
    /// The edges that hold those segments.
    edges: HashSet<u32>,
}

impl Closures {
    pub fn new(map: &RoadMap, avoid: &Avoid) -> Result<Self, RoadError> {
        let network = &map.network;
        let classes = avoid.classes.iter().fold(0, |flags, class| flags | class.flag());
        let mut closures = Self { classes, ..Self::default() };
        for &way in &avoid.ways {
            let edges = network.edges_of(way);
            if edges.is_empty() {
                return Err(RoadError::UnknownWay(way));
            }
            closures.segments.extend(edges.clone().flat_map(|edge| network.segments(edge)));
            closures.edges.extend(edges);
        }
        for area in &avoid.areas {
            for (edge, segment) in map.index.within(network, area.bounds()) {
                if area.touches(network.point(segment), network.point(segment + 1)) {
                    closures.segments.insert(segment);
                    closures.edges.insert(edge);
                }
            }
        }
        Ok(closures)
    }

    pub fn is_empty(&self) -> bool {
        self.classes == 0 && self.edges.is_empty()
    }

    /// Whether any of a dart is closed.
    #[inline]
    pub fn touch(&self, network: &Network, dart: Dart) -> bool {
        !self.is_empty() && (network.way(dart).is(self.classes) || self.edges.contains(&(dart / 2)))
    }

    pub fn close(&self, network: &Network, dart: Dart, segment: usize) -> bool {
        network.way(dart).is(self.classes) || self.segments.contains(&segment)
    }
}
