//! The cheapest path: two climbs in step, which meet at its highest node (Buchhold, Sanders and
//! Wagner, 2019).

use super::climb::{Climber, Label};
use super::metric::Slope;
use super::summit::{Crossing, Summit};
use super::{Metric, NONE, Seed};

/// Crossing the summit tries each pair of seeds that lie apart, so many seeds climb instead.
const MOST_SEED_PAIRS: usize = 64;

/// Where the two halves of the cheapest path meet.
pub(super) struct Meeting {
    pub cost: f64,
    /// The rank of the node that they share, unless they cross the summit.
    pub rank: u32,
    /// The label of each side's last node before the summit, or of the node that they share.
    pub tops: [Label; 2],
    crossing: Option<Crossing>,
}

/// A cheapest path. It visits no node twice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// The cost of its arcs and of its two seeds.
    pub cost: f64,
    /// The index of the seed at which it starts.
    pub source: usize,
    /// The index of the seed at which it ends.
    pub target: usize,
    /// Its nodes, both ends included.
    pub nodes: Vec<u32>,
    /// The arc of each step.
    pub arcs: Vec<u32>,
    /// How many nodes the query visited.
    pub visited: u64,
}

impl Metric {
    /// The cost of the cheapest path from any source to any target, or infinity.
    pub fn cost(&self, sources: &[Seed], targets: &[Seed]) -> f64 {
        self.meet(&mut self.borrow_climbers(), sources, targets)
            .map_or(f64::INFINITY, |meeting| meeting.cost)
    }

    /// The cheapest path from any source to any target, if there is one.
    pub fn path(&self, sources: &[Seed], targets: &[Seed]) -> Option<Path> {
        let climbers = &mut *self.borrow_climbers();
        let Meeting { cost, tops, crossing, .. } = self.meet(climbers, sources, targets)?;
        let mut stack = std::mem::take(&mut climbers[0].stack);
        let [target, source] = [1, 0].map(|side| {
            let (slope, first) = (&self.slopes[side], stack.len());
            if let Some(crossing) = &crossing {
                self.summit.ascend(side, slope, crossing, &mut stack);
                stack[first..].reverse();
            }
            let seed = descend(&climbers[side], slope, tops[side], &mut stack);
            if side == 1 {
                stack.reverse();
            }
            seed
        });
        let len: usize = stack.iter().map(|&piece| self.runs.len(piece) as usize).sum();
        let (mut arcs, mut nodes) = (Vec::with_capacity(len), Vec::with_capacity(len + 1));
        nodes.push(sources[source].node);
        self.runs.unpack(&mut stack, &mut arcs, &mut nodes);
        climbers[0].stack = stack;
        let visited =
            climbers.iter().map(|side| (side.visits.len() + side.gates.len()) as u64).sum();
        Some(self.simple(Path { cost, source, target, nodes, arcs, visited }))
    }

    pub(super) fn meet(
        &self,
        climbers: &mut [Climber; 2],
        sources: &[Seed],
        targets: &[Seed],
    ) -> Option<Meeting> {
        let (tree, [up, down], [ahead, behind]) =
            (&*self.hierarchy.0, &self.slopes, &mut *climbers);
        let (flat, are_few) =
            (Summit::default(), sources.len().saturating_mul(targets.len()) <= MOST_SEED_PAIRS);
        let summit = if are_few { &self.summit } else { &flat };
        ahead.begin(tree, sources);
        behind.begin(tree, targets);
        let (mut best, mut tops) = (f64::INFINITY, None);
        loop {
            ahead.stop_at(tree, summit);
            behind.stop_at(tree, summit);
            if ahead.next < behind.next {
                ahead.step(tree, up, best);
            } else if behind.next < ahead.next {
                behind.step(tree, down, best);
            } else if ahead.next == NONE {
                break;
            } else {
                let rank = ahead.next;
                let labels = [ahead.step(tree, up, best), behind.step(tree, down, best)];
                let cost = labels[0].cost() + labels[1].cost();
                if cost < best {
                    (best, tops) = (cost, Some((rank, labels)));
                }
            }
        }
        match summit.cross(climbers, best) {
            Some(crossing) => {
                let tops = crossing.gates.map(|gate| gate.label);
                Some(Meeting { cost: crossing.cost, rank: NONE, tops, crossing: Some(crossing) })
            }
            None => tops.map(|(rank, tops)| Meeting { cost: best, rank, tops, crossing: None }),
        }
    }

    /// Rounding can make a path with a free loop seem cheaper than the same path without.
    #[inline]
    pub(super) fn simple(&self, mut path: Path) -> Path {
        if self.has_free_arcs {
            self.cut_loops(&mut path);
        }
        path
    }

    fn cut_loops(&self, Path { nodes, arcs, .. }: &mut Path) {
        let mut places = self.places.borrow(|| vec![0; self.hierarchy.order().len()]);
        let mut len = 0;
        for read in 0..nodes.len() {
            let node = nodes[read];
            // A place left by an earlier path fails this test, so none need be cleared.
            let place = places[node as usize] as usize;
            if nodes[..len].get(place) == Some(&node) {
                len = place + 1;
                continue;
            }
            (nodes[len], places[node as usize]) = (node, len as u32);
            if len > 0 {
                arcs[len - 1] = arcs[read - 1];
            }
            len += 1;
        }
        nodes.truncate(len);
        arcs.truncate(len - 1);
    }
}

/// Lists the pieces from a label down to its seed, and gives the index of that seed.
fn descend(climber: &Climber, slope: &Slope, mut label: Label, pieces: &mut Vec<u32>) -> usize {
    loop {
        match label.source() {
            Ok((before, place)) => {
                pieces.push(slope.pieces[place]);
                label = climber.visits[before].1;
            }
            Err(seed) => return seed,
        }
    }
}
