//! Random graphs, with their true costs by Bellman and Ford's method.

use std::ops::ControlFlow;

use fastrand::Rng;
use pathstar_core::{
    Algorithm, Cost, Limits, Route, SearchError, SearchOptions, Space, Status, anytime, search,
    search_between, space,
};

pub struct Problem {
    pub edges: Vec<(usize, usize, f64)>,
    pub goals: Vec<usize>,
    /// The true cost from each node to the nearest goal.
    pub remaining: Vec<f64>,
    /// Admissible, and seldom consistent.
    pub estimates: Vec<f64>,
}

impl Problem {
    /// Loops, parallel edges and zero costs are common. Floats also get closed edges.
    pub fn random(seed: u64, most_nodes: usize, whole: bool, goal_count: usize) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let nodes = rng.usize(1..=most_nodes);
        let round = |cost: f64| if whole { cost.floor() } else { cost };
        let scale = [3.0, 20.0, 1e6][rng.usize(..3)];
        let edges: Vec<_> = (0..rng.usize(nodes..=3 * nodes))
            .map(|_| {
                let cost = match rng.u8(..20) {
                    0..3 => 0.0,
                    3 if !whole => f64::INFINITY,
                    _ => round(rng.f64() * scale),
                };
                (rng.usize(..nodes), rng.usize(..nodes), cost)
            })
            .collect();
        let goals: Vec<_> = (0..goal_count).map(|_| rng.usize(..nodes)).collect();
        let remaining = costs_to(&goals, nodes, &edges);
        let estimate = |&truth: &f64| match rng.u8(..4) {
            0 => 0.0,
            1 if truth.is_finite() || !whole => truth,
            _ => round(rng.f64() * if truth.is_finite() { truth } else { scale }),
        };
        let estimates = remaining.iter().map(estimate).collect();
        Self { edges, goals, remaining, estimates }
    }

    pub fn optimum(&self) -> f64 {
        self.remaining[0]
    }

    pub fn fewest_steps(&self) -> f64 {
        let open = self.edges.iter().filter(|edge| edge.2.is_finite());
        let unit: Vec<_> = open.map(|&(from, to, _)| (from, to, 1.0)).collect();
        costs_to(&self.goals, self.remaining.len(), &unit)[0]
    }

    pub fn space<C: Cost>(&self, cast: fn(f64) -> C) -> impl Space<Node = usize, Cost = C> {
        let successors = move |&node: &usize| {
            self.edges.iter().filter(move |edge| edge.0 == node).map(move |e| (e.1, cast(e.2)))
        };
        space(successors, move |&node| cast(self.estimates[node]), |node| self.goals.contains(node))
    }

    /// Checks the path step by step, and that it costs at most `factor` times the optimum.
    #[track_caller]
    pub fn check<C: Cost>(&self, route: &Route<usize, C>, factor: f64, seed: u64) {
        if self.optimum().is_infinite() {
            assert_eq!((route.status, route.cost), (Status::Unreachable, None), "seed {seed}");
            return assert!(route.path.is_empty(), "seed {seed}");
        }
        assert_eq!((route.status, route.path[0]), (Status::Found, 0), "seed {seed}");
        assert!(self.goals.contains(route.path.last().unwrap()), "seed {seed}");
        let step = |pair: &[usize]| {
            let parallel = self.edges.iter().filter(|edge| [edge.0, edge.1] == pair);
            parallel.map(|edge| edge.2).fold(f64::INFINITY, f64::min)
        };
        let walked: f64 = route.path.windows(2).map(step).sum();
        let cost = route.cost.unwrap().to_f64();
        assert!((cost - walked).abs() <= 1e-12 * cost, "seed {seed}: {cost} for {walked}");
        let most = if factor.is_finite() { factor * self.optimum() } else { factor };
        assert!(cost <= most * (1.0 + 1e-12), "seed {seed}: {cost} above {most}");
    }
}

fn costs_to(goals: &[usize], nodes: usize, edges: &[(usize, usize, f64)]) -> Vec<f64> {
    let mut costs = vec![f64::INFINITY; nodes];
    goals.iter().for_each(|&goal| costs[goal] = 0.0);
    loop {
        let before = costs.clone();
        for &(from, to, cost) in edges {
            costs[from] = costs[from].min(cost + costs[to]);
        }
        if costs == before {
            return costs;
        }
    }
}

/// Each way to run a search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Plain(Algorithm),
    Anytime,
    Between,
}

impl Way {
    pub const ALL: [Self; 7] = [
        Self::Plain(Algorithm::AStar),
        Self::Plain(Algorithm::Dijkstra),
        Self::Plain(Algorithm::Greedy),
        Self::Plain(Algorithm::Bfs),
        Self::Plain(Algorithm::Ida),
        Self::Anytime,
        Self::Between,
    ];

    /// Only a bidirectional search uses `backward` and `goal`.
    pub fn run<P: Space>(
        self,
        (mut forward, start): (P, P::Node),
        (mut backward, goal): (impl Space<Node = P::Node, Cost = P::Cost>, P::Node),
        limits: Limits,
    ) -> Result<Route<P::Node, P::Cost>, SearchError> {
        let options = SearchOptions { limits, ..SearchOptions::default() };
        match self {
            Self::Plain(algorithm) => {
                search(&mut forward, start, &SearchOptions { algorithm, ..options })
            }
            Self::Anytime => anytime(&mut forward, start, &options, |_| ControlFlow::Continue(()))
                .map(|best| best.route),
            Self::Between => search_between(&mut forward, &mut backward, start, goal, &options),
        }
    }

    /// The problem must have one goal.
    pub fn solve<C: Cost>(
        self,
        problem: &Problem,
        cast: fn(f64) -> C,
        limits: Limits,
    ) -> Result<Route<usize, C>, SearchError> {
        let predecessors = |&node: &usize| {
            problem.edges.iter().filter(move |edge| edge.1 == node).map(|e| (e.0, cast(e.2)))
        };
        let backward = space(predecessors, |_| C::ZERO, |_| false);
        self.run((problem.space(cast), 0), (backward, problem.goals[0]), limits)
    }

    /// How many times the optimum its path may cost.
    pub fn factor(self) -> f64 {
        let is_rough = matches!(self, Self::Plain(Algorithm::Greedy | Algorithm::Bfs));
        if is_rough { f64::INFINITY } else { 1.0 }
    }
}
