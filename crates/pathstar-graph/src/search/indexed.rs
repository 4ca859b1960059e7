//! How a query uses the hierarchy of a prepared graph.
//!
//! It first looks its path up. That path is the answer unless it meets something avoided or
//! edited. Then A* runs, with the hierarchy's costs as its heuristic.

use pathstar_core::engine::NodeId;
use pathstar_core::{Algorithm, Engine, Guarantee, Route, Status};

use super::{Marks, Query};
use crate::hierarchy::{Path, Seed};
use crate::prepared::Index;
use crate::{Graph, GraphHeuristic, GraphOptions, GraphRoute, Guidance};

impl Graph {
    /// The index that serves a query with these options, if any does.
    #[inline]
    pub(super) fn guidance_of_index(&self, options: &GraphOptions) -> Option<Guidance> {
        let is_auto = options.search.algorithm == Algorithm::Auto
            && matches!(options.heuristic, GraphHeuristic::Auto);
        match self.index.as_ref().filter(|_| is_auto)? {
            Index::Hierarchy(_) => self.hierarchy().map(|_| Guidance::Hierarchy),
            Index::Landmarks { are_default } => are_default.then_some(Guidance::Landmarks),
        }
    }

    #[inline]
    pub(super) fn seeds<'a>(&'a self, ids: &'a [NodeId]) -> impl Iterator<Item = Seed> + 'a {
        ids.iter().map(|&id| Seed::at(self.layout.index(id)))
    }
}

impl Query<'_> {
    /// The route, if a look-up settles it.
    #[inline]
    pub(super) fn look_up(&self, marks: &Marks) -> Option<GraphRoute> {
        let (graph, limits) = (self.graph, &self.plan.options.search.limits);
        let hierarchy = graph.hierarchy().filter(|_| self.budget().allowance(0, || 0) > 0)?;
        let seeds: Vec<Seed> = graph.seeds(&self.starts).chain(graph.seeds(&self.goals)).collect();
        let (sources, targets) = seeds.split_at(self.starts.len());
        let route = Route::new(Status::Unreachable, Engine::Hierarchy, Guarantee::Optimal);
        let mut route = GraphRoute { route, edges: Vec::new(), heuristic: Guidance::Zero };
        let Some(Path { cost, nodes, arcs: mut edges, visited, .. }) =
            hierarchy.metric.path(sources, targets)
        else {
            return Some(route);
        };
        if graph.arcs_per_edge() == 2 {
            edges.iter_mut().for_each(|arc| *arc /= 2);
        }
        let is_barred = marks.avoids_anything()
            && (nodes.iter().any(|&node| marks.is_avoided(graph.layout.id(node)))
                || edges.iter().any(|&edge| marks.avoids_edge(edge)));
        let is_stale =
            !hierarchy.is_exact() && edges.iter().any(|&edge| hierarchy.has_changed(edge));
        if is_barred || is_stale || limits.max_expansions.is_some_and(|most| visited > most) {
            return None;
        }
        (route.status, route.expanded) = (Status::Limit, visited);
        if cost <= limits.cost_ceiling() {
            (route.status, route.cost) = (Status::Found, Some(cost));
            (route.route.path, route.edges) = (nodes, edges);
        }
        Some(route)
    }
}
