//! The cheapest path: two climbs in step, which meet at its highest node (Buchhold, Sanders and
//! Wagner, 2019).

use super::climb::Climber;
use super::metric::Slope;
use super::{Metric, NONE, Seed};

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
        self.meet(&mut self.borrow_climbers(), sources, targets).0
    }

    /// The cheapest path from any source to any target, if there is one.
    pub fn path(&self, sources: &[Seed], targets: &[Seed]) -> Option<Path> {
        let climbers = &mut *self.borrow_climbers();
        let (cost, tops) = self.meet(climbers, sources, targets);
        if cost == f64::INFINITY {
            return None;
        }
        let mut stack = std::mem::take(&mut climbers[0].stack);
        let target = descend(&climbers[1], &self.slopes[1], tops[1], &mut stack);
        stack.reverse();
        let source = descend(&climbers[0], &self.slopes[0], tops[0], &mut stack);
        let len: usize = stack.iter().map(|&piece| self.runs.len(piece) as usize).sum();
        let (mut arcs, mut nodes) = (Vec::with_capacity(len), Vec::with_capacity(len + 1));
        nodes.push(sources[source].node);
        self.runs.unpack(&mut stack, &mut arcs, &mut nodes);
        climbers[0].stack = stack;
        let visited = (climbers[0].visits.len() + climbers[1].visits.len()) as u64;
        let mut path = Path { cost, source, target, nodes, arcs, visited };
        if self.has_free_arcs {
            self.cut_loops(&mut path);
        }
        Some(path)
    }

    /// The least cost, and each side's visit to the node where it was found.
    fn meet(
        &self,
        [ahead, behind]: &mut [Climber; 2],
        sources: &[Seed],
        targets: &[Seed],
    ) -> (f64, [usize; 2]) {
        let (tree, [up, down]) = (&*self.hierarchy.0, &self.slopes);
        ahead.begin(tree, sources);
        behind.begin(tree, targets);
        let (mut best, mut tops) = (f64::INFINITY, [0; 2]);
        loop {
            if ahead.next < behind.next {
                ahead.step(tree, up, best);
            } else if behind.next < ahead.next {
                behind.step(tree, down, best);
            } else if ahead.next == NONE {
                return (best, tops);
            } else {
                let visits = [ahead.visits.len(), behind.visits.len()];
                let cost = ahead.step(tree, up, best) + behind.step(tree, down, best);
                if cost < best {
                    (best, tops) = (cost, visits);
                }
            }
        }
    }

    /// Rounding can make a path with a free loop seem cheaper than the same path without.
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

/// Lists the pieces from a visit down to its seed, and gives the index of that seed.
fn descend(climber: &Climber, slope: &Slope, mut visit: usize, pieces: &mut Vec<u32>) -> usize {
    loop {
        match climber.visits[visit].1.source() {
            Ok((before, place)) => {
                pieces.push(slope.pieces[place]);
                visit = before;
            }
            Err(seed) => return seed,
        }
    }
}
