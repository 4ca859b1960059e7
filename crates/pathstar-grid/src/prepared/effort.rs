//! Keeps the building of labels within its budget. Work is counted, never timed.

use pathstar_core::{PrepareOptions, SearchError};

use super::NoLabels;

/// A unit of work takes one to three nanoseconds, and this many are allowed for each byte of the budget.
const WORK_PER_BYTE: u64 = 20;

/// Why labels were not finished.
pub(super) enum Halt {
    /// A lighter index is to be built instead.
    Unfit(NoLabels),
    Failed(SearchError),
}

impl From<SearchError> for Halt {
    fn from(error: SearchError) -> Self {
        Self::Failed(error)
    }
}

pub(super) struct Effort<'a> {
    pub options: &'a PrepareOptions<'a>,
    pub work: u64,
}

impl Effort<'_> {
    pub fn spend(&mut self, work: u64) -> Result<(), Halt> {
        self.work += work;
        let allowed = (self.options.max_memory as u64).saturating_mul(WORK_PER_BYTE);
        if self.work <= allowed { Ok(()) } else { Err(Halt::Unfit(NoLabels::Budget)) }
    }

    /// Halts unless the budget covers this much memory.
    pub fn fit(&self, bytes: usize) -> Result<(), Halt> {
        if bytes <= self.options.max_memory { Ok(()) } else { Err(Halt::Unfit(NoLabels::Budget)) }
    }
}
