//! Chooses hubs: each time, the corner on the most sampled paths that no hub covers yet (after
//! Delling, Goldberg, Pajor and Werneck, 2014).

use std::collections::BinaryHeap;

use super::trees::{Tree, preorder};

/// Shortest-path trees from which the subtrees below chosen hubs are cut.
#[derive(Default)]
pub(super) struct Sample {
    nodes: Vec<Node>,
    pub trees: usize,
}

#[derive(Clone, Copy, Default)]
struct Node {
    corner: u32,
    /// A root is its own parent.
    parent: u32,
    /// Where its subtree ends.
    end: u32,
    /// How much of its subtree is left.
    paths: u32,
    /// The most paths that count, or the corners near a sample's root would seem important.
    cap: u32,
}

impl Node {
    fn score(&self) -> u64 {
        self.paths.min(self.cap).into()
    }
}

impl Sample {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn add(&mut self, Tree { members, .. }: &Tree) {
        let places = preorder(members.iter().map(|member| (member.parent, true)));
        let (first, cap) = (self.nodes.len() as u32, members.len().div_ceil(4) as u32);
        self.nodes.resize(self.nodes.len() + members.len(), Node::default());
        for (member, &(number, paths)) in members.iter().zip(&places) {
            let (index, parent) = (first + number, first + places[member.parent as usize].0);
            self.nodes[index as usize] =
                Node { corner: member.corner, parent, end: index + paths, paths, cap };
        }
        self.trees += 1;
    }

    /// Up to `count` of the `corners`, best first; fewer if the sample runs out of paths.
    pub fn choose(mut self, corners: usize, count: usize) -> Vec<u32> {
        const NONE: u32 = u32::MAX;
        // The nodes of each corner form a linked list.
        let (mut scores, mut latest) = (vec![0; corners], vec![NONE; corners]);
        let link = |(index, node): (u32, &Node)| {
            scores[node.corner as usize] += node.score();
            std::mem::replace(&mut latest[node.corner as usize], index)
        };
        let earlier: Vec<u32> = (0..).zip(&self.nodes).map(link).collect();
        let entry = |corner: u32, score| (score, scramble(corner), corner);
        let mut queue: BinaryHeap<_> = (0..).zip(&scores).map(|(c, &s)| entry(c, s)).collect();
        let mut chosen = Vec::new();
        while chosen.len() < count
            && let Some((score @ 1.., _, corner)) = queue.pop()
        {
            if score > scores[corner as usize] {
                queue.push(entry(corner, scores[corner as usize]));
                continue;
            }
            chosen.push(corner);
            let mut index = latest[corner as usize];
            while index != NONE {
                self.cut(index as usize, &mut scores);
                index = earlier[index as usize];
            }
        }
        chosen
    }

    fn cut(&mut self, top: usize, scores: &mut [u64]) {
        let Node { paths, end, .. } = self.nodes[top];
        let mut reduce = |node: &mut Node, by: u32| {
            let before = node.score();
            node.paths -= by;
            scores[node.corner as usize] -= before - node.score();
        };
        let mut index = top;
        while paths > 0 && self.nodes[index].parent as usize != index {
            index = self.nodes[index].parent as usize;
            reduce(&mut self.nodes[index], paths);
        }
        let mut index = top;
        while index < end as usize {
            let node = &mut self.nodes[index];
            index = if node.paths == 0 { node.end as usize } else { index + 1 };
            reduce(node, node.paths);
        }
    }
}

/// A fixed shuffle of numbers. Ties broken along a corridor would give labels of quadratic size.
pub(super) fn scramble(number: u32) -> u32 {
    let mixed = number.wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b)
}
