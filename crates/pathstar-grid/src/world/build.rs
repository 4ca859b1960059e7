//! A map in world units: building it, and finding the cell of a position.

use pathstar_core::SearchError;

use super::clearance::Pyramid;
use super::costmap::Costmap;
use super::frame::{Frame, HAIR, cell_index};
use super::obstacles::lay_frame;
use super::{
    Clearance, Obstacle, Occupancy, Position, WorldError, WorldMoves, WorldOptions, spans,
};
use crate::{AnyAngle, Cell, Grid, Rules, Voxel, VoxelGrid, VoxelWalls, check_voxel_size};

/// A map for one robot or drone, with positions, lengths and costs in the world's units.
///
/// ```
/// use pathstar_grid::{Occupancy, Rules, World, WorldOptions};
///
/// let floor = Occupancy::new(100, 60, [0; 6000], 0.05, [-2.5, -1.5, 0.0])?;
/// let robot = WorldOptions { radius: Some(0.3), ..WorldOptions::default() };
/// let world = World::from_occupancy(&floor, Rules::default(), &robot)?;
/// let route = world.find((-2.0, 0.0), (2.0, 0.0))?;
/// assert!((route.length.unwrap() - 4.0).abs() < 1e-9 && route.clearance.unwrap() >= 0.3);
/// # Ok::<(), pathstar_grid::WorldError>(())
/// ```
pub struct World {
    pub(super) frame: Frame,
    pub(super) body: Body,
}

pub(super) enum Body {
    Flat { grid: Box<Grid>, any_angle: Option<Box<AnyAngle>>, obstacles: Pyramid },
    Solid { voxels: Box<VoxelGrid>, ceiling: f64 },
}

const ON_FLAT: [&str; 4] = ["radius", "clearance", "inflation-radius", "cost-scaling"];
const ON_POLYGONS: [&str; 3] = ["resolution", "geographic", "bounds"];

impl World {
    /// The map that a robot may drive on.
    ///
    /// # Errors
    /// If there is no radius, or an option is out of range or is for another kind of map.
    pub fn from_occupancy(
        occupancy: &Occupancy,
        rules: Rules,
        options: &WorldOptions,
    ) -> Result<Self, WorldError> {
        options.allow_only(&[&ON_FLAT[..], &["unknown"]].concat(), "an occupancy grid")?;
        if options.radius.is_none() {
            let meaning = "the robot's radius in metres, or 0 for a point";
            return Err(WorldError::Missing { option: "radius", meaning });
        }
        let rows: Vec<_> = occupancy.values().rchunks(occupancy.width() as usize).collect();
        Self::flat(occupancy.frame, (rows.concat(), occupancy.wall_from), true, rules, options)
    }

    /// The map among some obstacles, in 3D if the options have a ceiling. A cell that an obstacle
    /// touches is blocked. Without bounds, the map covers the obstacles and the positions in `ends`.
    ///
    /// # Errors
    /// If there is no resolution, the map would be too large, a coordinate is unsound, or an option
    /// is out of range or is for another kind of map.
    pub fn from_obstacles(
        obstacles: &[Obstacle],
        ends: &[Position],
        rules: Rules,
        options: &WorldOptions,
    ) -> Result<Self, WorldError> {
        let (allowed, map) = match options.ceiling {
            Some(_) => (&["radius", "ceiling", "climb-cost"][..], "a ceiling"),
            None => (&ON_FLAT[..], "polygons with no ceiling"),
        };
        options.allow_only(&[allowed, &ON_POLYGONS].concat(), map)?;
        let frame = lay_frame(obstacles, ends, options)?;
        if let Some(ceiling) = options.ceiling {
            return Self::solid(frame, obstacles, ceiling, rules, options);
        }
        let [width, height] = frame.size.map(|side| side as usize);
        let mut values = vec![0; width * height];
        for obstacle in obstacles {
            spans::touched(&obstacle.outline, &frame, |row, columns| {
                values[row as usize * width + columns.start as usize..][..columns.len()].fill(100);
            });
        }
        Self::flat(frame, (values, 100), options.bounds.is_some(), rules, options)
    }

