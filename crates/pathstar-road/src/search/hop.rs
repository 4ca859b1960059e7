//! Joins places on darts to the graph of turns, and finds the cheapest way between two sets of them.
//!
//! A journey either stays on its dart, or runs to the dart's end and turns. Each such turn seeds the
//! search, so a goal behind the start on a one-way street needs no special case.

use pathstar_core::{Engine, Status};
use pathstar_graph::hierarchy::Seed;

use super::snap::Snap;
use super::{Effort, Query};
use crate::LonLat;
use crate::map::costs::{TRESPASS, add, pieces};
use crate::map::turns::State;

/// A traveller partway along a dart.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub state: State,
    pub place: f64,
    /// What getting there has cost.
    pub cost: f64,
}

/// Where a search starts or ends.
#[derive(Default)]
pub(super) struct Seeds {
    pub positions: Vec<Position>,
    pub seeds: Vec<Seed>,
    /// For each seed, the index of its position, and its share of the value that is not the cost.
    pub origins: Vec<(usize, f64)>,
}

/// The cheapest way between two sets of seeds.
pub(super) struct Hop {
    pub cost: f64,
    /// The indices of the positions at which it starts and ends.
    pub ends: [usize; 2],
    /// The states that follow that of the start.
    pub states: Vec<State>,
}

impl Query<'_> {
    /// The positions in which a journey can begin.
    pub fn starts(&self, snap: &Snap) -> Vec<Position> {
        let start = |(dart, place)| {
            let enters = snap.junction.is_some() && self.map.network.is_destination_only(dart);
            let cost = if enters { TRESPASS } else { 0.0 };
            Position { state: self.map.turns.states.get(dart)[0], place, cost }
        };
        self.departures(snap).map(start).collect()
    }

    /// The positions in which one can end.
    pub fn goals(&self, snap: &Snap) -> Vec<Position> {
        let goals = |(dart, place)| {
            let states = self.map.turns.states.get(dart).iter();
            states.map(move |&state| Position { state, place, cost: 0.0 })
        };
        self.arrivals(snap).flat_map(goals).collect()
    }

    pub fn sources(&self, positions: Vec<Position>) -> Seeds {
        let (map, mut sources) = (self.map, Seeds::default());
        for (index, &Position { state, place, cost }) in positions.iter().enumerate() {
            let rest = self.cover(state, place, map.network.end(map.turns.dart(state)));
            for arc in map.turns.arcs(state) {
                let value = add(rest, map.turn(arc, self.options.prefer));
                self.add_seed(&mut sources, index, map.turns.heads[arc], cost, value);
            }
        }
        Seeds { positions, ..sources }
    }

    pub fn targets(&self, positions: Vec<Position>) -> Seeds {
        let (map, mut targets) = (self.map, Seeds::default());
        for (index, &Position { state, place, .. }) in positions.iter().enumerate() {
            let value = self.cover(state, map.network.start(map.turns.dart(state)), place);
            self.add_seed(&mut targets, index, state, 0.0, value);
        }
        Seeds { positions, ..targets }
    }

    fn add_seed(&self, to: &mut Seeds, origin: usize, node: State, base: f64, value: [f64; 2]) {
        let (cost, other) = self.options.prefer.sides();
        if value[cost].is_finite() {
            to.seeds.push(Seed { node, cost: base + value[cost] });
            to.origins.push((origin, value[other]));
        }
    }

    /// The seconds and metres between two places on a state's dart, or infinity past a closure.
    fn cover(&self, state: State, from: f64, to: f64) -> [f64; 2] {
        let (network, dart) = (&self.map.network, self.map.turns.dart(state));
        let is_closed = self.closures.touch(network, dart)
            && pieces(from, to).any(|piece| self.closures.close(network, dart, piece.segment));
        if is_closed { [f64::INFINITY; 2] } else { self.map.measure(dart, from, to) }
    }

    /// The cheapest way that stays on one dart, and its other value.
    #[inline]
    pub fn direct(&self, sources: &Seeds, targets: &Seeds) -> Option<(Hop, f64)> {
        let (mut best, (side, other)) = (None::<(Hop, f64)>, self.options.prefer.sides());
        for (first, from) in sources.positions.iter().enumerate() {
            let on_dart =
                targets.positions.iter().enumerate().filter(|it| it.1.state == from.state);
            for (last, to) in on_dart {
                let is_forward = self.map.turns.dart(from.state) & 1 == 0;
                if from.place == to.place || (from.place < to.place) == is_forward {
                    let value = self.cover(from.state, from.place, to.place);
                    let cost = from.cost + value[side];
                    if cost < best.as_ref().map_or(f64::INFINITY, |best| best.0.cost) {
                        let hop = Hop { cost, ends: [first, last], states: Vec::new() };
                        best = Some((hop, value[other]));
                    }
                }
            }
        }
        best
    }

    /// The cheapest way of all, if there is one. `goal` is where the targets lie.
    pub fn hop(
        &self,
        sources: &Seeds,
        targets: &Seeds,
        goal: LonLat,
        effort: &mut Effort,
    ) -> Result<Option<Hop>, Status> {
        if effort.is_spent() {
            return Err(Status::Limit);
        }
        let direct = self.direct(sources, targets).map(|(hop, _)| hop);
        let bound = direct.as_ref().map_or(f64::INFINITY, |hop| hop.cost);
        let found = match self.map.metric(self.options.prefer) {
            Some(metric) if self.engine() == Engine::Hierarchy => {
                metric.path(&sources.seeds, &targets.seeds).map(|path| {
                    effort.expanded += path.visited;
                    Hop { cost: path.cost, ends: [path.source, path.target], states: path.nodes }
                })
            }
            _ => self.search(&sources.seeds, &targets.seeds, goal, bound, effort)?,
        };
        let by_position = |hop: Hop| Hop {
            ends: [sources.origins[hop.ends[0]].0, targets.origins[hop.ends[1]].0],
            ..hop
        };
        Ok(found.filter(|hop| hop.cost < bound).map(by_position).or(direct))
    }
}
