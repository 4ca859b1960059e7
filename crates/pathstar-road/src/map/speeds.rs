//! New speeds on a map that is already imported, and perhaps prepared.

use foldhash::HashMap;

use super::costs::Costs;
use crate::profile::SPEEDS;
use crate::{RoadError, RoadMap};

/// A part of a road, by OpenStreetMap's ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stretch {
    /// A whole way, in both directions.
    Way(i64),
    /// From one node of a way to the next, in that direction only.
    Nodes(i64, i64),
}

/// A speed for part of a road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NewSpeed {
    stretch: Stretch,
    speed: f32,
}

impl NewSpeed {
    /// A speed in km/h. Zero closes the stretch.
    ///
    /// # Errors
    /// If it is neither zero nor from 0.1 to 1000.
    pub fn new(stretch: Stretch, speed: f64) -> Result<Self, RoadError> {
        if speed == 0.0 || SPEEDS.contains(&speed) {
            return Ok(Self { stretch, speed: speed.abs() as f32 });
        }
        let (low, high) = SPEEDS.into_inner();
        Err(RoadError::Invalid(format!("a speed is 0, or from {low} to {high} km/h, not {speed}")))
    }
}

impl RoadMap {
    /// Applies new speeds, and gives the number that matched no usable road. Of two for one place
    /// the later counts. A direction that the profile forbids stays closed, and a prepared map
    /// stays prepared.
    ///
    /// # Errors
    /// If there are speeds and none matches. The map is then unchanged.
    pub fn set_speeds(&mut self, speeds: &[NewSpeed]) -> Result<usize, RoadError> {
        let mut latest: HashMap<_, _> =
            speeds.iter().enumerate().map(|(row, new)| (new.stretch, (row, false))).collect();
        let network = &mut self.network;
        if network.speeds.is_empty() {
            let of_edge = |edge: u32| {
                std::iter::repeat_n(network.way(2 * edge).speeds, network.segments(edge).len() + 1)
            };
            network.speeds = (0..network.edge_count()).flat_map(of_edge).collect();
        }
        let node_ids = Vec::from_iter(network.node_ids.iter());
        for dart in 0..2 * network.edge_count() {
            let (side, way) = (dart as usize & 1, Stretch::Way(network.way(dart).id));
            for segment in
                network.segments(dart / 2).filter(|_| !self.turns.states.get(dart).is_empty())
            {
                let [from, to] = [side, 1 - side].map(|end| node_ids[segment + end]);
                let rows = [way, Stretch::Nodes(from, to)].map(|stretch| {
                    let (row, is_used) = latest.get_mut(&stretch)?;
                    *is_used = true;
                    Some(*row)
                });
                if let Some(row) = rows[0].max(rows[1]) {
                    network.speeds[segment][side] = speeds[row].speed;
                }
            }
        }
        let unmatched = speeds.iter().filter(|new| !latest[&new.stretch].1).count();
        if unmatched > 0 && unmatched == speeds.len() {
            return Err(RoadError::Invalid("no speed is for a usable road on this map".into()));
        }
        self.costs = Costs::new(&self.network, &self.turns);
        self.renew_index();
        Ok(unmatched)
    }
}
