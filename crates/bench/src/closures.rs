//! A* and IDA* over closures, with the same closures on both sides.

use std::hash::Hash;

use anyhow::{Result, ensure};
use pathstar::{Algorithm, Cost, Route};

use crate::heap::{Conditions, peak};
use crate::{Settings, closure_problems, report};

/// Growth counts as happening in place, which favours the peer's large vectors.
const IN_PLACE: Conditions = Conditions { growth_copies: false, ration: usize::MAX };

pub fn astar(settings: &Settings) -> Result<()> {
    let mut table = Table::new(settings, Algorithm::AStar);
    closure_problems::for_astar(&mut table)?;
    table.finish(Some(2.0));
    Ok(())
}

pub fn ida(settings: &Settings) -> Result<()> {
    let mut table = Table::new(settings, Algorithm::Ida);
    closure_problems::for_ida(&mut table)?;
    table.finish(None);
    Ok(())
}

pub struct Table<'a> {
    settings: &'a Settings,
    algorithm: Algorithm,
    /// The peer's time and memory, each over ours.
    ratios: Vec<(f64, f64)>,
}

/// One side's figures for a set of queries.
struct Figures<C> {
    micros: f64,
    /// Peak bytes: per state reached under A*, and per query under IDA*.
    bytes: f64,
    expanded: f64,
    costs: Vec<Option<C>>,
}

impl<'a> Table<'a> {
    fn new(settings: &'a Settings, algorithm: Algorithm) -> Self {
        let unit = if algorithm == Algorithm::Ida { "query" } else { "state" };
        let title = format!("Closures, {algorithm}: µs per query, peak bytes per {unit}");
        let columns = [
            "Problem",
            "expanded",
            "theirs ÷ ours",
            "pathfinding µs",
            "µs",
            "×",
            "pathfinding bytes",
            "bytes",
            "×",
        ];
        report::heading(&title, &columns);
        Self { settings, algorithm, ratios: Vec::new() }
    }

    fn finish(self, memory_target: Option<f64>) {
        report::mean("speed", self.ratios.iter().map(|ratio| ratio.0), Some(2.0));
        report::mean("memory", self.ratios.iter().map(|ratio| ratio.1), memory_target);
    }

    /// Prints a row for the searches from each of `starts` to `goal`.
    pub fn compare<N, C, I>(
        &mut self,
        name: &str,
        (starts, goal): (&[N], &N),
        successors: impl Fn(&N) -> I + Copy,
        heuristic: impl Fn(&N) -> C + Copy,
    ) -> Result<()>
    where
        N: Clone + Eq + Hash,
        C: Cost + Ord + pathfinding::num_traits::Zero,
        I: IntoIterator<Item = (N, C)>,
    {
        if !self.settings.wants(name) {
            return Ok(());
        }
        let problem = Problem { successors, heuristic, goal, algorithm: self.algorithm };
        let ours = self.measure(starts, &problem, true);
        if self.settings.alone {
            report::row(name, &[ours.expanded, f64::NAN, f64::NAN, ours.micros]);
            return Ok(());
        }
        let peer = self.measure(starts, &problem, false);
        ensure!(ours.costs == peer.costs, "{name}: the costs differ");
        let (speed, memory) = (peer.micros / ours.micros, peer.bytes / ours.bytes);
        let work = peer.expanded / ours.expanded;
        report::row(
            name,
            &[ours.expanded, work, peer.micros, ours.micros, speed, peer.bytes, ours.bytes, memory],
        );
        self.ratios.push((speed, memory));
        Ok(())
    }

    fn measure<N, C, I>(
        &self,
        starts: &[N],
        problem: &Problem<N, impl Fn(&N) -> I + Copy, impl Fn(&N) -> C + Copy>,
        is_ours: bool,
    ) -> Figures<C>
    where
        N: Clone + Eq + Hash,
        C: Cost + Ord + pathfinding::num_traits::Zero,
        I: IntoIterator<Item = (N, C)>,
    {
        let Problem { successors, heuristic, goal, algorithm } = *problem;
        let solve = |start| problem.solve(start, is_ours);
        let (seconds, costs) = self.settings.time(|| starts.iter().map(solve).collect());
        let (mut bytes, mut expanded, mut states) = (0, 0_u64, 0);
        for start in starts {
            bytes += peak(IN_PLACE, || solve(start)).0;
            // A* estimates every state that it keeps.
            let mut reached = std::collections::HashSet::new();
            let counting = Problem {
                successors: |node: &N| {
                    expanded += 1;
                    successors(node)
                },
                heuristic: |node: &N| {
                    if algorithm == Algorithm::AStar {
                        reached.insert(node.clone());
                    }
                    heuristic(node)
                },
                goal,
                algorithm,
            };
            counting.solve(start, is_ours);
            states += reached.len().max(1);
        }
        let queries = starts.len() as f64;
        let (bytes, expanded) = (bytes as f64 / states as f64, expanded as f64 / queries);
        Figures { micros: seconds * 1e6 / queries, bytes, expanded, costs }
    }
}

struct Problem<'a, N, S, H> {
    successors: S,
    heuristic: H,
    goal: &'a N,
    algorithm: Algorithm,
}

impl<N, S: Copy, H: Copy> Copy for Problem<'_, N, S, H> {}

impl<N, S: Copy, H: Copy> Clone for Problem<'_, N, S, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<N, C, I, S, H> Problem<'_, N, S, H>
where
    N: Clone + Eq + Hash,
    C: Cost + Ord + pathfinding::num_traits::Zero,
    I: IntoIterator<Item = (N, C)>,
    S: FnMut(&N) -> I,
    H: FnMut(&N) -> C,
{
    fn solve(self, start: &N, is_ours: bool) -> Option<C> {
        use pathfinding::prelude as peer;
        let Self { successors, heuristic, goal, algorithm } = self;
        let is_goal = |node: &N| node == goal;
        let ours = |route: Route<N, C>| std::hint::black_box(route).cost;
        let theirs = |found: (Vec<N>, C)| std::hint::black_box(found).1;
        match (algorithm, is_ours) {
            (Algorithm::Ida, true) => {
                ours(pathstar::idastar(start.clone(), successors, heuristic, is_goal).ok()?)
            }
            (Algorithm::Ida, false) => {
                peer::idastar(start, successors, heuristic, is_goal).map(theirs)
            }
            (_, true) => ours(pathstar::astar(start.clone(), successors, heuristic, is_goal).ok()?),
            (_, false) => peer::astar(start, successors, heuristic, is_goal).map(theirs),
        }
    }
}
