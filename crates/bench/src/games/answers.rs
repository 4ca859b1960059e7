//! The forms of an answer: at once, in slices, smoothed, or as a field.

use anyhow::Result;
use pathfinding::prelude::{dijkstra_all, dijkstra_reach};
use pathstar::{GridOptions, SlicedSearch};

use super::Stage;
use crate::grid_peer::STRAIGHT;

impl Stage<'_> {
    pub(super) fn answers(&self) -> Result<()> {
        let unaided = |from, to| self.over(|id| self.cost(id), from, to);
        self.compare("no option", |from, to| self.grid.find(from, to).ok()?.cost, unaided)?;
        self.compare(
            "slices of 100",
            |from, to| {
                let mut search = SlicedSearch::new([from], [to], GridOptions::default());
                std::iter::repeat_with(|| search.advance(&self.grid, 100))
                    .find_map(Result::transpose)?
                    .ok()?
                    .cost
            },
            unaided,
        )?;
        // The peer is let off the smoothing itself, so only the existence of a path is compared.
        let smooth = GridOptions { smooth: true, ..GridOptions::default() };
        let exists = |cost: Option<f64>| cost.map(|_| 1.0);
        self.compare(
            "smooth",
            |from, to| exists(self.grid.find_with(from, to, &smooth).ok()?.cost),
            |from, to| exists(unaided(from, to)),
        )?;

        let mut capped = GridOptions::default();
        capped.search.limits.max_cost = Some(30.0);
        self.compare(
            "range of 30",
            |from, _| Some(self.grid.field_from([from], &capped).ok()?.cells().count() as f64),
            |from, _| {
                Some(
                    dijkstra_reach(&from, |&id| self.moves(id))
                        .take_while(|node| node.total_cost <= 30 * STRAIGHT)
                        .count() as f64,
                )
            },
        )?;
        self.compare(
            "field",
            |from, to| {
                Some(self.grid.field_from([from], &GridOptions::default()).ok()?.distance(to))
            },
            |from, to| {
                Some(
                    dijkstra_all(&from, |&id| self.moves(id))
                        .get(&to)
                        .map_or(0.0, |found| found.1 as f64 / STRAIGHT as f64),
                )
            },
        )
    }
}
