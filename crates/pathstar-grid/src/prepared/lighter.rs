//! Landmarks as an index. They make each expansion dearer, so they are kept only if they save
//! enough expansions on a sample of queries.

use pathstar_core::PrepareOptions;

use super::order::scramble;
use crate::map::landmarks::{Landmarks, PER_BLOCK, Region};
use crate::search::{Detail, Plan, Purpose, Query};
use crate::{Grid, GridError, GridOptions};

/// These fill a cache line for each cell. More save expansions, but no time.
const MOST_LANDMARKS: usize = 16;
const TRIAL_QUERIES: u32 = 16;
const LEAST_SAVING: u64 = 2;

pub(super) fn landmarks(
    grid: &Grid,
    options: &PrepareOptions,
) -> Result<Option<Landmarks>, GridError> {
    let affordable =
        options.max_memory / (grid.layout.len() * Landmarks::BYTES_PER_LANDMARK_AND_CELL);
    let count = affordable.min(MOST_LANDMARKS) / PER_BLOCK * PER_BLOCK;
    if count == 0 || !Landmarks::suit(grid) {
        return Ok(None);
    }
    let Some(region) = Region::main(grid, options)? else { return Ok(None) };
    let landmarks = Landmarks::new(grid, &region, count, options)?;

    let mut search = GridOptions::default();
    search.search.limits.cancel = options.cancel.clone();
    let cell =
        |number| grid.layout.cell(region.cells[scramble(number) as usize % region.cells.len()].0);
    let queries: Vec<_> = (0..TRIAL_QUERIES).map(|n| [cell(2 * n), cell(2 * n + 1)]).collect();
    let expansions = |landmarks| -> Result<u64, GridError> {
        let mut plan = Plan::unindexed(grid, &search, Purpose::Path)?;
        plan.use_landmarks(landmarks);
        let routes = options.run(&queries, |&[from, to]| {
            Query::new(&plan).answer(&mut grid.borrow_scratch(), &[from], &[to], Detail::Cost)
        })?;
        routes.into_iter().map(|route| Ok(route?.expanded)).sum()
    };
    let (with, without) = (expansions(Some(&landmarks))?, expansions(None)?);
    options.check()?;
    Ok((with * LEAST_SAVING < without).then_some(landmarks))
}
