//! Seeds the loop for a query, and runs it on the right space.

use pathstar_core::engine::{Budget, DenseStore, NodeId, Observer, Outcome, Store};
use pathstar_core::{Algorithm, Engine, Event, EventKind, SearchError};

use super::ends::Ends;
use super::guides::{Aim, ByCell, ToGoal};
use super::jumps::{Jumps, clear_run};
use super::marks::Marks;
use super::regions::Regions;
use super::steps::Steps;
use super::turns::{STATES, Turns, free_state};
use super::{GridSearch, Mover, Purpose, Query, Scratch, Trail, new_search};
use crate::{Cell, Heuristic, Moves};

pub(crate) type OnEvent<'a, 'f> = Option<&'a mut (dyn FnMut(Event<Cell>) + 'f)>;

impl<'a> Query<'a> {
    #[inline(always)]
    fn is_backward(&self) -> bool {
        self.plan.purpose == Purpose::Field { backward: true }
    }

    /// Whether the heuristic needs regions, or can measure straight to one cell.
    #[inline(always)]
    fn needs_regions(&self, ends: &Ends) -> bool {
        !matches!(ends.engine, Engine::Dijkstra | Engine::Bfs)
            && (ends.aims().len() > 1 || !self.grid.is_square_and_whole())
    }

    /// Aiming reads every portal. Where they are many and the goal is near, a blind search is quicker.
    fn is_short_for_its_portals(&self, ends: &Ends) -> bool {
        const FEW_PORTALS: u64 = 256;
        const PORTALS_PER_SQUARED_STEP: u64 = 16;
        let (portals, options) = (self.grid.fixtures.portals.len() as u64, self.plan.options);
        portals > FEW_PORTALS
            && (options.search.algorithm, options.heuristic) == (Algorithm::Auto, Heuristic::Auto)
            && self.plan.buckets_per_unit.is_some()
            && !self.plan.is_partial()
            && !self.plan.has_turns()
            && u64::from(self.distance(ends)).pow(2) < portals / PORTALS_PER_SQUARED_STEP
    }

