//! Why a search could not be run or finished.

/// Bad costs or options. Finding no path is a [`Status`](crate::Status), not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// A step or an estimate was below zero.
    #[error("a cost or estimate is negative ({0}); both must be zero or more")]
    Negative(f64),
    /// A step or an estimate was NaN.
    #[error("a cost or estimate is NaN")]
    NotANumber,
    /// A sum of costs did not fit the cost type.
    #[error("the cost of a path overflows {0}; use a wider cost type or smaller costs")]
    Overflow(&'static str),
    /// An option's value is out of range.
    #[error("{option} must be {expected}, not {}", brief(*.value))]
    BadOption {
        /// The option's name.
        option: &'static str,
        /// The values it takes.
        expected: &'static str,
        /// The value given.
        value: f64,
    },
    /// Two choices that cannot be honoured together.
    #[error("{first} cannot be used with {second}: {reason}")]
    Conflict {
        /// One choice, such as `algorithm jps`.
        first: String,
        /// The other.
        second: String,
        /// Why not.
        reason: &'static str,
    },
    /// There was no room to go on. A search that can say so ends with
    /// [`Status::Limit`](crate::Status::Limit) instead.
    #[error("out of memory")]
    OutOfMemory,
    /// The caller stopped the building of an index.
    #[error("cancelled")]
    Cancelled,
    /// The operating system refused to start the threads of a batch.
    #[error("cannot start threads: {0}")]
    Threads(String),
}

impl SearchError {
    /// The refusal of a pair of choices, by name.
    pub fn conflict(first: impl ToString, second: impl ToString, reason: &'static str) -> Self {
        Self::Conflict { first: first.to_string(), second: second.to_string(), reason }
    }
}

/// A number without hundreds of zeros.
fn brief(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e16 {
        value.to_string()
    } else {
        format!("{value:?}")
    }
}
