//! The one error type: a cause, and as much of its place as is known.

use std::{fmt, io};

use pathstar_core::SearchError;
use pathstar_graph::GraphError;
use pathstar_grid::{GridError, VoxelError, WorldError};

use crate::printable;

/// The result of reading or writing a file.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a file could not be read or written, and where.
#[derive(Debug)]
pub struct Error {
    /// The file's name, as the user gave it.
    pub file: Option<String>,
    /// The line, counted from 1.
    pub line: Option<u64>,
    /// What went wrong.
    pub cause: Cause,
}

/// What went wrong with a file.
#[derive(Debug)]
pub enum Cause {
    /// The operating system refused.
    Io(io::Error),
    /// The content is wrong, as the message explains.
    Invalid(String),
    /// The options are wrong, through no fault of the file.
    Options(SearchError),
}

impl Error {
    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        // A library's message may quote any amount of the file.
        const MOST_CHARACTERS: usize = 1000;
        let message = message.to_string();
        Cause::Invalid(match message.char_indices().nth(MOST_CHARACTERS) {
            Some((end, _)) => printable(&message[..end]) + "...",
            None => printable(&message),
        })
        .into()
    }

    pub(crate) fn on_line(mut self, line: u64) -> Self {
        self.line.get_or_insert(line);
        self
    }

    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        if self.line.is_some() || !matches!(self.cause, Cause::Options(_)) {
            self.file.get_or_insert_with(|| file.to_string());
        }
        self
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Error { file: None, line: None, cause }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Cause::Io(error).into()
    }
}

impl From<GraphError> for Error {
    fn from(error: GraphError) -> Self {
        Error::invalid(error)
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        Cause::Options(error).into()
    }
}

/// Each of these is a fault of the file, unless it wraps one of the options.
macro_rules! from_map_errors {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Error {
            fn from(error: $kind) -> Self {
                match error {
                    $kind::Search(error) => error.into(),
                    _ => Error::invalid(error),
                }
            }
        }
    )*};
}
from_map_errors!(GridError, VoxelError, WorldError);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_deref().map(printable), self.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        match &self.cause {
            Cause::Io(error) => error.fmt(f),
            Cause::Options(error) => error.fmt(f),
            Cause::Invalid(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

/// Text from a file, made short and safe for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(30) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Returns an error about a file's content, with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::invalid(format_args!($($message)*)))
    };
}
pub(crate) use refuse;

/// Runs `read`, and places any error of its on `line`.
pub(crate) fn on_line<T>(line: u64, read: impl FnOnce() -> Result<T>) -> Result<T> {
    read().map_err(|error| error.on_line(line))
}
