//! The moves and the heuristic that the best-first loop runs on.

use pathstar_core::SearchError;
use pathstar_core::engine::{DenseStore, Expand, Guide, NodeId, Priority, Sink, Store};

use super::fans::Turn;
use super::geometry::Fixed;
use super::nodes::{Node, Nodes, Waiting};
use super::query::Query;
use super::sweep::{Beam, Edge, Sieve, Sweep};

/// The steps of one sweep that no other query can use.
const BEAM_WORK: usize = 32;

pub struct Sightlines<'a> {
    pub query: &'a Query<'a>,
    pub sweep: &'a mut Sweep,
}

/// The node that successors are offered from.
#[derive(Clone, Copy)]
struct Origin {
    id: NodeId,
    place: Fixed,
    cost: f64,
    turn: Turn,
}

impl Origin {
    #[inline(always)]
    fn offer_edge(self, edge: &Edge, sink: &mut impl Sink<Nodes>) -> Result<(), SearchError> {
        sink.offer(Node::Place(edge.corner), self.cost + edge.length, self.id)
    }

    fn offer_beam(
        self,
        beam: Beam,
        query: &Query,
        sink: &mut impl Sink<Nodes>,
    ) -> Result<(), SearchError> {
        let Self { id, place, cost, turn } = self;
        if !turn.allows(beam.left.way) && !turn.allows(beam.right.way) {
            return Ok(());
        }
        let (behind, estimate) =
            if query.plan.is_informed() { beam.detour(place, query.goal) } else { (0.0, 0.0) };
        let waiting = Waiting { beam, turn, origin_cost: cost, estimate };
        sink.offer(Node::Beam(waiting), cost + behind, id)
    }
}

/// The parts of a beam that a shortest path from this origin may take.
struct Useful<'a> {
    origin: Origin,
    known: &'a DenseStore,
}

impl Sieve for Useful<'_> {
    #[inline(always)]
    fn wants(&self, way: Fixed) -> bool {
        self.origin.turn.allows(way)
    }

    /// Along a front, the way round by its corner loses ground steadily. If it is still ahead at
    /// the far end, no shortest path from this origin crosses the front.
    #[inline(always)]
    fn is_outrun(&self, corner: u32, far_end: Fixed, width: f64) -> bool {
        let direct = self.origin.cost + self.origin.place.to(far_end).length();
        self.known.cost(corner) + width < direct * (1.0 - 1e-9)
    }
}

impl Sightlines<'_> {
    fn offer_sweep(&self, origin: Origin, sink: &mut impl Sink<Nodes>) -> Result<(), SearchError> {
        let mut taut = self.sweep.edges.iter().filter(|edge| origin.turn.allows(edge.way));
        taut.try_for_each(|edge| origin.offer_edge(edge, sink))?;
        self.sweep.beams.iter().try_for_each(|&beam| origin.offer_beam(beam, self.query, sink))
    }

    /// Offers the goal if it is in sight. No other way on from here can then be shorter.
    fn finishes(&self, origin: Origin, sink: &mut impl Sink<Nodes>) -> Result<bool, SearchError> {
        let query = self.query;
        let sees = query.map.walls.sees(origin.place, query.goal);
        if sees {
            let cost = origin.cost + origin.place.to(query.goal).length();
            sink.offer(Node::Place(query.goal_id()), cost, origin.id)?;
        }
        Ok(sees)
    }

    #[inline(never)]
    fn expand_start(&mut self, sink: &mut impl Sink<Nodes>) -> Result<(), SearchError> {
        let (query, walls) = (self.query, &self.query.map.walls);
        let origin =
            Origin { id: query.start_id(), place: query.start, cost: 0.0, turn: Turn::ANY };
        if !self.finishes(origin, sink)? {
            for quadrant in walls.exits(origin.place) {
                self.sweep.look(walls, origin.place, quadrant, BEAM_WORK, &());
                self.offer_sweep(origin, sink)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn expand_beam(
        &mut self,
        Waiting { beam, turn, origin_cost, .. }: Waiting,
        id: NodeId,
        sink: &mut impl Sink<Nodes>,
    ) -> Result<(), SearchError> {
        let origin = Origin { id, place: self.query.place(id), cost: origin_cost, turn };
        let sieve = Useful { origin, known: &sink.store().places };
        self.sweep.follow(&self.query.map.walls, origin.place, beam, BEAM_WORK, &sieve);
        self.offer_sweep(origin, sink)
    }

    #[inline(always)]
    fn expand_corner(
        &mut self,
        origin: Origin,
        sink: &mut impl Sink<Nodes>,
    ) -> Result<(), SearchError> {
        let (query, map, turn) = (self.query, self.query.map, origin.turn);
        let side = map.walls.corners[origin.id as usize].side(turn.side);
        let to_goal = origin.place.to(query.goal);
        if to_goal.heads_into(side) & turn.allows(to_goal) && self.finishes(origin, sink)? {
            return Ok(());
        }
        let Some(fans) = &map.fans else {
            let sieve = Useful { origin, known: &sink.store().places };
            self.sweep.look(&map.walls, origin.place, side, BEAM_WORK, &sieve);
            return self.offer_sweep(origin, sink);
        };
        let fan = fans.get(&map.walls, origin.id, turn.side, self.sweep);
        for edge in fan.edges.iter().take_while(|edge| turn.allows(edge.way)) {
            origin.offer_edge(edge, sink)?;
        }
        fan.beams.iter().try_for_each(|&beam| origin.offer_beam(beam, query, sink))
    }
}

impl Expand<Nodes> for Sightlines<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        id: NodeId,
        cost: f64,
        sink: &mut impl Sink<Nodes>,
    ) -> Result<(), SearchError> {
        let (query, link) = (self.query, sink.store().link(id));
        let Some(&corner) = query.map.walls.corners.get(id as usize) else {
            return match sink.store().beam(id) {
                Some(&waiting) => self.expand_beam(waiting, link, sink),
                None => self.expand_start(sink),
            };
        };
        let place = corner.place();
        let turn = Turn::after(query.place(link).to(place), corner);
        self.expand_corner(Origin { id, place, cost, turn }, sink)
    }
}

/// The straight line to the goal. Corners reopen under every order, as taut turns rely on the
/// cheapest arrival.
pub struct ToGoal<'a> {
    pub query: &'a Query<'a>,
    pub pruned: bool,
}

impl Guide<Nodes> for ToGoal<'_> {
    #[inline(always)]
    fn priority(
        &mut self,
        store: &Nodes,
        id: NodeId,
        cost: f64,
    ) -> Result<Option<Priority>, SearchError> {
        let plan = self.query.plan;
        let estimate = store.beam(id).map_or_else(|| self.query.estimate(id), |beam| beam.estimate);
        if cost + estimate > plan.ceiling {
            self.pruned = true;
            return Ok(None);
        }
        Ok(Some(plan.order.trusted_priority(cost, estimate)))
    }

    #[inline(always)]
    fn is_goal(&mut self, _: &Nodes, id: NodeId) -> bool {
        id == self.query.goal_id()
    }

    fn has_pruned(&self) -> bool {
        self.pruned
    }
}
