//! The grid: building it and reading it.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use pathstar_core::engine::{NodeId, Pool};

use crate::map::canonical::Canonical;
use crate::map::clearance::Clearances;
use crate::map::components::Reachability;
use crate::map::fixtures::Fixtures;
use crate::map::geometry::Geometry;
use crate::map::jump_planes::JumpPlanes;
use crate::map::layout::Layout;
use crate::map::legal_moves;
use crate::map::prospects::{Ground, Prospects};
use crate::map::terrain::Terrain;
use crate::prepared::Index;
use crate::search::Scratch;
use crate::{Cell, Corners, GridError, Moves, Rules, Wrap};

/// A rectangle of cells, each a wall or free at some cost, with its rules of movement.
///
/// Queries take `&self`, so threads can share one grid. It keeps their scratch memory for reuse.
#[derive(Clone)]
pub struct Grid {
    pub(crate) layout: Layout,
    pub(crate) rules: Rules,
    pub(crate) terrain: Terrain,
    pub(crate) moves: Vec<u8>,
    pub(crate) fixtures: Fixtures,
    pub(crate) planes: OnceLock<JumpPlanes>,
    pub(crate) prospects: OnceLock<Prospects>,
    pub(crate) clearances: Clearances,
    pub(crate) reachability: Reachability,
    pub(crate) index: Option<Arc<Index>>,
    pub(crate) scratch: Pool<Scratch>,
    /// Shared only with unedited copies, so a search in progress can tell that its map has changed.
    pub(crate) version: u64,
    /// The walls have been grown by this radius. Obstacles added later would not be.
    pub(crate) radius: f64,
}

pub(crate) fn new_version() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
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
        rules.check_for(width, height)?;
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
        rules.check_for(width, height)?;
        let layout = Layout::new(width, height)?;
        Ok(Self::new(layout, rules, Terrain::from_costs(&layout, costs.into_iter())?))
    }

    pub(crate) fn new(layout: Layout, rules: Rules, terrain: Terrain) -> Self {
        let mut moves = vec![0; layout.len()];
        legal_moves::refresh(&mut moves, &terrain.bytes, &layout, &layout.whole(), rules);
        let (fixtures, planes, prospects, clearances, reachability, scratch) = Default::default();
        let version = new_version();
        let grid = Self {
            layout,
            rules,
            terrain,
            moves,
            fixtures,
            planes,
            prospects,
            clearances,
            reachability,
            index: None,
            scratch,
            version,
            radius: 0.0,
        };
        if grid.is_plain() && grid.suits_jumps() {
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

    /// Frees the memory kept for queries: their scratch, and what is known of large agents.
    pub fn release_scratch(&mut self) {
        (self.scratch, self.clearances) = Default::default();
    }

    #[inline(always)]
    pub(crate) fn geometry(&self) -> Geometry<'_> {
        Geometry { layout: &self.layout, rules: &self.rules }
    }

    /// Whether the cells are square, and no move leaps through a portal or across an edge.
    #[inline(always)]
    pub(crate) fn is_square_and_whole(&self) -> bool {
        self.rules.moves != Moves::Hex && self.is_whole()
    }

    #[inline(always)]
    fn is_whole(&self) -> bool {
        self.rules.wrap == Wrap::None && self.fixtures.portals.is_empty()
    }

    /// Whether the bytes of legal moves are all there is to the map's shape.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.is_square_and_whole() && !self.fixtures.has_barriers()
    }

    /// Whether it is known that no path joins one set of free cells to the other.
    #[inline]
    pub(crate) fn separates(&self, from: &[NodeId], to: &[NodeId]) -> bool {
        self.is_whole() && self.reachability.separates(from, to)
    }

    /// Notes a search that found no path, so that the next such query may need none.
    pub(crate) fn note_failure(&self, expanded: u64) {
        if self.is_whole() {
            let squeezes = self.rules.corners == Corners::Always || self.rules.moves == Moves::Hex;
            self.reachability.note_failure(expanded, &self.layout, &self.terrain.bytes, squeezes);
        }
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
