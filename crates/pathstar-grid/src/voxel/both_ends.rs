//! A search from each end, which is what tames the worst queries in three dimensions.
//!
//! A goal inside a hull makes A* flood the space outside. Here each side's estimate is the average
//! of the way ahead and the way behind (Ikeda et al., 1994), so the search ends soon after both
//! sides are in the open, or as soon as one finds itself shut in.
//!
//! These searches skip moves, so two expanded neighbours need not have reached each other. Unlike
//! [`meet`](pathstar_core::engine::meet), they therefore look for the other side whenever a voxel
//! is reached: some voxel of a shortest path is reached by both at its true cost.

use pathstar_core::SearchError;
use pathstar_core::engine::{Budget, Guide, NodeId, Outcome, Priority, Queue, Step};

use super::plan::Plan;
use super::query::VoxelSearch;
use super::steps::Steps;
use super::store::BrickStore;
use super::{Place, VoxelGrid};

/// How many voxels a side expands in one turn.
const TURN: u64 = 32;

/// What the two sides know together.
struct Shared<'a> {
    plan: &'a Plan<'a>,
    starts: &'a [Place],
    goals: &'a [Place],
    /// The estimate from the start to the goal.
    span: f64,
    /// The cheapest path so far: its cost, and a voxel that both sides have reached.
    best: (f64, Option<Place>),
    /// For each side, whether it has left a voxel out as too costly.
    pruned: [bool; 2],
}

/// The guide of one side for one turn.
struct Side<'a, 'b> {
    shared: &'a mut Shared<'b>,
    other: &'a BrickStore,
    backward: bool,
}

impl Guide<BrickStore> for Side<'_, '_> {
    #[inline(always)]
    fn priority(
        &mut self,
        store: &BrickStore,
        id: NodeId,
        cost: f64,
    ) -> Result<Option<Priority>, SearchError> {
        let (shared, place, side) = (&mut *self.shared, store.place(id), self.backward as usize);
        let through = cost + self.other.cost_at(place);
        if through < shared.best.0 {
            shared.best = (through, Some(place));
        }
        let to_goal = shared.plan.least_estimate(&[place], shared.goals);
        let from_start = shared.plan.least_estimate(shared.starts, &[place]);
        let (ahead, behind) =
            if self.backward { (from_start, to_goal) } else { (to_goal, from_start) };
        if cost + ahead >= shared.best.0 || cost + ahead > shared.plan.ceiling {
            shared.pruned[side] = true;
            return Ok(None);
        }
        let f = (cost + 0.5 * (ahead - behind + shared.span)).max(0.0);
        Ok(Some(Priority { f: f.to_bits(), h: ahead.to_bits() }))
    }

    #[inline(always)]
    fn is_goal(&mut self, _: &BrickStore, _: NodeId) -> bool {
        false
    }
}

/// Runs two cleared searches until the cheapest path is proven, and gives the voxel where they meet.
/// The query has `spent` some expansions of its budget already.
pub(super) fn search(
    grid: &VoxelGrid,
    plan: &Plan,
    [starts, goals]: [&[Place]; 2],
    searches: &mut [VoxelSearch; 2],
    (budget, spent): (&Budget, u64),
) -> Result<Outcome<Place>, SearchError> {
    let (span, best) = (plan.least_estimate(starts, goals), (f64::INFINITY, None));
    let mut shared = Shared { plan, starts, goals, span, best, pruned: [false; 2] };
    let mut spaces = [false, true].map(|backward| Steps::new(grid, plan, backward));
    for (backward, ends) in [(false, starts), (true, goals)] {
        let (search, mut guide) = take_turn(searches, &mut shared, backward);
        search.queue.use_buckets(plan.buckets_per_unit.unwrap_or(1.0), span);
        ends.iter().try_for_each(|&end| search.seed(end, 0.0, &mut guide, &mut ()))?;
    }
    let is_cut_off = loop {
        let floors = searches.each_mut().map(|search| search.queue.floor().map(f64::from_bits));
        let [Some(ahead), Some(behind)] = floors else {
            break (0..2).any(|side| floors[side].is_none() && !shared.pruned[side]);
        };
        let unseen = ahead.max(span) + behind.max(span) - span;
        if unseen >= shared.best.0 || unseen > plan.ceiling {
            break false;
        }
        let expanded = searches.each_ref().map(|search| search.expanded);
        let bytes = || searches.iter().map(VoxelSearch::bytes).sum();
        let allowance = budget.allowance(spent + expanded[0] + expanded[1], bytes).min(TURN);
        if allowance == 0 {
            return Ok(Outcome::Paused);
        }
        let backward = expanded[1] < expanded[0];
        let (search, mut guide) = take_turn(searches, &mut shared, backward);
        let space = &mut spaces[usize::from(backward)];
        for _ in 0..allowance {
            if search.step(space, &mut guide, &mut ())? == Step::Exhausted {
                break;
            }
        }
    };
    Ok(match shared.best {
        (cost, Some(meeting)) if cost <= plan.ceiling => Outcome::Found(meeting),
        (_, None) if is_cut_off => Outcome::Exhausted,
        _ => Outcome::TooCostly,
    })
}

#[inline(always)]
fn take_turn<'a, 'b>(
    [ahead, behind]: &'a mut [VoxelSearch; 2],
    shared: &'a mut Shared<'b>,
    backward: bool,
) -> (&'a mut VoxelSearch, Side<'a, 'b>) {
    let (search, other) = if backward { (behind, ahead) } else { (ahead, behind) };
    (search, Side { shared, other: &other.store, backward })
}
