//! Spaces that move one cell at a time. A node's link is the direction of the move into it.

use pathstar_core::SearchError;
use pathstar_core::engine::{DenseStore, Expand, NodeId, Sink, Store};

use super::Plan;
use crate::Grid;
use crate::map::canonical::Canonical;
use crate::map::direction::each;
use crate::map::layout::Layout;
use crate::map::terrain::Terrain;

/// What multiplies the length of each move from a cell. The value for an illegal move is unused.
pub(crate) trait StepCosts: Copy {
    fn around(self, layout: &Layout, id: NodeId) -> [f64; 8];
}

#[derive(Clone, Copy)]
pub(crate) struct Even;

impl StepCosts for Even {
    #[inline(always)]
    fn around(self, _: &Layout, _: NodeId) -> [f64; 8] {
        [1.0; 8]
    }
}

impl<T: Copy + Into<f64>> StepCosts for &[T] {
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

/// Every legal move among the first `DIRECTIONS`.
pub(crate) struct Steps<'a, C, const DIRECTIONS: usize> {
    layout: Layout,
    moves: &'a [u8],
    costs: C,
    diagonal: f64,
    allowed: u8,
    /// 4 to offer diagonals first, else 0. Of equals, a straight move should leave the queue first.
    rotation: u32,
}

impl<'a, C, const DIRECTIONS: usize> Steps<'a, C, DIRECTIONS> {
    pub fn new(grid: &'a Grid, plan: &Plan, costs: C) -> Self {
        Self {
            layout: grid.layout,
            moves: &grid.moves,
            costs,
            diagonal: plan.lengths[4],
            allowed: Canonical::of(grid.rules).successors[8][255],
            rotation: if plan.buckets_per_unit.is_some() { 4 } else { 0 },
        }
    }
}

impl<C: StepCosts, const DIRECTIONS: usize> Expand<DenseStore> for Steps<'_, C, DIRECTIONS> {
    #[inline(always)]
    fn expand(
        &mut self,
        id: NodeId,
        cost: f64,
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        // Most neighbours are no better reached from here, and which ones cannot be predicted. So
        // all are compared without a branch, and only the few that gain are offered.
        let known = self.layout.around(sink.store().nodes(), id);
        let mut costs = self.costs.around(&self.layout, id);
        let mut gains = 0;
        for direction in (0..DIRECTIONS).rev() {
            let step = costs[direction];
            costs[direction] = cost + if direction < 4 { step } else { step * self.diagonal };
            gains = gains << 1 | u8::from(known[direction].is_beaten_by(costs[direction]));
        }
        gains &= self.moves[id as usize] & self.allowed;
        let rotation = if DIRECTIONS == 8 { self.rotation } else { 0 };
        for bit in each(gains.rotate_left(rotation)) {
            let direction = (bit ^ rotation as usize) % DIRECTIONS;
            sink.offer(self.layout.step(id, direction), costs[direction], direction as u32)?;
        }
        Ok(())
    }
}

/// Only the canonical moves, on even ground.
pub(crate) struct CanonicalSteps<'a> {
    layout: Layout,
    moves: &'a [u8],
    canonical: &'a Canonical,
    lengths: [f64; 8],
}

impl<'a> CanonicalSteps<'a> {
    pub fn new(grid: &'a Grid, plan: &Plan) -> Self {
        let canonical = Canonical::of(grid.rules);
        Self { layout: grid.layout, moves: &grid.moves, canonical, lengths: plan.lengths }
    }
}

impl Expand<DenseStore> for CanonicalSteps<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        id: NodeId,
        cost: f64,
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        let arrival = sink.store().link(id).min(8) as usize;
        let legal = self.moves[id as usize] as usize;
        for direction in each(self.canonical.successors[arrival][legal]) {
            let next = self.layout.step(id, direction);
            sink.offer(next, cost + self.lengths[direction], direction as u32)?;
        }
        Ok(())
    }
}
