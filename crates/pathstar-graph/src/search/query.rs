//! Runs one query under its plan.

use std::cell::Cell;

use pathstar_core::engine::{Budget, DenseStore, NodeId, Observer, Outcome, Side, Store, meet};
use pathstar_core::{Engine, Event, Route, SearchError, Status};

use super::guide::{Estimate, OnPlane, Ranking, Toward};
use super::moves::{lineage, stops_to};
use super::waves::{Grain, InWaves};
use super::{GraphSearch, Marks, Moves, POLL_INTERVAL, Plan, Scratch};
use crate::map::geometry::{Places, great_circle};
use crate::map::network::Direction;
use crate::{Graph, GraphError, GraphHeuristic, GraphOptions, GraphRoute, Guidance, NodeIndex};

/// What the caller wants to know beside the route.
pub(crate) enum Detail<'a> {
    Nothing,
    /// The nodes expanded.
    Explored(&'a mut Vec<NodeIndex>),
    /// Each step as it happens.
    Events(&'a mut dyn FnMut(Event<NodeIndex>)),
}

/// How a search ended, and the nodes that it linked from a start to a goal.
pub(super) struct Finding {
    pub status: Status,
    pub expanded: u64,
    pub stops: Vec<NodeId>,
}

pub(crate) struct Query<'a> {
    pub(super) graph: &'a Graph,
    pub(super) plan: Plan<'a>,
    pub(super) starts: Vec<NodeId>,
    pub(super) goals: Vec<NodeId>,
    /// The first node for which the caller's function gave no sound estimate, and what it gave.
    bad_estimate: Cell<Option<(NodeIndex, f64)>>,
}

impl Marks {
    /// Marks a query and drops its avoided ends. Gives its status if a side has none left.
    pub(super) fn begin_query(
        &mut self,
        graph: &Graph,
        starts: &mut Vec<NodeId>,
        goals: &mut Vec<NodeId>,
        options: &GraphOptions,
    ) -> Result<Option<Status>, GraphError> {
        if starts.is_empty() || goals.is_empty() {
            return Err(GraphError::NoEnds);
        }
        self.begin(graph, starts, goals, options);
        starts.retain(|&start| !self.is_avoided(start));
        goals.retain(|&goal| !self.is_avoided(goal));
        let blocked = [(starts, Status::StartBlocked), (goals, Status::GoalBlocked)];
        Ok(blocked.into_iter().find(|(ends, _)| ends.is_empty()).map(|(_, status)| status))
    }
}

impl<'a> Query<'a> {
    pub fn new(
        graph: &'a Graph,
        starts: Vec<NodeId>,
        goals: Vec<NodeId>,
        options: &'a GraphOptions,
        traced: bool,
    ) -> Result<Self, GraphError> {
        let plan = Plan::new(graph, options, &starts, &goals, traced)?;
        Ok(Self { graph, plan, starts, goals, bad_estimate: Cell::new(None) })
    }

    pub fn answer(
        mut self,
        scratch: &mut Scratch,
        detail: Detail,
    ) -> Result<GraphRoute, GraphError> {
        let (graph, Scratch { search, marks }) = (self.graph, scratch);
        let Plan { options, engine, guarantee, guidance, skips, .. } = self.plan;
        let route = Route::new(Status::Found, engine, guarantee);
        let mut route = GraphRoute { route, edges: Vec::new(), heuristic: guidance };
        if let Some(status) =
            marks.begin_query(graph, &mut self.starts, &mut self.goals, options)?
        {
            route.status = status;
            return Ok(route);
        }
        if let (Guidance::Hierarchy, Detail::Nothing) = (guidance, &detail)
            && let Some(route) = self.look_up(marks)
        {
            return Ok(route);
        }
        let moves = Moves::new(graph, Direction::Forward, marks, skips);
        let finding = match engine {
            Engine::Bidirectional => self.search_both_ways(search, moves, detail),
            Engine::Ida => self.deepen(search, moves, detail),
            Engine::Bfs => {
                let step = graph.equal_cost.filter(|&cost| cost > 0.0).unwrap_or(1.0);
                self.search_one_way(search, moves.with_fixed_step(step), detail)
            }
            _ => self.search_one_way(search, moves, detail),
        };
        if let Some((node, value)) = self.bad_estimate.get() {
            return Err(GraphError::BadEstimate { node: graph.name(node).into(), value });
        }
        let finding = finding?;
        (route.status, route.expanded) = (finding.status, finding.expanded);
        if route.is_found() {
            moves.unpack(&finding.stops, &mut route);
        }
        Ok(route)
    }

