//! Costs from some nodes to many: Dijkstra's algorithm, run until those wanted are certain.

use pathstar_core::engine::{Budget, DenseStore, NodeId, Queue};
use pathstar_core::{Limits, SearchError};

use super::guide::{Ranking, Toward};
use super::waves::{Grain, InWaves};
use super::{GraphSearch, Moves, POLL_INTERVAL, Scratch};
use crate::Graph;
use crate::map::network::Direction;

/// The most expansions between looks at the budget and at what is certain.
const LONGEST_LEG: u64 = 2048;

/// How far a sweep must go.
pub(crate) struct Reach<'a> {
    /// The nodes whose costs are wanted. `None` wants them all.
    pub targets: Option<&'a [NodeId]>,
    /// The highest cost of interest.
    pub ceiling: f64,
    pub budget: Option<&'a Budget<'a>>,
}

/// Leaves the costs from `seeds` in the search's store, and gives the radius within which they are
/// exact; no other node is nearer. Gives `None` if the budget ran out.
pub(crate) fn sweep(
    search: &mut GraphSearch,
    moves: Moves,
    seeds: &[NodeId],
    Reach { mut targets, ceiling, budget }: Reach,
) -> Result<Option<f64>, SearchError> {
    let mut guide = Toward::new(|_| 0.0, None, Ranking::cheapest_within(f64::INFINITY));
    search.clear();
    let mut moves = InWaves::new(moves);
    moves.use_buckets(search, Grain::Coarse, 0.0);
    seeds.iter().try_for_each(|&seed| search.seed(seed, 0.0, &mut guide, &mut ()))?;
    let unlimited = Limits::default();
    let endless = || Budget::new(&unlimited, POLL_INTERVAL);
    let (budget, mut leg) = (budget.map_or_else(endless, Budget::clone), endless());
    loop {
        let radius = search.queue.floor().map_or(f64::INFINITY, f64::from_bits);
        while let Some([target, rest @ ..]) = targets
            && search.store.nodes()[*target as usize].cost() <= radius
        {
            targets = Some(rest);
        }
        if radius.is_infinite() || radius > ceiling || targets.is_some_and(<[_]>::is_empty) {
            return Ok(Some(radius));
        }
        if budget.allowance(search.expanded, || search.bytes()) == 0 {
            return Ok(None);
        }
        leg.pause_at(
            search.expanded
                + budget.left(search.expanded).min(1 + (search.expanded / 16).min(LONGEST_LEG)),
        );
        search.run(&mut moves, &mut guide, &mut (), &leg)?;
    }
}

impl Scratch {
    /// The cost between `seeds` and every node, by id; infinity where there is no path.
    pub fn all_costs(
        &mut self,
        graph: &Graph,
        direction: Direction,
        seeds: &[NodeId],
    ) -> impl Iterator<Item = f64> + use<'_> {
        self.marks.clear();
        let moves = Moves::new(graph, direction, &self.marks, false);
        let reach = Reach { targets: None, ceiling: f64::INFINITY, budget: None };
        sweep(&mut self.search, moves, seeds, reach).expect("a graph's costs have been checked");
        DenseStore::nodes(&self.search.store).iter().map(|node| node.cost())
    }
}
