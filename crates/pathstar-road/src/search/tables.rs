//! Durations and distances between many points. Each cell is that of the route between its two.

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
        let query = Query::new(self, options)?;
        let snap = |stops: &[Stop], needs| -> Result<Vec<_>, _> {
            stops.iter().map(|stop| query.snap(stop, needs)).collect()
        };
        let (sources, targets) = (snap(sources, LEAVES)?, snap(targets, ARRIVES)?);
        let mut table = RoadTable::new(sources.len(), targets.len())?;
        let mut moved = [vec![false; sources.len()], vec![false; targets.len()]];
        if let Err(status) = query.fill(&sources, &targets, &mut table, &mut moved) {
            table.status = status;
        }
        let waypoints = |snaps: &[Snaps], moved: &[bool]| {
            let used = snaps
                .iter()
                .zip(moved)
                .map(|(it, &moved)| if moved { it.fallback() } else { &it.nearest });
            used.map(|snap| query.waypoint(snap)).collect()
        };
        table.sources = waypoints(&sources, &moved[0]);
        table.targets = waypoints(&targets, &moved[1]);
        Ok(table)
    }
}

impl Query<'_> {
    /// `moved` notes the sources and the targets for which some cell fell back.
    fn fill(
        &self,
        sources: &[Snaps],
        targets: &[Snaps],
        table: &mut RoadTable,
        moved: &mut [Vec<bool>; 2],
    ) -> Result<(), Status> {
        let mut effort = self.effort();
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
        let buckets = (self.engine() == Engine::Hierarchy)
            .then(|| self.map.metric_with_sums(self.options.prefer))
            .flatten()
            .map(|(metric, sums)| metric.targets(columns.iter().map(|it| &it.seeds), Some(sums)));

        let mut row = |snap: &Snap| -> Result<Vec<Cell>, Status> {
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
        let (side, other_side) = self.options.prefer.sides();
        for (index, source) in
            sources.iter().enumerate().filter(|it| !self.is_blocked(&it.1.nearest))
        {
            let (near, far) =
                (row(&source.nearest)?, source.joined.as_ref().map(&mut row).transpose()?);
            for column in (0..targets.len()).filter(|&column| !blocked[column]) {
                let (mut cost, mut other) = near[column];
                if cost.is_infinite() {
                    (cost, other) = far.as_ref().unwrap_or(&near)[fallbacks[column]];
                    moved[0][index] |= cost.is_finite();
                    moved[1][column] |= cost.is_finite();
                }
                cost = if cost < TRESPASS { cost } else { cost % TRESPASS };
                if cost <= ceiling {
                    let values = [&mut table.durations, &mut table.distances];
                    values[side][index * targets.len() + column] = cost;
                    values[other_side][index * targets.len() + column] = other;
                }
            }
        }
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