    fn search_one_way(
        &self,
        search: &mut GraphSearch,
        moves: Moves,
        mut detail: Detail,
    ) -> Result<Finding, SearchError> {
        let outcome = match &mut detail {
            Detail::Events(on_event) => self.run_traced(search, moves, on_event)?,
            _ => self.run_fastest(search, moves)?,
        };
        self.list_explored(detail, &[&search.store]);
        let stops = match outcome {
            Outcome::Found(goal) => stops_to(&search.store, goal),
            _ => Vec::new(),
        };
        Ok(Finding { status: outcome.status(), expanded: search.expanded, stops })
    }

    /// Each arm is a copy of the loop, compiled for its own heuristic.
    fn run_fastest(&self, search: &mut GraphSearch, moves: Moves) -> Result<Outcome, SearchError> {
        if let (Guidance::Hierarchy, Some(index)) = (self.plan.guidance, self.graph.hierarchy()) {
            let costs = index.metric.potential(&Vec::from_iter(self.graph.seeds(&self.goals)));
            return self.run(search, moves, |id| costs.cost_from(self.graph.layout.index(id)), ());
        }
        let geometry =
            self.graph.geometry.as_ref().map(|known| (&known.places, known.scale(self.graph)));
        match (self.plan.guidance, geometry, &self.goals[..]) {
            (Guidance::Zero, ..) => self.run(search, moves, |_| 0.0, ()),
            (Guidance::Euclidean, Some((Places::Plane(places), scale)), &[goal]) => {
                self.run(search, moves, OnPlane { places, goal: places[goal as usize], scale }, ())
            }
            (Guidance::GreatCircle, Some((Places::Globe(places), scale)), &[goal]) => {
                let (places, goal) = (places.as_slice(), places[goal as usize]);
                self.run(
                    search,
                    moves,
                    move |id| scale * great_circle(places[id as usize], goal),
                    (),
                )
            }
            (Guidance::Landmarks, _, &[goal]) => {
                self.run(search, moves, self.graph.landmarks().toward(goal), ())
            }
            _ => self.run(search, moves, |id| self.estimate(id), ()),
        }
    }

    fn run_traced(
        &self,
        search: &mut GraphSearch,
        moves: Moves,
        on_event: &mut dyn FnMut(Event<NodeIndex>),
    ) -> Result<Outcome, SearchError> {
        let layout = &self.graph.layout;
        let report = |store: &DenseStore, kind, id| {
            let parent = lineage(store, id).nth(1).map(|parent| layout.index(parent));
            let (g, h) = (store.cost(id), self.estimate(id));
            let f = self.plan.ranking.order.value(g, h);
            on_event(Event { kind, node: layout.index(id), parent, g, h, f });
        };
        self.run(search, moves, |id| self.estimate(id), report)
    }

    #[inline]
    fn run(
        &self,
        search: &mut GraphSearch,
        moves: Moves,
        estimate: impl Estimate,
        mut observer: impl Observer<DenseStore>,
    ) -> Result<Outcome, SearchError> {
        let mut space = InWaves::new(moves);
        search.clear();
        if self.plan.buckets {
            let estimates = self.starts.iter().map(|&start| estimate.at(start));
            let grain =
                if self.plan.guidance == Guidance::Landmarks { Grain::Fine } else { Grain::Coarse };
            space.use_buckets(search, grain, estimates.fold(f64::INFINITY, f64::min));
        }
        let mut guide = Toward::new(estimate, Some(moves.marks), self.plan.ranking);
        for &start in &self.starts {
            search.seed(start, 0.0, &mut guide, &mut observer)?;
        }
        search.run(&mut space, &mut guide, &mut observer, &self.budget())
    }

