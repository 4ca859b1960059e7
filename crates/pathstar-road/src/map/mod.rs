//! A road map, and all that it knows before any query.

pub(crate) mod costs;
pub(crate) mod index;
pub(crate) mod network;
pub(crate) mod node_ids;
mod prepared;
pub(crate) mod reach;
pub(crate) mod speeds;
pub(crate) mod turns;

use std::fmt;

use pathstar_core::engine::{DenseStore, HeapQueue, Pool, Search};

use crate::{LonLat, Network, Profile, RoadError, geo};
use costs::Costs;
use index::SegmentIndex;
use prepared::Prepared;
use turns::Turns;

/// The roads that one [`Profile`] may use. Queries leave it untouched, so threads can share it.
pub struct RoadMap {
    pub(crate) profile: Profile,
    pub(crate) network: Network,
    /// The length of each segment.
    pub(crate) metres: Vec<f32>,
    pub(crate) turns: Turns,
    pub(crate) costs: Costs,
    pub(crate) index: SegmentIndex,
    pub(crate) prepared: Option<Prepared>,
    pub(crate) searches: Pool<Search<DenseStore, HeapQueue>>,
}

/// The size of a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoadCounts {
    /// The OpenStreetMap ways that are usable.
    pub ways: usize,
    /// The nodes at which edges end.
    pub junctions: usize,
    /// The stretches of road between junctions.
    pub edges: usize,
    /// Their total length.
    pub kilometres: f64,
    /// The legal turns.
    pub turns: usize,
    /// The turn restrictions that forbid something.
    pub restrictions: usize,
    /// Those left out because their members do not join up in exactly one way.
    pub faulty_restrictions: usize,
}

/// The stretch of a way between two junctions, for drawing.
#[derive(Clone, Copy)]
pub struct Road<'a> {
    network: &'a Network,
    edge: u32,
}

impl<'a> Road<'a> {
    /// Its line, of two points or more.
    pub fn points(self) -> impl ExactSizeIterator<Item = LonLat> + Clone + 'a {
        let segments = self.network.segments(self.edge);
        (segments.start..segments.end + 1).map(move |index| self.network.point(index))
    }

    /// Its importance, from 0 for a motorway to 4 for a service road, a path or a ferry.
    pub fn rank(self) -> u8 {
        self.network.way(2 * self.edge).rank
    }

    /// Its name, which may be empty.
    pub fn name(self) -> &'a str {
        &self.network.names[self.network.way(2 * self.edge).name as usize]
    }

    /// The OpenStreetMap id of its way.
    pub fn way(self) -> i64 {
        self.network.way(2 * self.edge).id
    }
}

impl RoadMap {
    /// Builds a map on a network that was imported or stored.
    #[doc(hidden)]
    pub fn from_network(profile: Profile, network: Network) -> Result<Self, RoadError> {
        network.check()?;
        let mut metres = vec![0.0; network.points.len()];
        for segment in (0..network.edge_count()).flat_map(|edge| network.segments(edge)) {
            metres[segment] =
                geo::distance(network.point(segment), network.point(segment + 1)) as f32;
        }
        let turns = Turns::new(&network, &metres, &profile.rules)?;
        let costs = Costs::new(&network, &turns);
        let (index, searches) = (SegmentIndex::new(&network), Pool::default());
        Ok(Self { profile, network, metres, turns, costs, index, prepared: None, searches })
    }

    /// What a file stores.
    #[doc(hidden)]
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The profile that the map was imported for.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The size of the map.
    pub fn counts(&self) -> RoadCounts {
        let Network { ways, junctions, edge_ways, restrictions, .. } = &self.network;
        RoadCounts {
            ways: ways.len(),
            junctions: junctions.len(),
            edges: edge_ways.len(),
            kilometres: self.metres.iter().copied().map(f64::from).sum::<f64>() / 1000.0,
            turns: self.turns.heads.len(),
            restrictions: restrictions[0] as usize,
            faulty_restrictions: restrictions[1] as usize,
        }
    }

    /// The south-west and the north-east corner of the roads.
    pub fn bounds(&self) -> [LonLat; 2] {
        geo::bounds((0..self.network.points.len()).map(|index| self.network.point(index)))
    }

    /// Every road, from junction to junction.
    pub fn roads(&self) -> impl ExactSizeIterator<Item = Road<'_>> + Clone {
        (0..self.network.edge_count()).map(|edge| Road { network: &self.network, edge })
    }
}

impl fmt::Debug for RoadMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RoadMap").field(&self.profile.name()).field(&self.counts()).finish()
    }
}
