//! Lower bounds on any graph, from the triangle inequality (Goldberg and Harrelson, 2005).
//!
//! For a landmark L, the cost from v to t is at least d(v, L) - d(t, L), and at least
//! d(L, t) - d(L, v). Costs are kept as `f32`, and the larger term of each difference is shrunk by
//! more than rounding can have added. So the bound never overestimates, though it may be a hair
//! short of consistent.

use pathstar_core::engine::NodeId;
use pathstar_core::{PrepareOptions, SearchError};

use crate::map::network::Direction;
use crate::{Directedness, Graph};

const COUNT: usize = 8;
const SHRINK: f32 = 1.0 - 4.0 * f32::EPSILON;

/// A node's cost to each landmark, and minus its cost from each: one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row {
    to: [f32; COUNT],
    minus_from: [f32; COUNT],
}

#[derive(Clone)]
pub(crate) struct Landmarks {
    rows: Vec<Row>,
    /// The cost that counts as 1 in the rows. It is that of the dearest edge, so none overflows.
    unit: f64,
}

impl Landmarks {
    pub const COUNT: usize = COUNT;

    pub fn bytes(graph: &Graph) -> usize {
        graph.node_count().saturating_mul(size_of::<Row>())
    }

    /// About how many nodes a build expands.
    #[cfg(feature = "parallel")]
    pub fn work(graph: &Graph) -> u64 {
        let directions = if graph.directedness() == Directedness::Directed { 2 } else { 1 };
        ((directions * COUNT + 1) * graph.node_count()) as u64
    }

    /// Each landmark is the node farthest from those before it, in the part of the graph around
    /// its busiest node.
    pub fn new(graph: &Graph, options: &PrepareOptions) -> Result<Self, SearchError> {
        let open_costs = graph.edges().iter().map(|edge| edge.cost).filter(|cost| cost.is_finite());
        let unit = open_costs.fold(1e-200, f64::max);
        let mut rows = vec![Row { to: [0.0; COUNT], minus_from: [0.0; COUNT] }; graph.node_count()];
        let (ids, hops) = (0..rows.len() as NodeId, &graph.network(Direction::Forward).plain);
        let hub = ids.max_by_key(|&id| hops.hops(id).len()).unwrap_or(0);
        let mut scratch = graph.borrow_scratch();
        let from_hub = scratch.all_costs(graph, Direction::Forward, &[hub]);
        let mut remoteness: Vec<f32> = from_hub
            .map(|cost| if cost.is_finite() { (cost / unit) as f32 } else { -1.0 })
            .collect();
        for slot in 0..COUNT {
            options.check()?;
            options.report(slot as f64 / COUNT as f64);
            let farthest = remoteness.iter().zip(0..).max_by(|a, b| a.0.total_cmp(b.0));
            let landmark = [farthest.map_or(hub, |(_, id)| id)];
            for (row, cost) in
                rows.iter_mut().zip(scratch.all_costs(graph, Direction::Forward, &landmark))
            {
                (row.to[slot], row.minus_from[slot]) =
                    ((cost / unit) as f32, -(cost / unit) as f32);
            }
            if graph.directedness() == Directedness::Directed {
                let costs = scratch.all_costs(graph, Direction::Backward, &landmark);
                rows.iter_mut()
                    .zip(costs)
                    .for_each(|(row, cost)| row.to[slot] = (cost / unit) as f32);
            }
            for (remoteness, row) in
                remoteness.iter_mut().zip(&rows).filter(|(far, _)| **far >= 0.0)
            {
                let gap = row.to[slot].min(-row.minus_from[slot]);
                // The hub only points to the first landmark, and keeps no other away.
                *remoteness = if slot == 0 && gap.is_finite() { gap } else { remoteness.min(gap) };
            }
        }
        Ok(Self { rows, unit })
    }

    /// The unit and, for each node by index, its costs to the landmarks and then from them.
    pub fn stored(&self, graph: &Graph) -> (f64, Vec<f32>) {
        let rows =
            (0..self.rows.len() as u32).map(|node| self.rows[graph.layout.id(node) as usize]);
        let costs = rows.flat_map(|row| [row.to, row.minus_from.map(|cost| -cost)]);
        (self.unit, costs.flatten().collect())
    }

    /// The reverse of [`stored`](Self::stored), if every edge obeys the triangle inequality.
    pub fn restore(graph: &Graph, unit: f64, costs: &[f32]) -> Option<Self> {
        let is_sound = costs.len() == graph.node_count() * 2 * COUNT
            && costs.iter().all(|&cost| cost >= 0.0)
            && unit.is_normal()
            && unit > 0.0;
        let halves = is_sound.then_some(costs.as_chunks::<COUNT>().0)?;
        let row = |id| {
            let place = 2 * graph.layout.index(id) as usize;
            Row { to: halves[place], minus_from: halves[place + 1].map(|cost| -cost) }
        };
        let rows: Vec<Row> = (0..graph.node_count() as NodeId).map(row).collect();
        let hops = &graph.network(Direction::Forward).plain;
        let is_consistent = rows.iter().zip(0..).all(|(tail, id)| {
            hops.hops(id).iter().all(|hop| {
                let (head, step) =
                    (&rows[hop.head as usize], (hop.cost / unit) as f32 + f32::MIN_POSITIVE);
                (0..COUNT).all(|slot| {
                    tail.to[slot] * SHRINK <= head.to[slot] + step
                        && -head.minus_from[slot] * SHRINK <= step - tail.minus_from[slot]
                })
            })
        });
        is_consistent.then_some(Self { rows, unit })
    }

    /// The estimate of the cost from any node to `goal`. It is infinite where no path can exist.
    #[inline]
    pub fn toward(&self, goal: NodeId) -> impl Fn(NodeId) -> f64 {
        let Row { to, minus_from } = self.rows[goal as usize];
        let minus_from = minus_from.map(|cost| cost * SHRINK);
        // Infinity minus infinity says nothing, and as NaN it loses every comparison.
        let larger = |best: f32, bound: f32| if bound > best { bound } else { best };
        move |id| {
            let row = &self.rows[id as usize];
            let bounds: [f32; COUNT] = std::array::from_fn(|slot| {
                let behind = larger(0.0, row.minus_from[slot] - minus_from[slot]);
                larger(behind, row.to[slot] * SHRINK - to[slot])
            });
            let halved: [f32; 4] =
                std::array::from_fn(|slot| larger(bounds[slot], bounds[slot + 4]));
            let best = larger(larger(halved[0], halved[2]), larger(halved[1], halved[3]));
            // The smallest floats round by a fixed amount rather than a share.
            f64::from(larger(0.0, best - f32::MIN_POSITIVE)) * self.unit
        }
    }
}

impl Graph {
    pub(crate) fn landmarks(&self) -> &Landmarks {
        let build =
            || Landmarks::new(self, &PrepareOptions::default()).expect("nothing cancels it");
        self.landmarks.get_or_init(build)
    }
}
