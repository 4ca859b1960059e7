//! The top of the elimination tree, where every climb has been done in advance.
//!
//! Nearly all of a climb's work is among the few nodes with large subtrees. Each of these gets a
//! row of its costs to all its ancestors, by depth. A query then stops at the summit, and adds up
//! the rows of the nodes by which it enters. Invariant: an ancestor of a summit node is one too.

use std::ops::Range;

use super::NONE;
use super::climb::{Climber, Label};
use super::metric::Slope;
use super::tree::Tree;

const BYTES_PER_CELL: usize = 28;

#[derive(Clone, Default)]
pub(super) struct Summit {
    /// Where the row of each rank starts, or [`NONE`].
    starts: Vec<u32>,
    /// The start of the row of the ancestor that a cell is about.
    ancestors: Vec<u32>,
    /// For each slope, the cost of each cell, and the place of the first piece on the way.
    costs: [Vec<f64>; 2],
    firsts: [Vec<u32>; 2],
}

/// A summit node that a climb has reached from below.
#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub label: Label,
    /// The start of its row.
    pub start: u32,
    pub depth: u32,
}

/// The gates of a climb that lie on one way to the root.
pub(super) struct Entry {
    /// The row of the lowest node on that way.
    pub row: Range<usize>,
    pub gates: Range<usize>,
}

/// The cheapest way across the summit.
pub(super) struct Crossing {
    pub cost: f64,
    /// The depth of its highest node.
    depth: usize,
    /// Where each side enters.
    pub gates: [Gate; 2],
}

impl Summit {
    /// The largest summit that fits in `bytes`, with no more cells than the graph has nodes.
    pub fn new(tree: &Tree, slopes: &[Slope; 2], bytes: usize) -> Self {
        let nodes = tree.order.len();
        let Some(bytes) = bytes.checked_sub(4 * nodes) else { return Self::default() };
        let room = (bytes / BYTES_PER_CELL).min(nodes);
        let (mut sizes, mut cells_by_class) = (vec![1_u32; nodes], [0; 32]);
        for (rank, (&parent, &depth)) in tree.parents.iter().zip(&tree.depths).enumerate() {
            cells_by_class[sizes[rank].ilog2() as usize] += usize::from(depth) + 1;
            if parent != NONE {
                sizes[parent as usize] += sizes[rank];
            }
        }
        let cells = |class: usize| cells_by_class[class..].iter().sum::<usize>();
        let class = (1..31).find(|&class| cells(class) <= room).unwrap_or(31);
        let mut summit = Self {
            starts: vec![NONE; nodes],
            ancestors: Vec::with_capacity(cells(class)),
            costs: [(); 2].map(|()| vec![f64::INFINITY; cells(class)]),
            firsts: [(); 2].map(|()| vec![NONE; cells(class)]),
        };
        let mut lineage = Vec::new();
        for rank in (0..nodes).rev().filter(|&rank| sizes[rank] >> class > 0) {
            summit.starts[rank] = summit.ancestors.len() as u32;
            lineage.truncate(tree.depths[rank].into());
            lineage.push(summit.starts[rank]);
            summit.ancestors.extend(&lineage);
            for (side, slope) in slopes.iter().enumerate() {
                summit.fill_row(side, slope, rank as u32, &lineage);
            }
        }
        summit
    }

    fn fill_row(&mut self, side: usize, slope: &Slope, rank: u32, lineage: &[u32]) {
        let start = self.starts[rank as usize] as usize;
        let (above, row) = self.costs[side].split_at_mut(start);
        row[lineage.len() - 1] = 0.0;
        for place in slope.places(rank) {
            let (depth, step) = (usize::from(slope.depths[place]), slope.costs[place]);
            let onward = &above[lineage[depth] as usize..][..=depth];
            let cells = row.iter_mut().zip(&mut self.firsts[side][start..]);
            for ((cost, first), rest) in cells.zip(onward) {
                if step + rest < *cost {
                    (*cost, *first) = (step + rest, place as u32);
                }
            }
        }
    }

    pub fn most_bytes(tree: &Tree) -> usize {
        (4 + BYTES_PER_CELL) * tree.order.len()
    }

    pub fn bytes(&self) -> usize {
        4 * self.starts.len() + BYTES_PER_CELL * self.ancestors.len()
    }

    #[inline(always)]
    pub fn holds(&self, rank: u32) -> bool {
        self.starts.get(rank as usize).is_some_and(|&start| start != NONE)
    }

    /// Where the row of a summit node lies, and the starts of the rows of its ancestors.
    #[inline]
    pub fn row(&self, tree: &Tree, rank: u32) -> (Range<usize>, &[u32]) {
        let start = self.starts[rank as usize] as usize;
        let row = start..start + usize::from(tree.depths[rank as usize]) + 1;
        (row.clone(), &self.ancestors[row])
    }

    /// The cheapest way across from one climber's entries to the other's, if it is below `bound`.
    #[inline]
    pub fn cross(&self, [ahead, behind]: &mut [Climber; 2], mut bound: f64) -> Option<Crossing> {
        let mut best = None;
        for here in &ahead.entries {
            for there in &behind.entries {
                let rows =
                    self.ancestors[here.row.clone()].iter().zip(&self.ancestors[there.row.clone()]);
                let shared = rows.take_while(|(a, b)| a == b).count();
                let gates = [&ahead.gates[here.gates.clone()], &behind.gates[there.gates.clone()]];
                self.reach(0, gates[0], shared, &mut ahead.reach);
                self.reach(1, gates[1], shared, &mut behind.reach);
                let totals = ahead.reach.iter().zip(&behind.reach).map(|(up, down)| up + down);
                let least = totals.enumerate().min_by_key(|(_, cost)| cost.to_bits());
                if let Some((depth, cost)) = least.filter(|&(_, cost)| cost < bound) {
                    let gates = [0, 1].map(|side| self.best_gate(side, gates[side], depth));
                    (bound, best) = (cost, Some(Crossing { cost, depth, gates }));
                }
            }
        }
        best
    }

    /// The least cost through any of `gates` to each ancestor at a depth below `shared`.
    #[inline]
    fn reach(&self, side: usize, gates: &[Gate], shared: usize, reach: &mut Vec<f64>) {
        reach.clear();
        reach.resize(shared, f64::INFINITY);
        for gate in gates {
            let row = &self.costs[side][gate.start as usize..][..=gate.depth as usize];
            for (least, rest) in reach.iter_mut().zip(row) {
                let cost = gate.label.cost() + rest;
                *least = if *least < cost { *least } else { cost };
            }
        }
    }

    fn best_gate(&self, side: usize, gates: &[Gate], depth: usize) -> Gate {
        let below = gates.iter().filter(|gate| gate.depth as usize >= depth);
        let total = |gate: &Gate| gate.label.cost() + self.costs[side][gate.start as usize + depth];
        *below.min_by_key(|gate| total(gate).to_bits()).expect("a gate gave the cost")
    }

    /// Appends one side's pieces of a crossing, from its gate upward.
    #[inline]
    pub fn ascend(&self, side: usize, slope: &Slope, crossing: &Crossing, pieces: &mut Vec<u32>) {
        let gate = crossing.gates[side].start as usize;
        let mut start = gate;
        loop {
            let place = self.firsts[side][start + crossing.depth];
            if place == NONE {
                return;
            }
            pieces.push(slope.pieces[place as usize]);
            start = self.ancestors[gate + usize::from(slope.depths[place as usize])] as usize;
        }
    }
}
