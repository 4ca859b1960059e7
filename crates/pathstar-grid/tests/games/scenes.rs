//! Random scenes, and random edits made to a scene and its grid alike.

use std::f64::consts::SQRT_2;

use fastrand::Rng;
use pathstar_core::SearchError;
use pathstar_grid::{
    Cell, Corners, Direction, Grid, GridError, GridOptions, HexLayout, Moves, Rules, Wrap,
};

use crate::oracle::{Scene, WALL};

/// Runs a property on seeded scenes. The output of a failed test ends with its seed.
pub fn for_scenes(count: u64, mut property: impl FnMut(&mut Scene, &mut Grid, &mut Rng)) {
    for seed in 0..count {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let (mut scene, mut grid) = Scene::random(rng);
        property(&mut scene, &mut grid, rng);
    }
}

/// The result, or `None` if two options were refused by name.
pub fn unless_refused<T>(result: Result<T, GridError>) -> Option<T> {
    match result {
        Err(GridError::Search(SearchError::Conflict { .. })) => None,
        result => Some(result.unwrap()),
    }
}

fn one_in(count: u8, rng: &mut Rng) -> bool {
    rng.u8(..count) == 0
}

fn any<T: std::str::FromStr<Err: std::fmt::Debug>>(names: &[&str], rng: &mut Rng) -> T {
    rng.choice(names).unwrap().parse().unwrap()
}

impl Scene {
    fn random(rng: &mut Rng) -> (Self, Grid) {
        let mut rules =
            Rules::from(rng.choice([Moves::Eight, Moves::Eight, Moves::Four, Moves::Hex]).unwrap());
        match rules.moves {
            Moves::Hex => rules.hex_layout = any::<HexLayout>(HexLayout::NAMES, rng),
            Moves::Four => {}
            Moves::Eight => {
                rules.corners = any::<Corners>(Corners::NAMES, rng);
                rules.diagonal_cost = rng.choice([SQRT_2, SQRT_2, 1.0, 1.5, 2.0]).unwrap();
            }
        }
        if one_in(3, rng) {
            rules.wrap = any::<Wrap>(Wrap::NAMES, rng);
        }
        let even = if rules.moves == Moves::Hex && rules.wrap != Wrap::None { 1 } else { 0 };
        let [width, height] = [(); 2].map(|()| (rng.u32(1..15) + even) & !even);
        let palette: &[f64] = rng
            .choice([&[1.0][..], &[1.0], &[3.0], &[1.0, 1.0, 2.0, 5.0], &[0.25, 1.0, 2.5]])
            .unwrap();
        let walls = rng.choice([0.0, 0.04, 0.15, 0.35]).unwrap();
        let cost = |_| if rng.f64() < walls { WALL } else { *rng.choice(palette).unwrap() };
        let costs: Vec<f64> = (0..width * height).map(cost).collect();
        let mut grid = Grid::from_costs(width, height, costs.clone(), rules).unwrap();
        let (links, thin_walls, one_way, options) = Default::default();
        let mut scene = Self { width, height, costs, rules, links, thin_walls, one_way, options };
        for kind in 1..4 {
            for _ in 0..if one_in(4, rng) { rng.u32(1..24) } else { 0 } {
                scene.edit(&mut grid, kind, rng);
            }
        }
        scene.choose_options(rng);
        (scene, grid)
    }

    pub fn random_cell(&self, rng: &mut Rng) -> Cell {
        Cell { x: rng.u32(..self.width), y: rng.u32(..self.height) }
    }

    pub fn random_cells(&self, rng: &mut Rng) -> Vec<Cell> {
        (0..rng.choice([1, 1, 1, 2, 12]).unwrap()).map(|_| self.random_cell(rng)).collect()
    }

    pub fn choose_options(&mut self, rng: &mut Rng) {
        let mut options = GridOptions::default();
        if one_in(3, rng) {
            options.size = rng.u32(2..4).min(self.width).min(self.height);
        }
        if one_in(4, rng) {
            let cost = |class| (class, rng.choice([0.5, 4.0, 4.0, WALL]).unwrap());
            options.terrain_costs = [2, 5, 1].into_iter().map(cost).collect();
            options.terrain_costs.truncate(rng.usize(1..4));
        }
        if one_in(4, rng) {
            options.blocked = (0..rng.u32(1..6)).map(|_| self.random_cell(rng)).collect();
        }
        if one_in(4, rng) {
            options.turn_cost = rng.choice([0.25, 1.0, 7.0]).unwrap();
        }
        if one_in(4, rng) {
            options.snap = rng.choice([1.0, 1.5, 3.0, WALL]).unwrap();
        }
        (options.partial, options.straightest) = (one_in(3, rng), one_in(6, rng));
        self.options = options;
    }

    /// Kind 0 changes costs; 1 to 3 change a portal, a thin wall or a one-way cell.
    pub fn edit(&mut self, grid: &mut Grid, kind: u8, rng: &mut Rng) {
        let (cell, other) = (self.random_cell(rng), self.random_cell(rng));
        match kind {
            0 => {
                let width = rng.u32(1..=3).min(self.width - cell.x);
                let len = width * rng.u32(1..=3).min(self.height - cell.y);
                let paint = [WALL, 1.0, rng.choice([1.0, 1.0, 2.0, 0.5]).unwrap()];
                let patch: Vec<f64> = (0..len).map(|_| rng.choice(paint).unwrap()).collect();
                grid.paste(cell, width, &patch).unwrap();
                for (index, cost) in (0..).zip(patch) {
                    self.costs[((cell.y + index / width) * self.width + cell.x + index % width)
                        as usize] = cost;
                }
            }
            1 => {
                let ends = self
                    .links
                    .keys()
                    .next()
                    .filter(|_| one_in(4, rng))
                    .map_or((cell, other), |ends| *ends);
                let cost = rng.choice([0.0, 0.5, 3.0, WALL]).unwrap();
                grid.set_link(ends.0, ends.1, cost).unwrap();
                self.links.insert(ends, cost);
                self.links.retain(|_, cost| *cost != WALL);
            }
            2 => {
                let mut sides = self.neighbours(cell);
                sides.retain(|&(next, (dx, dy), ..)| {
                    next != cell && (dx * dy == 0 || self.rules.moves == Moves::Hex)
                });
                if let Some((next, ..)) = rng.choice(sides) {
                    let wall = (cell.min(next), cell.max(next));
                    let walled = !self.thin_walls.remove(&wall) && self.thin_walls.insert(wall);
                    grid.set_wall_between(cell, next, walled).unwrap();
                }
            }
            _ => {
                let way = self
                    .one_way
                    .remove(&cell)
                    .is_none()
                    .then(|| rng.choice(Direction::ALL).unwrap());
                self.one_way.extend(way.map(|way| (cell, way)));
                grid.set_one_way(cell, way).unwrap();
            }
        }
    }

    pub fn random_edit(&mut self, grid: &mut Grid, rng: &mut Rng) {
        self.edit(grid, rng.choice([0, 0, 0, 0, 0, 0, 0, 1, 2, 3]).unwrap(), rng);
    }
}
