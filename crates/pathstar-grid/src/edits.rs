//! Changing a grid between queries. Each edit repairs what follows from it, in time proportional
//! to its own size, or sets it aside.

use pathstar_core::SearchError;

use crate::grid::new_version;
use crate::map::canonical::Canonical;
use crate::map::direction::{STRAIGHTS, each};
use crate::map::fixtures::Portal;
use crate::map::layout::Area;
use crate::map::legal_moves;
use crate::map::prospects::Ground;
use crate::map::terrain::check_cost;
use crate::{COST_LIMITS, Cell, Direction, Grid, GridError, Moves};

/// Checks that a portal may have this cost.
///
/// # Errors
/// If it is NaN, negative, or finite and above [`COST_LIMITS`].
pub fn check_link_cost(cost: f64) -> Result<(), GridError> {
    if !(0.0..=*COST_LIMITS.end()).contains(&cost) && cost != f64::INFINITY {
        let (option, expected) = ("a link's cost", "from 0 to 1e290, or inf");
        return Err(SearchError::BadOption { option, expected, value: cost }.into());
    }
    Ok(())
}

impl Grid {
    /// Changes the cost of a cell. Infinity makes it a wall.
    ///
    /// # Errors
    /// If the cell is outside the map, the cost is NaN, zero or negative, or the map has a radius.
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: f64) -> Result<(), GridError> {
        let cell = cell.into();
        self.fill(cell, cell, cost)
    }

    /// Gives one cost to the rectangle with these opposite corners, both included.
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
        self.refuse_under_radius("editing cells")?;
        let area =
            Area { columns: a.x.min(b.x)..a.x.max(b.x) + 1, rows: a.y.min(b.y)..a.y.max(b.y) + 1 };
        self.write(&area, std::iter::repeat(cost));
        Ok(())
    }

    /// Replaces a rectangle `width` cells wide, with its top left at `corner`, by `costs`, row by row.
    ///
    /// # Errors
    /// If the costs are not whole rows, do not fit on the map, or are not all sound. The grid is then
    /// unchanged.
    pub fn paste(
        &mut self,
        corner: impl Into<Cell>,
        width: u32,
        costs: &[f64],
    ) -> Result<(), GridError> {
        let Cell { x, y } = self.checked(corner)?;
        self.refuse_under_radius("editing cells")?;
        let height = costs.len().div_ceil(width.max(1) as usize);
        if costs.len() != width as usize * height {
            return Err(GridError::WrongLength { width, height: height as u32 });
        } else if costs.is_empty() {
            return Ok(());
        }
        let last =
            self.cell(i64::from(x) + i64::from(width) - 1, i64::from(y) + height as i64 - 1)?;
        for (index, &cost) in (0..).zip(costs) {
            check_cost(Cell { x: x + index % width, y: y + index / width }, cost)?;
        }
        self.write(&Area { columns: x..last.x + 1, rows: y..last.y + 1 }, costs.iter().copied());
        Ok(())
    }

    fn write(&mut self, area: &Area, costs: impl Iterator<Item = f64>) {
        let (mut changed, mut walls_changed) = (false, false);
        for (id, cost) in self.layout.spans(area).flatten().zip(costs) {
            if self.terrain.cost(id as u32) != cost {
                changed = true;
                walls_changed |= self.terrain.set(id as u32, cost);
            }
        }
        if changed {
            self.finish_edit(area, walls_changed);
            let mut clearances = std::mem::take(&mut self.clearances);
            clearances.views().for_each(|(footprint, view)| footprint.repair(self, area, view));
            self.clearances = clearances;
        }
    }

    /// Brings everything up to date with new costs in `edited`.
    pub(crate) fn finish_edit(&mut self, edited: &Area, walls_changed: bool) {
        self.note_edit();
        self.terrain.settle();
        if !walls_changed {
            return;
        }
        let Self { layout, terrain, moves, .. } = self;
        let area = layout.grown(edited);
        if let Some(planes) = self.planes.get_mut() {
            planes.erase(layout, &area, moves);
        }
        legal_moves::refresh(moves, &terrain.bytes, layout, &area, self.rules);
        if let Some(planes) = self.planes.get_mut() {
            planes.restore(layout, &area, moves, &terrain.bytes);
            if let Some(prospects) = self.prospects.get_mut() {
                let canonical = Canonical::of(self.rules);
                prospects.repair(&Ground { layout, moves, planes, canonical }, &area);
            }
        }
        self.reachability.forget(layout);
    }

    fn note_barrier(&mut self, id: u32) {
        self.fixtures.note_barrier_near(self.geometry().neighbours(id).into_iter().chain([id]));
    }

    /// Every kind of edit comes through here.
    pub(crate) fn note_edit(&mut self) {
        self.index = None;
        self.version = new_version();
    }

    /// Sets the one-way portal from one cell to another. Taking it costs `cost` in all, which may
    /// be zero. Infinity removes it. It works only while both cells are free.
    ///
    /// # Errors
    /// If a cell is outside the map, or the cost is NaN or negative.
    pub fn set_link(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        cost: f64,
    ) -> Result<(), GridError> {
        let (len, portal) = (self.layout.len(), self.portal(from.into(), to.into(), cost)?);
        self.fixtures.set_portal(len, portal);
        self.clearances.views().for_each(|(_, view)| view.fixtures.set_portal(len, portal));
        self.note_edit();
        Ok(())
    }

    /// Adds many portals, each as its entrance, its exit and its cost. Of those between the same
    /// two cells, new or old, the cheapest is kept.
    ///
    /// # Errors
    /// As for [`set_link`](Self::set_link). The grid is then unchanged.
    pub fn add_links(
        &mut self,
        links: impl IntoIterator<Item = (Cell, Cell, f64)>,
    ) -> Result<(), GridError> {
        let portals = links.into_iter().map(|(from, to, cost)| self.portal(from, to, cost));
        let (len, portals) = (self.layout.len(), portals.collect::<Result<Vec<_>, _>>()?);
        self.fixtures.add_portals(len, &portals);
        self.clearances.views().for_each(|(_, view)| view.fixtures.add_portals(len, &portals));
        self.note_edit();
        Ok(())
    }

    fn portal(&self, from: Cell, to: Cell, cost: f64) -> Result<Portal, GridError> {
        let (from, to) = (self.layout.id(self.checked(from)?), self.layout.id(self.checked(to)?));
        check_link_cost(cost)?;
        Ok(Portal { from, to, cost: cost.abs() })
    }

    /// Every portal: its entrance, its exit and its cost.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell, f64)> {
        let cell = |id| self.layout.cell(id);
        self.fixtures
            .portals
            .iter()
            .map(move |portal| (cell(portal.from), cell(portal.to), portal.cost))
    }

    /// Puts up or takes down a thin wall between two cells that share a side.
    ///
    /// No move crosses it. Its ends count as corners: a diagonal passes one only where the map's
    /// corner rule would let it pass a wall cell's.
    ///
    /// # Errors
    /// If a cell is outside the map, or the two share no side.
    pub fn set_wall_between(
        &mut self,
        a: impl Into<Cell>,
        b: impl Into<Cell>,
        walled: bool,
    ) -> Result<(), GridError> {
        let (a, b) = (self.checked(a)?, self.checked(b)?);
        self.refuse_under_radius("walls between cells")?;
        let ends = (self.layout.id(a), self.layout.id(b));
        let (geometry, len) = (self.geometry(), self.layout.len());
        let sides = if self.rules.moves == Moves::Hex {
            geometry.compass(ends.0).allowed
        } else {
            STRAIGHTS
        };
        let neighbours = geometry.neighbours(ends.0);
        // On a very narrow map that wraps, two cells share more than one side.
        let mut shared =
            each(sides).filter(|&side| a != b && neighbours[side] == ends.1).peekable();
        shared.peek().ok_or(GridError::NotNeighbours { a, b })?;
        shared.for_each(|side| self.fixtures.set_wall(len, ends, side, walled));
        self.note_barrier(ends.0);
        self.note_barrier(ends.1);
        self.note_edit();
        Ok(())
    }

    /// Every thin wall, as the cells on its two sides. This reads the whole map.
    pub fn walls_between(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.fixtures.barred_cells().flat_map(move |id| {
            let neighbours = self.geometry().neighbours(id);
            let others = each(self.fixtures.walls(id)).map(move |side| neighbours[side]);
            others
                .filter(move |&other| id < other)
                .map(move |other| (self.layout.cell(id), self.layout.cell(other)))
        })
    }

    /// Makes a cell one-way or, with `None`, two-way again. No move into or out of a one-way cell
    /// may go even partly against its direction; moves at a right angle to it are allowed.
    ///
    /// # Errors
    /// If the cell is outside the map.
    pub fn set_one_way(
        &mut self,
        cell: impl Into<Cell>,
        way: Option<Direction>,
    ) -> Result<(), GridError> {
        let id = self.layout.id(self.checked(cell)?);
        self.fixtures.set_one_way(self.layout.len(), id, way);
        self.note_barrier(id);
        self.note_edit();
        Ok(())
    }

    /// Makes a cell one-way, for lists in which a second direction would be a mistake.
    ///
    /// # Errors
    /// If the cell is outside the map, or is already one-way in another direction.
    pub fn add_one_way(&mut self, cell: Cell, way: Direction) -> Result<(), GridError> {
        match self.fixtures.one_way(self.layout.id(self.checked(cell)?)) {
            Some(other) if other != way => {
                let [new, old] = [way, other].map(|way| format!("one-way {way}"));
                Err(SearchError::conflict(new, old, "a cell has only one direction").into())
            }
            _ => self.set_one_way(cell, Some(way)),
        }
    }

    /// Every one-way cell with its direction. This reads the whole map.
    pub fn one_way_cells(&self) -> impl Iterator<Item = (Cell, Direction)> {
        let with_way = |id| Some((self.layout.cell(id), self.fixtures.one_way(id)?));
        self.fixtures.barred_cells().filter_map(with_way)
    }
}
