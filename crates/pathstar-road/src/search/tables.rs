//! Durations and distances between many points. Each cell is that of the route between its two.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use pathstar_core::{Engine, Status};

use super::best_first::{cheapest_at, trail};
use super::hop::Seeds;
use super::snap::{Snap, Snaps};
use super::{Effort, Query};
use crate::map::costs::TRESPASS;
use crate::map::reach::{ARRIVES, LEAVES};
use crate::{RoadError, RoadMap, RoadOptions, RoadTable, Stop};

/// A cost, and the other value along the same route.
type Cell = (f64, f64);

const UNREACHABLE: Cell = (f64::INFINITY, f64::INFINITY);

/// Fills the row of one source.
type FillRow<'a> = &'a (dyn Fn(usize) + Sync);

impl RoadMap {
    /// The duration and the distance of the best route from each source to each target. The limits
    /// on time and work are for the whole table.
    ///
    /// # Errors
    /// If a point is far from any road, the options are bad, or the table does not fit in memory.
    pub fn table(
        &self,
        sources: &[Stop],
        targets: &[Stop],
        options: &RoadOptions,
    ) -> Result<RoadTable, RoadError> {
        Query::new(self, options)?.table(sources, targets, |fill| {
            (0..sources.len()).for_each(fill);
            Ok(())
        })
    }

    /// Like [`table`](Self::table), with the rows spread over threads. Under `max_expansions` they
    /// are not, so that the same rows are filled each time.
    ///
    /// # Errors
    /// As for `table`, or if there are no threads.
    #[cfg(feature = "parallel")]
    pub fn table_in_parallel(
        &self,
        sources: &[Stop],
        targets: &[Stop],
        options: &RoadOptions,
        batch: &pathstar_core::Batch,
    ) -> Result<RoadTable, RoadError> {
        let threads = options.search.limits.max_expansions.map(|_| 1).or(batch.threads);
        let rows = Vec::from_iter(0..sources.len());
        Query::new(self, options)?.table(sources, targets, |fill| {
            let answer = |(): &mut (), &row: &usize| {
                fill(row);
                Ok(())
            };
            pathstar_core::Batch { threads, ..*batch }.run(&rows, || (), answer).map(drop)
        })
    }
}

