//! Finds a small, balanced set of nodes that splits a graph (Gottesbüren, Hamann, Uhl and Wagner,
//! 2019: inertial flow with FlowCutter).
//!
//! The nodes at the two ends of a direction are the terminals of two sides. A maximum flow of
//! node-disjoint paths gives the least cut between them. The smaller side then swallows a part of
//! its cut, which gives a cut that is better balanced and perhaps larger, and so on.
//!
//! A side *touches* a node when it can send flow into it, and *holds* it when it can send flow out
//! of it. Invariant: under a maximum flow, the nodes that a side touches and does not hold are a
//! least cut, and no terminal of one side is next to a terminal of the other.

use crate::hierarchy::NONE;
use crate::map::adjacency::Adjacency;

/// Each side begins with one node in this many.
const END_SHARE: usize = 6;

/// A side swallows one node of its cut in this many, where that makes the cut grow.
const BITE: usize = 8;

const TOUCHED: u8 = 1;
const HELD: u8 = 2;
const TERMINAL: u8 = 4;
/// Touched for good, by a terminal.
const BORDERS: u8 = 8;

pub(super) struct Cut {
    pub members: Vec<u32>,
    /// Its size over that of the smaller side.
    pub expansion: f64,
}

/// How the search came to hold a node: from the held node `from`, through the touched node `via`.
#[derive(Clone, Copy)]
struct Step {
    node: u32,
    via: u32,
    /// A place among the steps, as is `branch`.
    from: u32,
    /// The first step after a root. Paths in different branches share no node.
    branch: u32,
}

struct Side {
    marks: Vec<u8>,
    /// The neighbour from which each node gets this side's flow, or the node itself.
    feeders: Vec<u32>,
    terminals: usize,
    /// The terminals that have not been searched from for good.
    roots: Vec<u32>,
    /// The latest search, beginning with the roots.
    steps: Vec<Step>,
    /// The nodes that it touched and that led to nothing new.
    stops: Vec<u32>,
    /// The cut when the side last grew.
    border: Vec<u32>,
}

impl Side {
    fn new(len: usize) -> Self {
        let (marks, feeders) = (vec![0; len], (0..len as u32).collect());
        let (roots, steps, stops, border) = Default::default();
        Self { marks, feeders, terminals: 0, roots, steps, stops, border }
    }

    fn has(&self, node: u32, mark: u8) -> bool {
        self.marks[node as usize] & mark != 0
    }

    fn add_terminal(&mut self, node: u32) {
        self.marks[node as usize] = TOUCHED | HELD | TERMINAL | BORDERS;
        self.terminals += 1;
        self.roots.push(node);
    }

    /// Searches from the roots once, pushes flow along the disjoint paths that reach `other`, and
    /// counts them. If there are none, the marks are complete.
    fn search(&mut self, other: &mut Self, links: &Adjacency<u32>) -> usize {
        self.forget();
        let Self { marks, feeders, roots, steps, stops, .. } = self;
        steps.extend(roots.iter().map(|&node| Step { node, via: node, from: NONE, branch: NONE }));
        let (mut paths, mut next) = (0, 0);
        while let Some(&Step { node, branch, .. }) = steps.get(next) {
            let from = next as u32;
            next += 1;
            if paths > 0 && branch != NONE && steps[branch as usize].branch == NONE {
                continue;
            }
            let around = links.hops(node);
            if other.has(node, BORDERS) {
                let ends = around.iter().find(|&&end| other.has(end, TERMINAL));
                let (mut via, mut place) = (*ends.expect("it borders a terminal"), from);
                while let Some(step) = steps.get(place as usize) {
                    (feeders[via as usize], other.feeders[step.node as usize]) = (step.node, via);
                    (via, place) = (step.via, step.from);
                }
                steps[branch as usize].branch = NONE;
                paths += 1;
                continue;
            }
            let mut touch = |via: u32| {
                if marks[via as usize] & TOUCHED == 0 {
                    marks[via as usize] |= TOUCHED;
                    let node = feeders[via as usize];
                    if marks[node as usize] & HELD == 0 {
                        marks[node as usize] |= HELD;
                        let branch = branch.min(steps.len() as u32);
                        steps.push(Step { node, via, from, branch });
                    } else {
                        stops.push(via);
                    }
                }
            };
            touch(node);
            around.iter().copied().for_each(touch);
        }
        paths
    }

