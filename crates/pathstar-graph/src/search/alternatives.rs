//! The k cheapest loopless paths (Yen, 1971, with Lawler's partition, 1972).
//!
//! Invariant: every path not yet listed lies in exactly one branch, which is the paths that share
//! some first edges and then shun some others. A branch waits under a lower bound, and is searched
//! only when that comes up. One backward sweep gives the bounds and a nearly perfect heuristic.

use std::collections::BTreeMap;
use std::rc::Rc;

use pathstar_core::engine::{Budget, NodeId, Outcome, Store};
use pathstar_core::{Engine, Guarantee, Route, SearchError, Status};

use super::guide::{Ranking, Toward};
use super::moves::stops_to;
use super::{Moves, POLL_INTERVAL, Reach, Scratch, check_avoided, check_exhaustive, sweep};
use crate::map::network::Direction;
use crate::{EdgeIndex, Graph, GraphError, GraphOptions, GraphRoute, Guidance};

struct Branch {
    /// A path whose first `shared` edges every path of the branch takes.
    trunk: Rc<GraphRoute>,
    shared: usize,
    /// The edges that may not come next.
    shunned: Vec<EdgeIndex>,
    /// Whether `trunk` is the branch's own cheapest path.
    solved: bool,
}

struct Enumeration<'a, H> {
    graph: &'a Graph,
    options: &'a GraphOptions,
    goals: &'a [NodeId],
    remaining: H,
    budget: &'a Budget<'a>,
    /// By cost or lower bound, then newest first, which finishes one path among many equal ones.
    branches: BTreeMap<(u64, u64), Branch>,
    tickets: u64,
    expanded: u64,
}

fn blank_route(status: Status) -> GraphRoute {
    let route = Route::new(status, Engine::Dijkstra, Guarantee::Optimal);
    GraphRoute { route, edges: Vec::new(), heuristic: Guidance::Zero }
}

/// See [`Graph::find_paths`].
pub(crate) fn cheapest_paths(
    graph: &Graph,
    mut starts: Vec<NodeId>,
    mut goals: Vec<NodeId>,
    count: usize,
    options: &GraphOptions,
) -> Result<Vec<GraphRoute>, GraphError> {
    check_avoided(graph, options)?;
    check_exhaustive(options, "paths-count")?;
    if count == 0 {
        let (option, expected) = ("paths-count", "1 or more");
        return Err(SearchError::BadOption { option, expected, value: 0.0 }.into());
    }
    let mut backward = graph.borrow_scratch();
    let Scratch { search, marks } = &mut *backward;
    if let Some(status) = marks.begin_query(graph, &mut starts, &mut goals, options)? {
        return Ok(vec![blank_route(status)]);
    }
    starts.sort_unstable_by_key(|&start| graph.layout.index(start));
    starts.dedup();
    let budget = &Budget::new(&options.search.limits, POLL_INTERVAL);
    let ceiling = options.search.limits.cost_ceiling();
    let reach = Reach { targets: Some(&starts), ceiling, budget: Some(budget) };
    let radius =
        sweep(search, Moves::new(graph, Direction::Backward, marks, false), &goals, reach)?;
    let mut paths = Enumeration {
        graph,
        options,
        goals: &goals,
        remaining: |id| search.store.cost(id).min(radius.unwrap_or(0.0)),
        budget,
        branches: BTreeMap::new(),
        tickets: u64::MAX,
        expanded: search.expanded,
    };
    for &start in starts.iter().rev() {
        let mut trunk = blank_route(Status::Found);
        trunk.path.push(graph.layout.index(start));
        let branch = Branch { trunk: trunk.into(), shared: 0, shunned: Vec::new(), solved: false };
        paths.add((paths.remaining)(start), branch);
    }
    Ok(paths.list(count, ceiling)?)
}

