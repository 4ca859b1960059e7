//! What a search returns, and what it reports on the way.

use std::fmt;

use crate::word_enum;

word_enum! {
    /// How a search ended.
    pub enum Status {
        /// The path joins a start to a goal.
        Found = "found",
        /// No path exists.
        Unreachable = "unreachable",
        /// The start is in a wall.
        StartBlocked = "start_blocked",
        /// The goal is in a wall.
        GoalBlocked = "goal_blocked",
        /// One of the [`Limits`](crate::Limits) stopped the search.
        Limit = "limit",
    }
}

word_enum! {
    /// The search that ran.
    #[non_exhaustive]
    pub enum Engine {
        /// A*, weighted or not.
        AStar = "astar",
        /// Dijkstra's algorithm.
        Dijkstra = "dijkstra",
        /// Breadth-first search.
        Bfs = "bfs",
        /// Greedy best-first search.
        Greedy = "greedy",
        /// Jump point search.
        Jps = "jps",
        /// A* that follows only one of each family of equal grid paths.
        Canonical = "canonical",
        /// A search from each end.
        Bidirectional = "bidirectional",
        /// Iterative-deepening A*.
        Ida = "ida",
        /// A look-up in the hub labels of a prepared map.
        Labels = "labels",
        /// A look-up in the contraction hierarchy of a prepared graph.
        Hierarchy = "hierarchy",
    }
}

/// What is known of a path's cost, compared with the least possible.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guarantee {
    /// No path costs less.
    Optimal,
    /// It costs at most this many times the optimum.
    Bounded(f64),
    /// Provided that the caller's heuristic never overestimates, the path is optimal or, under a
    /// weight, within that factor.
    IfAdmissible,
    /// Nothing.
    None,
}

impl Guarantee {
    /// The word for this guarantee, without its factor.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Bounded(_) => "bounded",
            Self::IfAdmissible => "if_admissible",
            Self::None => "none",
        }
    }
}

impl fmt::Display for Guarantee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Whether a start and a goal were moved to a free place nearby.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Snapped {
    /// A start was.
    pub start: bool,
    /// A goal was.
    pub goal: bool,
}

/// The answer to one query.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route<N, C = f64> {
    /// How the search ended.
    pub status: Status,
    /// The cost of the path, if there is one.
    pub cost: Option<C>,
    /// The nodes from start to goal, both included. Empty without a path.
    pub path: Vec<N>,
    /// Whether the path stops short of the goal.
    pub partial: bool,
    /// Which ends were moved out of a wall. The path begins and ends where they were moved to.
    pub snapped: Snapped,
    /// The search that ran.
    pub engine: Engine,
    /// What is known of the cost.
    pub guarantee: Guarantee,
    /// How many nodes were taken from the open list, the goal included.
    pub expanded: u64,
}

impl<N, C> Route<N, C> {
    /// A route that has no path yet.
    pub fn new(status: Status, engine: Engine, guarantee: Guarantee) -> Self {
        let (path, snapped) = Default::default();
        Self { status, cost: None, path, partial: false, snapped, engine, guarantee, expanded: 0 }
    }

    /// Whether the path reaches a goal.
    pub fn is_found(&self) -> bool {
        self.status == Status::Found
    }

    /// The same route with each node renamed.
    pub fn map<M>(self, rename: impl FnMut(N) -> M) -> Route<M, C> {
        let Self { status, cost, path, partial, snapped, engine, guarantee, expanded } = self;
        let path = path.into_iter().map(rename).collect();
        Route { status, cost, path, partial, snapped, engine, guarantee, expanded }
    }
}

/// What happened to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// It was reached for the first time, and joins the open list.
    Open,
    /// It was reached more cheaply. If it was closed, it is open again.
    Update,
    /// It was chosen from the open list, and is now closed.
    Expand,
}

/// One step of a traced search. The open list is ordered by `f`, then `h`, then the earlier event.
#[derive(Clone, Debug, PartialEq)]
pub struct Event<N> {
    /// What happened.
    pub kind: EventKind,
    /// To which node.
    pub node: N,
    /// The node before it on the best path so far. A start has none.
    pub parent: Option<N>,
    /// The cost of that path.
    pub g: f64,
    /// The estimate of the cost that remains.
    pub h: f64,
    /// The value by which the node is chosen.
    pub f: f64,
}
