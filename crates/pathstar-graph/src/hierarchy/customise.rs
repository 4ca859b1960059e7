//! Puts costs on the links, and keeps those that a cheapest path can need.
//!
//! Going up, each link gets the cost of the cheapest path through lower nodes. Going down, it gets
//! that of the cheapest path of all. A link that gains in the second pass is left out. The gain
//! must be strict, so neither zero costs nor rounding let two links displace each other.

use pathstar_core::PrepareOptions;

use super::compact::MIDDLE;
use super::contraction::Contraction;
use super::metric::check_costs;
use super::{
    CompactMetric, CompactParts, Hierarchy, HierarchyError, Metric, MetricParts, NONE, SlopeParts,
};

/// A link's way `2 * link + UP` leads to its higher end, and the other way to its lower.
const UP: usize = 0;
const DOWN: usize = 1;

/// The ways that cheapest paths can need.
struct Choice<'a> {
    links: Contraction<'a>,
    kept: Vec<u32>,
    /// What each way consists of: two ways, or an arc and `NONE`.
    halves: Vec<[u32; 2]>,
}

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
        let parts = self.choose_ways(costs, options)?.number_pieces(costs.len() as u32);
        options.report(0.8);
        let metric = self.restore(costs, parts, options)?;
        options.report(1.0);
        Ok(metric)
    }

    /// Like [`customise`](Self::customise), whose errors these are, for a metric in less memory.
    pub fn customise_compactly(
        &self,
        costs: &[f64],
        options: &PrepareOptions,
    ) -> Result<CompactMetric, HierarchyError> {
        let slopes = self.choose_ways(costs, options)?.name_middles(self.0.order.len());
        options.report(0.8);
        let parts =
            CompactParts { order: self.0.order.clone(), depths: self.0.depths.clone(), slopes };
        let cost = |arc: u32, _| Some(costs[arc as usize]);
        let metric = CompactMetric::restore(self.0.order.len(), parts, cost)?;
        options.report(1.0);
        (metric.bytes() <= options.max_memory).then_some(metric).ok_or(HierarchyError::OverBudget)
    }

    fn choose_ways(
        &self,
        arc_costs: &[f64],
        options: &PrepareOptions,
    ) -> Result<Choice<'_>, HierarchyError> {
        check_costs(self, arc_costs)?;
        options.check()?;
        let links = Contraction::new(&self.0, options.max_memory)?;
        let mut costs = vec![[f64::INFINITY; 2]; links.len()];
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
        Ok(Choice { kept: kept.map(|(_, way)| way).collect(), links, halves })
    }
}

impl Choice<'_> {
    /// Whether each way is kept, or is part of one that is.
    fn needed(&self) -> Vec<bool> {
        let mut needed = vec![false; self.halves.len()];
        self.kept.iter().for_each(|&way| needed[way as usize] = true);
        for (way, &[first, second]) in self.halves.iter().enumerate().rev() {
            if needed[way] && second != NONE {
                (needed[first as usize], needed[second as usize]) = (true, true);
            }
        }
        needed
    }

    /// Numbers the shortcuts that are needed, after the arcs.
    fn number_pieces(self, arcs: u32) -> MetricParts {
        let (needed, Self { mut kept, halves, .. }) = (self.needed(), self);
        let (mut pieces, mut shortcuts) = (vec![NONE; halves.len()], Vec::new());
        for (way, &[first, second]) in halves.iter().enumerate() {
            if second == NONE {
                pieces[way] = first;
            } else if needed[way] {
                pieces[way] = arcs + shortcuts.len() as u32;
                shortcuts.push([pieces[first as usize], pieces[second as usize]]);
            }
        }
        kept.iter_mut().for_each(|way| *way = pieces[*way as usize]);
        MetricParts { shortcuts, kept }
    }

    /// Lists the ways that are needed, each as its arc or its middle node.
    fn name_middles(self, nodes: usize) -> [SlopeParts; 2] {
        let (needed, mut lower_ends) = (self.needed(), Vec::with_capacity(self.links.len()));
        let mut slopes = [(); 2].map(|()| SlopeParts { bounds: vec![0], ..Default::default() });
        for rank in 0..nodes as u32 {
            lower_ends.resize(self.links.links(rank).end, rank);
            for (side, slope) in slopes.iter_mut().enumerate() {
                for link in self.links.links(rank).filter(|link| needed[2 * link + side]) {
                    slope.depths.push(self.links.depths[link]);
                    slope.pieces.push(match self.halves[2 * link + side] {
                        [arc, NONE] => arc,
                        [first, _] => MIDDLE + lower_ends[first as usize / 2],
                    });
                }
                slope.bounds.push(slope.pieces.len() as u32);
            }
        }
        slopes
    }
}
