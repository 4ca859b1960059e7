//! A progress bar on standard error, shown only on a terminal and only once the work proves long.
//!
//! Workers only add to a counter; a thread of its own does the drawing.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);
const FRAME: Duration = Duration::from_millis(100);

/// How many steps make the whole of a bar of shares.
const WHOLE: u64 = 1000;

/// A bar or a spinner, which leaves the screen when it is dropped.
pub struct Progress {
    bar: ProgressBar,
    done: Arc<AtomicU64>,
    /// Dropping the sender stops the thread.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// For work of unknown length.
    pub fn spinner(label: &'static str) -> Option<Self> {
        Progress::start(label, None, "{spinner} {msg} {elapsed}")
    }

    /// For `total` steps, each reported through [`Progress::advance`].
    pub fn bar(label: &'static str, total: u64) -> Option<Self> {
        Progress::start(label, Some(total), "{msg} {wide_bar} {pos}/{len}, {eta} left")
    }

    /// For work that reports the share done through [`Progress::reach`].
    pub fn shares(label: &'static str) -> Option<Self> {
        Progress::start(label, Some(WHOLE), "{msg} {wide_bar} {percent}%, {elapsed}")
    }

    fn start(label: &'static str, total: Option<u64>, template: &str) -> Option<Self> {
        if !io::stderr().is_terminal() {
            return None;
        }
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(template).expect("the templates are valid"))
            .with_message(label);
        let done = Arc::new(AtomicU64::new(0));
        let (stop, stopped) = mpsc::channel();
        let thread = thread::spawn({
            let (bar, done) = (bar.clone(), done.clone());
            let still_working =
                move |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            move || {
                if still_working(PATIENCE) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                while still_working(FRAME) {
                    bar.set_position(done.load(Ordering::Relaxed));
                    bar.tick();
                }
                bar.finish_and_clear();
            }
        });
        Some(Progress { bar, done, painter: Some((stop, thread)) })
    }

    /// Notes that this share, from 0 to 1, is done.
    pub fn reach(&self, share: f64) {
        self.done.fetch_max((share * WHOLE as f64) as u64, Ordering::Relaxed);
    }

    /// Notes that one more step is done.
    pub fn advance(&self) {
        self.done.fetch_add(1, Ordering::Relaxed);
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.painter.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
