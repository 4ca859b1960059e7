//! The heuristics, and the guides that order a grid search by them.

use pathstar_core::SearchError;
use pathstar_core::engine::{DenseStore, Gainers, Guide, NodeId, Order, Priority};
use wide::f64x4;

use crate::map::layout::Layout;

/// A distance between cells.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Metric {
    /// So much for each step along the longer axis, and so much more for each along the shorter.
    Steps { longer: f64, shorter: f64 },
    /// The straight line, times this.
    Line(f64),
}

impl Metric {
    #[inline(always)]
    pub fn between(self, from: (u32, u32), to: (u32, u32)) -> f64 {
        let gap = |a: u32, b: u32| f64::from((a as i32 - b as i32).abs());
        let (columns, rows) = (gap(from.0, to.0), gap(from.1, to.1));
        match self {
            Self::Steps { longer, shorter } => {
                let most = if columns > rows { columns } else { rows };
                let least = if columns < rows { columns } else { rows };
                longer * most + shorter * least
            }
            Self::Line(scale) => scale * (columns * columns + rows * rows).sqrt(),
        }
    }

    /// The same for four pairs of cells, given the columns and rows between them.
    #[inline(always)]
    fn across_four(self, columns: f64x4, rows: f64x4) -> f64x4 {
        match self {
            Self::Steps { longer, shorter } => {
                longer * columns.fast_max(rows) + shorter * columns.fast_min(rows)
            }
            Self::Line(scale) => scale * (columns * columns + rows * rows).sqrt(),
        }
    }
}

/// Leads a search to one cell.
pub(crate) struct ToGoal<'a> {
    pub layout: &'a Layout,
    pub goal: NodeId,
    /// The goal's padded column and row.
    pub place: (u32, u32),
    pub metric: Metric,
    pub order: Order,
    pub reopens: bool,
    /// The most that a path may cost.
    pub ceiling: f64,
    /// Whether the metric never overestimates, so that it may rule a node out.
    pub admissible: bool,
    pub takes_waves: bool,
    pub pruned: bool,
}

impl ToGoal<'_> {
    #[inline(always)]
    pub fn estimate(&self, id: NodeId) -> f64 {
        self.metric.between(self.layout.padded(id), self.place)
    }
}

impl Guide<DenseStore> for ToGoal<'_> {
    #[inline(always)]
    fn priority(
        &mut self,
        _: &DenseStore,
        id: NodeId,
        cost: f64,
    ) -> Result<Option<Priority>, SearchError> {
        let estimate = self.estimate(id);
        if cost + estimate > self.ceiling && (self.admissible || cost > self.ceiling) {
            self.pruned = true;
            return Ok(None);
        }
        Ok(Some(self.order.trusted_priority(cost, estimate)))
    }

    #[inline(always)]
    fn takes_waves(&self) -> bool {
        self.takes_waves
    }

    #[inline(never)]
    fn prioritise(&mut self, gainers: &mut Gainers) {
        let (place, metric) = (self.layout.padded_in_fours(), self.metric);
        let goal = (f64::from(self.place.0), f64::from(self.place.1));
        gainers.prioritise(|id, cost| {
            let (column, row) = place(id);
            cost + metric.across_four((column - goal.0).abs(), (row - goal.1).abs())
        });
    }

    #[inline(always)]
    fn is_goal(&mut self, _: &DenseStore, id: NodeId) -> bool {
        id == self.goal
    }

    #[inline(always)]
    fn reopens(&self) -> bool {
        self.reopens
    }

    fn has_pruned(&self) -> bool {
        self.pruned
    }
}

/// Leads one side of a bidirectional search. Averaging the distances to both ends keeps the two
/// sides' estimates consistent and their sum constant (Ikeda et al., 1994).
pub(crate) struct Balanced<'a> {
    pub layout: &'a Layout,
    pub metric: Metric,
    pub from: (u32, u32),
    pub to: (u32, u32),
    /// The distance between the ends.
    pub span: f64,
}

impl Guide<DenseStore> for Balanced<'_> {
    #[inline(always)]
    fn priority(
        &mut self,
        _: &DenseStore,
        id: NodeId,
        cost: f64,
    ) -> Result<Option<Priority>, SearchError> {
        let place = self.layout.padded(id);
        let lead = self.metric.between(place, self.to) - self.metric.between(place, self.from);
        Ok(Some(Order::Cheapest.trusted_priority(cost, (0.5 * (lead + self.span)).abs())))
    }

    #[inline(always)]
    fn is_goal(&mut self, _: &DenseStore, _: NodeId) -> bool {
        false
    }
}