impl Query<'_> {
    /// `each_row` calls its argument with the index of each source.
    fn table(
        &self,
        sources: &[Stop],
        targets: &[Stop],
        each_row: impl FnOnce(FillRow) -> Result<(), RoadError>,
    ) -> Result<RoadTable, RoadError> {
        let snap = |stops: &[Stop], needs| -> Result<Vec<_>, _> {
            stops.iter().map(|stop| self.snap(stop, needs)).collect()
        };
        let (sources, targets) = (snap(sources, LEAVES)?, snap(targets, ARRIVES)?);
        let mut table = RoadTable::new(sources.len(), targets.len(), self.options)?;
        let moved = [&sources, &targets].map(|it| Vec::from_iter(it.iter().map(|_| false.into())));
        self.fill(&sources, &targets, &mut table, &moved, each_row)?;
        let waypoints = |snaps: &[Snaps], moved: &[AtomicBool]| {
            let used = (snaps.iter().zip(moved))
                .map(|(it, moved)| if moved.load(Relaxed) { it.fallback() } else { &it.nearest });
            used.map(|snap| self.waypoint(snap)).collect()
        };
        table.sources = waypoints(&sources, &moved[0]);
        table.targets = waypoints(&targets, &moved[1]);
        Ok(table)
    }

    /// `moved` notes the sources and the targets for which some cell fell back.
    fn fill(
        &self,
        sources: &[Snaps],
        targets: &[Snaps],
        table: &mut RoadTable,
        moved: &[Vec<AtomicBool>; 2],
        each_row: impl FnOnce(FillRow) -> Result<(), RoadError>,
    ) -> Result<(), RoadError> {
        let (prefer, effort) = (self.options.prefer, self.effort());
        // Places off islands get columns of their own, after the others.
        let mut snaps: Vec<_> = targets.iter().map(|target| &target.nearest).collect();
        let mut fallbacks: Vec<_> = (0..targets.len()).collect();
        for (column, joined) in
            targets.iter().enumerate().filter_map(|(at, it)| Some((at, it.joined.as_ref()?)))
        {
            fallbacks[column] = snaps.len();
            snaps.push(joined);
        }
        let blocked: Vec<_> = snaps.iter().map(|snap| self.is_blocked(snap)).collect();
        let columns: Vec<_> = snaps.iter().map(|snap| self.targets(self.goals(snap))).collect();
        let metric = self.map.metric(prefer).filter(|_| self.engine() == Engine::Hierarchy);
        let buckets = metric.map(|metric| {
            let sums = if self.options.brief { None } else { self.map.sums(prefer) };
            metric.targets(columns.iter().map(|it| &it.seeds), sums)
        });

        let (expanded, is_stopped) = (AtomicU64::new(0), AtomicBool::new(false));
        let row = |snap: &Snap| -> Result<Vec<Cell>, Status> {
            let mut effort = Effort { expanded: expanded.load(Relaxed), ..effort.clone() };
            if effort.is_spent() {
                return Err(Status::Limit);
            }
            let from = self.sources(self.starts(snap));
            let mut cells = match &buckets {
                Some(buckets) => (buckets.row(&from.seeds).iter().zip(&columns))
                    .map(|(cell, to)| match cell.cost.is_finite() {
                        true => (
                            cell.cost,
                            from.origins[cell.source].1 + cell.sum + to.origins[cell.target].1,
                        ),
                        false => UNREACHABLE,
                    })
                    .collect(),
                None => self.searched_row(&from, &columns, &mut effort)?,
            };
            expanded.store(effort.expanded, Relaxed);
            for (column, cell) in cells.iter_mut().enumerate() {
                if blocked[column] {
                    *cell = UNREACHABLE;
                } else if snap.junction.is_some() && snap.junction == snaps[column].junction {
                    *cell = (0.0, 0.0);
                } else if let Some((hop, other)) = self.direct(&from, &columns[column])
                    && hop.cost <= cell.0
                {
                    *cell = (hop.cost, other);
                }
            }
            Ok(cells)
        };

        let ceiling = self.options.search.limits.cost_ceiling();
        let mut values = [&mut table.durations, &mut table.distances];
        values.rotate_left(prefer.sides().0);
        let [costs, mut others] = values.map(|it| it.chunks_mut(targets.len().max(1)));
        let rows =
            Vec::from_iter(costs.map(|it| Mutex::new((it, others.next().unwrap_or_default()))));
        let fill_row = |index: usize| -> Result<(), Status> {
            let source = &sources[index];
            let Some(cells) = rows.get(index).filter(|_| !self.is_blocked(&source.nearest)) else {
                return Ok(());
            };
            let (costs, others) = &mut *cells.lock().expect("one thread takes each row");
            let (near, far) = (row(&source.nearest)?, source.joined.as_ref().map(row).transpose()?);
            for column in (0..targets.len()).filter(|&column| !blocked[column]) {
                let (mut cost, mut other) = near[column];
                if cost.is_infinite() {
                    (cost, other) = far.as_ref().unwrap_or(&near)[fallbacks[column]];
                    moved[0][index].fetch_or(cost.is_finite(), Relaxed);
                    moved[1][column].fetch_or(cost.is_finite(), Relaxed);
                }
                cost = if cost < TRESPASS { cost } else { cost % TRESPASS };
                if cost <= ceiling {
                    costs[column] = cost;
                    others.get_mut(column).into_iter().for_each(|cell| *cell = other);
                }
            }
            Ok(())
        };
        each_row(&|index| {
            if !is_stopped.load(Relaxed) && fill_row(index).is_err() {
                is_stopped.store(true, Relaxed);
            }
        })?;
        table.status = if is_stopped.into_inner() { Status::Limit } else { Status::Found };
        Ok(())
    }

    fn searched_row(
        &self,
        from: &Seeds,
        columns: &[Seeds],
        effort: &mut Effort,
    ) -> Result<Vec<Cell>, Status> {
        let (map, prefer) = (self.map, self.options.prefer);
        let mut wanted: Vec<_> =
            columns.iter().flat_map(|it| &it.seeds).map(|it| it.node).collect();
        wanted.sort_unstable();
        wanted.dedup();
        let store = &self.sweep(&from.seeds, &wanted, effort)?.store;
        let cell = |to: &Seeds| {
            let costs = to.seeds.iter().map(|it| store.nodes()[it.node as usize].cost() + it.cost);
            let best = costs.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            let (seed, cost) = best.filter(|best| best.1.is_finite())?;
            let states = trail(store, to.seeds[seed].node);
            let arcs =
                states.windows(2).map(|it| map.arc(it[0], map.turns.arc(it[0], it[1]), prefer));
            let ends = from.origins[cheapest_at(&from.seeds, states[0])].1 + to.origins[seed].1;
            Some((cost, ends + arcs.map(|value| value[prefer.sides().1]).sum::<f64>()))
        };
        Ok(columns.iter().map(|to| cell(to).unwrap_or(UNREACHABLE)).collect())
    }
}
