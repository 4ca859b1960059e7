//! A hierarchy with costs, laid out for queries.
//!
//! A *piece* is an arc, or a shortcut made of two earlier pieces. Invariant: every piece is a real
//! path, whose inner nodes rank below its ends. Its higher end is therefore an ancestor of its
//! lower end, and can be named by its depth alone.

use std::ops::Range;
use std::sync::OnceLock;

use pathstar_core::PrepareOptions;
use pathstar_core::engine::Pool;

use super::climb::Climber;
use super::potential::Memo;
use super::runs::Runs;
use super::summit::Summit;
use super::tree::Tree;
use super::{Hierarchy, HierarchyError, require};
use crate::MAX_EDGE_COST;

/// An arc below this share of all costs together may vanish in rounding.
const NEGLIGIBLE: f64 = 1e-12;

/// With fewer shortcuts, a second thread takes longer to start than it saves.
const SHORTCUTS_FOR_A_THREAD: usize = 20_000;

/// A hierarchy with one set of costs. It answers queries from any number of threads.
#[derive(Clone)]
pub struct Metric {
    pub(super) hierarchy: Hierarchy,
    /// The pieces that leave each node for a higher one, and those that come from a higher one.
    pub(super) slopes: [Slope; 2],
    /// The rank at which each piece of the first slope ends, which only potentials need.
    pub(super) upward_heads: OnceLock<Vec<u32>>,
    pub(super) runs: Runs,
    pub(super) summit: Summit,
    /// Whether a detour can cost nothing, so that a path must be checked for loops.
    pub(super) has_free_arcs: bool,
    pub(super) climbers: Pool<[Climber; 2]>,
    pub(super) memos: Pool<Memo>,
    /// For each node, its place in the path being checked for loops.
    pub(super) places: Pool<Vec<u32>>,
}

/// What a file holds of a [`Metric`]. Pieces are numbered with the arcs first, then the shortcuts.
#[derive(Clone, Debug, PartialEq)]
pub struct MetricParts {
    /// The two earlier pieces that each shortcut joins.
    pub shortcuts: Vec<[u32; 2]>,
    /// The pieces that queries follow. Those that climb are sorted by the rank of their lower
    /// end, as are those that descend.
    pub kept: Vec<u32>,
}

/// Pieces by the rank of their lower end.
#[derive(Clone, Default)]
pub(super) struct Slope {
    pub bounds: Vec<u32>,
    pub costs: Vec<f64>,
    /// The depth of the higher end.
    pub depths: Vec<u16>,
    pub pieces: Vec<u32>,
}

impl Slope {
    #[inline(always)]
    pub fn places(&self, rank: u32) -> Range<usize> {
        self.bounds[rank as usize] as usize..self.bounds[rank as usize + 1] as usize
    }
}

pub(super) fn check_costs(hierarchy: &Hierarchy, costs: &[f64]) -> Result<(), HierarchyError> {
    require(costs.len() == hierarchy.0.arcs.len(), "each arc needs one cost")?;
    require(costs.iter().all(is_sound), "a cost is negative, NaN or above 1e100")
}

pub(super) fn is_sound(&cost: &f64) -> bool {
    (0.0..=MAX_EDGE_COST).contains(&cost) || cost == f64::INFINITY
}

pub(super) fn has_free_arcs(costs: impl Iterator<Item = f64> + Clone) -> bool {
    let mut open = costs.filter(|cost| cost.is_finite());
    let negligible = open.clone().sum::<f64>() * NEGLIGIBLE;
    open.any(|cost| cost <= negligible)
}

