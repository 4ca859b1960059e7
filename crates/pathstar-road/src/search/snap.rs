//! Moves a point to the nearest place on a usable road.
//!
//! A point that lands on a tiny island also gets a second place, on the bulk of the map. That is
//! used only if the first has no route, so two points on one island still reach each other.

use pathstar_core::SearchError;

use super::Query;
use crate::map::index::Foot;
use crate::map::network::Dart;
use crate::{LonLat, RoadError, RoadMap, RoadOptions, Stop, Way, Waypoint, geo};

/// A place this near a junction is the junction: six decimals are good to about as many metres.
const AT_JUNCTION: f64 = 0.15;

/// How many metres further than the nearest road a point may be moved to get off an island.
const OFF_ISLAND: f64 = 500.0;

#[derive(Clone)]
pub(super) struct Snap {
    pub location: LonLat,
    distance: f64,
    foot: Foot,
    place: f64,
    /// If it is at a junction, all roads there serve it.
    pub junction: Option<u32>,
    pub bearing: Option<(f64, f64)>,
}

/// The nearest place, and the one off the island if that is another.
pub(super) struct Snaps {
    pub nearest: Snap,
    pub joined: Option<Snap>,
}

impl Snaps {
    pub fn fallback(&self) -> &Snap {
        self.joined.as_ref().unwrap_or(&self.nearest)
    }
}

impl RoadMap {
    /// The nearest places on up to `count` segments of usable road, nearest first.
    ///
    /// # Errors
    /// If there is none within reach.
    pub fn nearest(
        &self,
        stop: impl Into<Stop>,
        count: usize,
        options: &RoadOptions,
    ) -> Result<Vec<Waypoint>, RoadError> {
        let query = Query::new(self, options)?;
        let snaps = query.near(&stop.into(), count.max(1), true)?;
        Ok(snaps.iter().take(count).map(|snap| query.waypoint(snap)).collect())
    }
}

