//! A search that runs a little at a time.

use std::time::{Duration, Instant};

use pathstar_core::engine::Outcome;
use pathstar_core::{Algorithm, Limits, Route};

use crate::search::{Detail, Plan, Purpose, Query, Scratch};
use crate::{Cell, Grid, GridError, GridOptions};

/// A query in progress. It borrows nothing, so it can be kept in a struct between frames.
///
/// If the grid has been edited since the last slice, the search starts again on the new map. So a
/// route is always right for the grid as it is when the route is returned. The options' limits on
/// expansions and time count over all slices and restarts.
///
/// ```
/// # use pathstar_grid::*;
/// let grid = Grid::from_costs(64, 64, (0..4096).map(|i| f64::from(1 + i % 7)), Rules::default())?;
/// let mut search = SlicedSearch::new([(0, 0)], [(63, 63)], GridOptions::default());
/// let route = loop {
///     if let Some(route) = search.advance(&grid, 500)? {
///         break route;
///     }
/// };
/// assert!(route.is_found());
/// # Ok::<(), GridError>(())
/// ```
pub struct SlicedSearch {
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    options: GridOptions,
    /// The search under way, and the version of the grid that it is on.
    running: Option<(Box<Scratch>, u64)>,
    /// The expansions of searches that edits made void.
    wasted: u64,
    expanded: u64,
    elapsed: Duration,
}

impl SlicedSearch {
    /// A search for the cheapest path from any start to any goal. No work is done yet.
    pub fn new(
        starts: impl IntoIterator<Item: Into<Cell>>,
        goals: impl IntoIterator<Item: Into<Cell>>,
        options: GridOptions,
    ) -> Self {
        let (starts, goals) = (
            starts.into_iter().map(Into::into).collect(),
            goals.into_iter().map(Into::into).collect(),
        );
        Self {
            starts,
            goals,
            options,
            running: None,
            wasted: 0,
            expanded: 0,
            elapsed: Duration::ZERO,
        }
    }

    /// The nodes expanded so far, over all slices.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// Expands at most `expansions` nodes, and gives the route if the search has ended. A call after
    /// that begins the same query anew.
    ///
    /// # Errors
    /// As for [`Grid::find_with`]. Bidirectional search is refused.
    pub fn advance(
        &mut self,
        grid: &Grid,
        expansions: u64,
    ) -> Result<Option<Route<Cell>>, GridError> {
        let search = &self.options.search;
        if search.algorithm == Algorithm::Bidirectional {
            return Err(search
                .algorithm
                .conflict("a sliced search", "that keeps one open list")
                .into());
        }
        let started = search.limits.timeout.map(|_| Instant::now());
        let plan = Plan::new(grid, &self.options, Purpose::Path)?;
        let query = Query::new(&plan);
        let fits = |scratch: &Scratch| scratch.search.store.nodes().len() == grid.layout.len();
        let (mut scratch, mut route) = match self.running.take() {
            Some((scratch, version)) if version == grid.version => (scratch, None),
            stale => {
                if stale.is_none() {
                    (self.expanded, self.elapsed) = (0, Duration::ZERO);
                }
                let reusable = stale.map(|(scratch, _)| scratch).filter(|scratch| fits(scratch));
                let mut scratch =
                    reusable.unwrap_or_else(|| grid.scratch.take(|| Scratch::new(grid)));
                self.wasted = self.expanded;
                let route =
                    query.begin(&mut scratch, &self.starts, &self.goals, &mut Detail::Path)?;
                (scratch, route)
            }
        };
        if route.is_none() {
            let limits = Limits {
                max_expansions: search
                    .limits
                    .max_expansions
                    .map(|most| most.saturating_sub(self.wasted)),
                timeout: search.limits.timeout.map(|most| most.saturating_sub(self.elapsed)),
                ..search.limits.clone()
            };
            let (mut budget, pause) =
                (query.budget(&limits), scratch.active(&plan).expanded.saturating_add(expansions));
            budget.pause_at(pause);
            let outcome = query.resume(&mut scratch, &budget, None)?;
            let expanded = scratch.active(&plan).expanded;
            self.expanded = self.wasted + expanded;
            self.elapsed += started.map_or(Duration::ZERO, |started| started.elapsed());
            if outcome == Outcome::Paused && expanded == pause {
                self.running = Some((scratch, grid.version));
                return Ok(None);
            }
            route = Some(query.finish(&mut scratch, outcome, Detail::Path));
        }
        grid.scratch.give(scratch);
        route.iter_mut().for_each(|route| route.expanded = self.expanded);
        Ok(route)
    }
}
