//! Finds segments by place, in a packed R-tree on the Mercator plane.

use static_aabb2d_index::{Control, StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use super::network::Network;
use crate::{LonLat, geo};

/// Smaller than the library's default, which halves the work of a nearest-neighbour search.
const NODE_SIZE: usize = 8;

pub(crate) struct SegmentIndex {
    tree: StaticAABB2DIndex<f64>,
    /// Each item's edge and segment.
    items: Vec<[u32; 2]>,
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
        let count = network.points.len() - network.edge_ways.len();
        let mut builder = StaticAABB2DIndexBuilder::new_with_node_size(count, NODE_SIZE);
        let mut items = Vec::with_capacity(count);
        for edge in 0..network.edge_count() {
            let mut last = geo::mercator(network.point(network.segments(edge).start));
            for segment in network.segments(edge) {
                let next = geo::mercator(network.point(segment + 1));
                let [low, high] = geo::bounds([last, next]);
                builder.add(low[0], low[1], high[0], high[1]);
                items.push([edge, segment as u32]);
                last = next;
            }
        }
        Self { tree: builder.build().expect("the count is right"), items }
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
        self.tree.visit_neighbors(at[0], at[1], &mut |item: usize, least: f64| {
            if feet.len() == count && feet.last().is_none_or(|last| last.squared_gap <= least) {
                return Control::Break(());
            }
            let (edge, segment) = (self.items[item][0], self.items[item][1] as usize);
            if suits(edge, segment) {
                let [a, b] = [segment, segment + 1].map(|it| geo::mercator(network.point(it)));
                let (share, squared_gap) = geo::project(at, a, b);
                let place = feet.partition_point(|foot| foot.squared_gap <= squared_gap);
                feet.insert(place, Foot { edge, segment, share, squared_gap });
                feet.truncate(count);
            }
            Control::Continue
        });
        feet
    }

    /// The edge and the segment of all that may lie in a box.
    pub fn within(&self, corners: [LonLat; 2]) -> impl Iterator<Item = (u32, usize)> {
        let [low, high] = corners.map(geo::mercator);
        let found = self.tree.query_iter(low[0], low[1], high[0], high[1]);
        found.map(|item| (self.items[item][0], self.items[item][1] as usize))
    }
}
