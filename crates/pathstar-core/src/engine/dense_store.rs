//! A node store for maps whose nodes are numbered.
//!
//! An all-zero record means "not reached", so a new store costs nothing until its pages are
//! touched, and a small search on a huge map stays small.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;
use wide::f64x4;

use super::{Gainers, Improvement, MAX_OFFERS, NodeId, Store};

/// A closed node is reopened only for a gain of this many units in the last place. Sums of the
/// same steps in another order differ by a few, and would otherwise start waves of repeated work.
const ROUNDING_NOISE: u64 = 64;

const INFINITY: u64 = f64::INFINITY.to_bits();
const CLOSED: u64 = 1 << 63;

/// One node's record: 12 bytes.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, packed(4))]
pub struct DenseNode {
    /// The cost's bits, flipped so that infinity is zero, with [`CLOSED`] for a sign.
    code: u64,
    link: u32,
}

impl DenseNode {
    /// A bit for each of four nodes: whether its entry in `costs` is below its best known.
    #[inline(always)]
    pub fn beaten(nodes: [&Self; 4], costs: f64x4) -> u8 {
        let codes = f64x4::from(nodes.map(|node| f64::from_bits(node.code)));
        costs.simd_lt(codes.abs() ^ f64x4::splat(f64::INFINITY)).to_bitmask() as u8
    }

    /// The best known cost, or infinity.
    #[inline(always)]
    pub fn cost(&self) -> f64 {
        f64::from_bits(self.code & !CLOSED ^ INFINITY)
    }

    /// How the node was reached, if it has been.
    #[inline(always)]
    pub fn link(&self) -> u32 {
        self.link
    }

    /// Whether the node has been expanded at that cost.
    #[inline(always)]
    pub fn is_closed(&self) -> bool {
        self.code & CLOSED != 0
    }
}

/// A flat array of nodes with `f64` costs, which the caller has checked: zero or more, never NaN.
pub struct DenseStore {
    nodes: Vec<DenseNode>,
    /// The node of each write. A search that fills it is large enough to pay for wiping them all.
    touched: Vec<NodeId>,
    writes: usize,
}

impl DenseStore {
    /// A store for the ids below `len`.
    pub fn new(len: usize) -> Self {
        Self { nodes: bytemuck::zeroed_vec(len), touched: vec![0; len / 8 + 1], writes: 0 }
    }

    /// Readies a new store for searches that will between them touch most of it.
    pub fn page_in(&mut self) {
        super::pages::page_in(&mut self.nodes);
    }

    /// The nodes that are closed, some perhaps twice, in time proportional to the search.
    pub fn closed_ids(&self) -> impl Iterator<Item = NodeId> {
        let (listed, unlisted) = match self.touched.get(..self.writes) {
            Some(touched) => (touched, 0),
            None => (&[][..], self.nodes.len() as NodeId),
        };
        listed.iter().copied().chain(0..unlisted).filter(|&id| self.nodes[id as usize].is_closed())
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
        // Non-negative floats sort as their bits do.
        let (known, new) = (node.cost().to_bits(), cost.to_bits());
        if new >= known {
            return None;
        }
        let improvement = match node.code {
            0 => Improvement::Opened,
            CLOSED.. if !reopen || known - new < ROUNDING_NOISE => return None,
            CLOSED.. => Improvement::Reopened,
            _ => Improvement::Updated,
        };
        *node = DenseNode { code: new ^ INFINITY, link };
        if let Some(slot) = self.touched.get_mut(self.writes) {
            *slot = id;
        }
        self.writes += 1;
        Some((id, improvement))
    }

    #[inline(never)]
    fn improve_all(
        &mut self,
        count: usize,
        path: impl Fn(usize) -> (NodeId, f64, u32),
        gainers: &mut Gainers,
    ) -> u64 {
        assert!(count <= MAX_OFFERS);
        let (nodes, mut len, mut reopened) = (self.nodes.as_mut_slice(), 0, 0);
        for index in 0..count {
            let (id, cost, link) = path(index);
            let node = &mut nodes[id as usize];
            let (old, gains) = (*node, cost.to_bits() < node.cost().to_bits());
            // Whether a node gains cannot be predicted, so nothing here branches on it.
            node.code = select_unpredictable(gains, cost.to_bits() ^ INFINITY, old.code);
            node.link = select_unpredictable(gains, link, old.link);
            (gainers.ids[len % MAX_OFFERS], gainers.values[len % MAX_OFFERS]) =
                (id, cost.to_bits());
            len += usize::from(gains);
            reopened += (old.code ^ node.code) >> 63;
        }
        gainers.len = len;
        if let Some(slots) = self.touched.get_mut(self.writes..self.writes + len) {
            slots.copy_from_slice(&gainers.ids[..len]);
        }
        self.writes += len;
        reopened
    }

    #[inline(always)]
    fn open_cost(&self, id: NodeId) -> Option<f64> {
        let node = &self.nodes[id as usize];
        (!node.is_closed()).then(|| node.cost())
    }

    #[inline(always)]
    fn close(&mut self, id: NodeId) {
        self.nodes[id as usize].code |= CLOSED;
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
        (self.nodes[id as usize].code != 0).then_some(id)
    }

    fn bytes(&self) -> usize {
        self.writes.min(self.nodes.len()) * (size_of::<DenseNode>() + size_of::<NodeId>())
    }

    fn clear(&mut self) {
        match self.touched.get(..self.writes) {
            Some(touched) => touched.iter().for_each(|&id| self.nodes[id as usize].code = 0),
            None => bytemuck::fill_zeroes(&mut self.nodes),
        }
        self.writes = 0;
    }
}
