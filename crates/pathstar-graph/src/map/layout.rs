//! The ids by which searches know nodes, and the regions that a search can step over.
//!
//! Junctions come first, then each chain in order, then the dead ends. A region is a chain with
//! the dead ends on it, or a dead end on a junction. Invariant: every edge that leaves a region
//! ends at one of its two gates, so a path that neither starts nor ends there can only run along
//! the chain.

use std::ops::Range;

use pathstar_core::engine::NodeId;

use super::reduction::{Reduction, Role};
use crate::{Edge, NodeIndex};

const UNSET: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct Region {
    /// The junctions before and after the chain. They may be one.
    pub gates: [NodeId; 2],
    pub chain: Range<NodeId>,
}

impl Region {
    /// The nodes after `gate` on the way to the other gate, that one included.
    pub fn crossing(&self, gate: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        let (Range { start, end }, ascends) = (self.chain.clone(), gate == self.gates[0]);
        let chain = (start..end).map(move |id| if ascends { id } else { start + (end - 1 - id) });
        chain.chain([self.gates[usize::from(ascends)]])
    }
}

#[derive(Clone)]
pub(crate) struct Layout {
    ids: Vec<NodeId>,
    indices: Vec<NodeIndex>,
    /// The ids below this are junctions.
    pub junctions: NodeId,
    pub regions: Vec<Region>,
    /// The region of each node after the junctions.
    region_numbers: Vec<u32>,
}

impl Layout {
    pub fn new(nodes: usize, edges: &[Edge]) -> Self {
        let mut reduction = Reduction::new(nodes, edges);
        let order = reduction.local_order();
        let (mut regions, mut chained) = (Vec::new(), Vec::new());
        let mut region_of = vec![UNSET; nodes];
        for &node in &order {
            if reduction.roles[node as usize] == Role::Chain && region_of[node as usize] == UNSET {
                let start = chained.len();
                let gates = reduction.trace_chain(node, &mut chained);
                for &link in &chained[start..] {
                    region_of[link as usize] = regions.len() as u32;
                }
                regions.push(Region { gates, chain: start as u32..chained.len() as u32 });
            }
        }
        for &(leaf, stem) in reduction.dead_ends.iter().rev() {
            region_of[leaf as usize] = region_of[stem as usize];
            if region_of[leaf as usize] == UNSET {
                region_of[leaf as usize] = regions.len() as u32;
                regions.push(Region { gates: [stem; 2], chain: 0..0 });
            }
        }

        let roles = &reduction.roles;
        let with_role =
            |role| order.iter().copied().filter(move |&node| roles[node as usize] == role);
        let mut indices = Vec::with_capacity(nodes);
        indices.extend(with_role(Role::Junction));
        let junctions = indices.len() as NodeId;
        indices.extend(chained.into_iter().chain(with_role(Role::DeadEnd)));
        let mut ids = vec![0; nodes];
        (0..).zip(&indices).for_each(|(id, &node)| ids[node as usize] = id);
        for Region { gates, chain } in &mut regions {
            *gates = gates.map(|gate| ids[gate as usize]);
            *chain = junctions + chain.start..junctions + chain.end;
        }
        let others = indices[junctions as usize..].iter();
        let region_numbers = others.map(|&node| region_of[node as usize]).collect();
        Self { ids, indices, junctions, regions, region_numbers }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline(always)]
    pub fn id(&self, node: NodeIndex) -> NodeId {
        self.ids[node as usize]
    }

    #[inline(always)]
    pub fn index(&self, id: NodeId) -> NodeIndex {
        self.indices[id as usize]
    }

    /// The number of the node's region. A junction has none.
    #[inline]
    pub fn region_number(&self, id: NodeId) -> Option<u32> {
        id.checked_sub(self.junctions).map(|place| self.region_numbers[place as usize])
    }
}
