//! IDA* on a graph. It would try every loopless path before giving up, so an ordinary search
//! first shows that there is one to find.

use std::time::Instant;

use pathstar_core::engine::NodeId;
use pathstar_core::{SearchError, Status, space};

use super::query::Finding;
use super::{Detail, GraphSearch, Moves, Query};

/// Stands in for an infinite estimate that is not believed, so that its node stays in the search.
const FAR: f64 = 1e200;

impl Query<'_> {
    pub(super) fn deepen(
        &self,
        search: &mut GraphSearch,
        moves: Moves,
        detail: Detail,
    ) -> Result<Finding, SearchError> {
        let mut options = self.plan.options.search.clone();
        if matches!(detail, Detail::Explored(_)) {
            return Err(options
                .algorithm
                .conflict("image", "it keeps no record of where it has been"));
        }
        let began = options.limits.timeout.map(|_| Instant::now());
        let check = self.meet_halfway(search, moves, Detail::Nothing, 0.0, |_| 0.0)?;
        if check.status != Status::Found {
            return Ok(check);
        }
        let limits = &mut options.limits;
        limits.max_expansions =
            limits.max_expansions.map(|most| most.saturating_sub(check.expanded));
        limits.timeout =
            limits.timeout.zip(began).map(|(all, began)| all.saturating_sub(began.elapsed()));

        // `None` stands before the starts, and leads to each at no cost.
        let successors = |node: &Option<NodeId>| {
            let hops = node.map(|id| moves.edges_from(id)).into_iter().flatten();
            let starts = if node.is_none() { self.starts.iter() } else { [].iter() };
            starts
                .map(|&start| (Some(start), 0.0))
                .chain(hops.map(|hop| (Some(hop.head), hop.cost)))
        };
        let most = if self.plan.ranking.trusted { f64::INFINITY } else { FAR };
        let estimate = |node: &Option<NodeId>| node.map_or(0.0, |id| self.estimate(id).min(most));
        let is_goal = |node: &Option<NodeId>| node.is_some_and(|id| moves.marks.is_goal(id));
        let route =
            pathstar_core::search(&mut space(successors, estimate, is_goal), None, &options)?;
        let stops = route.path.into_iter().flatten().collect();
        Ok(Finding { status: route.status, expanded: check.expanded + route.expanded, stops })
    }
}
