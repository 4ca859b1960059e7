//! The space that moves one cell at a time. A node's link is the direction of the move into it, or
//! from [`FIRST_PORTAL`] up the portal taken.

use pathstar_core::SearchError;
use pathstar_core::engine::{
    DenseNode, DenseStore, Expand, MAX_OFFERS, MAX_WAVE, NodeId, Sink, Store, prefetch,
};
use wide::f64x4;

use super::Plan;
use super::mover::Mover;
use crate::Moves;
use crate::map::canonical::Canonical;
use crate::map::direction::LISTS;

pub(crate) const FIRST_PORTAL: u32 = 8;

/// A path must gain this factor, so that sums of the same steps in another order count as equal.
const ROUNDING_NOISE: f64 = 1.0 + 1e-14;

/// A map of fractional costs and up to this many cells stays in the cache by itself.
const CACHED_CELLS: usize = 1 << 19;

/// The moves chosen for a wave.
pub(crate) struct Offers {
    /// The target of each move of each node, and the cost of the path through it.
    targets: [[NodeId; 8]; MAX_WAVE],
    costs: [[f64; 8]; MAX_WAVE],
    /// Indices into those, with room to write eight at a time.
    chosen: [u8; MAX_OFFERS + 8],
    /// How many nodes and how many chosen moves there are so far.
    nodes: usize,
    count: usize,
}

impl Default for Offers {
    fn default() -> Self {
        Self { targets: [[0; 8]; _], costs: [[0.0; 8]; _], chosen: [0; _], nodes: 0, count: 0 }
    }
}

impl Offers {
    /// Adds the set of moves that `choose` gives for each node. Each use is a
    /// small function of its own, which keeps its loop in registers.
    #[inline(never)]
    fn gather(
        &mut self,
        ids: &[NodeId],
        choose: impl Fn(NodeId, &mut [NodeId; 8], &mut [f64; 8]) -> u8,
    ) {
        const EIGHTS: u64 = u64::from_le_bytes([8; 8]);
        let (mut count, mut first_move) = (self.count, EIGHTS.wrapping_mul(self.nodes as u64));
        let rows = self.targets[self.nodes..].iter_mut().zip(&mut self.costs[self.nodes..]);
        for (&id, (targets, costs)) in ids.iter().zip(rows) {
            let (directions, len) = LISTS[choose(id, targets, costs) as usize];
            self.chosen[count % MAX_OFFERS..][..8]
                .copy_from_slice(&(directions + first_move).to_le_bytes());
            count += len;
            first_move = first_move.wrapping_add(EIGHTS);
        }
        (self.nodes, self.count) = (self.nodes + ids.len(), count);
    }
}

/// Fills in the cost through each of the first `DIRECTIONS` moves, and gives those that beat their
/// target's best. Most do not, and which ones cannot be predicted, so all are compared at once.
#[inline(always)]
fn gainful<const DIRECTIONS: usize>(
    cost: f64,
    rates: [f64; 8],
    diagonal: f64,
    known: [&DenseNode; 8],
    costs: &mut [f64; 8],
) -> u8 {
    let mut gains = 0;
    for (first, length) in [(0, 1.0), (4, diagonal)] {
        if first < DIRECTIONS {
            let four = [first, first + 1, first + 2, first + 3];
            let sums = f64x4::splat(cost) + f64x4::from(four.map(|d| rates[d])) * length;
            costs[first..first + 4].copy_from_slice(&sums.to_array());
            gains |= DenseNode::beaten(four.map(|d| known[d]), sums * ROUNDING_NOISE) << first;
        }
    }
    gains
}

pub(crate) struct Steps<'a> {
    pub plan: &'a Plan<'a>,
    pub mover: Mover<'a>,
    /// Follow only canonical paths. The ground must be even and the query plain.
    pub canonical: bool,
    /// The steps to the goal on open ground. Waves begin only after that many expansions, so that a
    /// search across open ground still runs straight there, and then widen gradually.
    pub distance: u32,
    pub offers: &'a mut Offers,
}

