//! The ways to ask a grid for a path.

#[cfg(feature = "parallel")]
use pathstar_core::Batch;
use pathstar_core::{Event, Route};

use crate::search::{Detail, Plan, Query};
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
        let plan = Plan::new(self, options, false)?;
        Query::new(self, &plan, from, to)?.answer(&mut self.borrow_scratch(), Detail::Path)
    }

    /// Like [`find_with`](Self::find_with), and also gives the cells that were expanded, row by
    /// row. Listing them reads the whole map.
    pub fn explore(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        options: &GridOptions,
    ) -> Result<(Route<Cell>, Vec<Cell>), GridError> {
        let (plan, mut cells) = (Plan::new(self, options, false)?, Vec::new());
        let query = Query::new(self, &plan, from, to)?;
        let route = query.answer(&mut self.borrow_scratch(), Detail::Explored(&mut cells))?;
        Ok((route, cells))
    }

    /// Like [`find_with`](Self::find_with), and reports each step. The open list is in exact
    /// textbook order, and `Auto` means A*.
    pub fn trace(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        options: &GridOptions,
        mut on_event: impl FnMut(Event<Cell>),
    ) -> Result<Route<Cell>, GridError> {
        let plan = Plan::new(self, options, true)?;
        let query = Query::new(self, &plan, from, to)?;
        query.answer(&mut self.borrow_scratch(), Detail::Events(&mut on_event))
    }

    /// Answers many queries, in order, on several threads. Limits apply to each query.
    ///
    /// # Errors
    /// As for [`find_with`](Self::find_with), before any search has run.
    #[cfg(feature = "parallel")]
    pub fn find_many(
        &self,
        queries: &[(Cell, Cell)],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<Route<Cell>>, GridError> {
        let plan = Plan::new(self, options, false)?;
        queries.iter().try_for_each(|&(from, to)| Query::new(self, &plan, from, to).map(drop))?;
        batch.run(
            queries,
            || self.borrow_scratch(),
            |scratch, &(from, to)| {
                let detail = if batch.paths { Detail::Path } else { Detail::Cost };
                Query::new(self, &plan, from, to)?.answer(scratch, detail)
            },
        )
    }
}
