//! Prepared graphs: which index a graph gets, and what an edit does to it.
//!
//! Invariant: a hierarchy gives only paths on which no cost has changed since it was customised,
//! and is not used at all while any edge is cheaper than it was then.

mod stored;
mod summary;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use pathstar_core::PrepareOptions;

pub use self::stored::StoredGraphIndex;
pub use self::summary::{GraphIndex, NoHierarchy, PreparedGraph};
use crate::hierarchy::{Arcs, Hierarchy, HierarchyError, Metric};
use crate::search::Landmarks;
use crate::{Directedness, EdgeIndex, Graph, GraphError, GraphHeuristic, GraphOptions};

/// The shares of a build that are done after ordering, and after customising.
const STAGES: [f64; 2] = [0.7, 0.9];

/// How many queries show whether landmarks help.
const TRIALS: u64 = 16;

#[derive(Clone)]
pub(crate) enum Index {
    Hierarchy(Customised),
    /// They lie in [`Graph::landmarks`].
    Landmarks {
        are_default: bool,
    },
}

/// A metric, and how the graph has strayed from it.
#[derive(Clone)]
pub(crate) struct Customised {
    pub metric: Arc<Metric>,
    max_memory: usize,
    /// The cost in the metric of each edge that now has another.
    former_costs: BTreeMap<EdgeIndex, f64>,
    /// How many of those edges are now cheaper.
    cheaper: usize,
}

impl Customised {
    fn new(metric: Metric, max_memory: usize) -> Self {
        Self { metric: Arc::new(metric), max_memory, former_costs: BTreeMap::new(), cheaper: 0 }
    }

    pub fn is_exact(&self) -> bool {
        self.former_costs.is_empty()
    }

    pub fn has_changed(&self, edge: EdgeIndex) -> bool {
        self.former_costs.contains_key(&edge)
    }

    fn note_new_cost(&mut self, edge: EdgeIndex, old: f64, new: f64) {
        let former = self.former_costs.remove(&edge).unwrap_or(old);
        self.cheaper = self.cheaper + usize::from(new < former) - usize::from(old < former);
        if new != former {
            self.former_costs.insert(edge, former);
        }
    }
}

impl Graph {
    /// Builds a contraction hierarchy or, where none fits the budget, landmarks. Queries under
    /// `Algorithm::Auto` then use the index, and stay exact. After costs are edited, calling this
    /// again keeps the order of the nodes, and takes a fraction of the time.
    ///
    /// ```
    /// # use pathstar_core::{Engine, PrepareOptions};
    /// # use pathstar_graph::{Directedness, Graph};
    /// let roads = [("s", "g", 100.0), ("s", "a", 30.0), ("a", "g", 30.0)];
    /// let mut graph = Graph::from_edges(roads, Directedness::Directed)?;
    /// println!("{}", graph.prepare(&PrepareOptions::default())?);
    /// let route = graph.find("s", "g")?;
    /// assert_eq!((route.cost, route.engine), (Some(60.0), Engine::Hierarchy));
    /// # Ok::<(), pathstar_graph::GraphError>(())
    /// ```
    ///
    /// # Errors
    /// Only if it is cancelled, or cannot start its threads. The graph is then unchanged.
    pub fn prepare(&mut self, options: &PrepareOptions) -> Result<PreparedGraph, GraphError> {
        options.check()?;
        let (index, no_hierarchy) = match self.build_metric(options) {
            Ok(metric) => {
                (Some(Index::Hierarchy(Customised::new(metric, options.max_memory))), None)
            }
            Err(HierarchyError::Search(error)) => return Err(error.into()),
            Err(HierarchyError::NoSmallSeparators) => {
                (self.build_landmarks(options)?, Some(NoHierarchy::Separators))
            }
            Err(_) => (self.build_landmarks(options)?, Some(NoHierarchy::Budget)),
        };
        self.index = index;
        options.report(1.0);
        Ok(PreparedGraph { index: self.index(), no_hierarchy })
    }

