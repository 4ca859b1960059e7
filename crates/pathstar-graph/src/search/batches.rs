//! Many queries at once, on several threads.

use pathstar_core::engine::{Budget, NodeId};
use pathstar_core::{Algorithm, Batch, Cancel, Limits, SearchError};

use super::{
    Detail, Landmarks, Moves, POLL_INTERVAL, Plan, Query, Reach, Scratch, check_avoided,
    check_exhaustive, sweep,
};
use crate::hierarchy::{Metric, Seed};
use crate::map::network::Direction;
use crate::{Graph, GraphError, GraphHeuristic, GraphOptions, GraphRoute, NodeIndex};

/// A batch looks at the work done after this many queries, and again each time it has quadrupled.
const FIRST_LOOK: usize = 16;

/// Landmarks for more nodes than this, 128 MB of them, are built only when asked for.
const MOST_NODES_FOR_LANDMARKS: usize = 2_000_000;

impl Graph {
    /// Answers many queries, in order, on several threads. Limits apply to each query.
    ///
    /// Under the default options, once the first queries show that the rest will repay landmarks,
    /// the rest use them. That rests on counted work, so a call always gives the same routes.
    ///
    /// # Errors
    /// As for [`find_with`](Self::find_with), before any search has run.
    pub fn find_many(
        &self,
        queries: &[(NodeIndex, NodeIndex)],
        options: &GraphOptions,
        batch: &Batch,
    ) -> Result<Vec<GraphRoute>, GraphError> {
        Plan::new(self, options, &[], &[], false)?;
        queries.iter().try_for_each(|&(from, to)| self.names.check(from.max(to)))?;
        let is_thorough = queries.len() > FIRST_LOOK && self.hierarchy().is_none();
        let run = |queries, options| {
            let answer = |scratch: &mut Scratch, &(from, to): &(NodeIndex, NodeIndex)| {
                let query = Query::new(self, self.ids(from)?, self.ids(to)?, options, false)?;
                let mut route = query.answer(scratch, Detail::Nothing)?;
                if !batch.paths {
                    (route.route.path, route.edges) = Default::default();
                }
                Ok::<_, GraphError>(route)
            };
            batch.run(
                queries,
                || self.borrow_scratch_for(is_thorough),
                |scratch, query| answer(scratch, query),
            )
        };
        if queries.len() <= FIRST_LOOK || !self.may_choose_landmarks(options) {
            return run(queries, options);
        }
        let mut routes = run(&queries[..FIRST_LOOK], options)?;
        let with_landmarks =
            GraphOptions { heuristic: GraphHeuristic::Landmarks, ..options.clone() };
        let mean_work = |routes: &[GraphRoute]| {
            routes.iter().map(|route| route.expanded).sum::<u64>() / routes.len() as u64
        };
        while let rest @ [_, ..] = &queries[routes.len()..] {
            let usual_work = mean_work(&routes);
            // They save about a third of a query, and a node costs their build twice as much.
            if usual_work.saturating_mul(rest.len() as u64) / 6 <= Landmarks::work(self) {
                routes.extend(run(&rest[..rest.len().min(3 * routes.len())], options)?);
                continue;
            }
            // Where every node is near every other, a search from both ends beats them.
            let (sample, rest) = rest.split_at(rest.len().min(FIRST_LOOK));
            let trial = run(sample, &with_landmarks)?;
            let best = if mean_work(&trial) * 2 < usual_work { &with_landmarks } else { options };
            routes.extend(trial.into_iter().chain(run(rest, best)?));
        }
        Ok(routes)
    }

    /// Whether landmarks could change nothing but the work and the choice among equal paths.
    fn may_choose_landmarks(&self, options: &GraphOptions) -> bool {
        let Limits { max_cost, max_expansions, max_memory, timeout, .. } = options.search.limits;
        let is_limited = max_cost.is_some()
            || max_expansions.is_some()
            || max_memory.is_some()
            || timeout.is_some();
        matches!(options.heuristic, GraphHeuristic::Auto)
            && (options.search.algorithm, options.search.weight) == (Algorithm::Auto, 1.0)
            && !is_limited
            && self.index().is_none()
            && self.node_count() <= MOST_NODES_FOR_LANDMARKS
    }

