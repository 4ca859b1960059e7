//! Picks the engine or refuses the options, and runs one query.

use pathstar_core::engine::{
    BucketQueue, Budget, NO_LINK, NodeId, Observer, Order, Outcome, Search, Store,
};
use pathstar_core::{
    Algorithm, Engine, Event, Guarantee, Route, SearchError, SearchOptions, Status,
};

use super::geometry::{Fixed, Point};
use super::nodes::{Node, Nodes};
use super::space::{Sightlines, ToGoal};
use super::sweep::Sweep;
use super::{AnyAngle, MOVES};
use crate::GridError;

/// An expansion may sweep for microseconds, so the clock and the cancel flag are read often.
const POLL_INTERVAL: u64 = 32;
const BUCKETS_PER_CELL: f64 = 2.0;
/// Among scattered walls, countless paths are within a cell of the shortest.
const BUCKETS_AMONG_SPECKS: f64 = 16.0;

pub struct Scratch {
    search: Search<Nodes, BucketQueue>,
    sweep: Sweep,
}

impl Scratch {
    pub fn new(map: &AnyAngle) -> Self {
        let nodes = Nodes::new(map.walls.corners.len() + 2);
        Self { search: Search::new(nodes, BucketQueue::default()), sweep: Sweep::default() }
    }
}

/// How a query will run. It does not depend on the start and the goal.
pub struct Plan<'a> {
    options: &'a SearchOptions,
    engine: Engine,
    pub order: Order,
    /// The greatest length allowed.
    pub ceiling: f64,
}

impl<'a> Plan<'a> {
    pub fn new(map: &AnyAngle, options: &'a SearchOptions) -> Result<Self, SearchError> {
        let refuse = |reason| Err(options.algorithm.conflict(MOVES, reason));
        let engine = match options.algorithm {
            Algorithm::Auto | Algorithm::AStar => Engine::AStar,
            Algorithm::Dijkstra => Engine::Dijkstra,
            Algorithm::Greedy => Engine::Greedy,
            Algorithm::Bfs => return refuse("straight lines of any length are not steps to count"),
            Algorithm::Jps => return refuse("it jumps in eight directions only"),
            Algorithm::Bidirectional => return refuse("sight is followed from the start only"),
            Algorithm::Ida => return refuse("it takes exponential time on a grid"),
        };
        let ceiling = options.limits.cost_ceiling() / map.cell_cost;
        Ok(Self { options, engine, order: options.order()?, ceiling })
    }

    pub fn guarantee(&self) -> Guarantee {
        self.options.guarantee(self.engine, false)
    }

    #[inline(always)]
    pub fn is_informed(&self) -> bool {
        self.engine != Engine::Dijkstra
    }
}

pub struct Query<'a> {
    pub map: &'a AnyAngle,
    pub plan: &'a Plan<'a>,
    pub start: Fixed,
    pub goal: Fixed,
    /// The start and the goal as they were given.
    ends: [Point; 2],
}

impl<'a> Query<'a> {
    pub fn new(
        map: &'a AnyAngle,
        plan: &'a Plan,
        from: Point,
        to: Point,
    ) -> Result<Self, GridError> {
        let place = |point: Point| map.point(point.x, point.y).map(Fixed::nearest);
        Ok(Self { map, plan, start: place(from)?, goal: place(to)?, ends: [from, to] })
    }

    #[inline(always)]
    pub fn start_id(&self) -> NodeId {
        self.map.walls.corners.len() as NodeId
    }

    #[inline(always)]
    pub fn goal_id(&self) -> NodeId {
        self.start_id() + 1
    }

    #[inline(always)]
    pub fn place(&self, id: NodeId) -> Fixed {
        match self.map.walls.corners.get(id as usize) {
            Some(corner) => corner.place(),
            None if id == self.start_id() => self.start,
            None => self.goal,
        }
    }

    fn point(&self, id: NodeId) -> Point {
        match id.checked_sub(self.start_id()) {
            Some(end) => self.ends[end as usize],
            None => self.place(id).point(),
        }
    }

    #[inline(always)]
    pub fn estimate(&self, id: NodeId) -> f64 {
        if self.plan.is_informed() { self.place(id).to(self.goal).length() } else { 0.0 }
    }

