//! The moves of one unit on a map of any shape, worked out as the search goes.
//!
//! Plain queries read the map's byte of legal moves instead. Everything else comes through here,
//! so every option combines with every other.

use pathstar_core::engine::NodeId;
use wide::f64x4;

use super::Plan;
use super::marks::Marks;
use crate::map::classes::{CostTable, OWN_COSTS};
use crate::map::direction::STRAIGHTS;
use crate::map::fixtures::{Barred, Fixtures, Portal, turned};
use crate::map::geometry::{Around, Compass, Geometry};
use crate::map::terrain::Terrain;
use crate::{Corners, Moves};

#[derive(Clone, Copy)]
pub(crate) struct Mover<'a> {
    pub geometry: Geometry<'a>,
    terrain: &'a Terrain,
    table: &'a CostTable,
    fixtures: &'a Fixtures,
    marks: &'a Marks,
    reads_costs: bool,
    /// The search runs against the moves, from the goal.
    pub backward: bool,
}

/// The moves from one cell, by direction.
pub(crate) struct Exits<'a> {
    pub legal: u8,
    pub targets: Around<'a>,
    /// What multiplies the length of each legal move.
    pub rates: [f64; 8],
    pub compass: &'static Compass,
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub fn new(plan: &'a Plan, marks: &'a Marks, backward: bool) -> Self {
        let grid = plan.grid();
        let (geometry, terrain, fixtures) = (grid.geometry(), &grid.terrain, &grid.fixtures);
        let table = plan.table.as_deref().unwrap_or(&OWN_COSTS);
        Self { geometry, terrain, table, fixtures, marks, reads_costs: plan.reads_costs, backward }
    }

    /// The unit's cost for a cell, without regard to the query's blocked cells.
    #[inline(always)]
    pub fn cost(&self, id: NodeId) -> f64 {
        match &self.terrain.floats {
            Some(floats) => floats[id as usize],
            None => self.table[self.terrain.bytes[id as usize] as usize],
        }
    }

    #[inline(always)]
    pub fn can_stand(&self, id: NodeId) -> bool {
        self.cost(id) < f64::INFINITY && !self.marks.is_blocked(id)
    }

    /// Whether the map's own byte of legal moves may be wrong for the unit here, given that it
    /// pays the map's own costs.
    #[inline(always)]
    pub fn is_hindered(&self, id: NodeId) -> bool {
        (self.marks.blocked_neighbours(id) != 0)
            | self.fixtures.is_near_barrier(id)
            | self.geometry.is_on_seam(id)
    }

    /// The moves from a cell on which the unit can stand.
    #[inline(always)]
    pub fn exits(&self, id: NodeId) -> Exits<'a> {
        let (targets, compass) = (self.geometry.around(id), self.geometry.compass(id));
        let mut rates = match &self.terrain.floats {
            Some(floats) => targets.entries(floats).map(|cost| *cost),
            None => targets.entries(&self.terrain.bytes).map(|&class| self.table[class as usize]),
        };
        let finite = |four: &[f64; 4]| {
            f64x4::from(*four).simd_lt(f64x4::splat(f64::INFINITY)).to_bitmask() as u8
        };
        let halves = rates.as_chunks::<4>().0;
        let free =
            (finite(&halves[0]) | finite(&halves[1]) << 4) & !self.marks.blocked_neighbours(id);
        let barred = match self.fixtures.has_barriers() {
            true => self.fixtures.around(id, &targets, &compass.headings, self.backward),
            false => Barred::default(),
        };
        let (first, second) = (free & !barred.via_first, turned(free) & !barred.via_second);
        let passable = match (self.geometry.rules.moves, self.geometry.rules.corners) {
            (Moves::Hex, _) => STRAIGHTS,
            (_, Corners::Never) => first & second,
            (_, Corners::OneSide) => first | second,
            (_, Corners::Always) => !(barred.via_first & barred.via_second),
        };
        let legal = free & (STRAIGHTS | passable << 4) & !barred.moves & compass.allowed;
        if !self.reads_costs {
            rates = [1.0; 8];
        } else if self.backward {
            rates = [self.cost(id); 8];
        }
        Exits { legal, targets, rates, compass }
    }

    #[inline(always)]
    pub fn has_portals(&self) -> bool {
        !self.fixtures.portals.is_empty()
    }

    /// The portals that the unit can take from a cell: each one's index, exit and cost to the search.
    #[inline(always)]
    pub fn portals(&self, id: NodeId) -> impl Iterator<Item = (u32, NodeId, f64)> {
        let usable = self
            .fixtures
            .portals_from(id, self.backward)
            .filter(|(_, portal)| self.can_stand(portal.to));
        usable.map(|(index, portal)| {
            (index, portal.to, if self.reads_costs { portal.cost } else { 1.0 })
        })
    }

    pub fn portal(&self, index: u32) -> Portal {
        self.fixtures.directed_portals(self.backward)[index as usize]
    }
}
