//! Turns [`Limits`] into allowances of work, so that the loop checks nothing but a counter.

use std::time::Instant;

use crate::Limits;

/// The limits of one search, with its clock started.
#[derive(Clone)]
pub struct Budget<'a> {
    limits: &'a Limits,
    deadline: Option<Instant>,
    poll_interval: u64,
    /// The count of expansions at which to stop.
    stop: u64,
}

impl<'a> Budget<'a> {
    /// Time, memory and cancellation will be checked every `poll_interval` expansions.
    #[inline]
    pub fn new(limits: &'a Limits, poll_interval: u64) -> Self {
        let deadline = limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let polls = deadline.is_some() || limits.cancel.is_some() || limits.max_memory.is_some();
        let stop = limits.max_expansions.unwrap_or(u64::MAX);
        Self { limits, deadline, poll_interval: if polls { poll_interval } else { u64::MAX }, stop }
    }

    /// Also stops once `expanded` nodes have been, in place of any earlier such pause.
    #[inline]
    pub fn pause_at(&mut self, expanded: u64) {
        self.stop = self.limits.max_expansions.unwrap_or(u64::MAX).min(expanded);
    }

    /// How many more nodes may be expanded at all.
    #[inline(always)]
    pub fn left(&self, expanded: u64) -> u64 {
        self.stop.saturating_sub(expanded)
    }

    /// How many more nodes may be expanded before asking again. Zero means stop.
    #[inline]
    pub fn allowance(&self, expanded: u64, bytes: impl FnOnce() -> usize) -> u64 {
        let Limits { max_memory, cancel, .. } = self.limits;
        let spent = max_memory.is_some_and(|most| bytes() >= most)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || cancel.as_ref().is_some_and(|cancel| cancel.is_requested());
        if spent { 0 } else { self.left(expanded).min(self.poll_interval) }
    }
}