    #[inline(always)]
    fn guide<'s>(
        &self,
        ends: &Ends,
        marks: &'s Marks,
        regions: &'s Regions,
        pruned: bool,
    ) -> ToGoal<'s>
    where
        'a: 's,
    {
        let Self { grid, plan } = *self;
        let aim = match (ends.aims(), plan.landmarks) {
            (&[goal], Some(landmarks)) if self.needs_regions(ends) && !ends.targets.is_empty() => {
                Aim::RegionAndLandmarks(regions, goal, landmarks)
            }
            _ if self.needs_regions(ends) => Aim::Regions(regions),
            (&[goal], Some(landmarks)) if !ends.targets.is_empty() => {
                Aim::Landmarks(grid.layout.padded(goal), goal, landmarks)
            }
            (&[goal], _) => Aim::Cell(grid.layout.padded(goal)),
            _ => Aim::Nowhere,
        };
        ToGoal {
            geometry: grid.geometry(),
            aim,
            metric: plan.metric,
            goal: if let [goal] = ends.targets[..] { goal } else { 0 },
            marks: (ends.targets.len() > 1).then_some(marks),
            order: plan.order,
            reopens: plan.reopens(),
            takes_waves: plan.buckets_per_unit.is_some(),
            ceiling: plan.ceiling(),
            // A partial path should go as far as the limit allows, even if the goal is beyond it.
            prunes_by_estimate: plan.admissible && !plan.is_partial(),
            pruned,
        }
    }

    #[inline(always)]
    pub(super) fn reset(&self, search: &mut GridSearch, lowest_priority: f64) {
        search.clear();
        if let Some(buckets_per_unit) = self.plan.buckets_per_unit {
            search.queue.use_buckets(buckets_per_unit, lowest_priority);
            if self.plan.options.straightest {
                search.queue.heed_every_difference();
            }
        }
    }

    /// Starts a search between the scratch's ends.
    #[inline]
    pub(super) fn seed(&self, scratch: &mut Scratch, on_event: OnEvent) -> Result<(), SearchError> {
        let Scratch { search, turning, marks, ends, regions, pruned, .. } = scratch;
        let (plan, mover) = (self.plan, Mover::new(self.plan, marks, self.is_backward()));
        if self.needs_regions(ends) {
            match self.is_short_for_its_portals(ends) {
                true => regions.aim_everywhere(),
                false => regions.aim(plan, &mover, ends.aims()),
            }
        }
        let mut guide = self.guide(ends, marks, regions, false);
        let search = match plan.has_turns() {
            true => turning.get_or_insert_with(|| {
                Box::new(new_search(self.grid.layout.len() * STATES as usize))
            }),
            false => search,
        };
        let lowest = match ends.sources[..] {
            [start] => guide.estimate(start),
            _ => self.narrow_sources(ends, &guide),
        };
        self.reset(search, lowest);
        if ends.sources.len() > 8 && on_event.is_none() && !plan.has_turns() {
            search.seed_all(&ends.sources, &mut guide, &mut ())?;
            *pruned = guide.pruned;
            return Ok(());
        }
        let mut report = on_event.map(|on_event| {
            self.reporter(ends, mover, self.guide(ends, marks, regions, false), on_event)
        });
        let mut observer = |store: &DenseStore, kind, id| {
            if let Some(report) = &mut report {
                report(store, kind, id);
            }
        };
        for &start in &ends.sources {
            match plan.has_turns() {
                true => {
                    search.seed(free_state(start), 0.0, &mut ByCell(&mut guide), &mut observer)?
                }
                false => search.seed(start, 0.0, &mut guide, &mut observer)?,
            }
        }
        *pruned = guide.pruned;
        Ok(())
    }

    /// Gives the lowest estimate of several sources. If that one has a clear run to the goal, no
    /// other can beat it, and they are dropped.
    fn narrow_sources(&self, ends: &mut Ends, guide: &ToGoal) -> f64 {
        let (lowest, nearest) = guide.nearest(&ends.sources);
        if matches!(ends.engine, Engine::Jps | Engine::Canonical)
            && let [goal] = ends.targets[..]
            && clear_run(self.plan, nearest, goal).is_some_and(|cost| cost <= lowest)
        {
            ends.sources.clear();
            ends.sources.push(nearest);
        }
        lowest
    }

    /// Carries on with the search that was seeded.
    #[inline]
    pub fn resume(
        &self,
        scratch: &mut Scratch,
        budget: &Budget,
        on_event: OnEvent,
    ) -> Result<Outcome, SearchError> {
        let Scratch { search, turning, marks, ends, regions, pruned, offers, .. } = scratch;
        let search = turning.as_deref_mut().filter(|_| self.plan.has_turns()).unwrap_or(search);
        let mover = Mover::new(self.plan, marks, self.is_backward());
        let mut guide = self.guide(ends, marks, regions, *pruned);
        let distance = self.distance(ends);
        let canonical = ends.engine == Engine::Canonical || self.plan.floods_canonically();
        let run = Run {
            search,
            guide: &mut guide,
            budget,
            steps: Steps { plan: self.plan, mover, canonical, distance, offers },
        };
        let outcome = match on_event {
            Some(on_event) => {
                let mut report =
                    self.reporter(ends, mover, self.guide(ends, marks, regions, false), on_event);
                self.run(
                    run,
                    ends,
                    distance,
                    &mut (&mut report as &mut dyn FnMut(&DenseStore, _, _)),
                )
            }
            None => self.run(run, ends, distance, &mut ()),
        };
        *pruned = guide.pruned;
        outcome
    }

    /// Each arm is a copy of the loop, compiled for its own space.
    #[inline(always)]
    fn run<O: Observer<DenseStore>>(
        &self,
        run: Run,
        ends: &Ends,
        distance: u32,
        observer: &mut O,
    ) -> Result<Outcome, SearchError> {
        let (Run { search, guide, budget, mut steps }, plan) = (run, self.plan);
        if plan.has_turns() {
            search.run(
                &mut Turns { mover: steps.mover, plan },
                &mut ByCell(guide),
                observer,
                budget,
            )
        } else if ends.engine == Engine::Jps {
            let jumps = &mut Jumps::new(plan, ends.targets[0], distance);
            match guide.direct() {
                Some(mut direct) if !O::WATCHES => search.run(jumps, &mut direct, observer, budget),
                _ => search.run(jumps, guide, observer, budget),
            }
        } else {
            search.run(&mut steps, guide, observer, budget)
        }
    }

    /// The steps on open ground between one start and one goal, as a measure of the query's size.
    #[inline(always)]
    fn distance(&self, ends: &Ends) -> u32 {
        let Some(&goal) = ends.aims().first() else { return 0 };
        let (columns, rows) =
            self.grid.layout.cell(ends.sources[0]).gaps(self.grid.layout.cell(goal));
        if self.grid.rules.moves == Moves::Eight { columns.max(rows) } else { columns + rows }
    }

    fn reporter<'s>(
        &'s self,
        ends: &'s Ends,
        mover: Mover<'s>,
        guide: ToGoal<'s>,
        on_event: &'s mut dyn FnMut(Event<Cell>),
    ) -> impl FnMut(&DenseStore, EventKind, NodeId) {
        let plan = self.plan;
        move |store, kind, id| {
            let trail = Trail { plan, mover, store, engine: ends.engine };
            let cell = |id| self.grid.layout.cell(trail.cell_id(id));
            let (g, h) = (store.cost(id), guide.estimate(trail.cell_id(id)));
            let [g, h, f] = [g, h, plan.order.value(g, h)].map(|value| value * plan.unit);
            on_event(Event { kind, node: cell(id), parent: trail.parent(id).map(cell), g, h, f });
        }
    }
}

struct Run<'a, 'g> {
    search: &'a mut GridSearch,
    guide: &'a mut ToGoal<'g>,
    budget: &'a Budget<'a>,
    steps: Steps<'a>,
}

impl Ends {
    /// What the heuristic heads for.
    #[inline(always)]
    fn aims(&self) -> &[NodeId] {
        if self.targets.is_empty() { &self.wanted } else { &self.targets }
    }
}