impl Steps<'_> {
    #[inline(always)]
    fn choose(&mut self, ids: &[NodeId], store: &DenseStore) {
        (self.offers.nodes, self.offers.count) = (0, 0);
        if self.canonical {
            self.choose_canonical(ids, store);
        } else if self.plan.is_plain {
            self.choose_unhindered(ids, store);
        } else if self.plan.table.is_some() {
            self.choose_by_mover(ids, store);
        } else {
            // Even on a map with barriers or blocked cells, most cells have none beside them.
            let (mut kinds, mut lens) = ([[0; MAX_WAVE]; 2], [0; 2]);
            for &id in ids {
                let is_hindered = self.mover.is_hindered(id);
                (kinds[0][lens[0] % MAX_WAVE], kinds[1][lens[1] % MAX_WAVE]) = (id, id);
                lens = [lens[0] + usize::from(!is_hindered), lens[1] + usize::from(is_hindered)];
            }
            self.choose_unhindered(&kinds[0][..lens[0]], store);
            if lens[1] > 0 {
                self.choose_by_mover(&kinds[1][..lens[1]], store);
            }
        }
    }

    /// Starts loading what the chosen moves will need, where that is seldom in the cache.
    #[inline(always)]
    fn look_ahead(&self, store: &DenseStore) {
        let (grid, Offers { targets, chosen, count, .. }) = (self.plan.grid(), &*self.offers);
        let moves = || chosen[..*count].iter().map(|&at| at as usize);
        if let Some(landmarks) = self.plan.landmarks {
            moves().for_each(|at| landmarks.prefetch(targets.as_flattened()[at]));
        }
        if let Some(costs) = grid.terrain.floats.as_deref().filter(|all| all.len() > CACHED_CELLS) {
            for beyond in moves().map(|at| grid.layout.step(targets.as_flattened()[at], at % 8)) {
                prefetch(store.nodes(), beyond as usize);
                prefetch(costs, beyond as usize);
            }
        }
    }

    #[inline(always)]
    fn choose_canonical(&mut self, ids: &[NodeId], store: &DenseStore) {
        let (grid, diagonal) = (self.plan.grid(), self.plan.lengths[4]);
        let (table, layout, moves) =
            (Canonical::of(grid.rules), grid.layout, grid.moves.as_slice());
        self.offers.gather(ids, move |id, targets, costs| {
            *targets = layout.offsets.map(|offset| id.wrapping_add(offset));
            costs[..4].fill(store.cost(id) + 1.0);
            costs[4..].fill(store.cost(id) + diagonal);
            table.successors[store.link(id).min(8) as usize][moves[id as usize] as usize]
        });
    }

    #[inline(always)]
    fn choose_by_mover(&mut self, ids: &[NodeId], store: &DenseStore) {
        let (mover, diagonal) = (self.mover, self.plan.lengths[4]);
        self.offers.gather(ids, move |id, targets, costs| {
            let exits = mover.exits(id);
            *targets = exits.targets.ids;
            let known = exits.targets.entries(store.nodes());
            exits.legal & gainful::<8>(store.cost(id), exits.rates, diagonal, known, costs)
        });
    }

    /// Reads the map's own bytes of legal moves and costs.
    #[inline(always)]
    fn choose_unhindered(&mut self, ids: &[NodeId], store: &DenseStore) {
        let (geometry, moves) = (self.mover.geometry, self.plan.grid().moves.as_slice());
        match geometry.rules.moves {
            Moves::Four => self.among::<4>(ids, store, move |id| moves[id as usize]),
            Moves::Eight => self.among::<8>(ids, store, move |id| moves[id as usize]),
            Moves::Hex => {
                let sides = geometry.hex_sides();
                self.among::<8>(ids, store, move |id| moves[id as usize] & sides(id));
            }
        }
    }

    #[inline(always)]
    fn among<const DIRECTIONS: usize>(
        &mut self,
        ids: &[NodeId],
        store: &DenseStore,
        legal: impl Fn(NodeId) -> u8,
    ) {
        let (layout, terrain) = (self.plan.grid().layout, &self.plan.grid().terrain);
        match (terrain.floats.as_deref(), terrain.bytes.as_slice()) {
            _ if !self.plan.reads_costs => {
                self.at_rates::<DIRECTIONS>(ids, store, legal, |_| [1.0; 8])
            }
            // Against the moves, the cell that they enter is the one being expanded.
            _ if self.mover.backward => {
                self.at_rates::<DIRECTIONS>(ids, store, legal, |id| [terrain.cost(id); 8])
            }
            (Some(floats), _) => self.at_rates::<DIRECTIONS>(ids, store, legal, move |id| {
                layout.around(floats, id).map(|cost| *cost)
            }),
            (None, bytes) => self.at_rates::<DIRECTIONS>(ids, store, legal, move |id| {
                layout.around(bytes, id).map(|&byte| byte.into())
            }),
        }
    }

    #[inline(always)]
    fn at_rates<const DIRECTIONS: usize>(
        &mut self,
        ids: &[NodeId],
        store: &DenseStore,
        legal: impl Fn(NodeId) -> u8,
        rates: impl Fn(NodeId) -> [f64; 8],
    ) {
        let (layout, nodes, diagonal) =
            (self.plan.grid().layout, store.nodes(), self.plan.lengths[4]);
        self.offers.gather(ids, move |id, targets, costs| {
            (0..DIRECTIONS).for_each(|direction| targets[direction] = layout.step(id, direction));
            let (cost, known) = (nodes[id as usize].cost(), layout.around(nodes, id));
            legal(id) & gainful::<DIRECTIONS>(cost, rates(id), diagonal, known, costs)
        });
    }
}

impl Expand<DenseStore> for Steps<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        id: NodeId,
        _: f64,
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        self.expand_wave(&[id], sink)
    }

    #[inline(always)]
    fn wave(&self, expanded: u64) -> usize {
        if expanded <= self.distance.into() {
            1
        } else {
            (expanded << 3 >> (self.distance | 1).ilog2()) as usize
        }
    }

    #[inline(always)]
    fn expand_wave(
        &mut self,
        ids: &[NodeId],
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        self.choose(ids, sink.store());
        self.look_ahead(sink.store());
        let Offers { targets, costs, chosen, count, .. } = &*self.offers;
        sink.offer_all(*count, |index| {
            let at = chosen[index] as usize;
            (targets.as_flattened()[at], costs.as_flattened()[at], at as u32 % 8)
        })?;
        for &id in if self.mover.has_portals() { ids } else { &[] } {
            for (index, exit, fare) in self.mover.portals(id) {
                sink.offer(exit, sink.store().cost(id) + fare, FIRST_PORTAL + index)?;
            }
        }
        Ok(())
    }
}
