//! Chooses the threshold of each depth-first probe.
//!
//! Textbook IDA* goes to the lowest `f` that the last probe cut off. Where costs are diverse, that
//! admits one node a probe. So when the work fails to double, higher thresholds are tried under a
//! budget, by doubling the stride and then bisecting, until it does (Helmert, Lattimore, Lelis,
//! Orseau and Sturtevant, "Iterative budgeted exponential search", 2019).
//!
//! Every `f` here is a [`Priority::f`](crate::engine::Priority), so integers stay exact.

/// A probe on a guessed threshold may do this many times the last round's work.
const GUESS_BUDGET: u64 = 8;

pub(super) struct Thresholds {
    /// The lowest `f` that no finished probe has covered: a bound on the answer.
    pub floor: u64,
    /// How far the next probe goes.
    pub threshold: u64,
    /// The expansions of the last round.
    work: u64,
    /// How far above the floor to guess.
    stride: u64,
    /// A threshold that ran out of budget in this round.
    too_high: Option<u64>,
}

impl Thresholds {
    pub fn new() -> Self {
        Self { floor: 0, threshold: 0, work: 0, stride: 0, too_high: None }
    }

    /// The most nodes that the next probe may expand.
    pub fn budget(&self) -> u64 {
        if self.threshold == self.floor { u64::MAX } else { self.work.saturating_mul(GUESS_BUDGET) }
    }

    /// The probe finished, and cut off nothing below `floor`. No guess will pass `most`.
    pub fn finished(&mut self, expanded: u64, floor: u64, most: u64) {
        let is_cornered = self.too_high.is_some() && self.threshold == self.floor;
        let gap = floor - self.threshold;
        self.floor = floor;
        if expanded / 2 >= self.work || is_cornered {
            self.work = expanded.max(self.work.saturating_mul(2));
            (self.threshold, self.stride, self.too_high) = (floor, self.stride / 4, None);
        } else if let Some(too_high) = self.too_high {
            self.bisect(too_high);
        } else {
            self.stride = self.stride.saturating_mul(2).max(gap);
            self.threshold = floor.saturating_add(self.stride).min(most);
            self.stride = self.threshold - floor;
        }
    }

    /// The probe ran out of budget, having expanded no `f` above `highest`.
    pub fn overran(&mut self, highest: u64) {
        self.too_high = Some(highest);
        self.bisect(highest);
    }

    fn bisect(&mut self, too_high: u64) {
        self.threshold = self.floor + too_high.saturating_sub(self.floor) / 2;
    }
}
