//! Best-first search on the graph of turns, for unprepared maps and for queries with closures.
//!
//! On a prepared map the hierarchy gives the exact cost without the closures, which makes a nearly
//! perfect heuristic (Strasser and Zeitz, 2021).

use pathstar_core::engine::{
    DenseStore, Expand, Guide, HeapQueue, NO_LINK, NodeId, Order, Outcome, Pooled, Priority,
    Search, Sink, Store,
};
use pathstar_core::{Engine, SearchError, Status};
use pathstar_graph::hierarchy::Seed;

use super::hop::Hop;
use super::{Effort, Query};
use crate::map::turns::State;
use crate::{LonLat, Prefer, geo};

/// Keeps the straight line below the true cost where a place is interpolated on a long segment.
const MARGIN: f64 = 0.99;

pub(super) type Searched<'a> = Pooled<'a, Search<DenseStore, HeapQueue>>;

/// The turns, and a last move from each target to one node beyond all states.
struct Moves<'a> {
    query: &'a Query<'a>,
    targets: &'a [Seed],
}

impl Expand<DenseStore> for Moves<'_> {
    #[inline]
    fn expand(
        &mut self,
        state: NodeId,
        cost: f64,
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        let Query { map, options, closures } = self.query;
        for target in self.targets.iter().filter(|target| target.node == state) {
            sink.offer(map.turns.state_count(), cost + target.cost, state)?;
        }
        if !closures.touch(&map.network, map.turns.dart(state)) {
            let side = options.prefer.sides().0;
            let along = map.measure_state(state)[side];
            for arc in map.turns.arcs(state) {
                let step = along + map.turn(arc, options.prefer)[side];
                sink.offer(map.turns.heads[arc], cost + step, state)?;
            }
        }
        Ok(())
    }
}

struct Toward<H, G> {
    estimate: H,
    is_goal: G,
    bound: f64,
}

impl<H: FnMut(NodeId) -> f64, G: FnMut(NodeId) -> bool> Guide<DenseStore> for Toward<H, G> {
    #[inline]
    fn priority(
        &mut self,
        _: &DenseStore,
        id: NodeId,
        cost: f64,
    ) -> Result<Option<Priority>, SearchError> {
        let rest = (self.estimate)(id);
        Ok((cost + rest < self.bound).then(|| Order::Cheapest.trusted_priority(cost, rest)))
    }

    fn is_goal(&mut self, _: &DenseStore, id: NodeId) -> bool {
        (self.is_goal)(id)
    }
}

impl<'a> Query<'a> {
    /// The cheapest way below `bound`. Its ends are indices of seeds.
    pub fn search(
        &self,
        sources: &[Seed],
        targets: &[Seed],
        goal: LonLat,
        bound: f64,
        effort: &mut Effort,
    ) -> Result<Option<Hop>, Status> {
        let (map, prefer, beyond) = (self.map, self.options.prefer, self.map.turns.state_count());
        let is_guided = self.engine() != Engine::Dijkstra;
        let potential = map.metric(prefer).filter(|_| is_guided).map(|it| it.potential(targets));
        let scale = MARGIN / if prefer == Prefer::Fastest { map.costs.top_speed } else { 1.0 };
        let estimate = |state| match &potential {
            _ if state == beyond || !is_guided => 0.0,
            Some(potential) => potential.cost_from(state),
            None => {
                let here = map.network.locate(map.network.start(map.turns.dart(state)));
                scale * geo::distance(here, goal)
            }
        };
        let guide = Toward { estimate, is_goal: |id| id == beyond, bound };
        let (search, is_found) = self.run(sources, targets, guide, effort)?;
        Ok(is_found.then(|| {
            let states = trail(&search.store, search.store.link(beyond));
            let ends =
                [cheapest_at(sources, states[0]), cheapest_at(targets, states[states.len() - 1])];
            Hop { cost: search.store.cost(beyond), ends, states }
        }))
    }

    /// Searches outward until the costs of the `wanted` states, which are sorted, are certain.
    pub fn sweep(
        &self,
        sources: &[Seed],
        wanted: &[State],
        effort: &mut Effort,
    ) -> Result<Searched<'a>, Status> {
        let mut left = wanted.len();
        let is_goal = |state| {
            left -= usize::from(left > 0 && wanted.binary_search(&state).is_ok());
            left == 0
        };
        let guide = Toward { estimate: |_| 0.0, is_goal, bound: f64::INFINITY };
        Ok(self.run(sources, &[], guide, effort)?.0)
    }

    fn run(
        &self,
        sources: &[Seed],
        targets: &[Seed],
        mut guide: impl Guide<DenseStore>,
        effort: &mut Effort,
    ) -> Result<(Searched<'a>, bool), Status> {
        let nodes = self.map.turns.darts.len() + 1;
        let new = || Search::new(DenseStore::new(nodes), HeapQueue::default());
        let (mut search, mut moves) =
            (self.map.searches.borrow(new), Moves { query: self, targets });
        search.clear();
        search.expanded = effort.expanded;
        let outcome = (sources.iter())
            .try_for_each(|seed| search.seed(seed.node, seed.cost, &mut guide, &mut ()))
            .and_then(|()| search.run(&mut moves, &mut guide, &mut (), &effort.budget));
        effort.expanded = search.expanded;
        match outcome {
            Ok(Outcome::Found(_)) => Ok((search, true)),
            Ok(Outcome::Exhausted) => Ok((search, false)),
            _ => Err(Status::Limit),
        }
    }
}

/// The states from a source to `last`.
pub(super) fn trail(store: &DenseStore, last: State) -> Vec<State> {
    let before = |&state: &State| Some(store.link(state)).filter(|&link| link != NO_LINK);
    let mut states: Vec<_> = std::iter::successors(Some(last), before).collect();
    states.reverse();
    states
}

/// The index of the cheapest seed at a state that has one.
pub(super) fn cheapest_at(seeds: &[Seed], state: State) -> usize {
    let here = (0..seeds.len()).filter(|&index| seeds[index].node == state);
    here.min_by(|&a, &b| seeds[a].cost.total_cmp(&seeds[b].cost)).expect("a path ends at seeds")
}
