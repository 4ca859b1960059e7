//! The free voxels around some places, nearest first, for snapping and partial paths.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Place, VoxelWalls, between, places};

pub(super) fn squared_gap(a: Place, b: Place) -> i64 {
    between(a, b).iter().map(|&gap| i64::from(gap).pow(2)).sum()
}

/// Looks through ever larger hollow cubes, only as far as it is asked to.
pub(super) struct Nearest<'a> {
    blocked: &'a VoxelWalls,
    centres: &'a [Place],
    /// The cubes with less than this half-side have been seen, and `end` is the first not needed.
    shell: i32,
    end: i32,
    found: BinaryHeap<Reverse<(i64, Place)>>,
}

impl<'a> Nearest<'a> {
    pub fn new(blocked: &'a VoxelWalls, centres: &'a [Place], radius: f64) -> Self {
        let side = blocked.size.into_iter().max().unwrap_or(0);
        let end = radius.min(side.into()) as i32 + 1;
        Self { blocked, centres, shell: 0, end, found: BinaryHeap::new() }
    }

    /// The next voxels that are equally near and `wanted`, and their squared distance.
    pub fn next_ties(&mut self, wanted: impl Fn(Place) -> bool) -> Option<(i64, Vec<Place>)> {
        let (mut least, mut ties) = (None, Vec::new());
        loop {
            let is_sure = |gap| self.shell == self.end || gap < i64::from(self.shell).pow(2);
            match self.found.peek() {
                Some(&Reverse((gap, place)))
                    if is_sure(gap) && least.is_none_or(|it| it == gap) =>
                {
                    self.found.pop();
                    if wanted(place) {
                        least = Some(gap);
                        ties.push(place);
                    }
                }
                _ if least.is_some() || self.shell == self.end => {
                    return least.map(|gap| (gap, ties));
                }
                _ => self.widen(&wanted),
            }
        }
    }

    fn widen(&mut self, wanted: impl Fn(Place) -> bool) {
        let (shell, last) = (self.shell, self.blocked.last());
        for &centre in self.centres {
            let mut low = centre.map(|along| (along - shell).max(0));
            let mut high = [0, 1, 2].map(|axis| (centre[axis] + shell).min(last[axis]));
            // Each face is peeled off the cube once it has been seen.
            for (axis, side) in (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]) {
                let (mut first, mut end, level) = (low, high, centre[axis] + side * shell);
                if (low[axis]..=high[axis]).contains(&level) {
                    (first[axis], end[axis]) = (level, level);
                    let free =
                        places(first, end).filter(|&at| !self.blocked.contains(at) && wanted(at));
                    self.found.extend(free.map(|at| Reverse((squared_gap(centre, at), at))));
                    (if side < 0 { &mut low } else { &mut high })[axis] -= side;
                }
            }
        }
        self.shell += 1;
    }
}