    /// The least cost from each source to each target, row by row. It is infinity where there is
    /// no path within `max_cost`, and NaN where the work was cancelled. Progress is reported once
    /// for each source.
    ///
    /// # Errors
    /// If a node or edge is unknown, the table cannot be held, or the options name a weight, a
    /// heuristic, an algorithm other than Dijkstra's, or a limit on work.
    pub fn matrix(
        &self,
        sources: &[NodeIndex],
        targets: &[NodeIndex],
        options: &GraphOptions,
        batch: &Batch,
    ) -> Result<Vec<f64>, GraphError> {
        check_avoided(self, options)?;
        check_exhaustive(options, "matrix")?;
        let limits = &options.search.limits;
        limits.check_for_matrix()?;
        let (sources, targets) = (self.ids(sources)?, self.ids(targets)?);
        let mut table = Vec::new();
        let size = sources.len().saturating_mul(targets.len());
        table.try_reserve_exact(size).map_err(|_| SearchError::OutOfMemory)?;
        let avoids = !options.avoid_nodes.is_empty() || !options.avoid_edges.is_empty();
        if let Some(hierarchy) = self.hierarchy().filter(|hierarchy| hierarchy.is_exact())
            && self.guidance_of_index(options).is_some()
            && !avoids
        {
            let rows = self.table_rows(&hierarchy.metric, &sources, &targets, limits, batch)?;
            table.extend(rows.into_iter().flatten());
            return Ok(table);
        }

        // One search for each node of the shorter list.
        let (direction, origins, others) = match targets.len() < sources.len() {
            true => (Direction::Backward, &targets, &sources),
            false => (Direction::Forward, &sources, &targets),
        };
        let (budget, ceiling) = (&Budget::new(limits, POLL_INTERVAL), limits.cost_ceiling());
        let marked_scratch = || {
            let mut scratch = self.borrow_scratch_for(origins.len() > 1);
            scratch.marks.begin(self, origins, others, options);
            scratch
        };
        let lines = Batch { progress: None, ..*batch };
        let lines =
            lines.run(&Vec::from_iter(0..origins.len()), marked_scratch, |scratch, &line| {
                let Scratch { search, marks } = &mut **scratch;
                let seeds =
                    if marks.is_avoided(origins[line]) { &[] } else { &origins[line..=line] };
                let reach = Reach { targets: Some(others), ceiling, budget: Some(budget) };
                let radius = sweep(search, Moves::new(self, direction, marks, true), seeds, reach)?;
                let share = |lines: usize| lines * sources.len() / origins.len();
                (share(line)..share(line + 1))
                    .for_each(|_| batch.progress.iter().for_each(|tick| tick()));
                let costs =
                    others.iter().map(|&id| match search.store.nodes()[id as usize].cost() {
                        _ if radius.is_none() => f64::NAN,
                        cost if cost > ceiling => f64::INFINITY,
                        cost => cost,
                    });
                Ok::<Vec<f64>, GraphError>(costs.collect())
            })?;
        match direction {
            Direction::Forward => table.extend(lines.into_iter().flatten()),
            Direction::Backward => {
                table.extend(
                    (0..sources.len()).flat_map(|row| lines.iter().map(move |line| line[row])),
                );
            }
        }
        Ok(table)
    }

    /// The rows of a matrix, from the hierarchy.
    fn table_rows(
        &self,
        metric: &Metric,
        sources: &[NodeId],
        targets: &[NodeId],
        limits: &Limits,
        batch: &Batch,
    ) -> Result<Vec<Vec<f64>>, SearchError> {
        // Each column holds some kilobytes while it is in use.
        const COLUMNS_AT_ONCE: usize = 4096;
        let (sources, ceiling) = (Vec::from_iter(self.seeds(sources)), limits.cost_ceiling());
        let is_cancelled = || limits.cancel.as_ref().is_some_and(Cancel::is_requested);
        let mut rows = vec![Vec::new(); sources.len()];
        for (done, block) in (0..).step_by(COLUMNS_AT_ONCE).zip(targets.chunks(COLUMNS_AT_ONCE)) {
            let seeds = self.seeds(block).take_while(|_| !is_cancelled());
            let columns = metric.targets(seeds.map(|seed| [seed]), None);
            let stretch = |(): &mut (), &source: &Seed| {
                let cells = if is_cancelled() { Vec::new() } else { columns.row(&[source]) };
                let within = |cost| if cost > ceiling { f64::INFINITY } else { cost };
                let mut costs: Vec<f64> = cells.iter().map(|cell| within(cell.cost)).collect();
                costs.resize(block.len(), f64::NAN);
                Ok::<_, SearchError>(costs)
            };
            let progress = batch.progress.filter(|_| done + block.len() == targets.len());
            let stretches = Batch { progress, ..*batch }.run(&sources, || (), stretch)?;
            rows.iter_mut().zip(stretches).for_each(|(row, stretch)| row.extend(stretch));
        }
        Ok(rows)
    }
}
