//! The hops of a graph in one direction: the plain ones, and the skeleton that joins junctions.
//!
//! Invariant: a shortcut costs what its chain does, by the cheapest of any parallel edges after
//! the first step.

use pathstar_core::engine::NodeId;

use super::adjacency::{Adjacency, Hop};
use super::layout::Layout;
use crate::EdgeIndex;

/// Set in the `edge` of a shortcut, beside the number of its region. No edge's index is so high.
const SHORTCUT: u32 = 1 << 31;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Forward,
    /// Against the edges.
    Backward,
}

impl Hop {
    /// The number of the region that this hop crosses, if it is a shortcut.
    #[inline]
    pub fn chain(&self) -> Option<u32> {
        self.edge.checked_sub(SHORTCUT)
    }
}

#[derive(Clone)]
pub(crate) struct Network {
    pub plain: Adjacency,
    /// For each junction, its hops to other junctions, direct or along a chain.
    pub skeleton: Option<Adjacency>,
    /// The typical cost of a hop, without and with the skeleton.
    typical_costs: [f64; 2],
}

impl Network {
    pub fn new(plain: Adjacency, layout: &Layout) -> Self {
        // Where nearly every node is a junction, a skeleton would only double the memory.
        let pays = layout.junctions as usize * 4 < layout.len() * 3;
        let skeleton = pays.then(|| {
            Adjacency::from_lists((0..layout.junctions).map(|junction| {
                let plain = &plain;
                onward_hops(plain, layout, junction)
                    .map(move |hop| to_next_junction(plain, layout, junction, hop))
            }))
        });
        let typical_costs =
            [&plain, skeleton.as_ref().unwrap_or(&plain)].map(Adjacency::typical_cost);
        Self { plain, skeleton, typical_costs }
    }

    pub fn typical_cost(&self, on_skeleton: bool) -> f64 {
        self.typical_costs[usize::from(on_skeleton)]
    }

    pub fn set_cost(&mut self, layout: &Layout, edge: EdgeIndex, ends: [NodeId; 2], cost: f64) {
        let Self { plain, skeleton, .. } = self;
        for end in ends {
            let hops = plain.hops_mut(end).iter_mut();
            hops.filter(|hop| hop.edge == edge).for_each(|hop| hop.cost = cost);
        }
        let Some(skeleton) = skeleton else { return };
        let (tails, stale) = match ends.iter().find_map(|&end| layout.region_number(end)) {
            Some(number) => (layout.regions[number as usize].gates, SHORTCUT | number),
            None => (ends, edge),
        };
        for tail in tails {
            let pairs = skeleton.hops_mut(tail).iter_mut().zip(onward_hops(plain, layout, tail));
            for (shortcut, first) in pairs.filter(|(shortcut, _)| shortcut.edge == stale) {
                *shortcut = to_next_junction(plain, layout, tail, first);
            }
        }
    }
}

/// The hops of a junction that can lead to another.
fn onward_hops(plain: &Adjacency, layout: &Layout, junction: NodeId) -> impl Iterator<Item = Hop> {
    plain.hops(junction).iter().copied().filter(move |hop| match layout.region_number(hop.head) {
        Some(number) => matches!(layout.regions[number as usize].gates, [a, b] if a != b),
        None => hop.head != junction,
    })
}

/// Follows `first` to the end of its chain. The cost is infinite if a step is missing.
fn to_next_junction(plain: &Adjacency, layout: &Layout, junction: NodeId, first: Hop) -> Hop {
    let Some(number) = layout.region_number(first.head) else { return first };
    let rest = layout.regions[number as usize].crossing(junction).skip(1);
    rest.fold(Hop { edge: SHORTCUT | number, ..first }, |so_far, head| {
        let steps = plain.hops(so_far.head).iter().filter(|hop| hop.head == head);
        let step = steps.fold(f64::INFINITY, |least, hop| least.min(hop.cost));
        Hop { head, cost: so_far.cost + step, ..so_far }
    })
}
