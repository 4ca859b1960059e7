//! The moves between voxels: which are legal, and which a search on even ground may skip.
//!
//! After a move `a`, the move `b` is skipped if a free *detour* joins the same ends and is shorter,
//! or as long with a last move earlier in [`STEPS`]. Of the shortest ways into a voxel, the one with
//! the earliest last move is thus never skipped, whichever parents the search has recorded. This is
//! the canonical ordering of Sturtevant and Rabin (2016), derived here for any set of moves.

use std::sync::{LazyLock, OnceLock};

use wide::i32x4;

use super::surroundings::bit;
use super::{Place, VoxelMoves, VoxelRules, between, places};
use crate::Corners;

/// Every move, shortest first: the first 6, 18 or 26 are those of each set.
pub(super) static STEPS: LazyLock<[Place; 26]> = LazyLock::new(|| {
    let mut steps: Vec<Place> = places([-1; 3], [1; 3]).collect();
    steps.sort_by_key(|&step| axes(step));
    std::array::from_fn(|index| steps[index + 1])
});

/// Stands for the move into a start.
pub(super) const NO_MOVE: usize = 26;

/// Along how many axes a move goes.
pub(super) fn axes(step: Place) -> usize {
    step.iter().filter(|&&along| along != 0).count()
}

/// A set of surrounding voxels for each move.
#[derive(Clone, Copy, Default)]
struct Needs([[i32; 4]; 7]);

impl Needs {
    fn of(voxels: impl Fn(Place) -> u32) -> Self {
        let mut needs = Self::default();
        let slots = needs.0.as_flattened_mut().iter_mut();
        slots.zip(*STEPS).for_each(|(slot, step)| *slot = voxels(step) as i32);
        needs
    }

    /// The moves whose voxels are all free.
    #[inline(always)]
    fn met(&self, blocked: u32) -> u32 {
        let blocked = i32x4::splat(blocked as i32);
        let met =
            |four: [i32; 4]| (i32x4::from(four) & blocked).simd_eq(i32x4::splat(0)).to_bitmask();
        self.0.iter().rev().fold(0, |set, &four| set << 4 | met(four))
    }
}

pub(super) struct MoveTable {
    pub steps: [Place; 26],
    /// A move is legal if any of these is met.
    ways: Vec<Needs>,
    /// By the move before: the moves that have no detour, and what the others' detours need.
    natural: [u32; 27],
    detours: [Needs; 27],
}

impl MoveTable {
    pub fn of(rules: VoxelRules) -> &'static Self {
        static TABLES: [[OnceLock<Box<MoveTable>>; 3]; 3] =
            [const { [const { OnceLock::new() }; 3] }; 3];
        let table = &TABLES[rules.moves as usize][rules.corners as usize];
        table.get_or_init(|| Box::new(Self::new(rules.moves, rules.corners)))
    }

    fn new(moves: VoxelMoves, corners: Corners) -> Self {
        let steps = match moves {
            VoxelMoves::Six => &STEPS[..6],
            VoxelMoves::Eighteen => &STEPS[..18],
            VoxelMoves::TwentySix => &STEPS[..],
        };
        let by_straight_steps = |(first, last): (usize, usize)| {
            Needs::of(|step| {
                let only_first = [0, 1, 2].map(|axis| if axis == first { step[axis] } else { 0 });
                let all_but_last = [0, 1, 2].map(|axis| if axis == last { 0 } else { step[axis] });
                bit(only_first) | bit(all_but_last) | bit(step)
            })
        };
        let ways = match corners {
            Corners::Never => vec![Needs::of(|step| bounding_box([0; 3], step))],
            Corners::OneSide => {
                [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)].map(by_straight_steps).to_vec()
            }
            Corners::Always => vec![Needs::of(bit)],
        };
        let mut natural = [(1 << steps.len()) - 1; 27];
        let mut detours = [Needs::default(); 27];
        for (before, &first) in steps.iter().enumerate() {
            for index in 0..steps.len() {
                if let Some(voxels) = detour(steps, first, index) {
                    natural[before] &= !(1 << index);
                    detours[before].0.as_flattened_mut()[index] = voxels as i32;
                }
            }
        }
        Self { steps: *STEPS, ways, natural, detours }
    }

    /// The moves to try, as a bit for each, given the move before and the blocked surroundings.
    /// After [`NO_MOVE`] these are all the legal ones.
    #[inline(always)]
    pub fn after(&self, before: usize, blocked: u32) -> u32 {
        if blocked == 0 {
            return self.natural[before];
        }
        let legal = self.ways.iter().fold(0, |legal, way| legal | way.met(blocked));
        legal & self.natural[NO_MOVE] & (self.natural[before] | !self.detours[before].met(blocked))
    }
}

fn bounding_box(a: Place, b: Place) -> u32 {
    let (low, high) = ([0, 1, 2].map(|i| a[i].min(b[i])), [0, 1, 2].map(|i| a[i].max(b[i])));
    places(low, high).fold(0, |voxels, place| voxels | bit(place))
}

/// The voxels that the best detour needs, for the move `first` into the centre and then the move at
/// `index`. A detour never climbs more, so that it holds under any price for climbing.
fn detour(steps: &[Place], first: Place, index: usize) -> Option<u32> {
    let (from, to) = (first.map(|along| -along), steps[index]);
    if from == to {
        return Some(0);
    }
    let length = |a: Place, b: Place| (axes(a) as f64).sqrt() + (axes(b) as f64).sqrt();
    let options = steps.iter().enumerate().filter_map(|(rank, &last)| {
        let via = between(last, to);
        let lead = between(from, via);
        let is_near = via.iter().all(|along| along.abs() <= 1);
        let is_move = via == from || steps.contains(&lead);
        let climbs_more = lead[2].abs() + last[2].abs() > first[2].abs() + to[2].abs();
        let is_better = (length(lead, last), rank) < (length(first, to), index);
        (is_near && is_move && is_better && !climbs_more)
            .then(|| bounding_box(from, via) | bounding_box(via, to))
    });
    options.min_by_key(|voxels| voxels.count_ones())
}
