//! The rules of movement written out plainly, a plain Dijkstra over them, and random maps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use fastrand::Rng;
use pathstar_core::{Route, Status};
use pathstar_grid::{Cell, Corners, Grid, Moves, Rules};

pub const WALL: f64 = f64::INFINITY;

#[derive(Clone, Debug)]
pub struct World {
    pub width: u32,
    pub height: u32,
    pub costs: Vec<f64>,
    pub rules: Rules,
}

impl World {
    pub fn drawn(rows: &[&str], rules: Rules) -> Self {
        let cost = |c: char| if c == '#' { WALL } else { c.to_digit(10).map_or(1.0, f64::from) };
        let costs = rows.iter().flat_map(|row| row.chars().map(cost)).collect();
        Self { width: rows[0].len() as u32, height: rows.len() as u32, costs, rules }
    }

    pub fn random(rng: &mut Rng, longest_side: u32) -> Self {
        Self::of_size(rng.u32(1..=longest_side), rng.u32(1..=longest_side), rng)
    }

    pub fn of_size(width: u32, height: u32, rng: &mut Rng) -> Self {
        let (palette, walls) = (rng.u8(..10), rng.choice([0.0, 0.01, 0.05, 0.2, 0.4]).unwrap());
        let costs = (0..width * height)
            .map(|_| match palette {
                _ if rng.f64() < walls => WALL,
                0 => f64::from(rng.u8(1..10)),
                1 => 0.01 + rng.f64() * 3.0,
                2 => rng.choice([0.1, 0.1, 0.1, 0.3, 1e9]).unwrap(),
                3 => 1.0 + rng.f64() * 1e-5,
                4 => 0.3,
                _ => 1.0,
            })
            .collect();
        let mut world = Self { width, height, costs, rules: random_rules(rng) };
        for _ in 0..rng.u32(0..6) {
            let corner = world.random_cell(rng);
            let opposite = world.cell_near(corner, width.max(height) / 3, rng);
            world.fill(corner, opposite, WALL);
        }
        world
    }

    pub fn grid(&self) -> Grid {
        Grid::from_costs(self.width, self.height, self.costs.iter().copied(), self.rules).unwrap()
    }

    pub fn random_cell(&self, rng: &mut Rng) -> Cell {
        Cell { x: rng.u32(..self.width), y: rng.u32(..self.height) }
    }

    pub fn cell_near(&self, cell: Cell, reach: u32, rng: &mut Rng) -> Cell {
        let x = (cell.x + rng.u32(..=reach)).min(self.width - 1);
        Cell { x, y: (cell.y + rng.u32(..=reach)).min(self.height - 1) }
    }

    pub fn fill(&mut self, corner: Cell, opposite: Cell, cost: f64) {
        for y in corner.y..=opposite.y {
            for x in corner.x..=opposite.x {
                self.costs[(y * self.width + x) as usize] = cost;
            }
        }
    }

    pub fn index(&self, cell: Cell) -> usize {
        (cell.y * self.width + cell.x) as usize
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height && self.costs[self.index(cell)] != WALL
    }

    /// The cost of one move, if it is legal.
    pub fn step(&self, from: Cell, to: Cell) -> Option<f64> {
        if !self.is_free(from) || !self.is_free(to) {
            return None;
        }
        let length = match (from.x.abs_diff(to.x), from.y.abs_diff(to.y)) {
            (0, 1) | (1, 0) => 1.0,
            (1, 1) if self.rules.moves == Moves::Eight => {
                let sides = [Cell { x: from.x, y: to.y }, Cell { x: to.x, y: from.y }];
                let needed = match self.rules.corners {
                    Corners::Never => 2,
                    Corners::OneSide => 1,
                    Corners::Always => 0,
                };
                let free = sides.iter().filter(|&&side| self.is_free(side)).count();
                (free >= needed).then_some(self.rules.diagonal_cost)?
            }
            _ => return None,
        };
        Some(length * self.costs[self.index(to)])
    }

    /// The least total of `weigh(move's cost)` from `start` to every cell.
    pub fn distances_by(&self, start: Cell, weigh: impl Fn(f64) -> f64) -> Vec<f64> {
        let mut best = vec![WALL; self.costs.len()];
        let mut open = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((bits, cell))) = open.pop() {
            if best[self.index(cell)] != WALL {
                continue;
            }
            let cost = f64::from_bits(bits);
            best[self.index(cell)] = cost;
            for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
                let next =
                    Cell { x: cell.x.wrapping_add_signed(dx), y: cell.y.wrapping_add_signed(dy) };
                if let Some(step) = self.step(cell, next).filter(|_| best[self.index(next)] == WALL)
                {
                    open.push(Reverse(((cost + weigh(step)).to_bits(), next)));
                }
            }
        }
        best
    }

    pub fn distances(&self, start: Cell) -> Vec<f64> {
        self.distances_by(start, |cost| cost)
    }

    /// Checks a route's status, each of its moves, and that its cost is theirs.
    pub fn check(&self, route: &Route<Cell>, from: Cell, to: Cell, optimum: f64) {
        let status = match () {
            () if !self.is_free(from) => Status::StartBlocked,
            () if !self.is_free(to) => Status::GoalBlocked,
            () if optimum == WALL => Status::Unreachable,
            () => Status::Found,
        };
        assert_eq!(route.status, status, "{from} to {to}: {route:?}");
        if status != Status::Found {
            return assert_eq!((route.cost, route.path.len()), (None, 0));
        }
        assert_eq!((route.path[0], *route.path.last().unwrap()), (from, to));
        let steps = route.path.windows(2).map(|pair| self.step(pair[0], pair[1]));
        assert_close(route.cost.unwrap(), steps.sum::<Option<f64>>().expect("legal moves"));
    }
}

pub fn random_rules(rng: &mut Rng) -> Rules {
    if rng.u8(..5) == 0 {
        return Moves::Four.into();
    }
    let between = 1.0 + rng.f64();
    Rules {
        corners: rng.choice([Corners::Never, Corners::OneSide, Corners::Always]).unwrap(),
        diagonal_cost: rng.choice([SQRT_2, SQRT_2, SQRT_2, 1.0, 1.5, 2.0, between]).unwrap(),
        ..Rules::default()
    }
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-9 * expected, "{actual} is not {expected}");
}

/// Runs a property on seeded cases. The output of a failed test ends with its seed.
pub fn for_seeds(count: u64, property: impl Fn(&mut Rng)) {
    for seed in 0..count {
        println!("seed {seed}");
        property(&mut Rng::with_seed(seed));
    }
}
