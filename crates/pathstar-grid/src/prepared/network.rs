//! The graph of corners, whose distances are those of the grid.
//!
//! Two corners are joined when every shortest path across open ground between them is legal and
//! meets no other corner (the subgoal graph of Uras, Koenig and Hernández, 2013).

use pathstar_core::engine::NodeId;

use super::corners::{Corner, CornerSet, octile};
use super::effort::{Effort, Halt};
use crate::Grid;
use crate::map::canonical::Canonical;
use crate::map::direction::towards;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The corner that it leads to, above a byte that holds the first move back from there.
    end: u32,
    pub length: u32,
}

impl Edge {
    #[inline(always)]
    pub fn target(self) -> u32 {
        self.end >> 8
    }

    /// The direction, as a set, in which the target sets out when it takes its diagonals first.
    #[inline(always)]
    pub fn way_back(self) -> u8 {
        self.end as u8
    }
}

/// The edges of each corner.
pub(super) type Network = Vec<Box<[Edge]>>;

pub(super) fn connect(
    grid: &Grid,
    corners: &CornerSet,
    effort: &mut Effort,
) -> Result<Network, Halt> {
    const CORNERS_PER_CHECK: usize = 4096;
    let view = View::new(grid, corners);
    let (mut network, mut bytes) = (Network::new(), 0);
    for some in corners.all.chunks(CORNERS_PER_CHECK) {
        let edges_from = |corner: &Corner| view.edges(grid.layout.id(corner.cell));
        for (edges, work) in effort.options.run(some, edges_from)? {
            bytes += size_of_val(&*edges);
            effort.spend(work)?;
            network.push(edges);
        }
        effort.fit(bytes)?;
    }
    Ok(network)
}

/// What can be seen from each cell.
struct View<'a> {
    grid: &'a Grid,
    corners: &'a CornerSet,
    /// By straight direction: how many cells in a row, up to 255, are neither wall nor corner.
    plain: Vec<[u8; 4]>,
}

impl<'a> View<'a> {
    fn new(grid: &'a Grid, corners: &'a CornerSet) -> Self {
        let mut plain = vec![[0u8; 4]; grid.layout.len()];
        let mut extend = |id: usize, directions: [usize; 2]| {
            for direction in directions {
                let next = grid.layout.step(id as NodeId, direction);
                if grid.moves[id] >> direction & 1 != 0 && !corners.holds(next) {
                    plain[id][direction] = plain[next as usize][direction].saturating_add(1);
                }
            }
        };
        (0..grid.layout.len()).for_each(|id| extend(id, [2, 3]));
        (0..grid.layout.len()).rev().for_each(|id| extend(id, [0, 1]));
        Self { grid, corners, plain }
    }

    /// How many plain cells follow `id`. The count may stop once it reaches `enough`.
    #[inline]
    fn plain_run(&self, id: NodeId, direction: usize, enough: u32) -> u32 {
        let mut run = 0;
        loop {
            let more = self.plain[self.grid.layout.run(id, direction, run) as usize][direction];
            run += u32::from(more);
            if more < u8::MAX || run >= enough {
                return run;
            }
        }
    }

    /// The edges of the corner at `origin`, and the work of finding them.
    fn edges(&self, origin: NodeId) -> (Box<[Edge]>, u64) {
        let Self { grid, corners, .. } = *self;
        let (layout, mut edges, mut work) = (&grid.layout, Vec::new(), 0);
        let mut join = |id| {
            if let Some(corner) = corners.at(id) {
                let (from, to) = (layout.cell(origin), layout.cell(id));
                let end = corner << 8 | 1 << towards(to.heading(from));
                edges.push(Edge { end, length: octile(from, to) });
            }
        };
        let runs: [u32; 4] = std::array::from_fn(|scan| self.plain_run(origin, scan, u32::MAX));
        (0..4).for_each(|scan| join(layout.run(origin, scan, runs[scan] + 1)));
        for sweep in 4..8 {
            // Each scan may run no further than those before it did.
            let branches = Canonical::of(grid.rules).branches[sweep];
            let (mut id, mut scans) = (origin, branches.map(|scan| (scan, runs[scan])));
            while grid.moves[id as usize] >> sweep & 1 != 0 {
                (id, work) = (layout.step(id, sweep), work + 4);
                if corners.holds(id) {
                    join(id);
                    break;
                }
                for (scan, reach) in &mut scans {
                    let run = self.plain_run(id, *scan, *reach);
                    if run < *reach {
                        join(layout.run(id, *scan, run + 1));
                        *reach = run;
                    }
                }
            }
        }
        (edges.into(), work)
    }
}
