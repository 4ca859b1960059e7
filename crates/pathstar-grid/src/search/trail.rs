//! Reads a path back from the links that a search left behind.

use pathstar_core::Engine;
use pathstar_core::engine::{DenseStore, NO_LINK, NodeId, Store};

use super::bends::extend;
use super::steps::FIRST_PORTAL;
use super::{Mover, Plan, Query, jumps, turns};
use crate::map::direction::opposite;
use crate::{Cell, Moves};

/// One move of a path, in the direction of travel.
#[derive(Clone, Copy)]
pub(crate) struct Hop {
    pub from: NodeId,
    pub to: NodeId,
    pub by: Way,
}

#[derive(Clone, Copy)]
pub(crate) enum Way {
    Step { direction: usize },
    Portal { fare: f64 },
}

pub(crate) struct Trail<'a> {
    pub plan: &'a Plan<'a>,
    pub mover: Mover<'a>,
    pub store: &'a DenseStore,
    pub engine: Engine,
}

impl Trail<'_> {
    /// The cell of a node, which may also have a heading.
    #[inline(always)]
    pub fn cell_id(&self, id: NodeId) -> NodeId {
        if self.plan.has_turns() { id / turns::STATES } else { id }
    }

    /// The node from which `id` was reached.
    #[inline(always)]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        match self.store.link(id) {
            NO_LINK => None,
            link if self.engine == Engine::Jps => Some(jumps::parent(link)),
            link if self.plan.is_plain => {
                Some(self.mover.geometry.layout.step(id, opposite(link as usize % 8)))
            }
            link => Some(self.retrace(id, link).0),
        }
    }

    /// The parent of a node, and the move that the search made from it.
    fn retrace(&self, id: NodeId, link: u32) -> (NodeId, Way) {
        let (code, state) = if self.plan.has_turns() { turns::split(link) } else { (link, 0) };
        let (cell, way) = match code.checked_sub(FIRST_PORTAL).map(|index| self.mover.portal(index))
        {
            Some(portal) => (portal.from, Way::Portal { fare: portal.cost }),
            None => {
                let back = opposite(code as usize);
                let direction = if self.mover.backward { back } else { code as usize };
                (self.mover.geometry.neighbours(self.cell_id(id))[back], Way::Step { direction })
            }
        };
        (if self.plan.has_turns() { cell * turns::STATES + state } else { cell }, way)
    }

    /// Adds the way from `id` back to a seed: to `bends` if the query is plain. If not, the moves go
    /// to `hops`, and only the seed to `bends`.
    #[inline]
    pub fn follow(&self, mut id: NodeId, bends: &mut Vec<Cell>, hops: &mut Vec<Hop>) {
        let geometry = self.mover.geometry;
        if !self.plan.is_plain {
            while self.store.link(id) != NO_LINK {
                let (parent, by) = self.retrace(id, self.store.link(id));
                let (from, to) = if self.mover.backward { (id, parent) } else { (parent, id) };
                hops.push(Hop { from: self.cell_id(from), to: self.cell_id(to), by });
                id = parent;
            }
            return bends.push(geometry.layout.cell(self.cell_id(id)));
        }
        let mut cell = geometry.layout.cell(id);
        extend(bends, cell);
        while let Some(parent) = self.parent(id) {
            let before = geometry.layout.cell(parent);
            if self.engine == Engine::Jps {
                extend(bends, jumps::turn(before, cell, geometry.rules.moves));
            }
            extend(bends, before);
            (id, cell) = (parent, before);
        }
    }
}

impl Hop {
    /// The way that the move points; a portal has none.
    pub fn heading(&self, mover: &Mover) -> Option<u8> {
        let Way::Step { direction } = self.by else { return None };
        Some(mover.geometry.compass(self.from).headings[direction])
    }

    /// Whether the move is through a portal or across a joined edge.
    pub fn is_leap(&self, mover: &Mover) -> bool {
        !matches!(self.by, Way::Step { direction } if mover.geometry.layout.step(self.from, direction) == self.to)
    }

    /// The true cost of the move, without any turn.
    pub fn cost(&self, mover: &Mover) -> f64 {
        let rules = mover.geometry.rules;
        match self.by {
            Way::Portal { fare } => fare,
            Way::Step { direction: 4.. } if rules.moves == Moves::Eight => {
                rules.diagonal_cost * mover.cost(self.to)
            }
            Way::Step { .. } => mover.cost(self.to),
        }
    }
}

impl Query<'_> {
    /// The cost of some moves, and the path as the options ask for it.
    pub(super) fn walked(
        &self,
        mover: &Mover,
        start: Cell,
        hops: &[Hop],
        keeps_path: bool,
    ) -> (f64, Vec<Cell>) {
        let options = self.plan.options;
        let is_turn = |pair: &[Hop]| {
            pair[0].heading(mover).zip(pair[1].heading(mover)).is_some_and(|(a, b)| a != b)
        };
        let turns = if options.turn_cost > 0.0 {
            hops.windows(2).filter(|pair| is_turn(pair)).count()
        } else {
            0
        };
        let cost = hops.iter().fold(0.0, |sum, hop| sum + hop.cost(mover))
            + turns as f64 * options.turn_cost;
        let mut path = Vec::with_capacity(if keeps_path { hops.len() + 1 } else { 0 });
        if keeps_path {
            let is_waypoint =
                |pair: &[Hop]| is_turn(pair) || pair.iter().any(|hop| hop.is_leap(mover));
            let inner = hops
                .windows(2)
                .filter(|pair| !options.waypoints || is_waypoint(pair))
                .map(|pair| &pair[0]);
            path.push(start);
            path.extend(inner.chain(hops.last()).map(|hop| self.grid.layout.cell(hop.to)));
        }
        (cost, path)
    }
}
