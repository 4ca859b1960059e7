//! The voxel map: building it, reading it and editing it.

use std::fmt;

use pathstar_core::SearchError;
use pathstar_core::engine::Pool;

use super::bricks::{BRICK, Bricks, offset};
use super::query::Scratch;
use super::surroundings::Surroundings;
use super::{Place, VoxelError, VoxelRules, VoxelWalls, margin};
use crate::COST_LIMITS;

/// A voxel's position, from 0 on each axis. Up is +z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Voxel {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
    /// The layer.
    pub z: u32,
}

impl Voxel {
    pub(super) fn at(place: Place) -> Self {
        place.map(|coordinate| coordinate as u32).into()
    }
}

impl From<[u32; 3]> for Voxel {
    fn from([x, y, z]: [u32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<(u32, u32, u32)> for Voxel {
    fn from((x, y, z): (u32, u32, u32)) -> Self {
        Self { x, y, z }
    }
}

impl fmt::Display for Voxel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.x, self.y, self.z)
    }
}

/// A box of voxels, each a wall or free at some cost, with its rules of movement.
///
/// Open space at cost 1 takes next to no memory. Queries take `&self`, so threads can share a map.
///
/// ```
/// use pathstar_grid::{VoxelGrid, VoxelRules, VoxelWalls};
///
/// let mut walls = VoxelWalls::new([500, 500, 100])?;
/// walls.fill((10, 0, 0), (10, 499, 2))?;
/// let route = VoxelGrid::new(walls, VoxelRules::default())?.find((9, 0, 0), (11, 0, 0))?;
/// assert_eq!(route.cost, Some(8.0));
/// # Ok::<(), pathstar_grid::VoxelError>(())
/// ```
#[derive(Clone)]
pub struct VoxelGrid {
    rules: VoxelRules,
    walls: VoxelWalls,
    /// The walls and what the radius rules out around them, if there is a radius.
    widened: Option<VoxelWalls>,
    pub(super) surroundings: Surroundings,
    /// The costs of the free voxels, once one is not 1.
    pub(super) costs: Option<Bricks<[f64; BRICK]>>,
    /// No free voxel's cost lies outside these.
    pub(super) cost_bounds: (f64, f64),
    /// A cost near the median, which sets the width of the queue's buckets.
    pub(super) typical_cost: f64,
    pub(super) scratch: Pool<Scratch>,
}

impl VoxelGrid {
    /// A map whose free voxels cost 1.
    ///
    /// # Errors
    /// If the rules are unsound.
    pub fn new(walls: VoxelWalls, rules: VoxelRules) -> Result<Self, VoxelError> {
        Self::within(walls, rules, [true; 3])
    }

    /// `fenced` says along which axes the radius also keeps clear of the map's edges.
    pub(crate) fn within(
        walls: VoxelWalls,
        rules: VoxelRules,
        fenced: [bool; 3],
    ) -> Result<Self, VoxelError> {
        rules.check()?;
        let widened = (rules.radius > 0.0).then(|| margin::widen(&walls, rules.radius, fenced));
        Ok(Self {
            rules,
            surroundings: Surroundings::new(widened.as_ref().unwrap_or(&walls)),
            walls,
            widened,
            costs: None,
            cost_bounds: (1.0, 1.0),
            typical_cost: 1.0,
            scratch: Pool::default(),
        })
    }

    /// A map of this size along x, y and z. `walls` is true for a wall, and goes row by row and
    /// layer by layer, as a NumPy array indexed `[z, y, x]` does.
    ///
    /// # Errors
    /// If the size is zero or past the limit, does not match `walls`, or the rules are unsound.
    pub fn from_walls(
        size: [u32; 3],
        walls: impl IntoIterator<Item = bool>,
        rules: VoxelRules,
    ) -> Result<Self, VoxelError> {
        let cost = |is_wall| if is_wall { f64::INFINITY } else { 1.0 };
        Self::from_costs(size, walls.into_iter().map(cost), rules)
    }

