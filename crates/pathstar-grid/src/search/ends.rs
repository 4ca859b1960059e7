//! A query's starts and goals, once walls, blocked cells and snapping have had their say.

use pathstar_core::engine::NodeId;
use pathstar_core::{Algorithm, Engine, Snapped, Status};

use super::{Mover, Query, Scratch};
use crate::{Cell, GridError};

pub(crate) struct Ends {
    /// Where the search is seeded, and where it may stop.
    pub sources: Vec<NodeId>,
    pub targets: Vec<NodeId>,
    /// The goals as they were given, for a partial path to head for.
    pub wanted: Vec<NodeId>,
    pub snapped: Snapped,
    /// The search runs from the goals to the start, over moves that are the same both ways.
    pub exchanged: bool,
    /// The plan's engine, unless that cannot take these ends.
    pub engine: Engine,
}

impl Default for Ends {
    fn default() -> Self {
        let (sources, targets, wanted, snapped, exchanged) = Default::default();
        Self { sources, targets, wanted, snapped, exchanged, engine: Engine::AStar }
    }
}

impl Query<'_> {
    /// Marks the query's blocked cells, in place of the last one's.
    #[inline]
    pub fn mark_blocked(&self, scratch: &mut Scratch) -> Result<(), GridError> {
        scratch.marks.clear();
        for &cell in &self.plan.options.blocked {
            scratch.marks.block(
                self.grid.geometry(),
                self.grid.checked(cell)?,
                self.plan.options.size,
            );
        }
        Ok(())
    }

    /// Fills in the scratch's ends, and gives the status if one side has no usable cell.
    #[inline]
    pub(super) fn place_ends(
        &self,
        scratch: &mut Scratch,
        starts: &[Cell],
        goals: &[Cell],
    ) -> Result<Option<Status>, GridError> {
        let Self { grid, plan } = *self;
        self.mark_blocked(scratch)?;
        let Scratch { marks, ends, .. } = scratch;
        let mover = Mover::new(plan, marks, false);
        ends.snapped = Snapped {
            start: self.usable(&mover, starts, &mut ends.sources)?,
            goal: self.usable(&mover, goals, &mut ends.targets)?,
        };
        ends.wanted.clear();
        if plan.is_partial() {
            ends.wanted.extend(goals.iter().map(|&cell| grid.layout.id(cell)));
        }
        if plan.options.search.algorithm == Algorithm::Jps && starts.len().min(goals.len()) > 1 {
            let reason = "it needs one start or one goal";
            return Err(Algorithm::Jps.conflict("several starts and several goals", reason).into());
        }
        // Pruning towards one cell is what makes these engines quick, and any number of seeds is free.
        let wants_one =
            matches!(plan.engine, Engine::Jps | Engine::Canonical) && ends.targets.len() > 1;
        ends.exchanged = wants_one && ends.sources.len() == 1;
        ends.engine = if wants_one && !ends.exchanged { Engine::AStar } else { plan.engine };
        let blocked = if ends.sources.is_empty() {
            Some(Status::StartBlocked)
        } else {
            ends.targets.is_empty().then_some(Status::GoalBlocked)
        };
        if ends.exchanged {
            std::mem::swap(&mut ends.sources, &mut ends.targets);
        } else if ends.targets.len() > 1 {
            ends.targets.iter().for_each(|&goal| marks.add_goal(grid.geometry(), goal));
        }
        Ok(blocked)
    }

    /// Lists the cells on which the unit can stand, or to which it snaps, and says if any snapped.
    #[inline(always)]
    fn usable(
        &self,
        mover: &Mover,
        cells: &[Cell],
        ids: &mut Vec<NodeId>,
    ) -> Result<bool, GridError> {
        let (mut snapped, radius) = (false, self.plan.options.snap);
        ids.clear();
        for &cell in cells {
            let (id, before) = (self.grid.layout.id(self.grid.checked(cell)?), ids.len());
            if mover.can_stand(id) {
                ids.push(id);
            } else if radius > 0.0 {
                mover.geometry.nearest(cell, radius, |id| mover.can_stand(id), ids);
                snapped |= ids.len() > before;
            }
        }
        Ok(snapped)
    }
}