    /// The plan's estimate, for any heuristic and any number of goals.
    pub(super) fn estimate(&self, id: NodeId) -> f64 {
        let (graph, node) = (self.graph, self.graph.layout.index(id));
        match (self.plan.guidance, &self.plan.options.heuristic) {
            (Guidance::Zero, _) => 0.0,
            (Guidance::Table, GraphHeuristic::Table(table)) => table[node as usize].abs(),
            (Guidance::Function, GraphHeuristic::Function(_))
                if self.bad_estimate.get().is_some() =>
            {
                f64::INFINITY
            }
            (Guidance::Function, GraphHeuristic::Function(function)) => match function(node) {
                value if value >= 0.0 => value.abs(),
                value => {
                    self.bad_estimate.set(Some((node, value)));
                    f64::INFINITY
                }
            },
            (Guidance::Landmarks, _) => {
                let bounds = self.goals.iter().map(|&goal| graph.landmarks().toward(goal)(id));
                bounds.fold(f64::INFINITY, f64::min)
            }
            _ => graph.geometry.as_ref().map_or(0.0, |geometry| {
                let distances = self.goals.iter().map(|&goal| geometry.distance(id, goal));
                geometry.scale(self.graph) * distances.fold(f64::INFINITY, f64::min)
            }),
        }
    }

    /// Averaging the distances to both ends keeps the two sides' estimates consistent and their
    /// sum constant (Ikeda et al., 1994).
    fn search_both_ways(
        &self,
        search: &mut GraphSearch,
        moves: Moves,
        detail: Detail,
    ) -> Result<Finding, SearchError> {
        let geometry =
            self.graph.geometry.as_ref().filter(|_| self.plan.guidance != Guidance::Zero);
        let (Some(geometry), &[start], &[goal]) = (geometry, &self.starts[..], &self.goals[..])
        else {
            return self.meet_halfway(search, moves, detail, 0.0, |_| 0.0);
        };
        let scale = geometry.scale(self.graph);
        let lead = |id| scale * (geometry.distance(id, goal) - geometry.distance(id, start));
        self.meet_halfway(search, moves, detail, lead(start), lead)
    }

    /// `lead` is how much farther a node seems from the goal than from the start, within `span`.
    /// The backward side borrows a second scratch.
    pub(super) fn meet_halfway(
        &self,
        search: &mut GraphSearch,
        moves: Moves,
        detail: Detail,
        span: f64,
        lead: impl Fn(NodeId) -> f64 + Copy,
    ) -> Result<Finding, SearchError> {
        let mut second = self.graph.borrow_scratch();
        let side = |search, space, seeds: &[NodeId], sign: f64| {
            let estimate = move |id| (0.5 * (span + sign * lead(id))).abs();
            let guide = Toward::new(estimate, None, Ranking::cheapest_within(f64::INFINITY));
            let mut side: Side<DenseStore, _, _, _> =
                Side { search, space: InWaves::new(space), guide };
            side.search.clear();
            side.space.use_buckets(side.search, Grain::Fine, span);
            let seed = |&seed| side.search.seed(seed, 0.0, &mut side.guide, &mut ());
            seeds.iter().try_for_each(seed).map(|()| side)
        };
        let against = Moves::new(self.graph, Direction::Backward, moves.marks, self.plan.skips);
        let mut ahead = side(search, moves, &self.starts, 1.0)?;
        let mut behind = side(&mut second.search, against, &self.goals, -1.0)?;
        let outcome =
            meet(&mut ahead, &mut behind, span, self.plan.ranking.ceiling, &self.budget())?;
        let stores = [&ahead.search.store, &behind.search.store];
        self.list_explored(detail, &stores);
        let mut stops = Vec::new();
        if let Outcome::Found(meeting) = outcome {
            // Over free edges the two halves may overlap, so they join as late as costs nothing.
            let is_no_dearer = |&id: &NodeId| stores[0].cost(id) <= stores[0].cost(meeting.forward);
            let joint = lineage(stores[1], meeting.backward).filter(is_no_dearer).last();
            let joint = joint.unwrap_or(meeting.forward);
            stops = stops_to(stores[0], joint);
            stops.extend(lineage(stores[1], joint).skip(1));
        }
        let expanded = ahead.search.expanded + behind.search.expanded;
        Ok(Finding { status: outcome.status(), expanded, stops })
    }

    pub(super) fn budget(&self) -> Budget<'a> {
        let interval = if self.plan.guidance == Guidance::Function { 16 } else { POLL_INTERVAL };
        Budget::new(&self.plan.options.search.limits, interval)
    }

    fn list_explored(&self, detail: Detail, stores: &[&DenseStore]) {
        if let Detail::Explored(nodes) = detail {
            let layout = &self.graph.layout;
            let is_closed =
                |id: NodeId| stores.iter().any(|store| store.nodes()[id as usize].is_closed());
            nodes.extend((0..layout.len() as NodeIndex).filter(|&node| is_closed(layout.id(node))));
        }
    }
}
