//! The hierarchy on the graph of turns, and a metric on it for each thing that routes may prefer.

use std::sync::OnceLock;

use pathstar_core::{PrepareOptions, SearchError};
use pathstar_graph::hierarchy::{
    Arcs, CompactMetric, CompactParts, Hierarchy, HierarchyError, Sums,
};

use crate::{Prefer, RoadError, RoadMap, geo};

pub(crate) struct Prepared {
    max_memory: usize,
    fastest: CompactMetric,
    /// This and the sums are made on first use. It is `None` if it would pass `max_memory`.
    shortest: OnceLock<Option<CompactMetric>>,
    sums: [OnceLock<Sums>; 2],
}

impl From<HierarchyError> for RoadError {
    fn from(error: HierarchyError) -> Self {
        match error {
            HierarchyError::Search(error) => error.into(),
            _ => Self::Invalid(format!("the map cannot be prepared: {error}")),
        }
    }
}

impl RoadMap {
    /// Builds a contraction hierarchy, so that routes and tables take microseconds. Costs stay the
    /// same. A map that is prepared already is left as it is.
    ///
    /// # Errors
    /// If the hierarchy would pass `max_memory`, or on cancellation. The map is then unchanged.
    pub fn prepare(&mut self, options: &PrepareOptions) -> Result<(), RoadError> {
        if self.is_prepared() {
            return Ok(());
        }
        let middle = |&dart: &u32| {
            let place = (self.network.start(dart) + self.network.end(dart)) / 2.0;
            geo::mercator(self.network.locate(place))
        };
        let points: Vec<_> = self.turns.darts.iter().map(middle).collect();
        let hierarchy = self.with_arcs(|arcs| Hierarchy::new(arcs, Some(&points), options))?;
        drop(points);
        let fastest = hierarchy.customise_compactly(&self.arc_costs(Prefer::Fastest), options)?;
        self.prepared = Some(Prepared::new(fastest, options.max_memory));
        Ok(())
    }

    /// Prepares the map for many queries, with memory in proportion to its size. If that is not
    /// enough, it stays unprepared, and its answers are the same.
    ///
    /// # Errors
    /// If the options are out of range, or on cancellation.
    pub fn prepare_if_possible(&mut self, options: &PrepareOptions) -> Result<(), SearchError> {
        const BYTES_PER_TURN: usize = 1000;
        let ample = self.turns.heads.len().saturating_mul(BYTES_PER_TURN);
        let max_memory = options.max_memory.max(ample);
        if self.is_prepared() {
            return Ok(());
        }
        self.prepare_within(&PrepareOptions { max_memory, ..options.clone() })
    }

    /// Replaces any hierarchy with one that fits `max_memory`, or with none if none does.
    ///
    /// # Errors
    /// If the options are out of range, or on cancellation. The map is then unchanged.
    pub fn prepare_within(&mut self, options: &PrepareOptions) -> Result<(), SearchError> {
        let before = self.prepared.take();
        if let Err(RoadError::Search(error)) = self.prepare(options) {
            self.prepared = before;
            return Err(error);
        }
        Ok(())
    }

    /// Whether the map has a hierarchy.
    pub fn is_prepared(&self) -> bool {
        self.prepared.is_some()
    }

    /// The memory of the hierarchy with its metric for fastest routes, if there is one.
    pub fn index_bytes(&self) -> Option<usize> {
        self.metric(Prefer::Fastest).map(CompactMetric::bytes)
    }

    /// What a file holds of the hierarchy, and its memory limit.
    #[doc(hidden)]
    pub fn stored_index(&self) -> Option<(CompactParts, usize)> {
        self.prepared.as_ref().map(|prepared| (prepared.fastest.parts(), prepared.max_memory))
    }

    /// Takes back what [`stored_index`](Self::stored_index) gave.
    #[doc(hidden)]
    pub fn restore_index(
        &mut self,
        parts: CompactParts,
        max_memory: usize,
    ) -> Result<(), RoadError> {
        let cost = |arc: u32, [tail, head]: [u32; 2]| {
            let arc = arc as usize;
            let joins = self.turns.arcs(tail).contains(&arc) && self.turns.heads[arc] == head;
            joins.then(|| self.arc(tail, arc, Prefer::Fastest)[0])
        };
        let fastest = CompactMetric::restore(self.turns.darts.len(), parts, cost)
            .map_err(|error| RoadError::Invalid(format!("the hierarchy is damaged: {error}")))?;
        self.prepared = Some(Prepared::new(fastest, max_memory));
        Ok(())
    }

    /// Applies the present speeds to the hierarchy, if there is one.
    pub(crate) fn renew_index(&mut self) {
        let renewed = |old: &Prepared| {
            Some(Prepared::new(self.customise(old, Prefer::Fastest)?, old.max_memory))
        };
        self.prepared = self.prepared.as_ref().and_then(renewed);
    }

    pub(crate) fn metric(&self, prefer: Prefer) -> Option<&CompactMetric> {
        let prepared = self.prepared.as_ref()?;
        match prefer {
            Prefer::Fastest => Some(&prepared.fastest),
            Prefer::Shortest => {
                prepared.shortest.get_or_init(|| self.customise(prepared, prefer)).as_ref()
            }
        }
    }

    /// Along the paths of a metric, the value that it does not make least.
    pub(crate) fn sums(&self, prefer: Prefer) -> Option<&Sums> {
        let (metric, side) = (self.metric(prefer)?, prefer.sides().1);
        let sum = || metric.sums(|arc, [tail, _]| self.arc(tail, arc as usize, prefer)[side]);
        Some(self.prepared.as_ref()?.sums[prefer as usize].get_or_init(sum))
    }

    fn customise(&self, prepared: &Prepared, prefer: Prefer) -> Option<CompactMetric> {
        let options = PrepareOptions { max_memory: prepared.max_memory, ..Default::default() };
        let hierarchy =
            self.with_arcs(|arcs| Hierarchy::with_order(arcs, prepared.fastest.order()));
        hierarchy.ok()?.customise_compactly(&self.arc_costs(prefer), &options).ok()
    }

    fn arc_costs(&self, prefer: Prefer) -> Vec<f64> {
        let side = prefer.sides().0;
        let of = |state| self.turns.arcs(state).map(move |arc| self.arc(state, arc, prefer)[side]);
        (0..self.turns.state_count()).flat_map(of).collect()
    }

    fn with_arcs<T>(&self, use_arcs: impl FnOnce(Arcs) -> T) -> T {
        let (tails, heads) = (&self.turns.tails(), &self.turns.heads);
        use_arcs(Arcs { nodes: self.turns.darts.len(), tails, heads })
    }
}

impl Prepared {
    fn new(fastest: CompactMetric, max_memory: usize) -> Self {
        Self { max_memory, fastest, shortest: OnceLock::new(), sums: Default::default() }
    }
}
