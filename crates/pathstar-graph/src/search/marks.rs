//! What one query says about nodes, edges and regions: its goals, what it avoids, and where it
//! must leave the skeleton.

use pathstar_core::engine::NodeId;

use crate::map::adjacency::Hop;
use crate::map::layout::Layout;
use crate::{EdgeIndex, Graph, GraphOptions};

const GOAL: u8 = 1;
const AVOIDED: u8 = 2;
const ENDS_AVOIDED_EDGE: u8 = 4;
/// A junction beside an open region.
const GATE: u8 = 8;
const OPEN: u8 = 1;

/// A byte of flags for each item, cleared in time proportional to those set.
struct Flags {
    bytes: Vec<u8>,
    touched: Vec<u32>,
}

impl Flags {
    fn new(len: usize) -> Self {
        Self { bytes: vec![0; len], touched: Vec::new() }
    }

    fn set(&mut self, item: u32, flag: u8) {
        self.bytes[item as usize] |= flag;
        self.touched.push(item);
    }

    #[inline(always)]
    fn has(&self, item: u32, flag: u8) -> bool {
        self.bytes[item as usize] & flag != 0
    }

    fn clear(&mut self) {
        self.touched.drain(..).for_each(|item| self.bytes[item as usize] = 0);
    }
}

/// Invariant: a region that holds anything marked is open, and so is searched edge by edge.
pub(crate) struct Marks {
    nodes: Flags,
    regions: Flags,
    /// Sorted.
    avoided_edges: Vec<EdgeIndex>,
    avoids: bool,
}

impl Marks {
    pub fn new(layout: &Layout) -> Self {
        let (nodes, regions) = (Flags::new(layout.len()), Flags::new(layout.regions.len()));
        Self { nodes, regions, avoided_edges: Vec::new(), avoids: false }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.regions.clear();
        self.avoided_edges.clear();
        self.avoids = false;
    }

    /// Forgets the last query, and marks a new one whose options have been checked.
    pub fn begin(
        &mut self,
        graph: &Graph,
        starts: &[NodeId],
        goals: &[NodeId],
        options: &GraphOptions,
    ) {
        let layout = &graph.layout;
        self.clear();
        starts.iter().chain(goals).for_each(|&end| self.open_region_of(layout, end));
        goals.iter().for_each(|&goal| self.nodes.set(goal, GOAL));
        let avoided_nodes = options.avoid_nodes.iter().map(|&node| layout.id(node));
        self.avoid(graph, avoided_nodes, &options.avoid_edges);
    }

    pub fn avoid(
        &mut self,
        graph: &Graph,
        nodes: impl Iterator<Item = NodeId>,
        edges: &[EdgeIndex],
    ) {
        let layout = &graph.layout;
        let ends = edges.iter().map(|&edge| graph.edges()[edge as usize]);
        let ends = ends.flat_map(|edge| [edge.from, edge.to].map(|end| layout.id(end)));
        for (id, flag) in
            nodes.map(|id| (id, AVOIDED)).chain(ends.map(|id| (id, ENDS_AVOIDED_EDGE)))
        {
            self.nodes.set(id, flag);
            self.open_region_of(layout, id);
            self.avoids = true;
        }
        self.avoided_edges.extend(edges);
        self.avoided_edges.sort_unstable();
    }

    fn open_region_of(&mut self, layout: &Layout, id: NodeId) {
        if let Some(number) = layout.region_number(id) {
            self.regions.set(number, OPEN);
            layout.regions[number as usize]
                .gates
                .iter()
                .for_each(|&gate| self.nodes.set(gate, GATE));
        }
    }

    #[inline(always)]
    pub fn is_goal(&self, id: NodeId) -> bool {
        self.nodes.has(id, GOAL)
    }

    #[inline(always)]
    pub fn is_gate(&self, id: NodeId) -> bool {
        self.nodes.has(id, GATE)
    }

    pub fn is_avoided(&self, id: NodeId) -> bool {
        self.nodes.has(id, AVOIDED)
    }

    #[inline]
    pub fn avoids_edge(&self, edge: EdgeIndex) -> bool {
        self.avoided_edges.binary_search(&edge).is_ok()
    }

    pub fn avoids_anything(&self) -> bool {
        self.avoids
    }

    #[inline]
    pub fn is_open(&self, region: u32) -> bool {
        self.regions.has(region, OPEN)
    }

    #[inline]
    pub fn allows(&self, hop: &Hop) -> bool {
        !self.nodes.has(hop.head, AVOIDED | ENDS_AVOIDED_EDGE)
            || !self.is_avoided(hop.head) && !self.avoids_edge(hop.edge)
    }
}