    pub fn answer(&self, scratch: &mut Scratch) -> Result<Route<Point>, GridError> {
        self.search(scratch, (), false)
    }

    pub fn trace(
        &self,
        scratch: &mut Scratch,
        mut on_event: impl FnMut(Event<Point>),
    ) -> Result<Route<Point>, GridError> {
        let report = |nodes: &Nodes, kind, id| {
            if nodes.beam(id).is_none() {
                let parent = parent(nodes, id).map(|id| self.point(id));
                let (g, h) = (nodes.cost(id), self.estimate(id));
                let [g, h, f] = [g, h, self.plan.order.value(g, h)].map(|x| x * self.map.cell_cost);
                on_event(Event { kind, node: self.point(id), parent, g, h, f });
            }
        };
        self.search(scratch, report, true)
    }

    /// Also gives the places that were expanded.
    pub fn explore(&self, scratch: &mut Scratch) -> Result<(Route<Point>, Vec<Point>), GridError> {
        let route = self.search(scratch, (), true)?;
        let nodes = scratch.search.store.places.nodes();
        let closed = (0..).zip(nodes).filter(|(_, node)| node.is_closed());
        Ok((route, closed.map(|(id, _)| self.point(id)).collect()))
    }

    /// A search that is `watched` runs even when its end is known.
    fn search<O: Observer<Nodes>>(
        &self,
        Scratch { search, sweep }: &mut Scratch,
        mut observer: O,
        watched: bool,
    ) -> Result<Route<Point>, GridError> {
        let Plan { options, engine, order, .. } = *self.plan;
        let route = |status| Route::new(status, engine, self.plan.guarantee());
        search.clear();
        match (self.map.region(self.start), self.map.region(self.goal)) {
            (None, _) => return Ok(route(Status::StartBlocked)),
            (_, None) => return Ok(route(Status::GoalBlocked)),
            (from, to) if from != to && !watched => return Ok(route(Status::Unreachable)),
            _ if self.ends[0] == self.ends[1] && !O::WATCHES => {
                return Ok(self.with_path(route(Status::Found), vec![self.ends[0]]));
            }
            _ => {}
        }
        if order == Order::Cheapest && !O::WATCHES {
            let fineness =
                if self.map.fans.is_some() { BUCKETS_PER_CELL } else { BUCKETS_AMONG_SPECKS };
            search.queue.use_buckets(fineness, self.estimate(self.start_id()));
        }
        let mut guide = ToGoal { query: self, pruned: false };
        search.seed(Node::Place(self.start_id()), 0.0, &mut guide, &mut observer)?;
        let budget = Budget::new(&options.limits, POLL_INTERVAL);
        let mut space = Sightlines { query: self, sweep };
        let outcome = search.run(&mut space, &mut guide, &mut observer, &budget)?;
        let mut route = route(outcome.status());
        route.expanded = search.expanded;
        Ok(match outcome {
            Outcome::Found(_) => self.with_path(route, self.bends(&search.store)),
            _ => route,
        })
    }

    fn with_path(&self, mut route: Route<Point>, path: Vec<Point>) -> Route<Point> {
        let length = path.windows(2).fold(0.0, |sum, leg| sum + leg[0].distance(leg[1]));
        (route.cost, route.path) = (Some(length * self.map.cell_cost), path);
        route
    }

    /// The path to the goal, without the corners that it passes in a straight line.
    fn bends(&self, nodes: &Nodes) -> Vec<Point> {
        let mut kept: Vec<NodeId> = Vec::new();
        for id in std::iter::successors(Some(self.goal_id()), |&id| parent(nodes, id)) {
            if let [.., far, near] = kept[..] {
                let near = self.place(near);
                if near.to(self.place(far)).cross(near.to(self.place(id))) == 0 {
                    kept.pop();
                }
            }
            kept.push(id);
        }
        let mut path: Vec<Point> = kept.into_iter().rev().map(|id| self.point(id)).collect();
        path.dedup();
        path
    }
}

fn parent(nodes: &Nodes, id: NodeId) -> Option<NodeId> {
    Some(nodes.link(id)).filter(|&link| link != NO_LINK)
}
