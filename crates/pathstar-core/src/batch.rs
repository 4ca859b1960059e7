//! Many independent queries, spread over threads.

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::SearchError;

/// How to run many queries. Answers come in input order, whatever the number of threads.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// How many threads to use. `None` takes rayon's current pool, by default one per core.
    pub threads: Option<usize>,
    /// Whether to keep the paths. Without them only the costs are returned.
    pub paths: bool,
    /// Called once for each finished query, from any thread.
    pub progress: Option<&'a (dyn Fn() + Sync)>,
}

impl Default for Batch<'_> {
    fn default() -> Self {
        Self { threads: None, paths: true, progress: None }
    }
}

impl Batch<'_> {
    /// Answers each query, with one `workspace` for each run of queries on a thread.
    ///
    /// # Errors
    /// That of the first query to fail, in input order; or if `threads` is zero.
    pub fn run<Q: Sync, W, A: Send, E: Send + From<SearchError>>(
        &self,
        queries: &[Q],
        workspace: impl Fn() -> W + Sync,
        answer: impl Fn(&mut W, &Q) -> Result<A, E> + Sync,
    ) -> Result<Vec<A>, E> {
        let answer = |workspace: &mut W, query: &Q| {
            let answer = answer(workspace, query);
            if let Some(progress) = self.progress {
                progress();
            }
            answer
        };
        let threads = self.threads.unwrap_or_else(rayon::current_num_threads);
        if threads == 0 {
            let (option, expected) = ("threads", "1 or more");
            return Err(SearchError::BadOption { option, expected, value: 0.0 }.into());
        }
        let threads = threads.min(queries.len()).min(MAX_THREADS);
        if threads <= 1 {
            let mut workspace = workspace();
            return queries.iter().map(|query| answer(&mut workspace, query)).collect();
        }
        // Queries differ a thousandfold in cost, so short runs keep every thread busy to the end.
        let run_length = (queries.len() / (threads * 128)).max(1);
        let in_parallel = || -> Vec<Result<A, E>> {
            queries.par_iter().with_max_len(run_length).map_init(&workspace, answer).collect()
        };
        let answers = if self.threads.is_none_or(|count| count == rayon::current_num_threads()) {
            in_parallel()
        } else {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            pool.map_err(|error| SearchError::Threads(error.to_string()))?.install(in_parallel)
        };
        answers.into_iter().collect()
    }
}

/// Each thread holds scratch memory, so a mistyped count must not start millions.
const MAX_THREADS: usize = 1024;
