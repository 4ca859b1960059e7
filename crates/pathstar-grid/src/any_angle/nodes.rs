//! The nodes of a search: corners, the start and the goal, and then beams put off until later.

use pathstar_core::engine::{DenseStore, Improvement, NodeId, Store};

use super::fans::Turn;
use super::sweep::Beam;

pub enum Node {
    Place(NodeId),
    Beam(Waiting),
}

/// A beam on the open list. It is queued once, so closing it frees its slot.
#[derive(Clone, Copy)]
pub struct Waiting {
    pub beam: Beam,
    pub turn: Turn,
    /// The cost of the beam's origin when it was cast.
    pub origin_cost: f64,
    /// A lower bound on the cost from its front to the goal.
    pub estimate: f64,
}

/// A link is a node's parent, or a beam's origin.
pub struct Nodes {
    pub places: DenseStore,
    first_beam: NodeId,
    beams: Vec<(Waiting, f64, NodeId)>,
    spent: Vec<NodeId>,
}

impl Nodes {
    pub fn new(places: usize) -> Self {
        Self {
            places: DenseStore::new(places),
            first_beam: places as NodeId,
            beams: Vec::new(),
            spent: Vec::new(),
        }
    }

    #[inline(always)]
    fn record(&self, id: NodeId) -> Option<&(Waiting, f64, NodeId)> {
        id.checked_sub(self.first_beam).map(|index| &self.beams[index as usize])
    }

    #[inline(always)]
    pub fn beam(&self, id: NodeId) -> Option<&Waiting> {
        self.record(id).map(|record| &record.0)
    }
}

impl Store for Nodes {
    type Node = Node;
    type Cost = f64;

    #[inline(always)]
    fn improve(
        &mut self,
        node: Node,
        cost: f64,
        link: u32,
        reopen: bool,
    ) -> Option<(NodeId, Improvement)> {
        match node {
            Node::Place(id) => self.places.improve(id, cost, link, reopen),
            Node::Beam(waiting) => {
                let record = (waiting, cost, link);
                let id = self.spent.pop().unwrap_or(self.first_beam + self.beams.len() as NodeId);
                match self.beams.get_mut((id - self.first_beam) as usize) {
                    Some(slot) => *slot = record,
                    None => self.beams.push(record),
                }
                Some((id, Improvement::Opened))
            }
        }
    }

    /// A beam is outdated once its origin is reached more cheaply.
    #[inline(always)]
    fn open_cost(&self, id: NodeId) -> Option<f64> {
        match self.record(id) {
            Some((waiting, cost, origin)) => {
                (waiting.origin_cost == self.places.cost(*origin)).then_some(*cost)
            }
            None => self.places.open_cost(id),
        }
    }

    #[inline(always)]
    fn close(&mut self, id: NodeId) {
        if id < self.first_beam {
            self.places.close(id);
        } else {
            self.spent.push(id);
        }
    }

    #[inline(always)]
    fn cost(&self, id: NodeId) -> f64 {
        self.record(id).map_or_else(|| self.places.cost(id), |record| record.1)
    }

    #[inline(always)]
    fn link(&self, id: NodeId) -> u32 {
        self.record(id).map_or_else(|| self.places.link(id), |record| record.2)
    }

    fn find(&self, other: &Self, id: NodeId) -> Option<NodeId> {
        (id < self.first_beam).then(|| self.places.find(&other.places, id))?
    }

    fn bytes(&self) -> usize {
        self.places.bytes() + size_of_val(self.beams.as_slice())
    }

    fn clear(&mut self) {
        self.places.clear();
        self.beams.clear();
        self.spent.clear();
    }
}
