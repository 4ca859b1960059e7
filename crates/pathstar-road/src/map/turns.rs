//! The graph that is searched, in which every legal turn is an arc.
//!
//! A *state* is a traveller at the start of a dart. One who is partway through a restriction's run
//! of darts is in a further state, which remembers the longest such part (Aho and Corasick, 1975).
//! Invariant: the walks of this graph are exactly the legal ones, however restrictions overlap.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::network::{Dart, Groups, Network};
use crate::profile::Rules;
use crate::{RoadError, geo};

pub(crate) type State = u32;

/// The most edges that may meet at a junction, as its turns grow with their square.
const MAX_DEGREE: usize = 128;

/// A road's direction is judged over this many metres, so that a kink does not count.
const SIGHT: f32 = 10.0;

#[derive(Clone)]
pub(crate) struct Turns {
    /// Each state's dart.
    pub darts: Vec<Dart>,
    /// Each dart's states. The first remembers nothing.
    pub states: Groups,
    /// Each junction's darts, open or not.
    pub leaving: Groups,
    /// The direction in which each dart sets out.
    pub bearings: Vec<f32>,
    first_arcs: Vec<u32>,
    /// Each arc's next state.
    pub heads: Vec<State>,
    /// The seconds that each arc's turn takes.
    pub delays: Vec<f32>,
}

impl Turns {
    pub fn new(network: &Network, metres: &[f32], rules: &Rules) -> Result<Self, RoadError> {
        let all_darts = 0..2 * network.edge_count();
        let leaving = Groups::of_positions(&network.tails, network.junctions.len());
        if let Some(dart) =
            all_darts.clone().find(|&it| leaving.get(network.tail(it)).len() > MAX_DEGREE)
        {
            let node = network.node_ids.get(network.start(dart) as usize);
            return Err(RoadError::Invalid(format!("over {MAX_DEGREE} roads meet at node {node}")));
        }
        let mut darts: Vec<_> = all_darts.clone().filter(|&dart| network.is_open(dart)).collect();
        let memory = Memory::new(network, darts.len() as State);
        darts.extend(memory.runs.iter().map(|run| run[run.len() - 1]));
        darts.shrink_to_fit();
        let choices = |&dart: &Dart| leaving.get(network.head(dart)).len().max(2) - 1;
        let usual_arcs = darts.iter().map(choices).sum::<usize>()
            + if rules.turns_round_anywhere { darts.len() } else { 0 };
        let mut turns = Self {
            states: Groups::of_positions(&darts, all_darts.len()),
            bearings: all_darts.map(|dart| bearing(network, metres, dart)).collect(),
            first_arcs: vec![0; darts.len() + 1],
            heads: Vec::with_capacity(usual_arcs),
            delays: Vec::with_capacity(usual_arcs),
            darts,
            leaving,
        };
        for state in 0..turns.darts.len() as State {
            turns.add_arcs(state, network, &memory, rules);
            turns.first_arcs[state as usize + 1] = turns.heads.len() as u32;
        }
        Ok(turns)
    }

    fn add_arcs(&mut self, state: State, network: &Network, memory: &Memory, rules: &Rules) {
        let (dart, first) = (self.dart(state), self.heads.len());
        let junction = network.head(dart);
        let (choices, passing) = (self.leaving.get(junction), network.junctions[junction as usize]);
        let next_state = |next: Dart| {
            let plain = *self.states.get(next).first()?;
            memory.follow(state, dart, next, plain)
        };
        for &next in choices.iter().filter(|&&next| next != dart ^ 1 && passing.delay.is_finite()) {
            let Some(head) = next_state(next) else { continue };
            // The delay rises smoothly from a bend of 30 degrees to a hairpin of 150.
            let sharpness = ((self.angle(dart, next).abs() - 30.0) / 120.0).clamp(0.0, 1.0);
            let share = sharpness * sharpness * (3.0 - 2.0 * sharpness);
            let turning = if choices.len() > 2 { rules.delays.turn * share } else { 0.0 };
            self.heads.push(head);
            self.delays.push(passing.delay + turning as f32);
        }
        if (rules.turns_round_anywhere || self.heads.len() == first)
            && let Some(head) = next_state(dart ^ 1)
        {
            self.heads.push(head);
            self.delays.push(rules.delays.u_turn as f32);
        }
    }

    pub fn state_count(&self) -> u32 {
        self.darts.len() as u32
    }

    pub fn dart(&self, state: State) -> Dart {
        self.darts[state as usize]
    }

    pub fn arcs(&self, state: State) -> Range<usize> {
        self.first_arcs[state as usize] as usize..self.first_arcs[state as usize + 1] as usize
    }

    /// The state that each arc leaves.
    pub fn tails(&self) -> Vec<State> {
        let mut tails = vec![0; self.heads.len()];
        (0..self.state_count()).for_each(|state| tails[self.arcs(state)].fill(state));
        tails
    }

    /// The arc between two states that follow each other on a path.
    pub fn arc(&self, from: State, to: State) -> usize {
        self.arcs(from).find(|&arc| self.heads[arc] == to).expect("a path follows arcs")
    }

    /// The turn from one dart into the next, from -180 (left) to 180.
    pub fn angle(&self, from: Dart, to: Dart) -> f64 {
        let [back, out] = [from ^ 1, to].map(|dart| f64::from(self.bearings[dart as usize]));
        geo::turn_angle(back + 180.0, out)
    }
}

fn bearing(network: &Network, metres: &[f32], dart: Dart) -> f32 {
    let (start, end) = (network.start(dart) as usize, network.end(dart) as usize);
    let (mut point, mut gone) = (start, 0.0);
    while point != end && gone < SIGHT {
        let next = if end > start { point + 1 } else { point - 1 };
        gone += metres[point.min(next)];
        point = next;
    }
    geo::bearing(network.point(start), network.point(point)) as f32
}

/// The beginnings of forbidden runs, each of which has a state.
struct Memory<'a> {
    forbidden: HashSet<&'a [Dart]>,
    openers: HashSet<Dart>,
    first_state: State,
    runs: Vec<&'a [Dart]>,
    states: HashMap<&'a [Dart], State>,
}

impl<'a> Memory<'a> {
    fn new(network: &'a Network, first_state: State) -> Self {
        let possible =
            network.forbidden.iter().filter(|run| run.iter().all(|&it| network.is_open(it)));
        let (forbidden, openers, runs, states) = Default::default();
        let mut memory = Self { forbidden, openers, first_state, runs, states };
        for run in possible {
            memory.forbidden.insert(run);
            memory.openers.insert(run[0]);
            for beginning in (2..run.len()).map(|length| &run[..length]) {
                memory.states.entry(beginning).or_insert_with(|| {
                    memory.runs.push(beginning);
                    first_state + memory.runs.len() as State - 1
                });
            }
        }
        memory
    }

    /// The state after turning from `dart` into `next`, unless that is forbidden.
    fn follow(&self, state: State, dart: Dart, next: Dart, plain: State) -> Option<State> {
        let run = match state.checked_sub(self.first_state) {
            Some(index) => [self.runs[index as usize], &[next]].concat(),
            None if self.openers.contains(&dart) => vec![dart, next],
            None => return Some(plain),
        };
        let mut endings = (0..run.len() - 1).map(|skipped| &run[skipped..]);
        let is_legal = !endings.clone().any(|ending| self.forbidden.contains(ending));
        is_legal.then(|| endings.find_map(|it| self.states.get(it).copied()).unwrap_or(plain))
    }
}
