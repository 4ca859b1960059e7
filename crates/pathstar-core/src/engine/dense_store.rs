//! A node store for maps whose nodes are numbered.
//!
//! An all-zero record means "not reached", so a new store costs nothing until its pages are
//! touched, and a small search on a huge map stays small.

use bytemuck::Zeroable;

use super::{Improvement, NodeId, Store};

/// A closed node is reopened only for a gain of this many units in the last place. Sums of the
/// same steps in another order differ by a few, and would otherwise start waves of repeated work.
const ROUNDING_NOISE: u64 = 64;

const CLOSED: u64 = 1;

/// One node's record: 12 bytes.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, packed(4))]
pub struct DenseNode {
    /// Higher is cheaper; see [`merit`]. The lowest bit is [`CLOSED`].
    merit: u64,
    link: u32,
}

/// Non-negative floats sort as their bits do. Counting down from infinity makes it zero.
#[inline(always)]
fn merit(cost: f64) -> u64 {
    f64::INFINITY.to_bits().wrapping_sub(cost.to_bits()) << 1
}

impl DenseNode {
    /// Whether `cost` is below the best known.
    #[inline(always)]
    pub fn is_beaten_by(&self, cost: f64) -> bool {
        merit(cost) > self.merit
    }

    /// The best known cost, or infinity.
    #[inline(always)]
    pub fn cost(&self) -> f64 {
        f64::from_bits(f64::INFINITY.to_bits() - (self.merit >> 1))
    }

    /// Whether the node has been expanded at that cost.
    #[inline(always)]
    pub fn is_closed(&self) -> bool {
        self.merit & CLOSED != 0
    }
}

/// A flat array of nodes with `f64` costs, which the caller has checked: zero or more, never NaN.
pub struct DenseStore {
    nodes: Vec<DenseNode>,
    /// The first nodes reached. A search that fills it is large enough to pay for wiping them all.
    touched: Vec<NodeId>,
    reached: usize,
}

impl DenseStore {
    /// A store for the ids below `len`.
    pub fn new(len: usize) -> Self {
        Self { nodes: bytemuck::zeroed_vec(len), touched: vec![0; len / 8 + 1], reached: 0 }
    }

    /// Every node's record, by id.
    #[inline(always)]
    pub fn nodes(&self) -> &[DenseNode] {
        &self.nodes
    }
}

impl Store for DenseStore {
    type Node = NodeId;
    type Cost = f64;

    #[inline(always)]
    fn improve(
        &mut self,
        id: NodeId,
        cost: f64,
        link: u32,
        reopen: bool,
    ) -> Option<(NodeId, Improvement)> {
        let node = &mut self.nodes[id as usize];
        let (old, new) = (node.merit, merit(cost));
        if new <= old {
            return None;
        }
        let improvement = if node.is_closed() {
            if !reopen || new - old < 2 * ROUNDING_NOISE {
                return None;
            }
            Improvement::Reopened
        } else if old == 0 {
            Improvement::Opened
        } else {
            Improvement::Updated
        };
        *node = DenseNode { merit: new, link };
        // Writing always and counting only new nodes avoids a branch that cannot be predicted.
        if let Some(slot) = self.touched.get_mut(self.reached) {
            *slot = id;
        }
        self.reached += usize::from(old == 0);
        Some((id, improvement))
    }

    #[inline(always)]
    fn open_cost(&self, id: NodeId) -> Option<f64> {
        let node = &self.nodes[id as usize];
        (!node.is_closed()).then(|| node.cost())
    }

    #[inline(always)]
    fn close(&mut self, id: NodeId) {
        self.nodes[id as usize].merit |= CLOSED;
    }

    #[inline(always)]
    fn cost(&self, id: NodeId) -> f64 {
        self.nodes[id as usize].cost()
    }

    #[inline(always)]
    fn link(&self, id: NodeId) -> u32 {
        self.nodes[id as usize].link
    }

    #[inline(always)]
    fn find(&self, _other: &Self, id: NodeId) -> Option<NodeId> {
        (self.nodes[id as usize].merit != 0).then_some(id)
    }

    fn bytes(&self) -> usize {
        self.reached * (size_of::<DenseNode>() + size_of::<NodeId>())
    }

    fn clear(&mut self) {
        match self.touched.get(..self.reached) {
            Some(touched) => touched.iter().for_each(|&id| self.nodes[id as usize].merit = 0),
            None => bytemuck::fill_zeroes(&mut self.nodes),
        }
        self.reached = 0;
    }
}
