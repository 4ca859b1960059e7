//! Keeps searches off the I/O threads, few at a time, and within their time limit.

use std::sync::Arc;
use std::thread::available_parallelism;
use std::time::Duration;

use axum::http::StatusCode;
use pathstar::{Cancel, Limits};
use tokio::sync::{Semaphore, oneshot};

use crate::Refusal;

/// The longest that one search may run.
pub const MAX_SEARCH_TIME: Duration = Duration::from_secs(10);

/// The threads that do a server's heavy work. Clones share them.
#[derive(Clone)]
pub struct Workers {
    turns: Arc<Semaphore>,
}

impl Workers {
    /// One job at a time for each core, which also bounds the scratch memory of searches.
    pub(crate) fn new() -> Self {
        let cores = available_parallelism().map_or(1, usize::from);
        Self { turns: Arc::new(Semaphore::new(cores.max(2))) }
    }

    /// Like [`run`](Self::run), for a job that is over in microseconds. This thread hands its
    /// sockets to another and does the job, which saves waking two threads in turn.
    pub(crate) async fn run_briefly<T>(&self, job: impl FnOnce(Limits) -> T) -> Result<T, Refusal> {
        let _turn = self.turns.acquire().await?;
        let limits = Limits { timeout: Some(MAX_SEARCH_TIME), ..Limits::default() };
        Ok(tokio::task::block_in_place(|| job(limits)))
    }

    /// Runs `job` when a thread is free. Searches that use the limits it is given stop after
    /// [`MAX_SEARCH_TIME`], or as soon as the client has gone.
    ///
    /// # Errors
    /// If the job panics.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(Limits) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = self.turns.clone().acquire_owned().await?;
        // When the client goes, this future is dropped, and the receiver with it.
        let (client, _waiting) = oneshot::channel::<()>();
        let limits = Limits {
            timeout: Some(MAX_SEARCH_TIME),
            cancel: Some(Cancel::when(move || client.is_closed())),
            ..Limits::default()
        };
        let work = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            job(limits)
        });
        work.await.map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error))
    }
}
