//! Gathers the offers of a wave of nodes without a branch on their degrees or their gains, neither
//! of which can be predicted.

use pathstar_core::SearchError;
use pathstar_core::engine::{DenseStore, Expand, MAX_OFFERS, MAX_WAVE, NodeId, Sink, Store};

use super::{GraphSearch, Moves};
use crate::map::adjacency::Adjacency;

/// Hops are listed in blocks of this many, whatever the degree; the surplus is overwritten.
const BLOCK: u32 = 4;

/// A gain below this share is rounding, and would only start a ripple of repeated work.
const NOISE: f64 = 1.0 + 64.0 * f64::EPSILON;

/// Room for the offers of one wave.
struct Offers {
    /// A node, and one of its hops by its place among all.
    hops: [(NodeId, u32); MAX_OFFERS + BLOCK as usize],
    len: usize,
    gains: [(NodeId, f64, NodeId); MAX_OFFERS],
}

impl Offers {
    #[inline(always)]
    fn add(
        &mut self,
        id: NodeId,
        adjacency: &Adjacency,
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        let mut places = adjacency.places(id);
        loop {
            if self.len + BLOCK as usize > MAX_OFFERS {
                self.make(adjacency, sink)?;
            }
            let block: [_; BLOCK as usize] =
                std::array::from_fn(|next| (id, places.start + next as u32));
            self.hops[self.len..][..BLOCK as usize].copy_from_slice(&block);
            self.len += (places.end - places.start).min(BLOCK) as usize;
            places.start += BLOCK;
            if places.is_empty() {
                return Ok(());
            }
        }
    }

    /// Hands those that gain to the search, and forgets them all.
    #[inline(never)]
    fn make(
        &mut self,
        adjacency: &Adjacency,
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        let (store, hops, mut count) = (sink.store(), adjacency.all(), 0);
        for &(id, place) in &self.hops[..std::mem::take(&mut self.len)] {
            let hop = &hops[place as usize];
            let cost = store.cost(id) + hop.cost;
            self.gains[count % MAX_OFFERS] = (hop.head, cost, id);
            count += usize::from(cost * NOISE < store.cost(hop.head));
        }
        sink.offer_all(count, |index| self.gains[index % MAX_OFFERS])
    }
}

/// How finely a search's queue sorts, in buckets to the cost of a typical hop. Wide buckets fill
/// the waves, and narrow ones waste less on the way to a near goal.
#[derive(Clone, Copy)]
pub(super) enum Grain {
    Coarse = 8,
    Fine = 32,
}

/// Moves that come in waves, once their search has been given buckets.
pub(super) struct InWaves<'a> {
    moves: Moves<'a>,
    offers: Offers,
    has_buckets: bool,
}

impl<'a> InWaves<'a> {
    #[inline]
    pub fn new(moves: Moves<'a>) -> Self {
        let offers = Offers { hops: [(0, 0); _], len: 0, gains: [(0, 0.0, 0); _] };
        Self { moves, offers, has_buckets: false }
    }

    /// Gives an empty search buckets that suit these moves, for priorities from `lowest` up.
    pub fn use_buckets(&mut self, search: &mut GraphSearch, grain: Grain, lowest: f64) {
        let lowest = if lowest.is_finite() { lowest } else { 0.0 };
        search.queue.use_buckets(f64::from(grain as u8) / self.moves.typical_cost, lowest);
        self.has_buckets = true;
    }
}

impl Expand<DenseStore> for InWaves<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        id: NodeId,
        cost: f64,
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        self.moves.expand(id, cost, sink)
    }

    /// A short search runs straight on, one node at a time.
    #[inline(always)]
    fn wave(&self, expanded: u64) -> usize {
        if expanded < 256 || !self.has_buckets {
            1
        } else {
            (expanded / 32).min(MAX_WAVE as u64) as usize
        }
    }

    #[inline(always)]
    fn expand_wave(
        &mut self,
        ids: &[NodeId],
        sink: &mut impl Sink<DenseStore>,
    ) -> Result<(), SearchError> {
        let adjacency = self.moves.skeleton;
        for &id in ids {
            match self.moves.is_ordinary(id) {
                true => self.offers.add(id, adjacency, sink)?,
                false => self.moves.expand_filtered(id, sink.store().cost(id), sink)?,
            }
        }
        self.offers.make(adjacency, sink)
    }
}