    fn forget(&mut self) {
        for step in self.steps.drain(..).filter(|step| step.from != NONE) {
            self.marks[step.node as usize] &= !HELD;
            self.marks[step.via as usize] &= !TOUCHED;
        }
        self.stops.drain(..).for_each(|node| self.marks[node as usize] &= !TOUCHED);
    }

    /// How many nodes it holds.
    fn size(&self) -> usize {
        self.terminals + self.steps.len() - self.roots.len()
    }

    /// Makes terminals of all that it holds, and leaves its cut in `border`.
    fn settle(&mut self) {
        self.terminals = self.size();
        self.roots.clear();
        self.border.append(&mut self.stops);
        for step in self.steps.drain(..).filter(|step| step.from != NONE) {
            self.marks[step.node as usize] |= TERMINAL;
            self.border.push(step.via);
        }
        let marks = &mut self.marks;
        self.border.retain(|&node| marks[node as usize] & HELD == 0);
        self.border.iter().for_each(|&node| marks[node as usize] |= BORDERS);
    }

    /// Makes a terminal of `node`, unless it is next to one of `other`.
    fn claim(&mut self, node: u32, other: &Self, links: &Adjacency<u32>) -> bool {
        let is_free = !other.has(node, BORDERS | TERMINAL);
        if is_free {
            self.add_terminal(node);
            links.hops(node).iter().for_each(|&next| self.marks[next as usize] |= BORDERS);
        }
        is_free
    }
}

/// The cut of least expansion across the direction in which `keys` rise, if there is one with at
/// most `largest` members and an expansion below `to_beat`.
pub(super) fn cut_along(
    links: &Adjacency<u32>,
    keys: &[f64],
    largest: usize,
    mut to_beat: f64,
) -> Option<Cut> {
    let len = keys.len();
    let by_key = |a: &u32, b: &u32| keys[*a as usize].total_cmp(&keys[*b as usize]).then(a.cmp(b));
    let [mut low, mut high] = ends(links, len, by_key)?;
    let (mut side, mut other, mut is_low) = (&mut low, &mut high, true);
    let (mut flow, mut best, mut may_grow) = (0, None, true);
    loop {
        while let paths @ 1.. = side.search(other, links) {
            (flow, may_grow) = (flow + paths, true);
            if flow > largest || flow as f64 >= to_beat * (len.saturating_sub(flow) / 2) as f64 {
                return best;
            }
        }
        if std::mem::take(&mut may_grow) {
            other.search(side, links);
        }
        if other.size() < side.size() {
            (side, other, is_low) = (other, side, !is_low);
        }
        side.settle();
        let smaller = side.terminals.min(len - side.terminals - side.border.len());
        let expansion = side.border.len() as f64 / smaller as f64;
        if expansion < to_beat {
            (to_beat, best) = (expansion, Some(Cut { members: side.border.clone(), expansion }));
        }
        // A node that the other side does not touch comes without more flow.
        let mut choice: Vec<u32> =
            side.border.iter().copied().filter(|&node| !other.has(node, TOUCHED)).collect();
        if choice.is_empty() {
            choice.extend(side.border.iter().filter(|&&node| !other.has(node, BORDERS)));
            choice.sort_unstable_by(|a, b| if is_low { by_key(a, b) } else { by_key(b, a) });
            choice.truncate(1 + flow / BITE);
        }
        if choice.into_iter().filter(|&node| side.claim(node, other, links)).count() == 0 {
            return best;
        }
    }
}

/// The two sides, with the first and the last nodes as terminals.
fn ends(
    links: &Adjacency<u32>,
    len: usize,
    by_key: impl Fn(&u32, &u32) -> std::cmp::Ordering + Copy,
) -> Option<[Side; 2]> {
    let count = (len / END_SHARE).max(1);
    let mut members: Vec<u32> = (0..len as u32).collect();
    let first = *members.select_nth_unstable_by(count - 1, by_key).1;
    let last = *members.select_nth_unstable_by(len - count, by_key).1;
    let [mut low, mut high] = [Side::new(len), Side::new(len)];
    for node in (0..len as u32).filter(|node| by_key(node, &first).is_le()) {
        low.claim(node, &high, links);
    }
    for node in (0..len as u32).filter(|node| by_key(node, &last).is_ge()) {
        high.claim(node, &low, links);
    }
    for Side { roots, marks, .. } in [&mut low, &mut high] {
        let is_open = |next: &u32| marks[*next as usize] & TERMINAL == 0;
        roots.retain(|&root| links.hops(root).iter().any(is_open));
    }
    (high.terminals > 0).then_some([low, high])
}
