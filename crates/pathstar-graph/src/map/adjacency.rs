//! Lists that belong to nodes, packed into one array (compressed sparse rows).

use pathstar_core::engine::NodeId;

use super::layout::Layout;
use super::network::Direction;
use crate::{Directedness, Edge, EdgeIndex};

/// One way out of a node.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hop {
    pub head: NodeId,
    /// The edge that it follows. A shortcut holds its chain here; see [`Hop::chain`].
    pub edge: EdgeIndex,
    pub cost: f64,
}

/// A list for each node.
#[derive(Clone)]
pub(crate) struct Adjacency<T = Hop> {
    /// The list of node `i` lies between the bounds `i` and `i + 1`.
    bounds: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Adjacency<T> {
    /// Sorts items to their nodes, and keeps their order within each. Reads `items` twice.
    pub fn grouped(nodes: usize, items: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut bounds = vec![0_u32; nodes + 2];
        items.clone().for_each(|(node, _)| bounds[node as usize + 2] += 1);
        (2..bounds.len()).for_each(|node| bounds[node] += bounds[node - 1]);
        let mut sorted = vec![T::default(); bounds[nodes + 1] as usize];
        items.for_each(|(node, item)| {
            let next = &mut bounds[node as usize + 1];
            sorted[*next as usize] = item;
            *next += 1;
        });
        bounds.pop();
        Self { bounds, items: sorted }
    }

    /// Takes one list after another.
    pub fn from_lists(lists: impl Iterator<Item = impl IntoIterator<Item = T>>) -> Self {
        let (mut bounds, mut items) = (vec![0], Vec::new());
        for list in lists {
            items.extend(list);
            bounds.push(items.len() as u32);
        }
        items.shrink_to_fit();
        Self { bounds, items }
    }

    #[inline(always)]
    pub fn hops(&self, node: u32) -> &[T] {
        let places = self.places(node);
        &self.items[places.start as usize..places.end as usize]
    }

    /// Where the node's list lies among [`all`](Self::all).
    #[inline(always)]
    pub fn places(&self, node: u32) -> std::ops::Range<u32> {
        let bounds = &self.bounds[node as usize..node as usize + 2];
        bounds[0]..bounds[1]
    }

    #[inline(always)]
    pub fn all(&self) -> &[T] {
        &self.items
    }

    pub fn hops_mut(&mut self, node: u32) -> &mut [T] {
        let places = self.places(node);
        &mut self.items[places.start as usize..places.end as usize]
    }
}

impl Adjacency<u32> {
    /// Leaves each item once in its list.
    pub fn remove_repeats(&mut self) {
        let (mut kept, mut start) = (0, 0);
        for bound in &mut self.bounds[1..] {
            let (end, first_kept) = (*bound as usize, kept);
            self.items[start..end].sort_unstable();
            for read in start..end {
                if kept == first_kept || self.items[kept - 1] != self.items[read] {
                    self.items[kept] = self.items[read];
                    kept += 1;
                }
            }
            (start, *bound) = (end, kept as u32);
        }
    }
}

impl Adjacency {
    /// The hops of each node in the order of their edges, which is the order that a trace shows.
    pub fn of_edges(
        layout: &Layout,
        edges: &[Edge],
        directedness: Directedness,
        direction: Direction,
    ) -> Self {
        let hops = edges.iter().zip(0..).flat_map(|(&Edge { from, to, cost }, edge)| {
            let (from, to) = (layout.id(from), layout.id(to));
            let (tail, head) =
                if direction == Direction::Forward { (from, to) } else { (to, from) };
            let both_ways = directedness == Directedness::Undirected && tail != head;
            let back = both_ways.then_some((head, Hop { head: tail, edge, cost }));
            std::iter::once((tail, Hop { head, edge, cost })).chain(back)
        });
        Self::grouped(layout.len(), hops)
    }

    /// A cost that three open hops in four stay within, judged from a sample.
    pub fn typical_cost(&self) -> f64 {
        let sample = self.items.iter().step_by(self.items.len() / 1024 + 1).map(|hop| hop.cost);
        let mut costs: Vec<f64> = sample.filter(|cost| (1e-100..f64::MAX).contains(cost)).collect();
        costs.sort_unstable_by(f64::total_cmp);
        costs.get(costs.len() * 3 / 4).copied().unwrap_or(1.0)
    }
}