    fn flat(
        frame: Frame,
        (values, wall_from): (Vec<i8>, i8),
        has_edge: bool,
        rules: Rules,
        options: &WorldOptions,
    ) -> Result<Self, WorldError> {
        let Frame { size, resolution, .. } = frame;
        let fenced = has_edge && options.clearance != Some(Clearance::Nav2);
        let costmap = Costmap { size, resolution, values, wall_from, fenced, options };
        let (grid, obstacles) = costmap.build(options.flat_rules(rules)?)?;
        let any_angle = match options.moves {
            Some(WorldMoves::Any) if grid.cost_range().is_some_and(|(low, high)| low < high) => {
                return Err(costmap.conflict_with_any_angle().into());
            }
            Some(WorldMoves::Any) => Some(Box::new(AnyAngle::new(&grid)?)),
            _ => None,
        };
        let obstacles = Pyramid::new(obstacles, size, fenced);
        Ok(Self { frame, body: Body::Flat { grid: Box::new(grid), any_angle, obstacles } })
    }

    fn solid(
        frame: Frame,
        obstacles: &[Obstacle],
        ceiling: f64,
        rules: Rules,
        options: &WorldOptions,
    ) -> Result<Self, WorldError> {
        let rules = options.rules_in_voxels(rules, frame.resolution)?;
        let layers = |height: f64| (height / frame.resolution + HAIR) as u64;
        if layers(ceiling) == 0 {
            let (option, expected) = ("ceiling", "at least the resolution");
            return Err(SearchError::BadOption { option, expected, value: ceiling }.into());
        }
        let size = check_voxel_size([frame.size[0].into(), frame.size[1].into(), layers(ceiling)])?;
        let mut walls = VoxelWalls::new(size)?;
        for (index, Obstacle { outline, height }) in obstacles.iter().enumerate() {
            let height = height.unwrap_or(ceiling);
            if height.is_nan() || height < 0.0 {
                let message =
                    format!("obstacle {index} has the height {height}; it must be 0 or more");
                return Err(WorldError::Invalid(message));
            }
            let top = layers(height).min(layers(ceiling) - 1) as u32;
            spans::touched(outline, &frame, |row, columns| {
                let filled = walls.fill((columns.start, row, 0), (columns.end - 1, row, top));
                filled.expect("spans are cut to the frame");
            });
        }
        let fenced = options.bounds.is_some();
        let voxels = Box::new(VoxelGrid::within(walls, rules, [fenced, fenced, true])?);
        Ok(Self { frame, body: Body::Solid { voxels, ceiling } })
    }

    /// The side of a cell.
    pub fn resolution(&self) -> f64 {
        self.frame.resolution
    }

    /// The cells of a 2D map, with the top row first. Costs are per unit of length.
    pub fn grid(&self) -> Option<&Grid> {
        match &self.body {
            Body::Flat { grid, .. } => Some(grid),
            Body::Solid { .. } => None,
        }
    }

    /// The voxels of a 3D map, with the top row first and the ground at layer 0.
    pub fn voxels(&self) -> Option<&VoxelGrid> {
        match &self.body {
            Body::Flat { .. } => None,
            Body::Solid { voxels, .. } => Some(voxels),
        }
    }

    /// Whether a cell of a 2D map is itself an obstacle, and not merely too near one.
    pub fn is_obstacle(&self, cell: Cell) -> bool {
        matches!(&self.body, Body::Flat { obstacles, .. } if obstacles.holds(cell))
    }

    /// The column, row and layer that hold a position. The layer of a 2D map is 0.
    ///
    /// # Errors
    /// If the position is outside the map, or has a height on a 2D map or none on a 3D one.
    pub fn voxel(&self, position: impl Into<Position>) -> Result<Voxel, WorldError> {
        let (position, [width, height]) = (position.into(), self.frame.size);
        let (ceiling, layers) = match &self.body {
            Body::Flat { .. } => (None, 1),
            Body::Solid { voxels, ceiling } => (Some(*ceiling), voxels.size()[2]),
        };
        let [right, up] = self.frame.locate(position, ceiling)?;
        let z = cell_index(position.z.unwrap_or(0.0) / self.frame.resolution, layers);
        Ok(Voxel { x: cell_index(right, width), y: height - 1 - cell_index(up, height), z })
    }

    /// The column and row that hold a position.
    ///
    /// # Errors
    /// As for [`voxel`](Self::voxel).
    pub fn cell(&self, position: impl Into<Position>) -> Result<Cell, WorldError> {
        self.voxel(position).map(|Voxel { x, y, .. }| Cell { x, y })
    }
}
