//! A plain grid for a round agent, whose radius is in cells.
//!
//! Invariant: the walls are grown once, so a grid with a radius refuses every later obstacle.

use pathstar_core::SearchError;

use super::WorldOptions;
use super::costmap::too_near;
use super::options::check_square;
use crate::voxel::check_amount;
use crate::{Grid, GridError};

impl Grid {
    /// The grid as this robot may use it. Its radius is in cells.
    ///
    /// # Errors
    /// If it has any other option, or other moves than the grid's.
    pub fn for_robot(self, robot: &WorldOptions) -> Result<Self, GridError> {
        robot.allow_only(&["radius"], "a plain grid")?;
        if robot.flat_rules(self.rules())? != self.rules() {
            let reason = "they name other moves";
            return Err(SearchError::conflict("moves", "the rules", reason).into());
        }
        match robot.radius {
            Some(radius) if radius > 0.0 => self.with_radius(radius),
            _ => Ok(self),
        }
    }

    /// A copy for a round agent: a cell is a wall if any part of it is closer than `radius` cells to
    /// a wall or to the map's edge.
    ///
    /// # Errors
    /// If the radius is negative or not finite, or the map has walls between cells.
    pub fn with_radius(&self, radius: f64) -> Result<Self, GridError> {
        check_amount("radius", radius)?;
        check_square(self.rules(), "radius")?;
        let walls: Vec<bool> = self.costs().map(f64::is_infinite).collect();
        let mut is_near = vec![false; walls.len()];
        too_near(&walls, self.width(), radius, true, |index| is_near[index] = true);
        let costs =
            self.costs().zip(is_near).map(|(cost, near)| if near { f64::INFINITY } else { cost });
        let mut grid = Self::from_costs(self.width(), self.height(), costs, self.rules())?;
        grid.radius = self.radius + radius;
        grid.add_links(self.links())?;
        self.walls_between().try_for_each(|(a, b)| grid.set_wall_between(a, b, true))?;
        self.one_way_cells().try_for_each(|(cell, way)| grid.set_one_way(cell, Some(way)))?;
        Ok(grid)
    }

    /// The radius by which the walls have been grown, or 0. With one, cells cannot be edited.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// Notes that the walls already allow for this radius, as when a grid is read back from storage.
    ///
    /// # Errors
    /// If the radius is negative or not finite.
    pub fn restore_radius(&mut self, radius: f64) -> Result<(), GridError> {
        check_amount("radius", radius)?;
        self.radius = radius;
        Ok(())
    }

    /// Refuses an obstacle that the radius would not be kept from.
    pub(crate) fn refuse_under_radius(&self, obstacle: &str) -> Result<(), SearchError> {
        let reason = "the radius is kept only from the wall cells that the map was built with";
        match self.radius > 0.0 {
            true => Err(SearchError::conflict("radius", obstacle, reason)),
            false => Ok(()),
        }
    }
}
