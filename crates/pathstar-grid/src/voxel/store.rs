//! What a search remembers of each voxel, in the bricks that it has reached.
//!
//! A node's id is its page's number and its offset there. Its link is the move into it.

use pathstar_core::engine::{Improvement, NodeId, Store};

use super::bricks::{BRICK, Bricks, offset};
use super::moves::{NO_MOVE, STEPS};
use super::{Place, between, moved};

const CLOSED: u8 = 128;

/// Sums of the same steps in another order differ by less than this share, and reopen nothing.
const ROUNDING_NOISE: f64 = 1e-14;

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Node {
    cost: f64,
    /// The link, and [`CLOSED`].
    state: u8,
}

pub(super) struct BrickStore(Bricks<[Node; BRICK]>);

impl BrickStore {
    pub fn new(size: [u32; 3]) -> Self {
        Self(Bricks::new(size, [Node { cost: f64::INFINITY, state: NO_MOVE as u8 }; BRICK]))
    }

    #[inline(always)]
    fn node(&self, id: NodeId) -> Node {
        self.0.pages.as_flattened()[id as usize]
    }

    #[inline(always)]
    pub fn place(&self, id: NodeId) -> Place {
        let within = [id & 7, id >> 3 & 7, id >> 6 & 7].map(|along| along as i32);
        moved(self.0.corners[id as usize / BRICK], within)
    }

    /// The best known cost of any place on the map, or infinity.
    #[inline(always)]
    pub fn cost_at(&self, place: Place) -> f64 {
        self.0.page(place)[offset(place)].cost
    }

    /// The way from a place that has been reached back to the search's start.
    pub fn trail(&self, from: Place) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(from), |&place| {
            let link = self.0.page(place)[offset(place)].state & !CLOSED;
            STEPS.get(usize::from(link)).map(|&step| between(step, place))
        })
    }

    /// The places that have been expanded, and their costs.
    pub fn closed(&self) -> impl Iterator<Item = (Place, f64)> {
        let ids = BRICK as NodeId..(self.0.pages.len() * BRICK) as NodeId;
        ids.filter(|&id| self.open_cost(id).is_none()).map(|id| (self.place(id), self.cost(id)))
    }
}

impl Store for BrickStore {
    type Node = Place;
    type Cost = f64;

    #[inline(always)]
    fn improve(
        &mut self,
        place: Place,
        cost: f64,
        link: u32,
        reopen: bool,
    ) -> Option<(NodeId, Improvement)> {
        let id = self.0.claim(place) * BRICK + offset(place);
        let node = &mut self.0.pages.as_flattened_mut()[id];
        let known = node.cost;
        let improvement = match node.state {
            _ if cost >= known => return None,
            CLOSED.. if !reopen || known - cost < known * ROUNDING_NOISE => return None,
            CLOSED.. => Improvement::Reopened,
            _ if known == f64::INFINITY => Improvement::Opened,
            _ => Improvement::Updated,
        };
        *node = Node { cost, state: link.min(NO_MOVE as u32) as u8 };
        Some((id as NodeId, improvement))
    }

    #[inline(always)]
    fn open_cost(&self, id: NodeId) -> Option<f64> {
        let node = self.node(id);
        (node.state < CLOSED).then_some(node.cost)
    }

    #[inline(always)]
    fn close(&mut self, id: NodeId) {
        self.0.pages.as_flattened_mut()[id as usize].state |= CLOSED;
    }

    #[inline(always)]
    fn cost(&self, id: NodeId) -> f64 {
        self.node(id).cost
    }

    #[inline(always)]
    fn link(&self, id: NodeId) -> u32 {
        (self.node(id).state & !CLOSED).into()
    }

    fn find(&self, other: &Self, id: NodeId) -> Option<NodeId> {
        let place = other.place(id);
        let id = self.0.number(place) * BRICK + offset(place);
        self.cost_at(place).is_finite().then_some(id as NodeId)
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.0.pages[1..])
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}
