//! Puts costs on the links, and keeps those that a cheapest path can need.
//!
//! Going up, each link gets the cost of the cheapest path through lower nodes. Going down, it gets
//! that of the cheapest path of all. A link that gains in the second pass is left out. The gain
//! must be strict, so neither zero costs nor rounding let two links displace each other.

use pathstar_core::PrepareOptions;

use super::contraction::Contraction;
use super::metric::check_costs;
use super::{Hierarchy, HierarchyError, Metric, MetricParts, NONE};

/// A link's way `2 * link + UP` leads to its higher end, and the other way to its lower.
const UP: usize = 0;
const DOWN: usize = 1;

impl Hierarchy {
    /// Applies a cost to each arc: zero or more, or infinity if it is closed. This takes a small
    /// part of the time that ordering does, and any number of metrics can share one hierarchy.
    ///
    /// # Errors
    /// If a cost is missing or out of range, the metric would pass `max_memory`, or on cancellation.
    pub fn customise(
        &self,
        costs: &[f64],
        options: &PrepareOptions,
    ) -> Result<Metric, HierarchyError> {
        check_costs(self, costs)?;
        options.check()?;
        let parts = self.choose_shortcuts(costs, options)?;
        options.report(0.8);
        let metric = self.restore(costs, parts, options)?;
        options.report(1.0);
        Ok(metric)
    }

    fn choose_shortcuts(
        &self,
        arc_costs: &[f64],
        options: &PrepareOptions,
    ) -> Result<MetricParts, HierarchyError> {
        let links = Contraction::new(&self.0, options.max_memory)?;
        let mut costs = vec![[f64::INFINITY; 2]; links.len()];
        // What each way consists of: two ways, or an arc and `NONE`.
        let mut halves = vec![[NONE; 2]; 2 * links.len()];
        for ((&[tail, head], &cost), arc) in self.0.arcs.iter().zip(arc_costs).zip(0..) {
            if tail != head {
                let link = links.link(tail.min(head), tail.max(head));
                let way = if tail < head { UP } else { DOWN };
                if cost < costs[link][way] {
                    (costs[link][way], halves[2 * link + way]) = (cost, [arc, NONE]);
                }
            }
        }
        let ranks = 0..self.0.order.len() as u32;
        links.triangles(ranks.clone(), options, |[to_middle, to_high, top]| {
            for (way, descent, ascent) in [(UP, to_middle, to_high), (DOWN, to_high, to_middle)] {
                let cost = costs[descent][DOWN] + costs[ascent][UP];
                if cost < costs[top][way] {
                    costs[top][way] = cost;
                    halves[2 * top + way] = [(2 * descent + DOWN) as u32, (2 * ascent + UP) as u32];
                }
            }
        })?;
        options.report(0.4);
        let mut least = costs.clone();
        let lesser = |a: f64, b: f64| if a < b { a } else { b };
        links.triangles(ranks.rev(), options, |[to_middle, to_high, top]| {
            let ([up, down], middle, high) = (least[top], costs[to_middle], costs[to_high]);
            for (link, [ascent, descent]) in [
                (to_high, [middle[UP] + up, middle[DOWN] + down]),
                (to_middle, [high[UP] + down, high[DOWN] + up]),
            ] {
                least[link] = [lesser(ascent, least[link][UP]), lesser(descent, least[link][DOWN])];
            }
        })?;
        let pairs = costs.as_flattened().iter().zip(least.as_flattened());
        let kept = pairs.zip(0..).filter(|((cost, least), _)| cost == least && cost.is_finite());
        Ok(number_pieces(kept.map(|(_, way)| way).collect(), &halves, arc_costs.len() as u32))
    }
}

/// Numbers the shortcuts that the ways in `kept` are made of, after the arcs.
fn number_pieces(mut kept: Vec<u32>, halves: &[[u32; 2]], arcs: u32) -> MetricParts {
    let mut pieces = vec![NONE; halves.len()];
    kept.iter().for_each(|&way| pieces[way as usize] = 0);
    for (way, &[first, second]) in halves.iter().enumerate().rev() {
        if pieces[way] != NONE && second != NONE {
            (pieces[first as usize], pieces[second as usize]) = (0, 0);
        }
    }
    let mut shortcuts = Vec::new();
    for (way, &[first, second]) in halves.iter().enumerate() {
        if second == NONE {
            pieces[way] = first;
        } else if pieces[way] != NONE {
            pieces[way] = arcs + shortcuts.len() as u32;
            shortcuts.push([pieces[first as usize], pieces[second as usize]]);
        }
    }
    kept.iter_mut().for_each(|way| *way = pieces[*way as usize]);
    MetricParts { shortcuts, kept }
}
