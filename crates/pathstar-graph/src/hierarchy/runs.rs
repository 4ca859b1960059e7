//! Turns shortcuts back into arcs.
//!
//! Splitting a shortcut in two, down to its arcs, costs a cache miss at each step. So short ones
//! are spelled out in one array, where each lies within a longer one if it can, and are copied.

use super::tree::Tree;
use super::{HierarchyError, NONE, require};

/// Longer runs take more memory and save little more time.
const LONGEST_RUN: u32 = 64;

/// The most steps to spell out for each arc of the graph.
const STEPS_PER_ARC: usize = 16;

#[derive(Clone, Copy)]
struct Shortcut {
    halves: [u32; 2],
    /// Where its steps are spelled out, or [`NONE`].
    start: u32,
    len: u32,
}

#[derive(Clone, Default)]
pub(super) struct Runs {
    /// The node that each arc enters.
    heads: Vec<u32>,
    shortcuts: Vec<Shortcut>,
    /// An arc, and the node that it enters.
    steps: Vec<[u32; 2]>,
}

impl Runs {
    /// Spells out as many shortcuts as fit in `spare` bytes, beyond [`Self::least_bytes`].
    pub fn new(tree: &Tree, shortcuts: &[[u32; 2]], spare: usize) -> Result<Self, HierarchyError> {
        let heads = tree.arcs.iter().map(|&[_, head]| tree.order[head as usize]).collect();
        let mut runs =
            Self { heads, shortcuts: Vec::with_capacity(shortcuts.len()), steps: Vec::new() };
        for (piece, &halves) in (tree.arcs.len() as u32..).zip(shortcuts) {
            require(halves[0].max(halves[1]) < piece, "a piece of a path is unknown")?;
            let len = runs.len(halves[0]) + runs.len(halves[1]);
            require((len as usize) < 2 * tree.order.len(), "a shortcut runs in circles")?;
            runs.shortcuts.push(Shortcut { halves, start: NONE, len });
        }
        runs.spell_out(spare);
        Ok(runs)
    }

    pub fn least_bytes(arcs: usize, shortcuts: usize) -> usize {
        4 * arcs + size_of::<Shortcut>() * shortcuts
    }

    pub fn halves(&self) -> impl ExactSizeIterator<Item = [u32; 2]> {
        self.shortcuts.iter().map(|shortcut| shortcut.halves)
    }

    pub fn bytes(&self) -> usize {
        Self::least_bytes(self.heads.len(), self.shortcuts.len()) + size_of_val(&self.steps[..])
    }

    /// The place of a piece among the shortcuts, which is out of range for an arc.
    #[inline(always)]
    fn place(&self, piece: u32) -> usize {
        (piece as usize).wrapping_sub(self.heads.len())
    }

    /// The number of arcs in a piece.
    #[inline]
    pub fn len(&self, piece: u32) -> u32 {
        self.shortcuts.get(self.place(piece)).map_or(1, |shortcut| shortcut.len)
    }

    /// Spells out shortcuts up to the greatest length that fits in `bytes`.
    fn spell_out(&mut self, bytes: usize) {
        let room = (bytes / 8).min(self.heads.len().saturating_mul(STEPS_PER_ARC)).min(1 << 31);
        let mut longest = LONGEST_RUN;
        let total = loop {
            if let Some(total) = self.allot(longest, room) {
                break total;
            }
            self.shortcuts.iter_mut().for_each(|shortcut| shortcut.start = NONE);
            longest /= 2;
        };
        self.steps = vec![[0; 2]; total];
        for shortcut in self.shortcuts.iter().filter(|shortcut| shortcut.start != NONE) {
            let mut at = shortcut.start as usize;
            for half in shortcut.halves {
                match self.shortcuts.get(self.place(half)) {
                    None => self.steps[at] = [half, self.heads[half as usize]],
                    Some(half) if half.start as usize == at => {}
                    Some(half) => {
                        self.steps
                            .copy_within(half.start as usize..(half.start + half.len) as usize, at);
                    }
                }
                at += self.len(half) as usize;
            }
        }
    }

    /// Gives a start to each shortcut of up to `longest` arcs, and counts the steps.
    fn allot(&mut self, longest: u32, room: usize) -> Option<usize> {
        let mut total = 0;
        for place in (0..self.shortcuts.len()).rev() {
            let shortcut = &mut self.shortcuts[place];
            if shortcut.len > longest {
                continue;
            }
            if shortcut.start == NONE {
                shortcut.start = total as u32;
                total += shortcut.len as usize;
                if total > room {
                    return None;
                }
            }
            let Shortcut { halves, mut start, .. } = *shortcut;
            for half in halves {
                let (place, len) = (self.place(half), self.len(half));
                if let Some(half) = self.shortcuts.get_mut(place).filter(|half| half.start == NONE)
                {
                    half.start = start;
                }
                start += len;
            }
        }
        Some(total)
    }

    /// Appends the arcs of the pieces on `stack`, from its top down, and the nodes that they enter.
    #[inline]
    pub fn unpack(&self, stack: &mut Vec<u32>, arcs: &mut Vec<u32>, nodes: &mut Vec<u32>) {
        while let Some(piece) = stack.pop() {
            match self.shortcuts.get(self.place(piece)) {
                None => {
                    arcs.push(piece);
                    nodes.push(self.heads[piece as usize]);
                }
                Some(&Shortcut { halves: [first, second], start: NONE, .. }) => {
                    stack.extend([second, first]);
                }
                Some(&Shortcut { start, len, .. }) => {
                    let steps = &self.steps[start as usize..(start + len) as usize];
                    arcs.extend(steps.iter().map(|step| step[0]));
                    nodes.extend(steps.iter().map(|step| step[1]));
                }
            }
        }
    }
}
