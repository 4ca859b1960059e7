//! The threads of `batch` and `matrix`.

use std::num::NonZeroUsize;

use rayon::ThreadPoolBuilder;

/// The library limits a larger count by the work that there is.
const MOST_STARTED_EARLY: usize = 256;

/// Starts the threads while the map loads, with this one among them, so that no search waits.
pub fn start(count: Option<NonZeroUsize>) -> Option<usize> {
    let count = count.map(usize::from);
    let pool = ThreadPoolBuilder::new().num_threads(count.unwrap_or(0).min(MOST_STARTED_EARLY));
    // If the process already has a pool, each batch starts the threads that it asks for.
    let _ = pool.use_current_thread().build_global();
    count
}
