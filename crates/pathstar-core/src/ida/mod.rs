//! Iterative-deepening A* (Korf, 1985): depth-first probes under a rising threshold on `f`.
//!
//! Invariant: a probe that finishes has either followed a cheapest path or cut it off, so the
//! lowest `f` cut off bounds the answer from below. A path is returned only once it meets that
//! bound; until then it lowers the threshold. A probe never steps back on to its own path, so
//! cycles of zero cost are harmless and a finite space is exhausted.

mod thresholds;
mod trail;

use thresholds::Thresholds;
use trail::Trail;

use crate::engine::{Budget, Meter, Order};
use crate::space_parts::{copy_path, free_path, path_cost};
use crate::state_search::{Answer, POLL_INTERVAL, status_of};
use crate::{Cost, Engine, Guarantee, Route, SearchError, SearchOptions, Space, Status};

/// A successor that waits for its turn.
struct Pending<N, C> {
    node: N,
    cost: C,
    depth: usize,
}

struct Solution<N, C> {
    path: Vec<N>,
    cost: C,
    f: u64,
}

enum Probe {
    /// It saw everything within its threshold, and cut off nothing below this `f`.
    Finished(Option<u64>),
    /// It ran out of its budget, having expanded nothing above this `f`.
    Overran(u64),
    /// It found a path that meets the lower bound.
    Proven,
    /// One of the user's limits stopped it.
    Stopped,
}

struct Ida<'a, P: Space> {
    space: &'a mut P,
    budget: Budget<'a>,
    meter: Meter,
    ceiling: f64,
    trail: Trail<P::Node>,
    pending: Vec<Pending<P::Node, P::Cost>>,
    best: Option<Solution<P::Node, P::Cost>>,
    expanded: u64,
    /// Whether the limit on cost has left a node out of this probe.
    pruned: bool,
}

pub(crate) fn deepen<P: Space>(
    space: &mut P,
    start: P::Node,
    options: &SearchOptions,
) -> Answer<P::Node, P::Cost> {
    let order = options.order()?;
    let mut ida = Ida {
        space,
        budget: Budget::new(&options.limits, POLL_INTERVAL),
        meter: Meter::new(options.limits.max_memory),
        ceiling: options.limits.cost_ceiling(),
        trail: Trail::new(),
        pending: Vec::new(),
        best: None,
        expanded: 0,
        pruned: false,
    };
    let status = status_of(ida.run(&start, order))?;
    let mut route = Route::new(status, Engine::Ida, Guarantee::IfAdmissible);
    route.expanded = ida.expanded;
    if let (Status::Found, Some(best)) = (status, ida.best) {
        // Under a weight, the probe may have taken the dearer of two parallel steps.
        route.cost = Some(match order {
            Order::Cheapest => best.cost,
            _ => path_cost(ida.space, &best.path)?,
        });
        route.path = best.path;
    }
    Ok(route)
}

