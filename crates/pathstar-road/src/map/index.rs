//! Finds segments by place, in a packed R-tree on the Mercator plane.

use std::ops::Range;

use static_aabb2d_index::{Control, StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use super::network::Network;
use crate::{LonLat, geo};

/// Smaller than the library's default, which halves the work of a nearest-neighbour search.
const NODE_SIZE: usize = 8;

/// The most points of a way that share a box. Boxes would otherwise outweigh the roads.
const RUN: usize = 10;

/// Single precision is off by less than this share, so boxes and bounds allow for it.
const SLACK: f64 = 1.0 / (1 << 21) as f64;

pub(crate) struct SegmentIndex {
    tree: StaticAABB2DIndex<f32>,
    /// The first point of each box's run, and then the end of the last.
    firsts: Vec<u32>,
}

/// The point of a segment that is nearest to another.
#[derive(Clone, Copy)]
pub(crate) struct Foot {
    pub edge: u32,
    pub segment: usize,
    pub share: f64,
    squared_gap: f64,
}

impl SegmentIndex {
    pub fn new(network: &Network) -> Self {
        let (mut firsts, mut edge) = (Vec::new(), 0);
        for edges in network.edge_ways.chunk_by(|a, b| a == b) {
            let [first, end] = [edge, edge + edges.len()].map(|it| network.first_points[it]);
            firsts.extend((first..end - 1).step_by(RUN));
            edge += edges.len();
        }
        let mut builder = StaticAABB2DIndexBuilder::new_with_node_size(firsts.len(), NODE_SIZE);
        firsts.push(network.points.len() as u32);
        firsts.shrink_to_fit();
        for run in firsts.windows(2) {
            let ends = segments(network, run[0]..run[1]).flat_map(|(_, it)| [it, it + 1]);
            // A run may hold only the gap between two edges, and needs a box all the same.
            let points = ends.chain([run[0] as usize]).map(|it| network.point(it));
            let [west, south, east, north] = widened(geo::bounds(points));
            builder.add(west, south, east, north);
        }
        Self { tree: builder.build().expect("the count is right"), firsts }
    }

    fn run(&self, item: usize) -> Range<u32> {
        self.firsts[item]..self.firsts[item + 1]
    }

    /// The `count` nearest segments that `suits` accepts, nearest first.
    pub fn nearest(
        &self,
        network: &Network,
        point: LonLat,
        count: usize,
        suits: impl Fn(u32, usize) -> bool,
    ) -> Vec<Foot> {
        let (at, mut feet) = (geo::mercator(point), Vec::<Foot>::new());
        self.tree.visit_neighbors(at[0] as f32, at[1] as f32, &mut |item: usize, least: f32| {
            let least = f64::from(least) * (1.0 - 4.0 * SLACK);
            if feet.len() == count && feet.last().is_none_or(|last| last.squared_gap < least) {
                return Control::Break(());
            }
            let mut last = (usize::MAX, [0.0; 2]);
            for (edge, segment) in segments(network, self.run(item)).filter(|it| suits(it.0, it.1))
            {
                let plane = |point| geo::mercator(network.point(point));
                let start = if last.0 == segment { last.1 } else { plane(segment) };
                last = (segment + 1, plane(segment + 1));
                let (share, squared_gap) = geo::project(at, start, last.1);
                let place = feet
                    .partition_point(|it| (it.squared_gap, it.segment) < (squared_gap, segment));
                feet.insert(place, Foot { edge, segment, share, squared_gap });
                feet.truncate(count);
            }
            Control::Continue
        });
        feet
    }

    /// The edge and the segment of all that may lie in a box.
    pub fn within(
        &self,
        network: &Network,
        corners: [LonLat; 2],
    ) -> impl Iterator<Item = (u32, usize)> {
        let [west, south, east, north] = widened(corners);
        let found = self.tree.query_iter(west, south, east, north);
        found.flat_map(|item| segments(network, self.run(item)))
    }
}

/// The edge and the index of each segment that begins at one of these points.
fn segments(network: &Network, points: Range<u32>) -> impl Iterator<Item = (u32, usize)> {
    let firsts = &network.first_points;
    let mut edge = firsts.partition_point(|&first| first <= points.start) - 1;
    points.filter_map(move |point| {
        edge += usize::from(point == firsts[edge + 1]);
        (point + 1 < firsts[edge + 1]).then_some((edge as u32, point as usize))
    })
}

/// A box on the plane that surely holds the one between these corners.
fn widened(corners: [LonLat; 2]) -> [f32; 4] {
    let [low, high] = corners.map(geo::mercator);
    let moved = |value: f64, sign: f64| (value + sign * SLACK * (value.abs() + 1e-6)) as f32;
    [moved(low[0], -1.0), moved(low[1], -1.0), moved(high[0], 1.0), moved(high[1], 1.0)]
}
