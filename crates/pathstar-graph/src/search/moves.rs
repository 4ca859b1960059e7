//! The moves of one query, and the way back from a search's links to a path.
//!
//! On the skeleton, a search sees the junctions, the shortcuts across closed regions, and every
//! edge of the open ones. Both directions see the same graph, as bidirectional search requires.

use pathstar_core::SearchError;
use pathstar_core::engine::{DenseStore, Expand, NO_LINK, NodeId, Sink, Store};

use super::Marks;
use crate::map::adjacency::{Adjacency, Hop};
use crate::map::layout::Layout;
use crate::map::network::Direction;
use crate::{Graph, GraphRoute};

#[derive(Clone, Copy)]
pub(crate) struct Moves<'a> {
    layout: &'a Layout,
    pub marks: &'a Marks,
    plain: &'a Adjacency,
    /// The plain hops, if the skeleton is not in use.
    pub skeleton: &'a Adjacency,
    /// The ids below this move on the skeleton. Zero if it is not in use.
    junctions: NodeId,
    pub typical_cost: f64,
    /// What every open edge counts as, in breadth-first search.
    fixed_step: Option<f64>,
    /// The ids below this need no filter, except at a gate.
    ordinary: NodeId,
}

impl<'a> Moves<'a> {
    /// Moves that skip chains and dead ends if `skips` is set and the graph has a skeleton.
    pub fn new(graph: &'a Graph, direction: Direction, marks: &'a Marks, skips: bool) -> Self {
        let network = graph.network(direction);
        let skeleton = network.skeleton.as_ref().filter(|_| skips);
        Self {
            layout: &graph.layout,
            marks,
            plain: &network.plain,
            skeleton: skeleton.unwrap_or(&network.plain),
            junctions: skeleton.map_or(0, |_| graph.layout.junctions),
            typical_cost: network.typical_cost(skips),
            fixed_step: None,
            ordinary: match skeleton {
                _ if marks.avoids_anything() => 0,
                Some(_) => graph.layout.junctions,
                None => NodeId::MAX,
            },
        }
    }

    pub fn with_fixed_step(self, step: f64) -> Self {
        Self { fixed_step: Some(step), ordinary: 0, ..self }
    }

    /// The open edges that the query may take from a node.
    #[inline]
    pub fn edges_from(&self, id: NodeId) -> impl Iterator<Item = &'a Hop> + use<'a> {
        let marks = self.marks;
        self.plain.hops(id).iter().filter(|hop| hop.cost.is_finite() && marks.allows(hop))
    }

    /// The hops that the query may take from a junction to others.
    #[inline]
    fn shortcuts_from(&self, id: NodeId) -> impl Iterator<Item = &'a Hop> + use<'a> {
        let marks = self.marks;
        let crosses_open_region =
            |hop: &Hop| hop.chain().is_some_and(|region| marks.is_open(region));
        self.skeleton
            .hops(id)
            .iter()
            .filter(move |hop| marks.allows(hop) && !crosses_open_region(hop))
    }

    /// Whether the node's moves are all its hops in [`skeleton`](Self::skeleton), and no others.
    #[inline(always)]
    pub fn is_ordinary(&self, id: NodeId) -> bool {
        id < self.ordinary && (id >= self.junctions || !self.marks.is_gate(id))
    }

    #[inline(never)]
    pub fn expand_filtered(
        &self,
        id: NodeId,
        cost: f64,
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        let mut offer =
            |hop: &Hop| sink.offer(hop.head, cost + self.fixed_step.unwrap_or(hop.cost), id);
        if id >= self.junctions {
            return self.edges_from(id).try_for_each(offer);
        }
        self.shortcuts_from(id).try_for_each(&mut offer)?;
        if self.marks.is_gate(id) {
            let region = |hop: &Hop| self.layout.region_number(hop.head);
            let is_open = |hop: &&Hop| region(hop).is_some_and(|region| self.marks.is_open(region));
            self.edges_from(id).filter(is_open).try_for_each(offer)?;
        }
        Ok(())
    }

    /// Fills in the nodes, the edges and the cost of the path through `stops`, which a search with
    /// these moves has linked. Between two stops it takes the cheapest way, as the search did.
    pub fn unpack(&self, stops: &[NodeId], route: &mut GraphRoute) {
        let (mut at, mut cost) = (stops[0], 0.0);
        route.path.push(self.layout.index(at));
        let mut step_to = |next: NodeId| {
            let hop = cheapest_to(next, self.edges_from(at));
            route.path.push(self.layout.index(next));
            route.edges.push(hop.edge);
            (at, cost) = (next, cost + hop.cost);
        };
        for pair in stops.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let on_skeleton = from.max(to) < self.junctions;
            match on_skeleton
                .then(|| cheapest_to(to, self.shortcuts_from(from)))
                .and_then(Hop::chain)
            {
                Some(region) => {
                    self.layout.regions[region as usize].crossing(from).for_each(&mut step_to)
                }
                None => step_to(to),
            }
        }
        route.cost = Some(cost);
    }
}

/// Of equally cheap hops, the first.
#[inline]
fn cheapest_to<'a>(head: NodeId, hops: impl Iterator<Item = &'a Hop>) -> &'a Hop {
    let parallel = hops.filter(|hop| hop.head == head);
    parallel.min_by_key(|hop| hop.cost.to_bits()).expect("the search came this way")
}

/// A node, then each before it, back to its start.
pub(super) fn lineage(store: &DenseStore, id: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(id), |&id| Some(store.link(id)).filter(|&link| link != NO_LINK))
}

/// The nodes from a start to this one.
pub(super) fn stops_to(store: &DenseStore, id: NodeId) -> Vec<NodeId> {
    let mut stops: Vec<NodeId> = lineage(store, id).collect();
    stops.reverse();
    stops
}

impl Expand<DenseStore> for Moves<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        id: NodeId,
        cost: f64,
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        if !self.is_ordinary(id) {
            return self.expand_filtered(id, cost, sink);
        }
        // The store takes no infinite cost, so a closed edge needs no test.
        for hop in self.skeleton.hops(id) {
            sink.offer(hop.head, cost + hop.cost, id)?;
        }
        Ok(())
    }
}
