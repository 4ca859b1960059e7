//! What building an index has in common on every kind of map.

use crate::{Cancel, SearchError};

/// How to prepare a map. The index depends on `max_memory` alone, never on threads or time.
#[derive(Clone)]
pub struct PrepareOptions<'a> {
    /// The most bytes for the index; by default 200 MB. It also bounds the work of building.
    pub max_memory: usize,
    /// How many threads to use, with the `parallel` feature. By default one per core.
    pub threads: Option<usize>,
    /// Called now and then with the share that is done, which rises from 0 to 1.
    pub progress: Option<&'a (dyn Fn(f64) + Sync)>,
    /// A way to stop from outside. The map then stays as it was.
    pub cancel: Option<Cancel>,
}

impl Default for PrepareOptions<'_> {
    fn default() -> Self {
        Self { max_memory: 200_000_000, threads: None, progress: None, cancel: None }
    }
}

/// For the crates that build indexes.
#[doc(hidden)]
impl PrepareOptions<'_> {
    /// Tells the caller how much is done.
    pub fn report(&self, share: f64) {
        if let Some(progress) = self.progress {
            progress(share);
        }
    }

    /// Fails if the options are out of range, or the caller wants to stop.
    pub fn check(&self) -> Result<(), SearchError> {
        if self.threads == Some(0) {
            Err(SearchError::BadOption { option: "threads", expected: "1 or more", value: 0.0 })
        } else if self.cancel.as_ref().is_some_and(Cancel::is_requested) {
            Err(SearchError::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Does two jobs, side by side if it may.
    pub fn join<A, B: Send>(
        &self,
        first: impl FnOnce() -> A,
        second: impl Fn() -> B + Sync,
    ) -> (A, B) {
        if !cfg!(feature = "parallel") || self.threads == Some(1) {
            return (first(), second());
        }
        // A thread of its own, since merely opening a file should leave no pool behind.
        std::thread::scope(|scope| {
            let other = std::thread::Builder::new().spawn_scoped(scope, &second);
            let first = first();
            match other.map(|other| other.join()) {
                Ok(joined) => (first, joined.unwrap_or_else(|why| std::panic::resume_unwind(why))),
                Err(_) => (first, second()),
            }
        })
    }

    /// Does independent jobs, on several threads if it may, and gives their results in order.
    pub fn run<J: Sync, R: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(&J) -> R + Sync,
    ) -> Result<Vec<R>, SearchError> {
        let work = |job: &J| self.check().map(|()| work(job));
        #[cfg(feature = "parallel")]
        return crate::Batch { threads: self.threads, ..Default::default() }.run(
            jobs,
            || (),
            |(), job| work(job),
        );
        #[cfg(not(feature = "parallel"))]
        jobs.iter().map(work).collect()
    }
}
