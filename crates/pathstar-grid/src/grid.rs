//! The grid: building it, reading it and editing it.

use std::fmt;
use std::sync::OnceLock;

use pathstar_core::engine::Pool;

use crate::map::canonical::Canonical;
use crate::map::components::Reachability;
use crate::map::jump_planes::JumpPlanes;
use crate::map::layout::{Area, Layout};
use crate::map::legal_moves;
use crate::map::prospects::{Ground, Prospects};
use crate::map::terrain::{Terrain, check_cost};
use crate::search::Scratch;
use crate::{Cell, GridError, Rules};

/// A rectangle of cells, each a wall or free at some cost, with its rules of movement.
///
/// Queries take `&self`, so threads can share one grid. It keeps their scratch memory for reuse.
#[derive(Clone)]
pub struct Grid {
    pub(crate) layout: Layout,
    pub(crate) rules: Rules,
    pub(crate) terrain: Terrain,
    pub(crate) moves: Vec<u8>,
    planes: OnceLock<JumpPlanes>,
    prospects: OnceLock<Prospects>,
    pub(crate) reachability: Reachability,
    pub(crate) scratch: Pool<Scratch>,
}

impl Grid {
    /// A grid whose free cells cost 1. `walls` goes row by row, and is true for a wall.
    ///
    /// # Errors
    /// If the size is zero or past the limit, does not match `walls`, or the rules are unsound.
    pub fn from_walls(
        width: u32,
        height: u32,
        walls: impl IntoIterator<Item = bool>,
        rules: Rules,
    ) -> Result<Self, GridError> {
        rules.check()?;
        let layout = Layout::new(width, height)?;
        Ok(Self::new(layout, rules, Terrain::from_walls(&layout, walls.into_iter())?))
    }

    /// A grid with a cost for each cell, row by row. Infinity is a wall.
    ///
    /// # Errors
    /// As for [`from_walls`](Self::from_walls), and if a cost is NaN, zero or negative.
    pub fn from_costs(
        width: u32,
        height: u32,
        costs: impl IntoIterator<Item = f64>,
        rules: Rules,
    ) -> Result<Self, GridError> {
        rules.check()?;
        let layout = Layout::new(width, height)?;
        Ok(Self::new(layout, rules, Terrain::from_costs(&layout, costs.into_iter())?))
    }

    fn new(layout: Layout, rules: Rules, terrain: Terrain) -> Self {
        let mut moves = vec![0; layout.len()];
        legal_moves::refresh(&mut moves, &terrain.bytes, &layout, &layout.whole(), rules.corners);
        let (planes, prospects, reachability, scratch) = Default::default();
        let grid = Self { layout, rules, terrain, moves, planes, prospects, reachability, scratch };
        if grid.suits_jumps() {
            grid.prospects();
        }
        grid
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.layout.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.layout.height
    }

    /// The rules of movement.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many cells are not walls.
    pub fn free_cells(&self) -> u64 {
        self.terrain.census.free
    }

    /// The least and the greatest cost of a free cell. This reads the whole map.
    pub fn cost_range(&self) -> Option<(f64, f64)> {
        self.terrain.range()
    }

    /// The cell at a column and a row.
    ///
    /// # Errors
    /// If that is outside the map.
    #[inline]
    pub fn cell(&self, x: i64, y: i64) -> Result<Cell, GridError> {
        let (width, height) = (self.width(), self.height());
        let fits = |x, y| (0..width.into()).contains(&x) && (0..height.into()).contains(&y);
        if fits(x, y) {
            Ok(Cell { x: x as u32, y: y as u32 })
        } else {
            Err(GridError::Outside { x, y, width, height, fits_swapped: fits(y, x) })
        }
    }

    #[inline]
    pub(crate) fn checked(&self, cell: impl Into<Cell>) -> Result<Cell, GridError> {
        let Cell { x, y } = cell.into();
        self.cell(x.into(), y.into())
    }

    /// The cost of entering a cell: infinity for a wall, or outside the map.
    #[inline]
    pub fn cost(&self, cell: impl Into<Cell>) -> f64 {
        self.checked(cell).map_or(f64::INFINITY, |cell| self.terrain.cost(self.layout.id(cell)))
    }

    /// The cost of every cell, row by row.
    pub fn costs(&self) -> impl Iterator<Item = f64> {
        self.layout.spans(&self.layout.whole()).flatten().map(|id| self.terrain.cost(id as u32))
    }

    /// Changes the cost of a cell. Infinity makes it a wall.
    ///
    /// # Errors
    /// If the cell is outside the map, or the cost is NaN, zero or negative.
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: f64) -> Result<(), GridError> {
        let cell = cell.into();
        self.fill(cell, cell, cost)
    }

    /// Gives one cost to the rectangle with these opposite corners, both included. The work is in
    /// proportion to the rectangle.
    ///
    /// # Errors
    /// As for [`set_cost`](Self::set_cost). The grid is then unchanged.
    pub fn fill(
        &mut self,
        corner: impl Into<Cell>,
        opposite: impl Into<Cell>,
        cost: f64,
    ) -> Result<(), GridError> {
        let (a, b) = (self.checked(corner)?, self.checked(opposite)?);
        check_cost(a, cost)?;
        let area =
            Area { columns: a.x.min(b.x)..a.x.max(b.x) + 1, rows: a.y.min(b.y)..a.y.max(b.y) + 1 };
        let free_before = self.free_cells();
        self.terrain.fill(&self.layout, &area, cost);
        if self.free_cells() != free_before {
            self.repair_around(&area);
        }
        Ok(())
    }

    /// Brings everything that follows from the walls up to date with a change in `edited`.
    fn repair_around(&mut self, edited: &Area) {
        let Self { layout, terrain, moves, .. } = self;
        let area = layout.grown(edited);
        if let Some(planes) = self.planes.get_mut() {
            planes.erase(layout, &area, moves);
        }
        legal_moves::refresh(moves, &terrain.bytes, layout, &area, self.rules.corners);
        if let Some(planes) = self.planes.get_mut() {
            planes.restore(layout, &area, moves, &terrain.bytes);
            if let Some(prospects) = self.prospects.get_mut() {
                let canonical = Canonical::of(self.rules);
                prospects.repair(&Ground { layout, moves, planes, canonical }, &area);
            }
        }
        self.reachability.forget(layout);
    }

    /// Whether jump point search applies, and its jumps are long enough to pay.
    #[inline]
    pub(crate) fn suits_jumps(&self) -> bool {
        const FREE_CELLS_PER_JUMP_POINT: u64 = 6;
        let census = self.terrain.census;
        census.is_uniform() && self.planes().jump_points * FREE_CELLS_PER_JUMP_POINT <= census.free
    }

    #[inline]
    pub(crate) fn prospects(&self) -> &Prospects {
        let (Self { layout, moves, .. }, canonical) = (self, Canonical::of(self.rules));
        let new = || Prospects::new(&Ground { layout, moves, planes: self.planes(), canonical });
        self.prospects.get_or_init(new)
    }

    /// A map with cell costs has no use for these, unless edits even the costs out.
    #[inline]
    pub(crate) fn planes(&self) -> &JumpPlanes {
        let Self { layout, moves, terrain, rules, .. } = self;
        self.planes
            .get_or_init(|| JumpPlanes::new(layout, moves, &terrain.bytes, Canonical::of(*rules)))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut grid = f.debug_struct("Grid");
        grid.field("width", &self.width()).field("height", &self.height());
        grid.field("rules", &self.rules).finish_non_exhaustive()
    }
}