impl<H: Fn(NodeId) -> f64> Enumeration<'_, H> {
    fn add(&mut self, cost: f64, branch: Branch) {
        if cost.is_finite() {
            self.tickets -= 1;
            self.branches.insert((cost.to_bits(), self.tickets), branch);
        }
    }

    fn list(&mut self, count: usize, ceiling: f64) -> Result<Vec<GraphRoute>, SearchError> {
        let mut scratch = self.graph.borrow_scratch();
        let (mut routes, mut last_status) = (Vec::new(), Status::Unreachable);
        let mut cut_short = false;
        while routes.len() < count
            && let Some(((bound, _), branch)) = self.branches.pop_first()
        {
            if f64::from_bits(bound) > ceiling {
                last_status = Status::Limit;
                break;
            } else if branch.solved {
                routes.push(GraphRoute::clone(&branch.trunk));
                self.split(&mut scratch, branch);
                continue;
            }
            match self.solve(&mut scratch, branch, ceiling)? {
                Outcome::TooCostly => last_status = Status::Limit,
                Outcome::Paused => {
                    (last_status, cut_short) = (Status::Limit, true);
                    break;
                }
                Outcome::Found(_) | Outcome::Exhausted => {}
            }
        }
        // Bounds and costs are summed in different orders, so near ties may have come out swapped.
        routes.sort_by_key(|route| route.cost.map(f64::to_bits));
        if routes.is_empty() || cut_short {
            routes.push(blank_route(last_status));
        }
        routes.iter_mut().for_each(|route| route.expanded = self.expanded);
        Ok(routes)
    }

    /// Finds the cheapest path of a branch, and queues it under its true cost.
    fn solve(
        &mut self,
        Scratch { search, marks }: &mut Scratch,
        branch: Branch,
        ceiling: f64,
    ) -> Result<Outcome, SearchError> {
        let (graph, Branch { trunk, shared, shunned, .. }) = (self.graph, branch);
        let (root, fork) = (&trunk.path[..shared], graph.layout.id(trunk.path[shared]));
        let cost_of = |edges: &[EdgeIndex]| {
            edges.iter().fold(0.0, |sum, &edge| sum + graph.edges()[edge as usize].cost)
        };
        marks.begin(graph, &[], self.goals, self.options);
        marks.avoid(graph, root.iter().map(|&node| graph.layout.id(node)), &shunned);
        let mut moves = Moves::new(graph, Direction::Forward, marks, false);
        let mut guide =
            Toward::new(&self.remaining, Some(marks), Ranking::cheapest_within(ceiling));
        search.clear();
        // The limits count the whole enumeration.
        search.expanded = self.expanded;
        search.seed(fork, cost_of(&trunk.edges[..shared]), &mut guide, &mut ())?;
        // The paths held have about one node and one edge for each node expanded.
        let held = self.branches.len() * size_of::<Branch>() + self.expanded as usize * 8;
        if self.budget.allowance(self.expanded, || held) == 0 {
            return Ok(Outcome::Paused);
        }
        let outcome = search.run(&mut moves, &mut guide, &mut (), self.budget)?;
        self.expanded = search.expanded;
        if let Outcome::Found(goal) = outcome {
            let mut route = blank_route(Status::Found);
            (route.route.path, route.edges) = (root.to_vec(), trunk.edges[..shared].to_vec());
            moves.unpack(&stops_to(&search.store, goal), &mut route);
            let cost = cost_of(&route.edges);
            route.cost = Some(cost);
            self.add(cost, Branch { trunk: route.into(), shared, shunned, solved: true });
        }
        Ok(outcome)
    }

    /// Divides the rest of a solved branch by where its paths first leave the cheapest.
    fn split(&mut self, Scratch { marks, .. }: &mut Scratch, branch: Branch) {
        let (graph, Branch { trunk, shared: first, mut shunned, .. }) = (self.graph, branch);
        marks.begin(graph, &[], self.goals, self.options);
        let moves = Moves::new(graph, Direction::Forward, marks, false);
        let (mut cost, mut previous) = (0.0, None);
        for (shared, (&node, &edge)) in trunk.path.iter().zip(&trunk.edges).enumerate() {
            let fork = graph.layout.id(node);
            if shared >= first {
                let mut shunned = std::mem::take(&mut shunned);
                shunned.push(edge);
                let exits = (moves.edges_from(fork))
                    .filter(|hop| Some(hop.head) != previous && !shunned.contains(&hop.edge));
                let bounds = exits.map(|hop| cost + hop.cost + (self.remaining)(hop.head));
                let bound = bounds.fold(f64::INFINITY, f64::min);
                self.add(bound, Branch { trunk: trunk.clone(), shared, shunned, solved: false });
            }
            (cost, previous) = (cost + graph.edges()[edge as usize].cost, Some(fork));
        }
    }
}
