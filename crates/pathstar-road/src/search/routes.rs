//! Routes through a list of stops.
//!
//! The way that a via point is reached decides how it may be left, so every position at each stop
//! keeps its own cheapest journey. The route is thus optimal and legal as a whole, not leg by leg.

use pathstar_core::{Guarantee, Route, Status};

use super::hop::Position;
use super::snap::{Snap, Snaps};
use super::{Effort, Query};
use crate::map::reach::{ARRIVES, LEAVES};
use crate::map::turns::State;
use crate::route::Span;
use crate::{RoadError, RoadMap, RoadOptions, RoadRoute, Stop};

/// The cheapest journey to one position at a stop.
#[derive(Clone)]
struct Arrival {
    position: Position,
    /// The position in which the journey goes on.
    onward: Position,
    /// The index of the arrival that it came from, at the stop before.
    previous: usize,
    /// The states after that arrival's.
    states: Vec<State>,
}

impl RoadMap {
    /// The fastest legal route between two points, each a longitude and a latitude.
    ///
    /// # Errors
    /// If a point is far from any road.
    pub fn find(&self, from: impl Into<Stop>, to: impl Into<Stop>) -> Result<RoadRoute, RoadError> {
        self.find_with(&[from.into(), to.into()], &RoadOptions::default())
    }

    /// The best legal route from the first stop to the last, by way of the others in their order.
    ///
    /// # Errors
    /// If there are fewer than two stops, one is far from any road, or the options are bad.
    pub fn find_with(&self, stops: &[Stop], options: &RoadOptions) -> Result<RoadRoute, RoadError> {
        Query::new(self, options)?.route(stops, true)
    }

    /// A route for each pair of points, in their order. Without [`Batch::paths`] the routes have no
    /// path and no steps.
    ///
    /// [`Batch::paths`]: pathstar_core::Batch::paths
    ///
    /// # Errors
    /// If a point is far from any road, or the options are bad.
    #[cfg(feature = "parallel")]
    pub fn find_many(
        &self,
        pairs: &[(crate::LonLat, crate::LonLat)],
        options: &RoadOptions,
        batch: &pathstar_core::Batch,
    ) -> Result<Vec<RoadRoute>, RoadError> {
        let query = Query::new(self, options)?;
        batch.run(
            pairs,
            || (),
            |(), &(from, to)| query.route(&[from.into(), to.into()], batch.paths),
        )
    }
}

impl Query<'_> {
    fn route(&self, stops: &[Stop], in_full: bool) -> Result<RoadRoute, RoadError> {
        if stops.len() < 2 {
            return Err(RoadError::Invalid("a route needs a start and a goal".into()));
        }
        let snap = |(index, stop)| {
            let arrives = if index > 0 { ARRIVES } else { 0 };
            self.snap(stop, arrives | if index + 1 < stops.len() { LEAVES } else { 0 })
        };
        let choices: Vec<_> = stops.iter().enumerate().map(snap).collect::<Result<_, _>>()?;
        let mut snaps: Vec<_> = choices.iter().map(|choice| &choice.nearest).collect();
        let mut effort = self.effort();
        let mut journey = self.journey(&snaps, &mut effort);
        if matches!(journey, Err(Status::Unreachable))
            && choices.iter().any(|it| it.joined.is_some())
        {
            snaps = choices.iter().map(Snaps::fallback).collect();
            journey = self.journey(&snaps, &mut effort);
        }

        let mut route = Route::new(Status::Found, self.engine(), Guarantee::Optimal);
        route.expanded = effort.expanded;
        let waypoints = snaps.iter().map(|snap| self.waypoint(snap)).collect();
        let mut route = RoadRoute::new(route, waypoints);
        match journey {
            Ok(legs) => self.describe(legs, in_full, &mut route),
            Err(status) => route.route.status = status,
        }
        Ok(route)
    }

    /// The spans of each leg.
    fn journey(&self, snaps: &[&Snap], effort: &mut Effort) -> Result<Vec<Vec<Span>>, Status> {
        match snaps.iter().position(|snap| self.is_blocked(snap)) {
            Some(0) => return Err(Status::StartBlocked),
            Some(_) => return Err(Status::GoalBlocked),
            None => {}
        }
        let stay = |(previous, position)| Arrival {
            position,
            onward: position,
            previous,
            states: Vec::new(),
        };
        let mut stages: Vec<Vec<_>> =
            vec![self.starts(snaps[0]).into_iter().enumerate().map(stay).collect()];
        for (index, snap) in snaps.iter().enumerate().skip(1) {
            let positions: Vec<_> = stages[index - 1].iter().map(|it| it.onward).collect();
            let stays = snap.junction.is_some() && snap.junction == snaps[index - 1].junction;
            if stays
                && snaps[index..].iter().all(|later| later.junction == snap.junction)
                && positions.is_empty()
            {
                return Ok(vec![Vec::new(); snaps.len() - 1]);
            }
            let arrivals = match stays {
                true => positions.into_iter().enumerate().map(stay).collect(),
                false => self.arrive(positions, snap, index + 1 == snaps.len(), effort)?,
            };
            if arrivals.is_empty() {
                return Err(Status::Unreachable);
            }
            stages.push(arrivals);
        }
        let (mut index, mut legs) = (0, Vec::new());
        for pair in stages.windows(2).rev() {
            let arrival = &pair[1][index];
            index = arrival.previous;
            legs.push(self.spans(pair[0][index].onward, &arrival.states, arrival.position));
        }
        legs.reverse();
        Ok(legs)
    }

    /// The cheapest journey to each position at a stop, or at the last stop to any. Cheapest first.
    fn arrive(
        &self,
        from: Vec<Position>,
        snap: &Snap,
        is_last: bool,
        effort: &mut Effort,
    ) -> Result<Vec<Arrival>, Status> {
        let RoadMap { turns, profile, .. } = self.map;
        let may_turn = self.options.turn_at_via.unwrap_or(profile.rules.turns_round_anywhere);
        let (sources, goals, mut arrivals) = (self.sources(from), self.goals(snap), Vec::new());
        for goals in goals.chunks(if is_last { usize::MAX } else { 1 }) {
            let targets = self.targets(goals.to_vec());
            let Some(hop) = self.hop(&sources, &targets, snap.location, effort)? else { continue };
            let position = Position { cost: hop.cost, ..goals[hop.ends[1]] };
            let arrival =
                Arrival { position, onward: position, previous: hop.ends[0], states: hop.states };
            let back = turns.states.get(turns.dart(position.state) ^ 1).first();
            if let Some(&state) = back.filter(|_| may_turn && !is_last && snap.bearing.is_none()) {
                arrivals
                    .push(Arrival { onward: Position { state, ..position }, ..arrival.clone() });
            }
            arrivals.push(arrival);
        }
        arrivals.sort_by(|a, b| a.position.cost.total_cmp(&b.position.cost));
        Ok(arrivals)
    }

    fn spans(&self, from: Position, states: &[State], to: Position) -> Vec<Span> {
        let RoadMap { network, turns, .. } = self.map;
        let mut spans = Vec::with_capacity(states.len() + 1);
        let (mut state, mut place) = (from.state, from.place);
        for &next in states {
            let (dart, delay) = (turns.dart(state), turns.delays[turns.arc(state, next)]);
            spans.push(Span {
                state,
                dart,
                from: place,
                to: network.end(dart),
                delay: delay.into(),
            });
            (state, place) = (next, network.start(turns.dart(next)));
        }
        spans.push(Span { state, dart: turns.dart(state), from: place, to: to.place, delay: 0.0 });
        spans
    }
}
