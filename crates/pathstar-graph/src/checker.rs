//! Tests a user's heuristic against the true costs.

use pathstar_core::engine::NodeId;

use crate::map::network::Direction;
use crate::{Directedness, Edge, EdgeIndex, Graph, GraphError, NodeIndex, Nodes};

/// An estimate may pass a cost by this share, which is rounding: 0.1 + 0.7 is below 0.8.
const TOLERANCE: f64 = 1.0 + 1e-12;

/// A node whose estimate is above the cost of its cheapest path to a goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overestimate {
    /// The node.
    pub node: NodeIndex,
    /// Its estimate.
    pub estimate: f64,
    /// The true cost.
    pub cost: f64,
}

/// An edge along which the estimate falls by more than the edge costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inconsistency {
    /// The edge.
    pub edge: EdgeIndex,
    /// The end with the higher estimate.
    pub from: NodeIndex,
    /// The end with the lower.
    pub to: NodeIndex,
    /// The edge's cost.
    pub cost: f64,
    /// The estimates at `from` and at `to`.
    pub estimates: [f64; 2],
}

/// Every fault of a heuristic, the worst first.
#[derive(Clone, Debug, PartialEq)]
pub struct HeuristicReport {
    /// With any of these, A* may miss the cheapest path.
    pub overestimates: Vec<Overestimate>,
    /// With any of these, A* may expand a node more than once.
    pub inconsistencies: Vec<Inconsistency>,
}

impl HeuristicReport {
    /// Whether the heuristic never overestimates.
    pub fn is_admissible(&self) -> bool {
        self.overestimates.is_empty()
    }

    /// Whether it is admissible, and falls along no edge by more than the edge costs.
    pub fn is_consistent(&self) -> bool {
        self.is_admissible() && self.inconsistencies.is_empty()
    }
}

impl Graph {
    /// Checks estimates of the cost to the nearest of `goals`, one for each node by index. To check
    /// a function, collect its values.
    ///
    /// ```
    /// # use pathstar_graph::{Directedness, Graph};
    /// let graph = Graph::from_edges([("s", "a", 1.0), ("a", "g", 1.0)], Directedness::Directed)?;
    /// let report = graph.check_heuristic("g", &[2.0, 50.0, 0.0])?;
    /// assert_eq!(graph.name(report.overestimates[0].node), "a");
    /// # Ok::<(), pathstar_graph::GraphError>(())
    /// ```
    ///
    /// # Errors
    /// If a goal is unknown, or an estimate is missing, negative or NaN.
    pub fn check_heuristic(
        &self,
        goals: impl Nodes,
        estimates: &[f64],
    ) -> Result<HeuristicReport, GraphError> {
        let goals = self.ids(goals)?;
        if goals.is_empty() {
            return Err(GraphError::NoEnds);
        }
        let overestimates = self.overestimates(&goals, estimates)?;
        let mut inconsistencies = Vec::new();
        let directions = if self.directedness() == Directedness::Directed { 1 } else { 2 };
        for (&Edge { from, to, cost }, edge) in self.edges().iter().zip(0..) {
            for (from, to) in [(from, to), (to, from)].into_iter().take(directions) {
                let estimates = [estimates[from as usize], estimates[to as usize]];
                if estimates[0] > (cost + estimates[1]) * TOLERANCE {
                    inconsistencies.push(Inconsistency { edge, from, to, cost, estimates });
                }
            }
        }
        let excess = |fault: &Inconsistency| fault.estimates[0] - fault.estimates[1] - fault.cost;
        inconsistencies.sort_by(|a, b| excess(b).total_cmp(&excess(a)));
        Ok(HeuristicReport { overestimates, inconsistencies })
    }

    pub(crate) fn overestimates(
        &self,
        goals: &[NodeId],
        estimates: &[f64],
    ) -> Result<Vec<Overestimate>, GraphError> {
        let (given, nodes) = (estimates.len(), self.node_count());
        if given != nodes {
            return Err(GraphError::WrongLength { what: "estimates", given, nodes });
        }
        let is_bad = |&(value, _): &(&f64, NodeIndex)| value.is_nan() || *value < 0.0;
        if let Some((&value, node)) = estimates.iter().zip(0..).find(is_bad) {
            return Err(GraphError::BadEstimate { node: self.name(node).into(), value });
        }
        let mut scratch = self.borrow_scratch();
        let costs = scratch.all_costs(self, Direction::Backward, goals).zip(0..);
        let compared = costs.map(|(cost, id)| {
            let node = self.layout.index(id);
            Overestimate { node, estimate: estimates[node as usize], cost }
        });
        let mut faults: Vec<_> = compared.filter(|it| it.estimate > it.cost * TOLERANCE).collect();
        let excess = |fault: &Overestimate| fault.estimate - fault.cost;
        faults.sort_by(|a, b| excess(b).total_cmp(&excess(a)).then(a.node.cmp(&b.node)));
        Ok(faults)
    }
}
