//! Costs from some nodes to many: Dijkstra's algorithm, run until those wanted are certain.

use pathstar_core::SearchError;
use pathstar_core::engine::{Budget, DenseStore, NodeId, Queue};

use super::guide::{Ranking, Toward};
use super::{GraphSearch, Moves, Scratch};
use crate::Graph;
use crate::map::network::Direction;

/// Expansions between looks at what is certain.
const STRIDE: u64 = 32;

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
    mut moves: Moves,
    seeds: &[NodeId],
    Reach { mut targets, ceiling, budget }: Reach,
) -> Result<Option<f64>, SearchError> {
    let mut guide = Toward::new(|_| 0.0, None, Ranking::cheapest_within(f64::INFINITY));
    search.clear();
    moves.use_buckets(search, 0.0);
    seeds.iter().try_for_each(|&seed| search.seed(seed, 0.0, &mut guide, &mut ()))?;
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
        let allowance = |budget: &Budget| budget.allowance(search.expanded, || search.bytes());
        let stride = budget.map_or(STRIDE, allowance).min(STRIDE);
        if stride == 0 {
            return Ok(None);
        }
        for _ in 0..stride {
            search.step(&mut moves, &mut guide, &mut ())?;
        }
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
