//! Ranks chains and dead ends lowest, which leaves a far smaller graph to dissect.
//!
//! Each round removes nodes with at most two neighbours, no two of them adjacent, and joins those
//! neighbours. A chain thus halves in each round, and adds little to the depth of the tree.

use super::cell::Cell;
use crate::hierarchy::{Arcs, NONE};
use crate::map::adjacency::Adjacency;

/// The nodes removed, in order, and what is left.
pub(super) fn peel(arcs: Arcs) -> (Vec<u32>, Cell) {
    let both_ways = arcs.ends().filter(|(a, b)| a != b).flat_map(|(a, b)| [(a, b), (b, a)]);
    let mut links = Adjacency::grouped(arcs.nodes, both_ways);
    let mut nodes: Vec<u32> = (0..arcs.nodes as u32).collect();
    let mut order = Vec::with_capacity(arcs.nodes);
    loop {
        links.remove_repeats();
        let members = 0..nodes.len() as u32;
        let mut numbers = vec![0; nodes.len()];
        let mut removed = 0;
        for degrees in [0..=1, 2..=2] {
            for member in members.clone() {
                let around = links.hops(member);
                if degrees.contains(&around.len())
                    && around.iter().all(|&other| numbers[other as usize] != NONE)
                {
                    numbers[member as usize] = NONE;
                    removed += 1;
                }
            }
        }
        // A ladder loses only its ends in a round, and is better dissected.
        if removed * 64 <= nodes.len() {
            let start = order.len();
            return (order, Cell { nodes, links, start });
        }
        let mut kept = Vec::with_capacity(nodes.len() - removed);
        for (number, &node) in numbers.iter_mut().zip(&nodes) {
            if *number == NONE {
                order.push(node);
            } else {
                *number = kept.len() as u32;
                kept.push(node);
            }
        }
        let (old, numbers) = (&links, &numbers);
        let beyond = move |from: u32, next: u32| match numbers[next as usize] {
            NONE => {
                old.hops(next).iter().find(|&&far| far != from).map(|&far| numbers[far as usize])
            }
            number => Some(number),
        };
        let staying = members.filter(|&member| numbers[member as usize] != NONE);
        links = Adjacency::from_lists(
            staying.map(|from| old.hops(from).iter().filter_map(move |&next| beyond(from, next))),
        );
        nodes = kept;
    }
}
