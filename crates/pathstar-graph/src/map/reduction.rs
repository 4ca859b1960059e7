//! Sorts nodes into dead ends, chains and junctions, by shape alone: costs and directions play no
//! part, so edits change nothing here (Dibbelt, Strasser and Wagner, 2015, "TopoCore").
//!
//! Dead ends are peeled off leaf by leaf. Of the rest, a node with two neighbours lies on a chain,
//! and any other is a junction.

use std::collections::VecDeque;

use super::adjacency::Adjacency;
use crate::{Edge, NodeIndex};

/// A chain reaches at most this far to each side of its first node, so an edit is repaired quickly.
const HALF_CHAIN: usize = 64;

/// Nodes are ordered in connected patches of this many, whose records share a few memory pages.
const PATCH: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Junction,
    Chain,
    DeadEnd,
}

pub(super) struct Reduction {
    /// Each node's neighbours in either direction, without itself or repeats.
    neighbours: Adjacency<NodeIndex>,
    pub roles: Vec<Role>,
    /// Each dead end and its neighbour towards the rest of the graph, outermost first.
    pub dead_ends: Vec<(NodeIndex, NodeIndex)>,
}

impl Reduction {
    pub fn new(nodes: usize, edges: &[Edge]) -> Self {
        let links = edges.iter().filter(|edge| edge.from != edge.to);
        let both_ways = links.flat_map(|edge| [(edge.from, edge.to), (edge.to, edge.from)]);
        let mut neighbours = Adjacency::grouped(nodes, both_ways);
        neighbours.remove_repeats();
        let indices = 0..nodes as NodeIndex;
        let mut degrees: Vec<u32> =
            indices.clone().map(|node| neighbours.hops(node).len() as u32).collect();
        let mut this = Self { neighbours, roles: vec![Role::Junction; nodes], dead_ends: vec![] };
        for mut leaf in indices {
            while degrees[leaf as usize] == 1 {
                let stem = this.onward(leaf, leaf);
                this.roles[leaf as usize] = Role::DeadEnd;
                this.dead_ends.push((leaf, stem));
                degrees[leaf as usize] = 0;
                degrees[stem as usize] -= 1;
                leaf = stem;
            }
        }
        for (role, _) in this.roles.iter_mut().zip(degrees).filter(|(_, degree)| *degree == 2) {
            *role = Role::Chain;
        }
        this
    }

    /// The neighbour of `node` that is neither a dead end nor `previous`.
    fn onward(&self, node: NodeIndex, previous: NodeIndex) -> NodeIndex {
        let leads_on =
            |&&next: &&u32| next != previous && self.roles[next as usize] != Role::DeadEnd;
        *self.neighbours.hops(node).iter().find(leads_on).expect("its degree was counted")
    }

    /// Every node, with neighbours mostly close together: breadth-first patches, each started on
    /// the rim of an earlier one.
    pub fn local_order(&self) -> Vec<NodeIndex> {
        let mut order = Vec::with_capacity(self.roles.len());
        let mut placed = vec![false; self.roles.len()];
        let mut rim = VecDeque::new();
        for root in 0..self.roles.len() as NodeIndex {
            rim.push_back(root);
            while let Some(seed) = rim.pop_front() {
                if std::mem::replace(&mut placed[seed as usize], true) {
                    continue;
                }
                let (mut next, full) = (order.len(), order.len() + PATCH);
                order.push(seed);
                while let Some(&node) = order.get(next) {
                    next += 1;
                    for &neighbour in self.neighbours.hops(node) {
                        match (placed[neighbour as usize], order.len() < full) {
                            (true, _) => {}
                            (false, false) => rim.push_back(neighbour),
                            (false, true) => {
                                placed[neighbour as usize] = true;
                                order.push(neighbour);
                            }
                        }
                    }
                }
            }
        }
        order
    }

    /// Appends the chain through `seed` to `nodes` in order, and gives the junctions before and
    /// after it. A long chain or a ring is cut by making junctions.
    pub fn trace_chain(&mut self, seed: NodeIndex, nodes: &mut Vec<NodeIndex>) -> [NodeIndex; 2] {
        let (start, behind) = (nodes.len(), self.onward(seed, seed));
        let before = self.walk(seed, behind, nodes);
        nodes[start..].reverse();
        nodes.push(seed);
        [before, self.walk(seed, self.onward(seed, behind), nodes)]
    }

    fn walk(&mut self, seed: NodeIndex, mut node: NodeIndex, nodes: &mut Vec<u32>) -> NodeIndex {
        let (mut previous, full) = (seed, nodes.len() + HALF_CHAIN);
        while self.roles[node as usize] == Role::Chain {
            let next = self.onward(node, previous);
            if nodes.len() == full || next == seed {
                self.roles[node as usize] = Role::Junction;
            } else {
                nodes.push(node);
                (previous, node) = (node, next);
            }
        }
        node
    }
}
