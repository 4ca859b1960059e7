//! Spaces that move one cell at a time. A node's link is the direction of the move into it.

use pathstar_core::SearchError;
use pathstar_core::engine::{
    DenseNode, DenseStore, Expand, MAX_OFFERS, MAX_WAVE, NodeId, Sink, Store,
};
use wide::f64x4;

use super::Plan;
use crate::Grid;
use crate::map::canonical::Canonical;
use crate::map::direction::LISTS;
use crate::map::layout::Layout;
use crate::map::terrain::Terrain;

/// What multiplies the length of each move from a cell. The value for an illegal move is unused.
pub(crate) trait StepCosts: Copy {
    /// Whether sums of the same steps in another order may differ by rounding.
    const ROUNDS: bool = true;

    fn around(self, layout: &Layout, id: NodeId) -> [f64; 8];
}

#[derive(Clone, Copy)]
pub(crate) struct Even;

impl StepCosts for Even {
    const ROUNDS: bool = false;

    #[inline(always)]
    fn around(self, _: &Layout, _: NodeId) -> [f64; 8] {
        [1.0; 8]
    }
}

impl<T: Copy + Into<f64>> StepCosts for &[T] {
    const ROUNDS: bool = size_of::<T>() > 1;

    #[inline(always)]
    fn around(self, layout: &Layout, id: NodeId) -> [f64; 8] {
        let cells = layout.around(self, id);
        std::array::from_fn(|direction| (*cells[direction]).into())
    }
}

/// Costs of any kind behind a branch, for searches that are not worth a copy of the loop for each.
#[derive(Clone, Copy)]
pub(crate) struct AnyCosts<'a> {
    pub terrain: Option<&'a Terrain>,
    /// The search runs against the moves, so the cell that they enter is the one being expanded.
    pub backward: bool,
}

impl StepCosts for AnyCosts<'_> {
    #[inline(always)]
    fn around(self, layout: &Layout, id: NodeId) -> [f64; 8] {
        match self.terrain {
            None => Even.around(layout, id),
            Some(terrain) if self.backward => [terrain.cost(id); 8],
            Some(Terrain { floats: Some(floats), .. }) => floats.as_slice().around(layout, id),
            Some(terrain) => terrain.bytes.as_slice().around(layout, id),
        }
    }
}

/// The node being expanded.
pub(crate) struct Source<'a> {
    layout: &'a Layout,
    store: &'a DenseStore,
    id: NodeId,
    legal: u8,
    diagonal: f64,
}

/// Picks the moves worth offering.
pub(crate) trait Choice {
    /// Gives the set of moves, and fills in the cost of the path through each of the first
    /// `DIRECTIONS`.
    fn choose<const DIRECTIONS: usize>(&self, source: Source, costs: &mut [f64; 8]) -> u8;
}

/// The legal moves that beat their target's best known cost. Most do not, and which ones cannot be
/// predicted, so all are compared at once.
pub(crate) struct Gainful<C>(pub C);

impl<C: StepCosts> Choice for Gainful<C> {
    #[inline(always)]
    fn choose<const DIRECTIONS: usize>(&self, source: Source, costs: &mut [f64; 8]) -> u8 {
        let Source { layout, store, id, legal, diagonal } = source;
        let (known, steps) = (layout.around(store.nodes(), id), self.0.around(layout, id));
        let (cost, mut gains) = (f64x4::splat(store.cost(id)), 0);
        for (first, length) in [(0, 1.0), (4, diagonal)] {
            if first < DIRECTIONS {
                let four = [first, first + 1, first + 2, first + 3];
                let sums = cost + f64x4::from(four.map(|d| steps[d])) * f64x4::splat(length);
                costs[first..first + 4].copy_from_slice(&sums.to_array());
                let clear_of_noise =
                    if C::ROUNDS { sums * f64x4::splat(1.0 + 1e-14) } else { sums };
                gains |= DenseNode::beaten(four.map(|d| known[d]), clear_of_noise) << first;
            }
        }
        gains & legal
    }
}

/// Only the canonical moves, on even ground.
impl Choice for &Canonical {
    #[inline(always)]
    fn choose<const DIRECTIONS: usize>(&self, source: Source, costs: &mut [f64; 8]) -> u8 {
        let cost = source.store.cost(source.id);
        costs[..4].fill(cost + 1.0);
        costs[4..].fill(cost + source.diagonal);
        self.successors[source.store.link(source.id).min(8) as usize][source.legal as usize]
    }
}

/// Moves to the neighbours in the first `DIRECTIONS`.
pub(crate) struct Steps<'a, C, const DIRECTIONS: usize> {
    layout: Layout,
    moves: &'a [u8],
    choice: C,
    diagonal: f64,
    allowed: u8,
    /// The log of the distance to the goal. Waves begin only after more expansions than that way
    /// takes, so a search across open ground still runs straight there, and then widen gradually.
    wave_shift: u32,
    offers: Offers,
}

/// The moves chosen for a wave.
struct Offers {
    /// The target of each move of each node, and the cost of the path through it.
    targets: [[NodeId; 8]; MAX_WAVE],
    costs: [[f64; 8]; MAX_WAVE],
    /// Indices into those, with room to write eight at a time.
    chosen: [u8; MAX_OFFERS + 8],
}

impl<'a, C, const DIRECTIONS: usize> Steps<'a, C, DIRECTIONS> {
    /// `distance` is the number of straight steps from the start to the goal on open ground.
    #[inline(always)]
    pub fn new(grid: &'a Grid, plan: &Plan, choice: C, distance: u32) -> Self {
        Self {
            layout: grid.layout,
            moves: &grid.moves,
            choice,
            diagonal: plan.lengths[4],
            allowed: Canonical::of(grid.rules).successors[8][255],
            wave_shift: (distance | 1).ilog2(),
            offers: Offers { targets: [[0; 8]; _], costs: [[0.0; 8]; _], chosen: [0; _] },
        }
    }

    /// Fills in `offers`, and gives their number.
    #[inline(never)]
    fn choose(&mut self, ids: &[NodeId], store: &DenseStore) -> usize
    where
        C: Choice,
    {
        let Self { layout, diagonal, offers: Offers { targets, costs, chosen }, .. } = self;
        let (mut count, mut first_move) = (0, 0u64);
        for ((&id, targets), costs) in ids.iter().zip(targets).zip(costs) {
            let legal = self.moves[id as usize];
            let source = Source { layout, store, id, legal, diagonal: *diagonal };
            let set = self.choice.choose::<DIRECTIONS>(source, costs) & self.allowed;
            (0..DIRECTIONS).for_each(|direction| targets[direction] = layout.step(id, direction));
            let (directions, len) = LISTS[set as usize];
            chosen[count % MAX_OFFERS..][..8]
                .copy_from_slice(&(directions + first_move).to_le_bytes());
            count += len;
            first_move = first_move.wrapping_add(u64::from_le_bytes([8; 8]));
        }
        count
    }
}

impl<C: Choice, const DIRECTIONS: usize> Expand<DenseStore> for Steps<'_, C, DIRECTIONS> {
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
        if expanded >> self.wave_shift < 2 {
            1
        } else {
            (expanded << 2 >> self.wave_shift) as usize
        }
    }

    #[inline(always)]
    fn expand_wave(
        &mut self,
        ids: &[NodeId],
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        let count = self.choose(ids, sink.store());
        let Offers { targets, costs, chosen } = &self.offers;
        sink.offer_all(count, |index| {
            let at = chosen[index] as usize;
            (targets.as_flattened()[at], costs.as_flattened()[at], at as u32 % 8)
        })
    }
}
