//! From occupancy to what a robot of some size may enter, and at what cost.
//!
//! A cell gets a level `c` on Nav2's scale, and a step into it costs its length × (1 + c / 252).

use pathstar_core::SearchError;

use super::distance::{Between, Reach, transform};
use super::options::check_square;
use super::{Clearance, Unknown, WorldError, WorldOptions};
use crate::{Grid, Rules};

const DEAREST: u8 = 252;
const BLOCKED: u8 = 254;
const UNKNOWN: u8 = 255;

/// Occupancy values in a grid's order, from the top row down.
pub(super) struct Costmap<'a> {
    pub size: [u32; 2],
    pub resolution: f64,
    pub values: Vec<i8>,
    pub wall_from: i8,
    /// Whether the map's edge is an obstacle.
    pub fenced: bool,
    pub options: &'a WorldOptions,
}

impl Costmap<'_> {
    /// The grid to search, and the cells that clearance is measured from.
    pub fn build(&self, rules: Rules) -> Result<(Grid, Vec<bool>), WorldError> {
        let Self { size: [width, height], options, wall_from, .. } = *self;
        if options.cost_scaling.is_some() && options.inflation_radius.is_none() {
            let meaning = "the distance from a wall over which --cost-scaling lets the cost fall";
            return Err(WorldError::Missing { option: "inflation-radius", meaning });
        }
        check_square(rules, "a map in world units")?;
        let unknown = if options.unknown == Some(Unknown::Allow) { UNKNOWN } else { BLOCKED };
        let level_of: [u8; 256] = std::array::from_fn(|byte| match byte as i8 {
            ..0 => unknown,
            value if value >= wall_from => BLOCKED,
            value => (value as u32 * u32::from(DEAREST) / 100) as u8,
        });
        let mut levels: Vec<u8> = self.values.iter().map(|&v| level_of[v as u8 as usize]).collect();
        let obstacles: Vec<bool> = levels.iter().map(|&level| level == BLOCKED).collect();
        self.inflate(&mut levels);
        if options.clearance != Some(Clearance::Nav2) {
            let radius = options.radius.unwrap_or(0.0) / self.resolution;
            too_near(&obstacles, width, radius, self.fenced, |index| levels[index] = BLOCKED);
        }
        let cost_of: [f64; 256] = std::array::from_fn(|level| match level as u8 {
            BLOCKED => f64::INFINITY,
            level => 1.0 + f64::from(level) / f64::from(DEAREST),
        });
        let costs = levels.iter().map(|&level| cost_of[usize::from(level)]);
        Ok((Grid::from_costs(width, height, costs, rules)?, obstacles))
    }

    /// Why straight lines cannot be used on this map, whose free cells differ in cost.
    pub fn conflict_with_any_angle(&self) -> SearchError {
        let crosses_unknown = self.options.unknown == Some(Unknown::Allow)
            && self.values.iter().any(|&value| value < 0);
        let (option, reason) = if crosses_unknown {
            ("unknown allow", "unknown space costs more than free space, so use --smooth instead")
        } else if self.options.inflation_radius.is_some_and(|radius| radius > 0.0) {
            ("inflation-radius", "cells near walls cost more than others, so use --smooth instead")
        } else {
            ("partly occupied cells", "they cost more than free ones, so use --smooth instead")
        };
        SearchError::conflict("moves any", option, reason)
    }

    /// Does what Nav2's inflation layer does, which includes its rule for the radius.
    fn inflate(&self, levels: &mut [u8]) {
        let (options, resolution) = (self.options, self.resolution);
        let radius = options.radius.unwrap_or(0.0);
        let blocks = options.clearance == Some(Clearance::Nav2);
        let inflated = (options.inflation_radius.unwrap_or(0.0) / resolution - 1e-9).ceil();
        let furthest = inflated.max(if blocks { radius / resolution } else { 0.0 });
        if furthest <= 0.0 {
            return;
        }
        let level_at = |squared: i64| {
            let cells = ((squared as f64).sqrt() * 100.0).round() / 100.0;
            let beyond = cells * resolution - radius;
            let share = (-options.cost_scaling.unwrap_or(3.0) * beyond.max(0.0)).exp();
            match cells <= inflated {
                _ if blocks && beyond <= radius * 1e-12 => BLOCKED,
                true => (f64::from(DEAREST) * share) as u8,
                false => 0,
            }
        };
        let reach = Reach((furthest + 0.01).powi(2).min(1e17) as i64);
        let table: Vec<u8> = (0..=reach.0.min(1 << 16)).map(level_at).collect();
        let walls: Vec<bool> = self.values.iter().map(|&value| value >= self.wall_from).collect();
        transform(&walls, self.size[0], (Between::Centres, reach), |index, squared| {
            let level = table.get(squared as usize).copied().unwrap_or_else(|| level_at(squared));
            levels[index] = if level == BLOCKED { BLOCKED } else { levels[index].max(level) };
        });
    }
}

/// Visits, by index, each cell of which some part is closer than `radius` cells to an obstacle or,
/// if `fenced`, to the map's edge.
pub(super) fn too_near(
    obstacles: &[bool],
    width: u32,
    radius: f64,
    fenced: bool,
    mut visit: impl FnMut(usize),
) {
    if radius == 0.0 {
        return;
    }
    let reach = Reach::closer_than(radius);
    transform(obstacles, width, (Between::NearestPoints, reach), |index, _| visit(index));
    let (columns, rows) = (width as usize, obstacles.len() / width as usize);
    let rim = reach.cells(0) as usize + 1;
    for y in (0..rows).filter(|_| fenced) {
        let rim = if y.min(rows - 1 - y) < rim { columns } else { rim.min(columns) };
        (0..rim).chain(columns - rim..columns).for_each(|x| visit(y * columns + x));
    }
}
