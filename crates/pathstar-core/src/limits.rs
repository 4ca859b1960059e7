//! When a search gives up.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::SearchError;

/// Reaching any of these ends a search with [`Status::Limit`](crate::Status::Limit).
///
/// Zero means zero, and `None` means no limit.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The most that a path may cost.
    pub max_cost: Option<f64>,
    /// The most nodes to expand.
    pub max_expansions: Option<u64>,
    /// The most bytes for the nodes and the open list.
    pub max_memory: Option<usize>,
    /// The longest time to search. Only this limit reads the clock.
    pub timeout: Option<Duration>,
    /// A way to stop the search from outside.
    pub cancel: Option<Cancel>,
}

impl Limits {
    #[inline]
    pub(crate) fn check(&self) -> Result<(), SearchError> {
        match self.max_cost {
            Some(value) if value.is_nan() || value < 0.0 => {
                Err(SearchError::BadOption { option: "max-cost", expected: "zero or more", value })
            }
            _ => Ok(()),
        }
    }

    /// Refuses the limits on work, which a table of costs has no way to report.
    ///
    /// # Errors
    /// If any limit is set but `max_cost` and `cancel`.
    pub fn check_for_matrix(&self) -> Result<(), SearchError> {
        let limits_on_work = [
            ("max-expansions", self.max_expansions.is_some()),
            ("max-memory", self.max_memory.is_some()),
            ("timeout", self.timeout.is_some()),
        ];
        let reason = "a pair that it cut short would look unreachable";
        match limits_on_work.into_iter().find(|&(_, is_set)| is_set) {
            Some((limit, _)) => Err(SearchError::conflict(limit, "matrix", reason)),
            None => Ok(()),
        }
    }

    /// The highest cost that passes `max_cost`, with room for rounding: 0.1 + 0.2 is within 0.3.
    #[inline]
    pub fn cost_ceiling(&self) -> f64 {
        self.max_cost.map_or(f64::INFINITY, |cost| cost * (1.0 + 5e-10))
    }
}

/// A question that a running search asks every few hundred nodes: should it stop?
///
/// ```
/// # use pathstar_core::Cancel;
/// use std::sync::{Arc, atomic::{AtomicBool, Ordering}};
/// let flag = Arc::new(AtomicBool::new(false));
/// let cancel = Cancel::from(flag.clone());
/// flag.store(true, Ordering::Relaxed);
/// assert!(cancel.is_requested());
/// ```
#[derive(Clone)]
pub struct Cancel(Arc<dyn Fn() -> bool + Send + Sync>);

impl Cancel {
    /// Stops searches once `should_stop` returns true.
    pub fn when(should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(should_stop))
    }

    /// Asks now.
    pub fn is_requested(&self) -> bool {
        (self.0)()
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self::when(move || flag.load(Ordering::Relaxed))
    }
}

impl fmt::Debug for Cancel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Cancel")
    }
}
