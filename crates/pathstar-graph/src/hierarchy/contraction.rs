//! The links that contraction leaves: each node's higher neighbours, all joined to one another.

use std::ops::Range;

use pathstar_core::PrepareOptions;

use super::HierarchyError;
use super::tree::{DEPTHS, Tree};
use crate::map::adjacency::Adjacency;

/// About what a link adds to a metric.
const BYTES_PER_LINK: usize = 32;

/// The work that each byte of the budget allows.
const TRIANGLES_PER_BYTE: u64 = 8;

/// Links are numbered by their lower end, then their higher.
pub(super) struct Contraction<'a> {
    tree: &'a Tree,
    bounds: Vec<u32>,
    /// The higher end of each link, and its depth.
    heads: Vec<u32>,
    pub depths: Vec<u16>,
    /// The links that reach each node from below, each up to the last link of its lower end.
    from_below: Adjacency<[u32; 2]>,
}

impl<'a> Contraction<'a> {
    /// Counts the work to come, and stops as soon as it passes the budget.
    pub fn new(tree: &'a Tree, max_memory: usize) -> Result<Self, HierarchyError> {
        let nodes = tree.order.len();
        let proper = tree.arcs.iter().filter(|[a, b]| a != b);
        let higher = Adjacency::grouped(nodes, proper.map(|&[a, b]| (a.min(b), a.max(b))));
        let (mut bounds, mut heads) = (vec![0_u32], Vec::new());
        let (mut orphans, mut around, mut triangles) = (Vec::<usize>::new(), Vec::new(), 0);
        for rank in 0..nodes as u32 {
            around.extend_from_slice(higher.hops(rank));
            while let Some(child) = orphans.pop_if(|child| tree.parents[*child] == rank) {
                around.extend(&heads[bounds[child] as usize + 1..bounds[child + 1] as usize]);
            }
            around.sort();
            around.dedup();
            triangles += (around.len() as u64).pow(2) / 2;
            heads.append(&mut around);
            if heads.len() > (max_memory / BYTES_PER_LINK).min(1 << 30)
                || triangles / TRIANGLES_PER_BYTE > max_memory as u64
            {
                return Err(HierarchyError::OverBudget);
            }
            bounds.push(heads.len() as u32);
            orphans.push(rank as usize);
        }
        let tails = bounds.windows(2).flat_map(|pair| (pair[0]..pair[1]).map(|at| [at, pair[1]]));
        let from_below =
            Adjacency::grouped(nodes, tails.map(|rest| (heads[rest[0] as usize], rest)));
        let depths = heads.iter().map(|&head| tree.depths[head as usize]).collect();
        Ok(Self { tree, bounds, heads, depths, from_below })
    }

    pub fn len(&self) -> usize {
        self.heads.len()
    }

    pub fn links(&self, rank: u32) -> Range<usize> {
        self.bounds[rank as usize] as usize..self.bounds[rank as usize + 1] as usize
    }

    /// The link between two ranks that an arc joins.
    pub fn link(&self, lower: u32, higher: u32) -> usize {
        let links = self.links(lower);
        links.start + self.heads[links].partition_point(|&head| head < higher)
    }

    /// Visits the triangles of ranks `low < middle < high`, by middle rank in the order given and
    /// then by rising low rank, as the links `[low-middle, low-high, middle-high]`.
    #[inline(always)]
    pub fn triangles(
        &self,
        middles: impl Iterator<Item = u32>,
        options: &PrepareOptions,
        mut visit: impl FnMut([usize; 3]),
    ) -> Result<(), HierarchyError> {
        let mut link_at_depth = vec![0; DEPTHS];
        for middle in middles {
            if middle % 256 == 0 {
                options.check()?;
            }
            if self.tree.depths[middle as usize] == 0 {
                continue;
            }
            for link in self.links(middle) {
                link_at_depth[usize::from(self.depths[link])] = link;
            }
            for &[first, end] in self.from_below.hops(middle) {
                let (first, end) = (first as usize, end as usize);
                for (second, &depth) in (first + 1..).zip(&self.depths[first + 1..end]) {
                    visit([first, second, link_at_depth[usize::from(depth)]]);
                }
            }
        }
        Ok(())
    }
}
