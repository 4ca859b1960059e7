//! Cuts a leg into steps, one for each place where a traveller has something to do or notice.

use crate::map::network::Dart;
use crate::route::Span;
use crate::{LonLat, Maneuver, RoadMap, Step, Turn, Way, geo};

/// A bend of fewer degrees than this is straight on.
const STRAIGHT: f64 = 35.0;

pub(super) struct Narrator<'a> {
    map: &'a RoadMap,
    spans: &'a [Span],
    steps: Vec<Step>,
    /// The last dart of which some length was travelled.
    dart: Option<Dart>,
    exits_passed: u32,
}

impl<'a> Narrator<'a> {
    /// `path` ends where the leg begins.
    pub fn new(map: &'a RoadMap, spans: &'a [Span], path: &[LonLat]) -> Self {
        let mut narrator = Self { map, spans, steps: Vec::new(), dart: None, exits_passed: 0 };
        let first = spans.iter().find(|span| span.from != span.to).or(spans.first());
        narrator.begin(Maneuver::Depart, None, first.map(|span| span.dart), 0, path);
        narrator
    }

    /// Notes the turn into a span, at the end of `path`.
    pub fn enter(&mut self, index: usize, path: &[LonLat]) {
        let Span { dart, from, to, .. } = self.spans[index];
        if from != to
            && let Some(before) = self.dart.replace(dart)
            && let Some((maneuver, turn)) = self.maneuver(before, dart)
        {
            let entry = self.steps.last_mut().filter(|step| step.maneuver == Maneuver::Roundabout);
            let exit = entry.filter(|_| maneuver == Maneuver::ExitRoundabout).map(|entry| {
                [entry.name, entry.reference] = names(self.map, Some(dart));
                *entry.exit.insert(self.exits_passed + 1)
            });
            self.begin(maneuver, Some(turn), Some(dart), index, path).exit = exit;
            self.exits_passed = 0;
        }
    }

    pub fn cover(&mut self, [seconds, metres]: [f64; 2]) {
        let step = self.steps.last_mut().expect("a leg begins with a step");
        step.duration += seconds;
        step.distance += metres;
    }

    pub fn arrive(mut self, path: &[LonLat]) -> Vec<Step> {
        let dart = self.dart.or(self.spans.last().map(|span| span.dart));
        self.begin(Maneuver::Arrive, None, dart, self.spans.len(), path);
        let first = self.steps[0].path.start;
        for step in &mut self.steps {
            let at = step.path.start;
            if at > first {
                step.bearing_before = geo::bearing(path[at - 1], path[at]);
            }
            if let Some(&next) = path.get(at + 1) {
                step.bearing_after = geo::bearing(path[at], next);
            }
        }
        self.steps
    }

    fn begin(
        &mut self,
        maneuver: Maneuver,
        turn: Option<Turn>,
        dart: Option<Dart>,
        span: usize,
        path: &[LonLat],
    ) -> &mut Step {
        if let Some(last) = self.steps.last_mut() {
            (last.path.end, last.spans.end) = (path.len(), span);
        }
        self.steps.push(Step {
            turn,
            is_ferry: dart.is_some_and(|dart| self.map.network.way(dart).is(Way::FERRY)),
            path: path.len() - 1..path.len(),
            spans: span..span,
            ..Step::new(maneuver, names(self.map, dart), path[path.len() - 1])
        });
        self.steps.last_mut().expect("just added")
    }

    fn maneuver(&mut self, from: Dart, to: Dart) -> Option<(Maneuver, Turn)> {
        let RoadMap { network, turns, .. } = self.map;
        let (old, new, angle) = (network.way(from), network.way(to), turns.angle(from, to));
        let others = turns.leaving.get(network.head(from)).iter().copied();
        let others = others.filter(|&it| it != to && it != from ^ 1 && network.is_open(it));
        let rival = (others.clone().filter(|&it| network.way(it).rank <= new.rank))
            .map(|other| turns.angle(from, other))
            .min_by(|a, b| a.abs().total_cmp(&b.abs()));
        let has_choice = others.clone().next().is_some();
        let is_same = old.name == new.name
            && (!network.names[new.name as usize].is_empty() || old.reference == new.reference);
        let aside = match rival {
            Some(rival) if rival > angle => Turn::SlightLeft,
            _ => Turn::SlightRight,
        };
        let turn = Turn::by(angle);
        let change = |flag| (old.is(flag), new.is(flag));
        Some(match (change(Way::ROUNDABOUT), change(Way::RAMP)) {
            _ if to == from ^ 1 => (Maneuver::Continue, Turn::UTurn),
            _ if old.is(Way::FERRY) != new.is(Way::FERRY) => (Maneuver::Notification, turn),
            ((false, true), _) => (Maneuver::Roundabout, turn),
            ((true, false), _) => (Maneuver::ExitRoundabout, turn),
            ((true, true), _) => {
                self.exits_passed += u32::from(has_choice);
                return None;
            }
            (_, (false, true)) if has_choice && old.rank == 0 => (Maneuver::OffRamp, aside),
            (_, (false, true)) if has_choice => (Maneuver::OnRamp, turn),
            (_, (true, false)) if new.rank == 0 && !has_choice => (Maneuver::Merge, turn),
            _ if has_choice && angle.abs() >= STRAIGHT => match is_same {
                false => (Maneuver::Turn, turn),
                true if rival.is_some_and(|it| it.abs() <= angle.abs() + STRAIGHT) => {
                    (Maneuver::Continue, turn)
                }
                true => return None,
            },
            _ if rival.is_some_and(|it| it.abs() < STRAIGHT) && (!is_same || new.is(Way::RAMP)) => {
                (Maneuver::Fork, aside)
            }
            _ if !is_same => (Maneuver::NewName, turn),
            _ => return None,
        })
    }
}

fn names(map: &RoadMap, dart: Option<Dart>) -> [String; 2] {
    let way = dart.map(|dart| map.network.way(dart));
    let name = |index: u32| map.network.names[index as usize].clone();
    way.map_or_else(Default::default, |way| [way.name, way.reference].map(name))
}

impl Turn {
    fn by(angle: f64) -> Self {
        let [left, right] = match angle.abs() {
            ..20.0 => [Self::Straight; 2],
            ..50.0 => [Self::SlightLeft, Self::SlightRight],
            ..130.0 => [Self::Left, Self::Right],
            _ => [Self::SharpLeft, Self::SharpRight],
        };
        if angle < 0.0 { left } else { right }
    }
}