impl<P: Space> Ida<'_, P> {
    fn run(&mut self, start: &P::Node, order: Order) -> Result<Status, SearchError> {
        let mut thresholds = Thresholds::new();
        loop {
            let before = self.expanded;
            match self.probe(start, order, &thresholds)? {
                Probe::Stopped => return Ok(Status::Limit),
                Probe::Proven => return Ok(Status::Found),
                Probe::Overran(highest) => thresholds.overran(highest),
                Probe::Finished(floor) => match (floor, &self.best) {
                    (floor, Some(best)) if floor.is_none_or(|floor| best.f <= floor) => {
                        return Ok(Status::Found);
                    }
                    (Some(floor), _) => {
                        let most = doubled::<P::Cost>(floor, order);
                        thresholds.finished(self.expanded - before, floor, most);
                    }
                    (None, _) if self.pruned => return Ok(Status::Limit),
                    (None, _) => return Ok(Status::Unreachable),
                },
            }
        }
    }

    #[inline(never)]
    fn probe(
        &mut self,
        start: &P::Node,
        order: Order,
        thresholds: &Thresholds,
    ) -> Result<Probe, SearchError> {
        self.restart(start)?;
        let below_best = self.best.as_ref().map_or(u64::MAX, |best| best.f - 1);
        let mut threshold = thresholds.threshold.min(below_best);
        let last_expansion = self.expanded.saturating_add(thresholds.budget());
        let (mut lowest_cut, mut any_cut, mut highest) = (u64::MAX, false, 0);
        let mut next_poll = self.expanded;
        let has_ceiling = self.ceiling < f64::INFINITY;
        while let Some(Pending { node, cost, depth }) = self.pending.pop() {
            let node_bytes = self.space.heap_bytes(&node);
            self.meter.give_back(node_bytes);
            let estimate = self.space.heuristic(&node);
            if estimate.is_infinite() {
                continue;
            }
            let f = order.priority(cost, estimate)?.f;
            if has_ceiling && cost.to_f64() + estimate.to_f64() > self.ceiling {
                self.pruned =
                    self.pruned || !self.trail.nodes().take(depth).any(|seen| *seen == node);
                continue;
            }
            if f > threshold {
                (lowest_cut, any_cut) = (lowest_cut.min(f), true);
                continue;
            }
            self.trail.truncate(depth, |left| self.meter.give_back(self.space.heap_bytes(left)));
            if !self.trail.push(node, &self.meter)? {
                continue;
            }
            self.meter.take(node_bytes)?;
            highest = highest.max(f);
            if self.expanded == next_poll {
                let allowance = self.budget.allowance(self.expanded, || 0);
                if allowance == 0 {
                    return Ok(Probe::Stopped);
                }
                if self.expanded == last_expansion {
                    return Ok(Probe::Overran(highest));
                }
                next_poll = self.expanded.saturating_add(allowance).min(last_expansion);
            }
            self.expanded += 1;
            if self.expand(cost, depth)? {
                let f = order.priority(cost, P::Cost::ZERO)?.f;
                self.keep_path(cost, f)?;
                if f <= thresholds.floor {
                    return Ok(Probe::Proven);
                }
                threshold = f - 1;
            }
        }
        Ok(Probe::Finished(any_cut.then_some(lowest_cut)))
    }

    /// Leaves only `start` waiting.
    fn restart(&mut self, start: &P::Node) -> Result<(), SearchError> {
        for waiting in self.pending.drain(..) {
            self.meter.give_back(self.space.heap_bytes(&waiting.node));
        }
        self.pruned = false;
        let node = start.clone();
        self.meter.take(self.space.heap_bytes(&node))?;
        self.meter.push(&mut self.pending, Pending { node, cost: P::Cost::ZERO, depth: 0 })
    }

    /// Queues the successors of the trail's last node, or returns true if it is a goal.
    #[inline(always)]
    fn expand(&mut self, cost: P::Cost, depth: usize) -> Result<bool, SearchError> {
        let Self { space, trail, pending, meter, .. } = self;
        let Some(node) = trail.get(depth) else { return Ok(false) };
        if space.is_goal(node) {
            return Ok(true);
        }
        // Most returns to the path are to the parent, and need not cost an estimate.
        let parent = trail.get(depth.wrapping_sub(1));
        let first = pending.len();
        for (next, step) in space.successors(node) {
            let cost = cost.plus(step)?;
            if !step.is_infinite() && Some(&next) != parent {
                meter.push(pending, Pending { node: next, cost, depth: depth + 1 })?;
            }
        }
        meter.take(pending[first..].iter().map(|next| space.heap_bytes(&next.node)).sum())?;
        Ok(false)
    }

    #[cold]
    fn keep_path(&mut self, cost: P::Cost, f: u64) -> Result<(), SearchError> {
        if let Some(worse) = self.best.take() {
            free_path(self.space, &self.meter, worse.path);
        }
        let path = copy_path(self.space, &self.meter, self.trail.nodes())?;
        self.best = Some(Solution { path, cost, f });
        Ok(())
    }
}

/// Twice the priority `f`, if that fits. Guessing no higher keeps probes near the answer's depth.
fn doubled<C: Cost>(f: u64, order: Order) -> u64 {
    fn twice<C: Cost>(rank: u64) -> u64 {
        C::from_rank(rank).plus(C::from_rank(rank)).map_or(rank, C::rank)
    }
    if order == Order::Cheapest { twice::<C>(f) } else { twice::<f64>(f) }
}