impl Hierarchy {
    /// Puts a metric together again from its costs and its [`parts`](Metric::parts), far faster
    /// than [`customise`](Self::customise) made it.
    ///
    /// # Errors
    /// If a piece is not a path of the right shape, or the metric would pass `max_memory`.
    pub fn restore(
        &self,
        costs: &[f64],
        parts: MetricParts,
        options: &PrepareOptions,
    ) -> Result<Metric, HierarchyError> {
        check_costs(self, costs)?;
        let (tree, MetricParts { shortcuts, kept }) = (&*self.0, &parts);
        require(shortcuts.len().max(kept.len()) <= 1 << 31, "there are too many shortcuts")?;
        let needed = self.bytes()
            + slope_bytes(tree, kept.len())
            + Runs::least_bytes(costs.len(), shortcuts.len());
        let spare = options.max_memory.checked_sub(needed).ok_or(HierarchyError::OverBudget)?;
        let for_summit = Summit::most_bytes(tree).min(spare / 2);
        let threads =
            if shortcuts.len() < SHORTCUTS_FOR_A_THREAD { Some(1) } else { options.threads };
        let (climbs, runs) = PrepareOptions { threads, ..Default::default() }.join(
            || {
                let slopes = lay_out(tree, costs, &parts)?;
                let summit = Summit::new(tree, &slopes, for_summit);
                Ok::<_, HierarchyError>((slopes, summit))
            },
            || Runs::new(tree, shortcuts, spare - for_summit),
        );
        let (slopes, summit) = climbs?;
        let plain = Metric::plain(self.clone(), slopes, has_free_arcs(costs.iter().copied()));
        Ok(Metric { runs: runs?, summit, ..plain })
    }
}

/// The most memory that the slopes take with this many pieces.
fn slope_bytes(tree: &Tree, pieces: usize) -> usize {
    8 * (tree.order.len() + 1) + 18 * pieces
}

fn lay_out(
    tree: &Tree,
    costs: &[f64],
    MetricParts { shortcuts, kept }: &MetricParts,
) -> Result<[Slope; 2], HierarchyError> {
    const UNKNOWN: HierarchyError = HierarchyError::Invalid("a piece of a path is unknown");
    let mut pieces = Vec::with_capacity(costs.len() + shortcuts.len());
    pieces.extend(tree.arcs.iter().zip(costs).map(|(&ends, cost)| (ends, cost.abs())));
    for halves in shortcuts {
        let [Some(&([tail, middle], there)), Some(&([joint, head], on))] =
            halves.map(|half| pieces.get(half as usize))
        else {
            return Err(UNKNOWN);
        };
        require(middle == joint && middle < tail.min(head), "a shortcut is not a path")?;
        pieces.push(([tail, head], there + on));
    }
    let mut slopes = <[Slope; 2]>::default();
    for &piece in kept {
        let Some(&([tail, head], cost)) = pieces.get(piece as usize) else { return Err(UNKNOWN) };
        let (slope, lower) = (&mut slopes[usize::from(tail > head)], tail.min(head) as usize);
        require(tail != head && slope.bounds.len() <= lower + 1, "pieces are out of order")?;
        slope.bounds.resize(lower + 1, slope.costs.len() as u32);
        slope.costs.push(cost);
        slope.depths.push(tree.depths[tail.max(head) as usize]);
        slope.pieces.push(piece);
    }
    for slope in &mut slopes {
        slope.bounds.resize(tree.order.len() + 1, slope.costs.len() as u32);
    }
    Ok(slopes)
}

impl Metric {
    /// With neither runs nor a summit.
    pub(super) fn plain(hierarchy: Hierarchy, slopes: [Slope; 2], has_free_arcs: bool) -> Self {
        let (upward_heads, runs, summit, climbers, memos, places) = Default::default();
        Self {
            hierarchy,
            slopes,
            upward_heads,
            runs,
            summit,
            has_free_arcs,
            climbers,
            memos,
            places,
        }
    }

    /// The hierarchy that it was made from.
    pub fn hierarchy(&self) -> &Hierarchy {
        &self.hierarchy
    }

    /// What [`Hierarchy::restore`] needs beside the costs.
    pub fn parts(&self) -> MetricParts {
        let kept = [&self.slopes[0].pieces[..], &self.slopes[1].pieces].concat();
        MetricParts { shortcuts: self.runs.halves().collect(), kept }
    }

    /// The number of shortcuts.
    pub fn shortcuts(&self) -> usize {
        self.runs.halves().len()
    }

    /// The memory that it holds, with that of its hierarchy.
    pub fn bytes(&self) -> usize {
        let upward_heads = 4 * self.slopes[0].costs.len();
        self.climbing_bytes() + upward_heads + self.runs.bytes() + self.summit.bytes()
    }

    pub(super) fn climbing_bytes(&self) -> usize {
        let of_slope = |slope: &Slope| 4 * slope.bounds.len() + 14 * slope.costs.len();
        self.hierarchy.bytes() + self.slopes.iter().map(of_slope).sum::<usize>()
    }
}
