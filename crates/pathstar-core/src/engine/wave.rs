//! Expanding several nodes together.
//!
//! One at a time, each expansion waits for the last one's result and mispredicts its own branches.
//! A *wave* takes nodes of about equal priority through each stage in turn (pop, expand, record,
//! estimate, push), so every stage is a tight loop without such branches. That doubles the speed
//! on grids. It needs a queue in rough order, and a search that may reopen nodes.

use wide::f64x4;

use super::NodeId;

/// The most nodes in a wave.
pub const MAX_WAVE: usize = 32;

/// The most offers that one wave may make.
pub const MAX_OFFERS: usize = 8 * MAX_WAVE;

/// The nodes that gained from a wave, on their way to the open list.
pub struct Gainers {
    pub(super) ids: [NodeId; MAX_OFFERS],
    /// The rank of each one's cost and then, once the guide has been over it, its `f`.
    pub(super) values: [u64; MAX_OFFERS],
    pub(super) len: usize,
}

impl Default for Gainers {
    fn default() -> Self {
        Self { ids: [0; _], values: [0; _], len: 0 }
    }
}

impl Gainers {
    /// The nodes.
    #[inline(always)]
    pub fn ids(&self) -> &[NodeId] {
        &self.ids[..self.len]
    }

    /// Adds each node's estimate to its `f64` cost, four at a time. The last four may include
    /// ids left from earlier waves, whose results are ignored.
    #[inline(always)]
    pub fn add_estimates(&mut self, estimates: impl Fn([NodeId; 4]) -> f64x4) {
        let blocks = self.ids.as_chunks().0.iter().zip(self.values.as_chunks_mut::<4>().0);
        for (ids, values) in blocks.take(self.len.div_ceil(4)) {
            *values = bytemuck::cast(bytemuck::cast::<_, f64x4>(*values) + estimates(*ids));
        }
    }

    /// Leaves out the nodes whose `f64` value is above `most`, and says whether there were any.
    #[inline]
    pub fn drop_above(&mut self, most: f64) -> bool {
        let is_within = |value: u64| f64::from_bits(value) <= most;
        if self.values[..self.len].iter().fold(true, |all, &value| all & is_within(value)) {
            return false;
        }
        let mut kept = 0;
        for index in 0..self.len {
            let (id, value) = (self.ids[index], self.values[index]);
            (self.ids[kept % MAX_OFFERS], self.values[kept % MAX_OFFERS]) = (id, value);
            kept += usize::from(is_within(value));
        }
        self.len = kept;
        true
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = (NodeId, u64)> {
        self.ids[..self.len].iter().copied().zip(self.values.iter().copied())
    }
}
