//! Many queries on one grid, on several threads.

use pathstar_core::engine::{Pooled, Queue, Store};
use pathstar_core::{Algorithm, Batch, Engine, Limits, PrepareOptions, Route, Status};

use crate::map::landmarks::{Landmarks, PER_BLOCK, Region};
use crate::map::layout::Area;
use crate::matrices::{check_exact, empty_table, no_cost, pair_by_pair, unsmoothed};
use crate::search::{Detail, GridSearch, Mover, Plan, Purpose, Query, Scratch};
use crate::{Cell, Grid, GridError, GridOptions, Heuristic};

/// The landmarks that a large batch builds for itself, and the most memory that they may take.
const BATCH_LANDMARKS: usize = 8;
const BATCH_LANDMARK_BYTES: usize = 256 << 20;

/// Jump point search answers a long query in about the time that flooding this share of a map takes.
const JUMP_QUERIES_PER_FLOOD: usize = 64;

/// A look-up in hub labels takes about as long as flooding this many cells.
const CELLS_PER_LOOK_UP: u64 = 128;

/// From this many queries and cells, a batch is answered by place, for the sake of the caches.
const LEAST_SORTED: (usize, usize) = (1 << 13, 1 << 19);

impl Grid {
    /// Answers many queries, in order, on several threads. Limits apply to each query.
    ///
    /// On a map with cell costs, a batch that is large enough to repay it first builds landmarks.
    ///
    /// # Errors
    /// As for [`find_with`](Self::find_with), before any search has run.
    pub fn find_many(
        &self,
        queries: &[(Cell, Cell)],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<Route<Cell>>, GridError> {
        let mut plan = Plan::new(self, options, Purpose::Path)?;
        queries
            .iter()
            .try_for_each(|&(from, to)| self.checked(from).and(self.checked(to)).map(drop))?;
        let landmarks = landmarks_for(&plan, queries, batch);
        plan.use_landmarks(landmarks.as_ref());
        let length = |&(from, to): &(Cell, Cell)| u64::from(from.gaps(to).0 + from.gaps(to).1);
        let covers_map = plan.labels.is_none()
            && !plan.has_turns()
            && queries.iter().map(length).sum::<u64>() > self.layout.len() as u64 / 16;
        let scratch = || self.borrow_scratch_for(covers_map);
        let answer = |scratch: &mut Pooled<Scratch>, &(from, to): &(Cell, Cell)| {
            let detail = if batch.paths { Detail::Path } else { Detail::Cost };
            Query::new(&plan).answer(scratch, &[from], &[to], detail)
        };
        if !covers_map || queries.len() < LEAST_SORTED.0 || self.layout.len() < LEAST_SORTED.1 {
            return batch.run(queries, scratch, answer);
        }
        // Along each band of 64 rows in turn.
        let place = |&(from, _): &(Cell, Cell)| u64::from(from.y / 64) << 32 | u64::from(from.x);
        let mut order = Vec::from_iter(queries.iter().map(place).zip(0_usize..));
        order.sort_unstable_by_key(|&(place, _)| place);
        let sorted = Vec::from_iter(order.iter().map(|&(_, index)| queries[index]));
        let mut routes = batch.run(&sorted, scratch, answer)?;
        for rank in 0..order.len() {
            while order[rank].1 != rank {
                let home = order[rank].1;
                order.swap(rank, home);
                routes.swap(rank, home);
            }
        }
        Ok(routes)
    }

    /// The cost from each source to each target, row by row; infinity where there is no path, and
    /// NaN where the work was cancelled. The batch's `progress` is called once for each source.
    ///
    /// # Errors
    /// As for [`find_with`](Self::find_with). A partial path has no place in a matrix, nor has a
    /// limit on expansions, memory or time, or a search that may miss the least cost.
    pub fn matrix(
        &self,
        sources: &[Cell],
        targets: &[Cell],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<f64>, GridError> {
        options.check_for_matrix()?;
        let guarantee = Plan::new(self, &unsmoothed(options), Purpose::Path)?.guarantee;
        check_exact(&options.search, options.heuristic, guarantee)?;
        let (plan, limits) = (Plan::new(self, options, Purpose::Path)?, &options.search.limits);
        sources.iter().chain(targets).try_for_each(|&cell| self.checked(cell).map(drop))?;
        // One flood from a source serves all its targets, where the options mean the same for it.
        let most_singly = if plan.engine == Engine::Jps { JUMP_QUERIES_PER_FLOOD } else { 2 };
        let floods = targets.len() > most_singly
            && (plan.labels.is_none()
                || targets.len() as u64 > self.free_cells() / CELLS_PER_LOOK_UP)
            && options.snap == 0.0;
        let flood_plan =
            floods.then(|| Plan::new(self, options, Purpose::Field { backward: false }).ok());
        let spread = Area::around(sources.iter().chain(targets).copied());
        let covers_map = spread.columns.len() * spread.rows.len() > self.layout.len() / 4;
        let Some(flood_plan) = &flood_plan.flatten() else {
            let is_reversible =
                plan.engine == Engine::Jps && options.snap == 0.0 && !options.smooth;
            let cost = |scratch: &mut Pooled<Scratch>, from, to| {
                Ok(Query::new(&plan).answer(scratch, &[from], &[to], Detail::Cost)?.cost)
            };
            let ends = [sources, targets];
            return pair_by_pair(
                ends,
                is_reversible,
                limits,
                batch,
                || self.borrow_scratch(),
                cost,
            );
        };
        let mut table = empty_table(sources.len(), targets.len())?;
        let rows = batch.run(
            sources,
            || self.borrow_scratch_for(covers_map),
            |scratch, &source| {
                let ids = || targets.iter().map(|&target| self.layout.id(target));
                let mut waiting =
                    ids().filter(|&id| flood_plan.grid().terrain.is_free(id)).peekable();
                let has_settled_all = |search: &mut GridSearch| {
                    let settled = search.queue.floor().map_or(f64::INFINITY, f64::from_bits);
                    while waiting.next_if(|&id| search.store.cost(id) <= settled).is_some() {}
                    waiting.peek().is_none()
                };
                let status = Query::new(flood_plan).flood(scratch, &[source], has_settled_all)?;
                let (mover, ceiling) =
                    (Mover::new(flood_plan, &scratch.marks, false), flood_plan.ceiling());
                let cost = |id| match scratch.search.store.cost(id) {
                    cost if status == Status::Found && mover.can_stand(id) && cost <= ceiling => {
                        cost * flood_plan.unit
                    }
                    _ if status == Status::Limit => no_cost(limits),
                    _ => f64::INFINITY,
                };
                Ok::<Vec<f64>, GridError>(ids().map(cost).collect())
            },
        )?;
        table.extend(rows.into_iter().flatten());
        Ok(table)
    }
}

/// Landmarks, if searching without them would take several times the work of building them.
fn landmarks_for(plan: &Plan, queries: &[(Cell, Cell)], batch: &Batch) -> Option<Landmarks> {
    let (grid, options) = (plan.grid(), plan.options);
    let Limits { max_cost: None, max_expansions: None, max_memory: None, timeout: None, .. } =
        options.search.limits
    else {
        return None;
    };
    let is_default = (options.search.algorithm, options.heuristic)
        == (Algorithm::Auto, Heuristic::Auto)
        && options.search.weight == 1.0;
    let applies = is_default && plan.is_plain && plan.reads_costs && plan.landmarks.is_none();
    let affordable =
        BATCH_LANDMARK_BYTES / (grid.layout.len() * Landmarks::BYTES_PER_LANDMARK_AND_CELL);
    let count = BATCH_LANDMARKS.min(affordable) / PER_BLOCK * PER_BLOCK;
    // With cell costs the plain heuristic is weak, and a search covers about the square of its length.
    let work = |&(from, to): &(Cell, Cell)| {
        let (columns, rows) = from.gaps(to);
        u64::from(columns.max(rows)).pow(2).min(grid.free_cells() / 2)
    };
    let repays =
        || queries.iter().map(work).sum::<u64>() > 4 * (2 * count as u64 + 1) * grid.free_cells();
    (applies && count > 0 && repays()).then_some(())?;
    let (threads, cancel) = (batch.threads, options.search.limits.cancel.clone());
    let options = PrepareOptions { threads, cancel, ..PrepareOptions::default() };
    Landmarks::new(grid, &Region::main(grid, &options).ok()??, count, &options).ok()
}