impl Query<'_> {
    /// `needs` holds the bits of reach that the stop's part in the route calls for.
    pub fn snap(&self, stop: &Stop, needs: u8) -> Result<Snaps, RoadError> {
        let nearest = self.near(stop, 1, false)?.swap_remove(0);
        let is_joined = |dart: Dart| {
            let states = self.map.turns.states.get(dart).iter();
            states.take(1).any(|&state| self.map.costs.reach[state as usize] & needs == needs)
        };
        let mut joined = None;
        if !self.departures(&nearest).any(|(dart, _)| is_joined(dart)) {
            let most = self.reach(stop).min(nearest.distance + OFF_ISLAND);
            let found = self.find(stop, 1, |dart, _| is_joined(dart)).pop();
            joined = found.filter(|snap| snap.distance <= most);
        }
        Ok(Snaps { nearest, joined })
    }

    fn reach(&self, stop: &Stop) -> f64 {
        stop.snap.unwrap_or(self.options.snap)
    }

    /// One place at least.
    fn near(&self, stop: &Stop, count: usize, open_only: bool) -> Result<Vec<Snap>, RoadError> {
        let (point, limit) = (stop.point, self.reach(stop));
        let bad = |option, expected, value| {
            Err(SearchError::BadOption { option, expected, value }.into())
        };
        match stop.bearing {
            _ if !geo::is_on_globe(point) => return Err(RoadError::OffGlobe(point)),
            _ if limit.is_nan() || limit < 0.0 => return bad("snap", "zero or more", limit),
            Some((it, _)) if !(0.0..=360.0).contains(&it) => {
                return bad("a bearing", "from 0 to 360", it);
            }
            Some((_, it)) if !(0.0..=180.0).contains(&it) => {
                return bad("a bearing's range", "from 0 to 180", it);
            }
            _ => {}
        }
        let is_open =
            |dart, segment| !open_only || !self.closures.close(&self.map.network, dart, segment);
        let mut snaps = self.find(stop, count, is_open);
        let metres = snaps.first().ok_or(RoadError::NoRoad(point))?.distance;
        let is_within = |snap: &Snap| snap.distance <= limit + AT_JUNCTION;
        snaps.retain(is_within);
        if snaps.is_empty() {
            let swapped = Stop { point: [point[1], point[0]], ..*stop };
            let swapped_fits = geo::is_on_globe(swapped.point)
                && self.find(&swapped, 1, is_open).iter().any(is_within);
            return Err(RoadError::FarFromRoad { point, metres, limit, swapped_fits });
        }
        Ok(snaps)
    }

    fn find(&self, stop: &Stop, count: usize, accepts: impl Fn(Dart, usize) -> bool) -> Vec<Snap> {
        let RoadMap { network, metres, index, .. } = self.map;
        let suits = |edge: u32, segment: usize| {
            let serves = |dart| self.serves(dart, segment, stop.bearing) && accepts(dart, segment);
            !network.way(2 * edge).is(Way::FERRY | self.closures.classes)
                && (serves(2 * edge) || serves(2 * edge + 1))
        };
        let snap = |foot: Foot| {
            let (mut place, mut junction) = (foot.segment as f64 + foot.share, None);
            for dart in [2 * foot.edge, 2 * foot.edge + 1] {
                let gap = (place - network.start(dart)).abs();
                if gap < 1.0 && gap * f64::from(metres[foot.segment]) < AT_JUNCTION {
                    place = network.start(dart);
                    junction = stop.bearing.is_none().then(|| network.tail(dart));
                }
            }
            let location = network.locate(place);
            let distance = geo::distance(stop.point, location);
            Snap { location, distance, foot, place, junction, bearing: stop.bearing }
        };
        index.nearest(network, stop.point, count, suits).into_iter().map(snap).collect()
    }

    fn serves(&self, dart: Dart, segment: usize, bearing: Option<(f64, f64)>) -> bool {
        let (network, side) = (&self.map.network, dart as usize & 1);
        network.speed(dart, segment) > 0.0
            && bearing.is_none_or(|(wanted, range)| {
                let [from, to] = [side, 1 - side].map(|end| network.point(segment + end));
                geo::turn_angle(wanted, geo::bearing(from, to)).abs() <= range
            })
    }

    /// The darts, open or not, that lead away from a place, and where it is on each.
    fn around(&self, snap: &Snap) -> impl Iterator<Item = (Dart, f64)> {
        let RoadMap { network, turns, .. } = self.map;
        let at_junction = snap.junction.map_or(&[][..], |junction| turns.leaving.get(junction));
        let along = [0, 1].map(|side| (2 * snap.foot.edge + side, snap.place));
        let along = along.into_iter().filter(|_| snap.junction.is_none());
        at_junction.iter().map(|&dart| (dart, network.start(dart))).chain(along)
    }

    pub fn departures(&self, snap: &Snap) -> impl Iterator<Item = (Dart, f64)> {
        self.around(snap).filter(|&(dart, _)| self.passes(dart, snap))
    }

    pub fn arrivals(&self, snap: &Snap) -> impl Iterator<Item = (Dart, f64)> {
        let reversed = self.around(snap).map(|(dart, place)| (dart ^ 1, place));
        reversed.filter(|&(dart, _)| self.passes(dart, snap))
    }

    fn passes(&self, dart: Dart, snap: &Snap) -> bool {
        self.map.network.is_open(dart)
            && (snap.bearing.is_none() || self.serves(dart, snap.foot.segment, snap.bearing))
    }

    /// Whether closures shut a place in on every side.
    pub fn is_blocked(&self, snap: &Snap) -> bool {
        self.around(snap).all(|(dart, place)| {
            let network = &self.map.network;
            let segment = match snap.junction {
                Some(_) => place as usize - (dart as usize & 1),
                None => snap.foot.segment,
            };
            self.closures.close(network, dart, segment)
        })
    }

    pub fn waypoint(&self, snap: &Snap) -> Waypoint {
        let (network, segment) = (&self.map.network, snap.foot.segment);
        let way = network.way(2 * snap.foot.edge);
        Waypoint {
            location: snap.location,
            distance: snap.distance,
            name: network.names[way.name as usize].clone(),
            way: way.id,
            nodes: [segment, segment + 1].map(|point| network.node_ids.get(point)),
        }
    }
}
