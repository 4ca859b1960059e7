//! Turns the spans of a journey into its totals, its line and its details.

use pathstar_core::Status;

use super::Query;
use super::steps::Narrator;
use crate::map::costs::{add, pieces};
use crate::route::Span;
use crate::{Intersection, Leg, RoadMap, RoadRoute, Segment, Step, geo};

impl Query<'_> {
    pub fn describe(&self, journey: Vec<Vec<Span>>, in_full: bool, route: &mut RoadRoute) {
        let network = &self.map.network;
        let points = |span: &Span| (span.to - span.from).abs() as usize + 1;
        let room = if in_full { journey.iter().flatten().map(points).sum() } else { 0 };
        let mut path = Vec::with_capacity(room);
        path.extend(in_full.then_some(route.waypoints[0].location));
        let (mut legs, mut total) = (Vec::new(), [0.0; 2]);
        for spans in journey {
            let (first, mut sum) = (path.len().saturating_sub(1), [0.0; 2]);
            let mut narrator =
                (in_full && !self.options.brief).then(|| Narrator::new(self.map, &spans, &path));
            for (index, span) in spans.iter().enumerate() {
                narrator.iter_mut().for_each(|narrator| narrator.enter(index, &path));
                let mut value = [span.delay, 0.0];
                for piece in pieces(span.from, span.to) {
                    value = add(value, self.map.measure_piece(span.dart, piece));
                    path.extend(in_full.then(|| network.locate(piece.end)));
                }
                narrator.iter_mut().for_each(|narrator| narrator.cover(value));
                sum = add(sum, value);
            }
            let steps = narrator.map_or_else(Vec::new, |narrator| narrator.arrive(&path));
            let [duration, distance] = sum;
            legs.push(Leg { duration, distance, path: first..path.len(), steps, spans });
            total = add(total, sum);
        }
        let cost = total[self.options.prefer.sides().0];
        if cost > self.options.search.limits.cost_ceiling() {
            route.route.status = Status::Limit;
            return;
        }
        (route.route.cost, route.route.path, route.legs) = (Some(cost), path, legs);
        [route.duration, route.distance] = total;
    }
}

impl RoadMap {
    /// What lies between each two points of a leg's path. The leg must be from this map.
    pub fn segments(&self, leg: &Leg) -> Vec<Segment> {
        let of_span = |&Span { dart, from, to, .. }: &Span| {
            pieces(from, to).map(move |piece| {
                let [duration, distance] = self.measure_piece(dart, piece);
                let side = dart as usize & 1;
                let nodes =
                    [side, 1 - side].map(|end| self.network.node_ids.get(piece.segment + end));
                Segment { way: self.network.way(dart).id, nodes, duration, distance }
            })
        };
        leg.spans.iter().flat_map(of_span).collect()
    }

    /// The place of a step's maneuver, then each junction that the step passes.
    pub fn intersections(&self, leg: &Leg, step: &Step) -> Vec<Intersection> {
        let Self { network, turns, .. } = self;
        let junction = |index: usize| {
            let (before, span) = (leg.spans[index - 1], leg.spans[index]);
            let mut darts = turns.leaving.get(network.tail(span.dart)).to_vec();
            let bearing = |dart: &u32| f64::from(turns.bearings[*dart as usize]);
            darts.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
            let is_legal =
                |dart| turns.arcs(before.state).any(|arc| turns.dart(turns.heads[arc]) == dart);
            Intersection {
                location: network.locate(span.from),
                roads: darts.iter().map(|dart| (bearing(dart), is_legal(*dart))).collect(),
                arrives_by: darts.iter().position(|&dart| dart == before.dart ^ 1),
                leaves_by: darts.iter().position(|&dart| dart == span.dart),
            }
        };
        let end = |bearing: f64, arrives_by, leaves_by| Intersection {
            location: step.location,
            roads: vec![(bearing, true)],
            arrives_by,
            leaves_by,
        };
        let first = match step.maneuver {
            crate::Maneuver::Depart => end(step.bearing_after, None, Some(0)),
            crate::Maneuver::Arrive => {
                end(geo::turn_angle(0.0, step.bearing_before) + 180.0, Some(0), None)
            }
            _ => junction(step.spans.start),
        };
        let later = step.spans.clone().skip(1).map(junction).filter(|it| it.roads.len() > 2);
        [first].into_iter().chain(later).collect()
    }
}
