//! The threads of `find_many`.
//!
//! They live for one call. Rayon's global pool is never started, because a forked process would
//! inherit it without its threads, and hang.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::available_parallelism;

use pathstar::{Batch, Cancel, SearchError};
use pyo3::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use crate::errors::Raise;
use crate::interrupt::{self, Stoppable};

/// A mistyped count must not start millions.
const MAX_THREADS: usize = 1024;

pub struct BatchOptions {
    pub threads: Option<usize>,
    pub paths: bool,
}

/// A matrix has no paths to keep.
#[derive(Default)]
pub struct Threads(pub BatchOptions);

impl Default for BatchOptions {
    fn default() -> Self {
        let Batch { threads, paths, .. } = Batch::default();
        Self { threads, paths }
    }
}

impl BatchOptions {
    /// Runs that many `queries` under `options`, which Ctrl-C stops inside [`interrupt::watch`].
    pub fn search<O: Stoppable, T: Send, E: Raise + Send>(
        &self,
        queries: usize,
        options: O,
        search: impl FnOnce(&O, &Batch) -> Result<T, E> + Send,
    ) -> PyResult<T> {
        self.run(queries, |batch, cancel| search(&options.stopped_by(cancel), batch))
    }

    /// The same for any work that takes a [`Cancel`].
    pub fn run<T: Send, E: Raise + Send>(
        &self,
        queries: usize,
        work: impl FnOnce(&Batch, Cancel) -> Result<T, E> + Send,
    ) -> PyResult<T> {
        let threads = self.threads.unwrap_or_else(|| available_parallelism().map_or(1, Into::into));
        let threads = threads.min(queries.clamp(1, MAX_THREADS));
        let batch = Batch { threads: Some(threads), paths: self.paths, progress: None };
        if threads <= 1 {
            return work(&batch, interrupt::CANCEL.clone()).map_err(Raise::raise);
        }
        let stop = Arc::new(AtomicBool::new(false));
        let (cancel, mut outcome) = (Cancel::from(stop.clone()), None);
        // Only the calling thread can run signal handlers, so it watches while the others work.
        let supervise = |pool: &ThreadPool| {
            let (working, finished) = mpsc::channel::<()>();
            pool.in_place_scope(|scope| {
                scope.spawn(|_| {
                    let _until_done = working;
                    outcome = Some(work(&batch, cancel));
                });
                while finished.recv_timeout(interrupt::INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    stop.store(interrupt::is_interrupted(), Ordering::Relaxed);
                }
            })
        };
        ThreadPoolBuilder::new()
            .num_threads(threads)
            .build_scoped(ThreadBuilder::run, supervise)
            .map_err(|error| SearchError::Threads(error.to_string()).raise())?;
        outcome.expect("the scope waits for its task").map_err(Raise::raise)
    }
}
