//! The ranks of the nodes, and their elimination tree (Liu, 1990).
//!
//! Invariant: ranks are a postorder of the tree, so each subtree is a range of ranks that ends at
//! its root, and every arc joins a node to one of its ancestors.

use std::convert::Infallible;
use std::sync::Arc;

use pathstar_core::PrepareOptions;

use super::{Arcs, HierarchyError, NONE, dissect, require};
use crate::map::adjacency::Adjacency;

/// Depths are kept in 16 bits. A deeper tree would be slower than plain search.
pub(super) const DEPTHS: usize = 1 << 16;

/// The part of a hierarchy that does not depend on costs. Clones share their memory.
#[derive(Clone)]
pub struct Hierarchy(pub(super) Arc<Tree>);

pub(super) struct Tree {
    /// The rank of each node, and the node of each rank.
    pub ranks: Vec<u32>,
    pub order: Vec<u32>,
    /// By rank, as are `depths`. A root has [`NONE`].
    pub parents: Vec<u32>,
    pub depths: Vec<u16>,
    /// The ranks of each arc's tail and head.
    pub arcs: Vec<[u32; 2]>,
}

impl Hierarchy {
    /// Orders the nodes with [`dissect`], whose arguments and errors these are.
    pub fn new(
        arcs: Arcs,
        points: Option<&[[f64; 2]]>,
        options: &PrepareOptions,
    ) -> Result<Self, HierarchyError> {
        Self::with_order(arcs, &dissect(arcs, points, options)?.order)
    }

    /// Takes an order, from the least important node to the most. Any order gives exact answers.
    ///
    /// # Errors
    /// If `order` does not list each node once, or makes a tree more than 65,536 nodes deep.
    pub fn with_order(arcs: Arcs, order: &[u32]) -> Result<Self, HierarchyError> {
        arcs.check()?;
        let mut ranks = ranks_of(arcs.nodes, order)?;
        let mut ends: Vec<_> =
            arcs.ends().map(|(tail, head)| [ranks[tail as usize], ranks[head as usize]]).collect();
        let given_parents = elimination_tree(arcs.nodes, &ends);
        let moved = postorder(&given_parents);
        let renumber = |rank: &mut u32| *rank = moved[*rank as usize];
        ranks.iter_mut().chain(ends.as_flattened_mut()).for_each(renumber);
        let (mut parents, mut depths) = (vec![NONE; arcs.nodes], vec![0_u16; arcs.nodes]);
        let mut moved_order = vec![0; arcs.nodes];
        for ((&rank, &parent), &node) in moved.iter().zip(&given_parents).zip(order).rev() {
            moved_order[rank as usize] = node;
            if let Some(&parent) = moved.get(parent as usize) {
                let depth = depths[parent as usize].checked_add(1);
                depths[rank as usize] = depth.ok_or(HierarchyError::NoSmallSeparators)?;
                parents[rank as usize] = parent;
            }
        }
        Ok(Self(Arc::new(Tree { ranks, order: moved_order, parents, depths, arcs: ends })))
    }

    /// The nodes from the lowest rank to the highest. [`with_order`](Self::with_order) makes the
    /// same hierarchy from it, so this is all that a file need hold.
    pub fn order(&self) -> &[u32] {
        &self.0.order
    }

    /// The most nodes that a query visits from one seed.
    pub fn height(&self) -> usize {
        self.0.depths.iter().max().map_or(0, |&depth| usize::from(depth) + 1)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.0.order.len() * 14 + size_of_val(&self.0.arcs[..])
    }
}

impl Tree {
    /// The tree whose postorder has these depths. It knows no arcs.
    pub fn from_depths(
        nodes: usize,
        order: Vec<u32>,
        depths: Vec<u16>,
    ) -> Result<Self, HierarchyError> {
        let is_tree = depths.len() == nodes
            && depths.last().is_none_or(|&root| root == 0)
            && depths.is_sorted_by(|depth, next| depth.saturating_sub(1) <= *next);
        require(is_tree && nodes < 1 << 30, "the depths are not those of a tree")?;
        let (ranks, mut parents) = (ranks_of(nodes, &order)?, vec![NONE; nodes]);
        let tree = Self { ranks, order, parents: Vec::new(), depths, arcs: Vec::new() };
        let Ok(()) = tree.descend(|rank, lineage| {
            parents[rank as usize] = lineage.last().copied().unwrap_or(NONE);
            Ok::<_, Infallible>(())
        });
        Ok(Self { parents, ..tree })
    }

    /// Visits each rank, from the highest, with its ancestors by depth.
    pub fn descend<E>(&self, mut visit: impl FnMut(u32, &[u32]) -> Result<(), E>) -> Result<(), E> {
        let mut lineage = Vec::new();
        for (rank, &depth) in self.depths.iter().enumerate().rev() {
            lineage.truncate(depth.into());
            visit(rank as u32, &lineage)?;
            lineage.push(rank as u32);
        }
        Ok(())
    }
}

fn ranks_of(nodes: usize, order: &[u32]) -> Result<Vec<u32>, HierarchyError> {
    const FAULT: &str = "the order does not list each node once";
    require(order.len() == nodes, FAULT)?;
    let mut ranks = vec![NONE; nodes];
    for (&node, rank) in order.iter().zip(0..) {
        require(ranks.get(node as usize) == Some(&NONE), FAULT)?;
        ranks[node as usize] = rank;
    }
    Ok(ranks)
}

fn elimination_tree(nodes: usize, arcs: &[[u32; 2]]) -> Vec<u32> {
    let lower = Adjacency::grouped(nodes, arcs.iter().map(|&[a, b]| (a.max(b), a.min(b))));
    let (mut parents, mut tops) = (vec![NONE; nodes], vec![NONE; nodes]);
    for rank in 0..nodes as u32 {
        for mut below in lower.hops(rank).iter().copied() {
            while below < rank {
                let top = std::mem::replace(&mut tops[below as usize], rank);
                if top == NONE {
                    parents[below as usize] = rank;
                }
                below = top;
            }
        }
    }
    parents
}

/// The new rank of each. Siblings keep their order, so a postorder stays as it is.
fn postorder(parents: &[u32]) -> Vec<u32> {
    // One more place stands for the parent of the roots.
    let above = |rank: usize| (parents[rank] as usize).min(parents.len());
    let mut sizes = vec![1; parents.len() + 1];
    (0..parents.len()).for_each(|rank| sizes[above(rank)] += sizes[rank]);
    let mut free_ends = vec![parents.len() as u32; parents.len() + 1];
    let mut moved = vec![0; parents.len()];
    for rank in (0..parents.len()).rev() {
        moved[rank] = free_ends[above(rank)] - 1;
        free_ends[above(rank)] -= sizes[rank];
        free_ends[rank] = moved[rank];
    }
    moved
}
