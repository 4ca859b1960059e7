//! The ways to ask a grid for a path.

use pathstar_core::{Event, Route};

use crate::search::{Detail, Mover, Plan, Purpose, Query, is_passable};
use crate::{Cell, Grid, GridError, GridOptions};

impl Grid {
    /// The shortest path between two cells.
    ///
    /// # Errors
    /// If either is outside the map.
    pub fn find(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Route<Cell>, GridError> {
        self.find_with(from, to, &GridOptions::default())
    }

    /// A path between two cells, with a choice of algorithm, heuristic and limits.
    ///
    /// # Errors
    /// If either cell is outside the map, or the options are out of range or conflict.
    pub fn find_with(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        options: &GridOptions,
    ) -> Result<Route<Cell>, GridError> {
        self.find_any(&[from.into()], &[to.into()], options)
    }

    /// The cheapest path from any of `starts` to any of `goals`, in one search. Blocked ones are
    /// passed over, as long as one of each is free.
    ///
    /// # Errors
    /// As for [`find_with`](Self::find_with), and if either list is empty.
    pub fn find_any(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        options: &GridOptions,
    ) -> Result<Route<Cell>, GridError> {
        self.query(starts, goals, options, Purpose::Path, Detail::Path)
    }

    /// Like [`find_any`](Self::find_any), and also gives the cells that were expanded, row by row.
    pub fn explore(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        options: &GridOptions,
    ) -> Result<(Route<Cell>, Vec<Cell>), GridError> {
        let mut cells = Vec::new();
        let route =
            self.query(starts, goals, options, Purpose::Path, Detail::Explored(&mut cells))?;
        Ok((route, cells))
    }

    /// Like [`find_any`](Self::find_any), and reports each step. The open list is in exact textbook
    /// order, and `Auto` means A*. Under turn costs a cell appears once for each of its headings.
    pub fn trace(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        options: &GridOptions,
        mut on_event: impl FnMut(Event<Cell>),
    ) -> Result<Route<Cell>, GridError> {
        self.query(starts, goals, options, Purpose::Trace, Detail::Events(&mut on_event))
    }

    #[inline]
    fn query(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        options: &GridOptions,
        purpose: Purpose,
        detail: Detail,
    ) -> Result<Route<Cell>, GridError> {
        let plan = Plan::new(self, options, purpose)?;
        let query = Query::new(&plan);
        if let ([from], [to], Detail::Path) = (starts, goals, &detail)
            && let Some(route) = query.single_step(*from, *to)
        {
            return Ok(route);
        }
        query.answer(&mut self.borrow_scratch(), starts, goals, detail)
    }

    /// Whether a unit with these options can still walk `path`, in time proportional to its length.
    /// The path is in the form that the options give: every cell, waypoints, or smoothed.
    ///
    /// # Errors
    /// If a cell is outside the map, or the options are out of range or conflict.
    pub fn is_walkable(&self, path: &[Cell], options: &GridOptions) -> Result<bool, GridError> {
        let (plan, mut scratch) = (Plan::new(self, options, Purpose::Path)?, self.borrow_scratch());
        path.iter().try_for_each(|&cell| self.checked(cell).map(drop))?;
        Query::new(&plan).mark_blocked(&mut scratch)?;
        let mover = Mover::new(&plan, &scratch.marks, false);
        Ok(path.first().is_some_and(|&start| mover.can_stand(self.layout.id(start)))
            && path.windows(2).all(|leg| is_passable(&plan, &mover, leg[0], leg[1])))
    }
}
