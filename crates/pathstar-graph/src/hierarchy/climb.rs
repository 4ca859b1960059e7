//! One half of a query: a walk from its seeds to the root of the elimination tree, with no queue.
//!
//! Nodes are visited by rising rank. Invariant: the nodes with a cost pending are ancestors of the
//! next node, so they have different depths, and the state of a search fits in the fastest cache.

use std::hint::select_unpredictable;

use super::metric::Slope;
use super::summit::{Entry, Gate, Summit};
use super::tree::Tree;
use super::{Metric, NONE};

/// A node at which a path may start or end, and what that adds to its cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seed {
    /// The node. A query panics if there is no such node.
    pub node: u32,
    /// Zero or more. Infinity and NaN leave the seed out.
    pub cost: f64,
}

impl Seed {
    /// A seed that adds nothing.
    pub fn at(node: u32) -> Self {
        Self { node, cost: 0.0 }
    }
}

/// The cheapest known way to a node.
#[derive(Clone, Copy)]
pub(super) struct Label {
    /// The bits of the cost, flipped, so that a better label is greater and no label is zero.
    merit: u64,
    /// The visit before it in the high half, and the place of the piece in the low half. At a
    /// seed, these are [`NONE`] and the seed's index.
    source: u64,
}

const INFINITY: u64 = f64::INFINITY.to_bits();

impl Label {
    const UNSET: Self = Self { merit: 0, source: 0 };

    #[inline(always)]
    pub fn cost(self) -> f64 {
        f64::from_bits(INFINITY - self.merit)
    }

    /// The visit before this one and the place of the piece between them, or else the seed.
    #[inline(always)]
    pub fn source(self) -> Result<(usize, usize), usize> {
        match ((self.source >> 32) as u32, self.source as u32 as usize) {
            (NONE, seed) => Err(seed),
            (visit, place) => Ok((visit as usize, place)),
        }
    }

    #[inline(always)]
    fn offer(&mut self, cost: f64, source: u64) {
        let merit = INFINITY - cost.to_bits();
        self.source = select_unpredictable(merit > self.merit, source, self.source);
        self.merit = self.merit.max(merit);
    }
}

pub(super) struct Climber {
    /// By depth. All are unset between climbs.
    pending: Box<[Label]>,
    /// The rank, index and cost of the seeds still to visit, the lowest last.
    seeds: Vec<(u32, u32, f64)>,
    /// The rank to visit next, or [`NONE`] at the end.
    pub next: u32,
    /// The rank and the final label of each node visited.
    pub visits: Vec<(u32, Label)>,
    /// Where it has entered the summit.
    pub entries: Vec<Entry>,
    pub gates: Vec<Gate>,
    /// Room for the costs from some gates, by depth.
    pub reach: Vec<f64>,
    /// Room for the pieces of a path.
    pub stack: Vec<u32>,
}

impl Climber {
    fn new(height: usize) -> Self {
        let pending = vec![Label::UNSET; height].into();
        let (seeds, visits, entries, gates, reach, stack) = Default::default();
        Self { pending, seeds, next: NONE, visits, entries, gates, reach, stack }
    }

    #[inline]
    pub fn begin(&mut self, tree: &Tree, seeds: &[Seed]) {
        self.visits.clear();
        self.entries.clear();
        self.gates.clear();
        self.seeds.clear();
        let open = seeds.iter().zip(0..).filter(|(seed, _)| seed.cost < f64::INFINITY);
        self.seeds.extend(open.map(|(seed, index)| {
            (tree.ranks[seed.node as usize], index, seed.cost.max(0.0).abs())
        }));
        self.seeds.sort_unstable_by_key(|&(rank, index, _)| std::cmp::Reverse((rank, index)));
        self.next = self.next_seed();
    }

    #[inline(always)]
    fn next_seed(&self) -> u32 {
        self.seeds.last().map_or(NONE, |seed| seed.0)
    }

    /// Takes the label of the next node, which may be a seed.
    #[inline(always)]
    fn take_label(&mut self, tree: &Tree) -> Label {
        let slot = &mut self.pending[usize::from(tree.depths[self.next as usize])];
        let mut label = std::mem::replace(slot, Label::UNSET);
        while let Some((_, index, cost)) = self.seeds.pop_if(|seed| seed.0 == self.next) {
            label.offer(cost, u64::from(NONE) << 32 | u64::from(index));
        }
        label
    }

    /// While the next node is on the summit, makes gates of all that is pending, and goes on to the
    /// next seed.
    #[inline(always)]
    pub fn stop_at(&mut self, tree: &Tree, summit: &Summit) {
        while summit.holds(self.next) {
            self.enter(tree, summit);
        }
    }

    fn enter(&mut self, tree: &Tree, summit: &Summit) {
        let ((row, starts), first) = (summit.row(tree, self.next), self.gates.len());
        self.pending[row.len() - 1] = self.take_label(tree);
        for ((slot, &start), depth) in self.pending.iter_mut().zip(starts).zip(0..) {
            if slot.merit != 0 {
                self.gates.push(Gate {
                    label: std::mem::replace(slot, Label::UNSET),
                    start,
                    depth,
                });
            }
        }
        self.entries.push(Entry { row, gates: first..self.gates.len() });
        self.next = self.next_seed();
    }

    /// Visits the next node and gives its label. Its pieces are followed if it costs less than `bound`.
    #[inline(always)]
    pub fn step(&mut self, tree: &Tree, slope: &Slope, bound: f64) -> Label {
        let (rank, label) = (self.next, self.take_label(tree));
        let (cost, pending) = (label.cost(), &mut *self.pending);
        if cost < bound {
            let places = slope.places(rank);
            let sources = (self.visits.len() as u64) << 32 | places.start as u64..;
            let pieces = slope.costs[places.clone()].iter().zip(&slope.depths[places]);
            for ((step, &depth), source) in pieces.zip(sources) {
                pending[usize::from(depth)].offer(cost + step, source);
            }
        }
        self.visits.push((rank, label));
        self.next = tree.parents[rank as usize].min(self.next_seed());
        label
    }

    /// Visits every ancestor of the seeds.
    pub fn climb(&mut self, tree: &Tree, slope: &Slope, seeds: &[Seed]) {
        self.begin(tree, seeds);
        while self.next != NONE {
            self.step(tree, slope, f64::INFINITY);
        }
    }
}

impl Metric {
    #[inline]
    pub(super) fn borrow_climbers(&self) -> pathstar_core::engine::Pooled<'_, [Climber; 2]> {
        self.climbers.borrow(|| [self.hierarchy.height(); 2].map(Climber::new))
    }
}
