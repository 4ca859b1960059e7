//! The hierarchy on the graph of turns, and a metric on it for each thing that routes may prefer.

use std::sync::OnceLock;

use pathstar_core::{PrepareOptions, SearchError};
use pathstar_graph::hierarchy::{Arcs, Hierarchy, HierarchyError, Metric, Sums};

use crate::{Prefer, RoadError, RoadMap, geo};

pub(crate) struct Prepared {
    hierarchy: Hierarchy,
    max_memory: usize,
    /// Each is made on first use, and is `None` if it would pass `max_memory`.
    metrics: [OnceLock<Option<Metric>>; 2],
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
        let fastest = hierarchy.customise(&self.arc_values(Prefer::Fastest, 0), options)?;
        let mut prepared = Prepared::new(hierarchy, options.max_memory);
        prepared.metrics[Prefer::Fastest as usize] = Some(fastest).into();
        self.prepared = Some(prepared);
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
        match self.prepare(&PrepareOptions { max_memory, ..options.clone() }) {
            Err(RoadError::Search(error)) => Err(error),
            _ => Ok(()),
        }
    }

    /// Whether the map has a hierarchy.
    pub fn is_prepared(&self) -> bool {
        self.prepared.is_some()
    }

    /// The memory of the hierarchy with its metric for fastest routes, if there is one.
    pub fn index_bytes(&self) -> Option<usize> {
        self.metric(Prefer::Fastest).map(Metric::bytes)
    }

    /// The hierarchy's order and memory limit, which are all that a file needs of it.
    #[doc(hidden)]
    pub fn order(&self) -> Option<(&[u32], usize)> {
        self.prepared.as_ref().map(|prepared| (prepared.hierarchy.order(), prepared.max_memory))
    }

    /// Takes back what [`order`](Self::order) gave.
    #[doc(hidden)]
    pub fn restore_order(&mut self, order: &[u32], max_memory: usize) -> Result<(), RoadError> {
        let hierarchy = self.with_arcs(|arcs| Hierarchy::with_order(arcs, order))?;
        self.prepared = Some(Prepared::new(hierarchy, max_memory));
        Ok(())
    }

    pub(crate) fn metric(&self, prefer: Prefer) -> Option<&Metric> {
        let Prepared { hierarchy, max_memory, metrics, .. } = self.prepared.as_ref()?;
        let customise = || {
            let options = PrepareOptions { max_memory: *max_memory, ..Default::default() };
            hierarchy.customise(&self.arc_values(prefer, prefer.sides().0), &options).ok()
        };
        metrics[prefer as usize].get_or_init(customise).as_ref()
    }

    /// The metric, and along its paths the value that it does not make least.
    pub(crate) fn metric_with_sums(&self, prefer: Prefer) -> Option<(&Metric, &Sums)> {
        let metric = self.metric(prefer)?;
        let sum = || metric.sums(&self.arc_values(prefer, prefer.sides().1)).expect("one per arc");
        Some((metric, self.prepared.as_ref()?.sums[prefer as usize].get_or_init(sum)))
    }

    fn arc_values(&self, prefer: Prefer, side: usize) -> Vec<f64> {
        let of = |state| self.turns.arcs(state).map(move |arc| self.arc(state, arc, prefer)[side]);
        (0..self.turns.state_count()).flat_map(of).collect()
    }

    fn with_arcs<T>(&self, use_arcs: impl FnOnce(Arcs) -> T) -> T {
        let (tails, heads) = (&self.turns.tails(), &self.turns.heads);
        use_arcs(Arcs { nodes: self.turns.darts.len(), tails, heads })
    }
}

impl Prepared {
    fn new(hierarchy: Hierarchy, max_memory: usize) -> Self {
        Self { hierarchy, max_memory, metrics: Default::default(), sums: Default::default() }
    }

    pub fn forget_costs(&mut self) {
        *self = Self::new(self.hierarchy.clone(), self.max_memory);
    }
}