    /// The index in use, if the graph has been prepared and no edit has set the index aside.
    pub fn index(&self) -> Option<GraphIndex> {
        match *self.index.as_ref()? {
            Index::Hierarchy(_) => self.hierarchy().map(|Customised { metric, .. }| {
                GraphIndex::Hierarchy { shortcuts: metric.shortcuts(), bytes: metric.bytes() }
            }),
            Index::Landmarks { are_default } => {
                let (count, bytes) = (Landmarks::COUNT, Landmarks::bytes(self));
                Some(GraphIndex::Landmarks { count, bytes, are_default })
            }
        }
    }

    /// The hierarchy, if its costs are still lower bounds.
    #[inline]
    pub(crate) fn hierarchy(&self) -> Option<&Customised> {
        match &self.index {
            Some(Index::Hierarchy(customised)) if customised.cheaper == 0 => Some(customised),
            _ => None,
        }
    }

    pub(crate) fn revise_index(&mut self, edge: EdgeIndex, old: f64, new: f64) {
        self.landmarks.take();
        match &mut self.index {
            Some(Index::Hierarchy(customised)) => customised.note_new_cost(edge, old, new),
            other => *other = None,
        }
    }

    /// The hierarchy's arcs are the edges or, if those are undirected, each edge and its reverse.
    pub(crate) fn arcs_per_edge(&self) -> usize {
        1 + usize::from(self.directedness() == Directedness::Undirected)
    }

    fn with_arcs<T>(&self, build: impl FnOnce(Arcs) -> T) -> T {
        let (count, room) = (self.arcs_per_edge(), self.arcs_per_edge() * self.edges().len());
        let (mut tails, mut heads) = (Vec::with_capacity(room), Vec::with_capacity(room));
        for edge in self.edges() {
            tails.extend([edge.from, edge.to].into_iter().take(count));
            heads.extend([edge.to, edge.from].into_iter().take(count));
        }
        build(Arcs { nodes: self.node_count(), tails: &tails, heads: &heads })
    }

    fn arc_costs(&self) -> Vec<f64> {
        match self.directedness() {
            Directedness::Directed => self.edges().iter().map(|edge| edge.cost).collect(),
            Directedness::Undirected => {
                self.edges().iter().flat_map(|edge| [edge.cost; 2]).collect()
            }
        }
    }

    fn build_metric(&self, options: &PrepareOptions) -> Result<Metric, HierarchyError> {
        let hierarchy = match &self.index {
            Some(Index::Hierarchy(earlier)) => earlier.metric.hierarchy().clone(),
            _ => in_stage(options, [0.0, STAGES[0]], |options| {
                let points = self.coordinates().map(|known| &known.points[..]);
                self.with_arcs(|arcs| Hierarchy::new(arcs, points, options))
            })?,
        };
        in_stage(options, STAGES, |options| hierarchy.customise(&self.arc_costs(), options))
    }

    fn build_landmarks(&mut self, options: &PrepareOptions) -> Result<Option<Index>, GraphError> {
        if Landmarks::bytes(self) > options.max_memory || self.node_count() == 0 {
            return Ok(None);
        }
        let landmarks =
            in_stage(options, [STAGES[1], 1.0], |options| Landmarks::new(self, options))?;
        (self.landmarks, self.index) = (OnceLock::from(landmarks), None);
        // Where every node is near every other, a search from both ends beats them.
        let work = |heuristic: GraphHeuristic| {
            let (options, nodes) = (GraphOptions::from(heuristic), self.node_count() as u64);
            let node = |draw: u64| (draw * 0x9E37_79B1 % nodes) as u32;
            let routes =
                (0..TRIALS).map(|draw| self.find_with(node(draw), node(draw + TRIALS), &options));
            routes.map(|route| Ok(route?.expanded)).sum::<Result<u64, GraphError>>()
        };
        let are_default = 2 * work(GraphHeuristic::Landmarks)? < work(GraphHeuristic::Auto)?;
        Ok(Some(Index::Landmarks { are_default }))
    }
}

/// Runs a stage whose progress fills one stretch of the whole.
fn in_stage<T>(
    options: &PrepareOptions,
    [from, to]: [f64; 2],
    stage: impl FnOnce(&PrepareOptions) -> T,
) -> T {
    let report = |share: f64| options.report((from + (to - from) * share).min(to));
    stage(&PrepareOptions { progress: Some(&report), ..options.clone() })
}
