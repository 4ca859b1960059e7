//! Ctrl-C during a search that has released the GIL.
//!
//! Python only notes a signal, and runs its handler later with the GIL held. So a long search takes
//! the GIL back now and then. An exception from a handler cancels the search and is raised after it.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use pathstar::roads::RoadOptions;
use pathstar::{Cancel, GraphOptions, GridOptions, SearchOptions};
use pyo3::prelude::*;

/// Taking the GIL from a busy thread costs 5 ms, so this is as often as a search can afford.
pub const INTERVAL: Duration = Duration::from_millis(50);

/// Even the clock is too slow to read in every one-step query.
const POLLS_PER_CLOCK_READING: u32 = 16;

/// Stops the searches of the thread that runs inside [`watch`].
pub static CANCEL: LazyLock<Cancel> = LazyLock::new(|| Cancel::when(|| WATCH.with(Watch::poll)));

/// The options of a query on any kind of map.
pub trait Stoppable: Sized + Send {
    fn search(&mut self) -> &mut SearchOptions;

    fn stopped_by(mut self, cancel: Cancel) -> Self {
        self.search().limits.cancel = Some(cancel);
        self
    }

    /// The same options, for a search that Ctrl-C stops inside [`watch`].
    fn interruptible(self) -> Self {
        self.stopped_by(CANCEL.clone())
    }
}

macro_rules! stoppable {
    ($($options:ty),*) => {$(
        impl Stoppable for $options {
            fn search(&mut self) -> &mut SearchOptions {
                &mut self.search
            }
        }
    )*};
}
stoppable!(GridOptions, GraphOptions, RoadOptions);

thread_local! {
    static WATCH: Watch = Watch::default();
}

#[derive(Default)]
struct Watch {
    polls: Cell<u32>,
    last_check: Cell<Option<Instant>>,
    in_handler: Cell<bool>,
    raised: RefCell<Option<PyErr>>,
}

impl Watch {
    #[inline]
    fn poll(&self) -> bool {
        self.polls.set(self.polls.get().wrapping_add(1));
        let is_due = || self.last_check.get().is_none_or(|last| last.elapsed() >= INTERVAL);
        self.raised.borrow().is_some()
            || self.polls.get().is_multiple_of(POLLS_PER_CLOCK_READING) && is_due() && self.check()
    }

    #[cold]
    fn check(&self) -> bool {
        if self.raised.borrow().is_none() {
            let was_in_handler = self.in_handler.replace(true);
            let raised = Python::try_attach(|py| py.check_signals().err()).flatten();
            self.in_handler.set(was_in_handler);
            self.last_check.set(Some(Instant::now()));
            self.raised.replace(raised);
        }
        self.raised.borrow().is_some()
    }
}

/// Runs `search` without the GIL. If a signal handler raises meanwhile, so does this.
#[inline]
pub fn watch<T: Send>(py: Python<'_>, search: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    let outcome = py.detach(search);
    WATCH.with(|watch| watch.raised.take()).map_or(outcome, Err)
}

/// Runs any signal handlers now, inside [`watch`], and says whether one has raised.
pub fn is_interrupted() -> bool {
    WATCH.with(Watch::check)
}

/// Whether this is a signal handler, with a search of the same thread suspended below it.
pub fn is_in_handler() -> bool {
    WATCH.with(|watch| watch.in_handler.get())
}
