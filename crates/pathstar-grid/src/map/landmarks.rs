//! Lower bounds from exact distances to and from a few cells (Goldberg and Harrelson, 2005).
//!
//! Each cell has a row of potentials: its distance to a landmark, or minus that from one. By the
//! triangle inequality, no path from a cell to the goal costs less than any potential falls.

use pathstar_core::engine::NodeId;
use pathstar_core::{Limits, SearchOptions, Status};
use wide::f32x4;

use crate::search::{Plan, Purpose, Query};
use crate::{Cell, Grid, GridOptions};

#[derive(Clone)]
pub(crate) struct Landmarks {
    /// A row for each id. A cell that a landmark does not reach has 0.
    potentials: Vec<f32x4>,
    blocks_per_row: usize,
    /// Covers the rounding to `f32`, so that a bound is never too high.
    slack: f64,
    /// The cost that a potential of 1 stands for.
    unit: f64,
}

impl Landmarks {
    pub const BYTES_PER_LANDMARK_AND_CELL: usize = 2 * size_of::<f32>();

    /// Picks an even `count` of landmarks, each the farthest from the rest, among the cells that
    /// `seed` reaches. The map must have no portals or barriers. Gives up if `limits` stop a search.
    pub fn new(grid: &Grid, count: usize, seed: Cell, limits: &Limits) -> Option<Self> {
        let search = SearchOptions { limits: limits.clone(), ..SearchOptions::default() };
        let options = GridOptions { search, ..GridOptions::default() };
        let (len, blocks_per_row, unit) =
            (grid.layout.len(), count / 2, grid.terrain.census.typical);
        let mut potentials = vec![f32x4::ZERO; len * blocks_per_row];
        let (mut scratch, mut to_nearest) = (grid.borrow_scratch(), vec![f32::INFINITY; len]);
        let (mut landmark, mut largest) = (seed, 0.0f32);
        // The first search only finds a cell far from the seed.
        for column in std::iter::once(None).chain((0..2 * count).map(Some)) {
            let backward = column.is_none_or(|column| column % 2 == 1);
            let plan = Plan::new(grid, &options, Purpose::Field { backward }).ok()?;
            let status = Query::new(&plan).flood(&mut scratch, &[landmark], |_| false).ok()?;
            (status == Status::Found).then_some(())?;
            let (mut farthest, scale) = ((0.0, 0), plan.unit / unit);
            for (id, node) in
                scratch.search.store.nodes().iter().enumerate().filter(|(_, node)| node.is_closed())
            {
                let mut distance = (node.cost() * scale) as f32;
                if let Some(column) = column {
                    let block = potentials[id * blocks_per_row + column / 4].as_mut_array();
                    block[column % 4] = if backward { distance } else { -distance };
                    largest = largest.max(distance);
                    distance = to_nearest[id].min(distance);
                    to_nearest[id] = distance;
                }
                if distance >= farthest.0 {
                    farthest = (distance, id);
                }
            }
            if backward {
                landmark = grid.layout.cell(farthest.1 as NodeId);
            }
        }
        let slack = f64::from(largest) * 4.0 * f64::from(f32::EPSILON);
        slack.is_finite().then_some(Self { potentials, blocks_per_row, slack, unit })
    }

    #[inline(always)]
    fn row(&self, id: NodeId) -> &[f32x4] {
        &self.potentials[id as usize * self.blocks_per_row..][..self.blocks_per_row]
    }

    /// A lower bound on the cost from `id` to `goal`, which may be below zero.
    #[inline(always)]
    pub fn bound(&self, id: NodeId, goal: NodeId) -> f64 {
        let falls = self.row(id).iter().zip(self.row(goal)).map(|(&here, &there)| here - there);
        let [a, b, c, d] = falls.fold(f32x4::ZERO, f32x4::fast_max).to_array();
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        (f64::from(larger(larger(a, b), larger(c, d))) - self.slack) * self.unit
    }
}