    /// A map with a cost for each voxel, in the same order. Infinity is a wall.
    ///
    /// # Errors
    /// As for [`from_walls`](Self::from_walls), and if a cost is NaN, zero or negative.
    pub fn from_costs(
        size: [u32; 3],
        costs: impl IntoIterator<Item = f64>,
        rules: VoxelRules,
    ) -> Result<Self, VoxelError> {
        rules.check()?;
        let (mut walls, mut values) = (VoxelWalls::new(size)?, costs.into_iter());
        let mut costs = Bricks::new(size, [1.0; BRICK]);
        let (mut least, mut most, mut has_ones) = (f64::INFINITY, 0.0_f64, false);
        let [width, height, depth] = size.map(|side| side as i32);
        for (y, z) in (0..depth).flat_map(|z| (0..height).map(move |y| (y, z))) {
            for place in (0..width).map(|x| [x, y, z]) {
                match values.next() {
                    None => return Err(VoxelError::WrongLength(size)),
                    Some(1.0) => has_ones = true,
                    Some(f64::INFINITY) => walls.set(place, true),
                    Some(cost) => {
                        costs.page_mut(place)[offset(place)] = checked_cost(place, cost)?;
                        (least, most) = (least.min(cost), most.max(cost));
                    }
                }
            }
        }
        if values.next().is_some() {
            return Err(VoxelError::WrongLength(size));
        }
        let mut grid = Self::new(walls, rules)?;
        if least <= most {
            grid.cost_bounds =
                if has_ones { (least.min(1.0), most.max(1.0)) } else { (least, most) };
            grid.costs = Some(costs);
            grid.typical_cost = grid.sample_median();
        }
        Ok(grid)
    }

    fn sample_median(&self) -> f64 {
        let spot = |index: u32| {
            let size = self.size();
            [0, 1, 2].map(|axis| index * [1, 17, 29][axis] % 61 * size[axis] / 61)
        };
        let costs = (0..61).map(|index| self.cost(spot(index)));
        let mut sample: Vec<f64> = costs.filter(|cost| cost.is_finite()).collect();
        sample.sort_unstable_by(f64::total_cmp);
        sample.get(sample.len() / 2).copied().unwrap_or(self.cost_bounds.0)
    }

    /// The number of voxels along x, y and z.
    pub fn size(&self) -> [u32; 3] {
        self.walls.size
    }

    /// The rules of movement.
    pub fn rules(&self) -> VoxelRules {
        self.rules
    }

    /// The walls as they were given.
    pub fn walls(&self) -> &VoxelWalls {
        &self.walls
    }

    /// The voxels that cannot be entered: the walls, and those too near one for the radius.
    #[inline]
    pub fn blocked(&self) -> &VoxelWalls {
        self.widened.as_ref().unwrap_or(&self.walls)
    }

    /// How many voxels can be entered.
    pub fn free_voxels(&self) -> u64 {
        self.size().map(u64::from).iter().product::<u64>() - self.blocked().count()
    }

    /// Two costs between which every free voxel's lies. Edits only widen them.
    pub fn cost_bounds(&self) -> (f64, f64) {
        self.cost_bounds
    }

    /// The voxel at x, y and z.
    ///
    /// # Errors
    /// If that is outside the map.
    pub fn voxel(&self, point: [i64; 3]) -> Result<Voxel, VoxelError> {
        self.walls.voxel(point)
    }

    /// The cost of entering a voxel: infinity if it is blocked, or outside the map.
    pub fn cost(&self, voxel: impl Into<Voxel>) -> f64 {
        match self.walls.checked(voxel.into()) {
            Ok(place) if !self.blocked().contains(place) => self.free_cost(place),
            _ => f64::INFINITY,
        }
    }

    #[inline]
    pub(super) fn free_cost(&self, place: Place) -> f64 {
        self.costs.as_ref().map_or(1.0, |costs| costs.page(place)[offset(place)])
    }

    /// Changes the cost of a voxel. Infinity makes it a wall.
    ///
    /// # Errors
    /// If the voxel is outside the map, the cost is NaN, zero or negative, or a wall would come or
    /// go on a map with a radius. The map is then unchanged.
    pub fn set_cost(&mut self, voxel: impl Into<Voxel>, cost: f64) -> Result<(), VoxelError> {
        let (place, is_wall) = (self.walls.checked(voxel.into())?, cost == f64::INFINITY);
        if !is_wall {
            checked_cost(place, cost)?;
        }
        if is_wall != self.walls.contains(place) {
            if self.widened.is_some() {
                let reason = "build the map again from the new walls";
                return Err(SearchError::conflict("editing walls", "radius", reason).into());
            }
            self.walls.set(place, is_wall);
            self.surroundings.repair(&self.walls, place);
        }
        if !is_wall {
            self.cost_bounds = (self.cost_bounds.0.min(cost), self.cost_bounds.1.max(cost));
            if cost != self.free_cost(place) {
                let blank = || Bricks::new(self.walls.size, [1.0; BRICK]);
                self.costs.get_or_insert_with(blank).page_mut(place)[offset(place)] = cost;
            }
        }
        Ok(())
    }
}

fn checked_cost(place: Place, value: f64) -> Result<f64, VoxelError> {
    match COST_LIMITS.contains(&value) {
        true => Ok(value),
        false => Err(VoxelError::BadCost { voxel: Voxel::at(place), value }),
    }
}

impl fmt::Debug for VoxelGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut grid = f.debug_struct("VoxelGrid");
        grid.field("size", &self.size()).field("rules", &self.rules).finish_non_exhaustive()
    }
}
