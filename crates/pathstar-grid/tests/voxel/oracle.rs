//! Random maps, and the rules of movement written out plainly.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use fastrand::Rng;
use pathstar_grid::{Corners, Voxel, VoxelGrid, VoxelMoves, VoxelRules};

pub type Place = [i32; 3];

pub struct Sample {
    pub size: Place,
    pub costs: Vec<f64>,
    pub rules: VoxelRules,
}

pub fn place(Voxel { x, y, z }: Voxel) -> Place {
    [x, y, z].map(|along| along as i32)
}

pub fn voxel(place: Place) -> Voxel {
    place.map(|along| along as u32).into()
}

pub fn block(low: Place, high: Place) -> impl Iterator<Item = Place> {
    let rows = (low[2]..=high[2]).flat_map(move |z| (low[1]..=high[1]).map(move |y| (y, z)));
    rows.flat_map(move |(y, z)| (low[0]..=high[0]).map(move |x| [x, y, z]))
}

impl Sample {
    pub fn random(rng: &mut Rng) -> Self {
        let size = [rng.i32(1..19), rng.i32(1..12), rng.i32(1..11)];
        let walls = [0.0, 0.02, 0.1, 0.3, 0.55][rng.usize(..5)];
        let varied = rng.u8(..3) == 0;
        let mut cost = |_| match rng.f64() {
            chance if chance < walls => f64::INFINITY,
            _ if varied && rng.bool() => 0.3 + 4.0 * rng.f64(),
            _ => 1.0,
        };
        let costs = (0..size.iter().product()).map(&mut cost).collect();
        let moves = [VoxelMoves::Six, VoxelMoves::Eighteen, VoxelMoves::TwentySix][rng.usize(..3)];
        let choices = if moves == VoxelMoves::Six { 1 } else { 3 };
        let corners = [Corners::Never, Corners::OneSide, Corners::Always][rng.usize(..choices)];
        let climb_cost = [0.0, 0.0, 0.3, 5.0][rng.usize(..4)];
        Self { size, costs, rules: VoxelRules { moves, corners, climb_cost, radius: 0.0 } }
    }

    pub fn grid(&self) -> VoxelGrid {
        VoxelGrid::from_costs(self.size.map(|side| side as u32), self.costs.clone(), self.rules)
            .unwrap()
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        block([0; 3], self.size.map(|side| side - 1))
    }

    pub fn any_place(&self, rng: &mut Rng) -> Place {
        self.size.map(|side| rng.i32(0..side))
    }

    pub fn cost(&self, place @ [x, y, z]: Place) -> f64 {
        match (0..3).all(|axis| (0..self.size[axis]).contains(&place[axis])) {
            true => self.costs[((z * self.size[1] + y) * self.size[0] + x) as usize],
            false => f64::INFINITY,
        }
    }

    /// The price of one move, or infinity if it is not legal.
    pub fn step(&self, from: Place, to: Place) -> f64 {
        let axes: i32 = (0..3).map(|axis| (to[axis] - from[axis]).pow(2)).sum();
        let most = match self.rules.moves {
            VoxelMoves::Six => 1,
            VoxelMoves::Eighteen => 2,
            VoxelMoves::TwentySix => 3,
        };
        let (low, high) =
            ([0, 1, 2].map(|i| from[i].min(to[i])), [0, 1, 2].map(|i| from[i].max(to[i])));
        let is_legal = (1..=most).contains(&axes)
            && match self.rules.corners {
                Corners::Never => block(low, high).all(|place| self.cost(place).is_finite()),
                Corners::OneSide => self.joined_by_faces(from, to),
                Corners::Always => true,
            };
        let climb = if to[2] > from[2] { self.rules.climb_cost } else { 0.0 };
        if is_legal { f64::from(axes).sqrt() * self.cost(to) + climb } else { f64::INFINITY }
    }

    fn joined_by_faces(&self, from: Place, to: Place) -> bool {
        from == to
            || (0..3).filter(|&axis| from[axis] != to[axis]).any(|axis| {
                let mut next = from;
                next[axis] = to[axis];
                self.cost(next).is_finite() && self.joined_by_faces(next, to)
            })
    }

    pub fn distances(&self, start: Place) -> HashMap<Place, f64> {
        let (mut known, mut open) = (HashMap::new(), BinaryHeap::new());
        open.extend(self.cost(start).is_finite().then_some((Reverse(0), start)));
        while let Some((Reverse(bits), here)) = open.pop() {
            if known.contains_key(&here) {
                continue;
            }
            known.insert(here, f64::from_bits(bits));
            for next in block(here.map(|along| along - 1), here.map(|along| along + 1)) {
                let cost = f64::from_bits(bits) + self.step(here, next);
                open.extend(cost.is_finite().then_some((Reverse(cost.to_bits()), next)));
            }
        }
        known
    }

    pub fn price(&self, path: &[Voxel]) -> f64 {
        path.windows(2).map(|pair| self.step(place(pair[0]), place(pair[1]))).sum()
    }
}

/// Whether the line between two centres meets a voxel's closed cube.
pub fn touches(from: Place, to: Place, cube: Place) -> bool {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for axis in 0..3 {
        let (along, gap) = (f64::from(to[axis] - from[axis]), f64::from(cube[axis] - from[axis]));
        let (a, b) = ((gap - 0.5) / along, (gap + 0.5) / along);
        (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
    }
    enters <= leaves
}

pub fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.max(b)
}
