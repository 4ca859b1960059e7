//! Bidirectional search on a grid. The backward side borrows a second scratch.

use pathstar_core::engine::{BucketQueue, Budget, DenseStore, NodeId, Outcome, Side, meet};
use pathstar_core::{Route, SearchError, Status};

use super::guides::Balanced;
use super::metric::Metric;
use super::steps::{Offers, Steps};
use super::{Detail, GridSearch, Mover, Query, Scratch, Trail};
use crate::{Cell, GridError};

type GridSide<'a> = Side<'a, DenseStore, BucketQueue, Steps<'a>, Balanced<'a>>;

impl<'a> Query<'a> {
    pub(super) fn search_both_ways(
        &self,
        scratch: &mut Scratch,
        budget: &Budget,
        mut detail: Detail,
    ) -> Result<Route<Cell>, GridError> {
        let Self { grid, plan } = *self;
        let mut route = self.route(scratch, Status::Found);
        let (Scratch { search, marks, ends, offers, bends, hops, .. }, second) =
            (&mut *scratch, &mut *plan.base.borrow_scratch());
        let (starts, goals) = (ends.sources.as_slice(), ends.targets.as_slice());
        // The two estimates must be consistent, which only that between two cells is sure to be.
        let metric = match starts.len() + goals.len() == 2 && grid.is_square_and_whole() {
            true => plan.metric,
            false => Metric::Steps { longer: 0.0, shorter: 0.0 },
        };
        let movers = [false, true].map(|backward| Mover::new(plan, marks, backward));
        let mut ahead = self.side(search, offers, movers[0], metric, starts, goals)?;
        let mut behind =
            self.side(&mut second.search, &mut second.offers, movers[1], metric, goals, starts)?;
        let span = ahead.guide.span;
        let outcome = meet(&mut ahead, &mut behind, span, plan.ceiling(), budget)?;
        (route.status, route.expanded) =
            (outcome.status(), ahead.search.expanded + behind.search.expanded);
        let stores = [&ahead.search.store, &behind.search.store];
        if let Detail::Explored(cells) = &mut detail {
            self.list_expanded(&stores, cells);
        }
        match outcome {
            Outcome::Found(meeting) => {
                let trail = |side: usize| Trail {
                    plan,
                    mover: movers[side],
                    store: stores[side],
                    engine: plan.engine,
                };
                bends.clear();
                hops.clear();
                trail(0).follow(meeting.forward, bends, hops);
                bends.reverse();
                hops.reverse();
                trail(1).follow(meeting.backward, bends, hops);
                self.present(scratch, &detail, &mut route);
            }
            Outcome::Exhausted => grid.note_failure(route.expanded),
            Outcome::TooCostly | Outcome::Paused => {}
        }
        Ok(route)
    }

    fn side<'s>(
        &self,
        search: &'s mut GridSearch,
        offers: &'s mut Offers,
        mover: Mover<'s>,
        metric: Metric,
        seeds: &[NodeId],
        aims: &[NodeId],
    ) -> Result<GridSide<'s>, SearchError>
    where
        'a: 's,
    {
        let layout = &self.grid.layout;
        let (from, to) = (layout.padded(seeds[0]), layout.padded(aims[0]));
        let mut guide = Balanced { layout, metric, from, to, span: metric.between(from, to) };
        self.reset(search, guide.span);
        seeds.iter().try_for_each(|&seed| search.seed(seed, 0.0, &mut guide, &mut ()))?;
        Ok(Side {
            search,
            guide,
            space: Steps { plan: self.plan, mover, canonical: false, distance: 0, offers },
        })
    }
}
