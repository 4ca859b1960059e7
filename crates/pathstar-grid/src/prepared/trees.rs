//! Pruned shortest-path trees (Akiba, Iwata and Yoshida, 2013).
//!
//! A root's tree holds the corners to which no shortest path passes an earlier hub. That depends on
//! the order of hubs alone, so trees can grow side by side: the labels of finished hubs only cut
//! the search short.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::corners::MAX_DISTANCE;
use super::network::Network;

/// The rank of a corner that has not been made a hub yet.
pub(super) const UNRANKED: u32 = u32::MAX;
const FAR: u32 = u32::MAX;

/// The hubs so far.
pub(super) struct Cover {
    /// Each corner's place in the order of hubs.
    pub ranks: Vec<u32>,
    /// For each corner: the rank of, and the distance to, each finished hub whose tree holds it.
    pub labels: Vec<Vec<(u32, u32)>>,
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub corner: u32,
    pub distance: u32,
    /// The place in the tree, always an earlier one, of the next corner towards the root.
    pub parent: u32,
    /// Directions in which shortest paths to the root set out.
    pub departures: u8,
}

pub(super) struct Tree {
    /// The root comes first.
    pub members: Vec<Member>,
    pub work: u64,
    /// Whether it was cut off at [`MAX_DISTANCE`].
    pub overflowed: bool,
}

#[derive(Clone, Copy)]
struct Visit {
    distance: u32,
    parent: u32,
    departures: u8,
    /// Whether no shortest path so far passes an earlier hub.
    is_open: bool,
}

const UNVISITED: Visit = Visit { distance: FAR, parent: 0, departures: 0, is_open: false };

/// The memory in which one thread grows trees.
pub(super) struct Nursery {
    visits: Vec<Visit>,
    visited: Vec<u32>,
    /// The root's distance to each of its hubs, by rank.
    via: Vec<u32>,
    queue: BinaryHeap<Reverse<u64>>,
}

impl Nursery {
    pub fn new(corners: usize) -> Self {
        let (visits, via) = (vec![UNVISITED; corners], vec![FAR; corners]);
        Self { visits, via, visited: Vec::new(), queue: BinaryHeap::new() }
    }

    pub fn grow(&mut self, network: &Network, cover: &Cover, root: u32) -> Tree {
        const WORK_PER_VISIT: u64 = 60;
        let Self { visits, visited, via, queue } = self;
        let (rank, root_label) = (cover.ranks[root as usize], &cover.labels[root as usize]);
        root_label.iter().for_each(|&(hub, distance)| via[hub as usize] = distance);
        visits[root as usize] = Visit { distance: 0, is_open: true, ..UNVISITED };
        visited.push(root);
        queue.push(Reverse(root.into()));
        let mut tree = Tree { members: Vec::new(), work: 0, overflowed: false };
        let mut open_in_queue = 1;
        while open_in_queue > 0
            && let Some(Reverse(key)) = queue.pop()
        {
            let (distance, corner) = ((key >> 32) as u32, key as u32);
            let Visit { distance: least, parent, departures, is_open } = visits[corner as usize];
            if distance > least {
                continue;
            }
            open_in_queue -= u32::from(is_open);
            let (label, edges) = (&cover.labels[corner as usize], &network[corner as usize]);
            tree.work += WORK_PER_VISIT + label.len() as u64 / 2;
            // The latest hubs are the nearest, and the likeliest to lie between.
            let covers =
                |&(hub, rest): &(u32, u32)| via[hub as usize].saturating_add(rest) <= distance;
            if label.iter().rev().any(covers) {
                continue;
            }
            if distance > MAX_DISTANCE {
                tree.overflowed = true;
                break;
            }
            let is_open = is_open && cover.ranks[corner as usize] >= rank;
            let place = tree.members.len() as u32;
            if is_open {
                tree.members.push(Member { corner, distance, parent, departures });
            }
            tree.work += 2 * edges.len() as u64;
            for edge in edges {
                let (distance, visit) =
                    (distance + edge.length, &mut visits[edge.target() as usize]);
                if distance > visit.distance {
                    continue;
                }
                open_in_queue -= u32::from(visit.is_open);
                if distance == visit.distance {
                    visit.departures |= edge.way_back();
                    visit.is_open &= is_open;
                } else {
                    if visit.distance == FAR {
                        visited.push(edge.target());
                    }
                    *visit =
                        Visit { distance, parent: place, departures: edge.way_back(), is_open };
                    queue.push(Reverse(u64::from(distance) << 32 | u64::from(edge.target())));
                }
                open_in_queue += u32::from(visit.is_open);
            }
        }
        queue.clear();
        visited.drain(..).for_each(|corner| visits[corner as usize] = UNVISITED);
        root_label.iter().for_each(|&(hub, _)| via[hub as usize] = FAR);
        tree
    }
}

/// A numbering of a tree's nodes in which each subtree is a range, and each node's largest child
/// follows it directly. Gives each node's number and the size of its subtree.
///
/// Parents must precede their children. A node that is not wanted, and has no wanted descendant,
/// has size 0 and no number.
pub(super) fn preorder(nodes: impl Iterator<Item = (u32, bool)>) -> Vec<(u32, u32)> {
    #[derive(Clone, Copy, Default)]
    struct Node {
        parent: usize,
        is_wanted: bool,
        below: u32,
        /// The size and the index of the largest child.
        largest: (u32, usize),
        next_number: u32,
    }
    let node = |(parent, is_wanted)| Node { parent: parent as usize, is_wanted, ..Node::default() };
    let mut nodes: Vec<Node> = nodes.map(node).collect();
    let mut places = vec![(0, 0); nodes.len()];
    for index in (0..nodes.len()).rev() {
        let Node { parent, is_wanted, below, largest, .. } = nodes[index];
        let size = below + u32::from(is_wanted || below > 0);
        (places[index].1, nodes[index].next_number) = (size, 1 + largest.0);
        if index > 0 {
            nodes[parent].below += size;
            nodes[parent].largest = nodes[parent].largest.max((size, index));
        }
    }
    for index in 1..nodes.len() {
        let parent = nodes[index].parent;
        let number = if nodes[parent].largest.1 == index {
            places[parent].0 + 1
        } else {
            nodes[parent].next_number += places[index].1;
            nodes[parent].next_number - places[index].1
        };
        places[index].0 = number;
        nodes[index].next_number += number;
    }
    places
}
