//! A refusal, with one of OSRM's codes.

use std::fmt::Display;

use axum::http::StatusCode;
use pathstar::Status;
use pathstar::roads::RoadError;
use serde::Serialize;

use crate::MAX_SEARCH_TIME;

/// A message quotes no more of a request than this many characters.
const LONGEST_MESSAGE: usize = 400;

#[derive(Serialize)]
pub(super) struct Fault {
    code: &'static str,
    message: String,
}

impl Fault {
    pub fn new(code: &'static str, message: impl Display) -> Self {
        Self { code, message: message.to_string().chars().take(LONGEST_MESSAGE).collect() }
    }

    pub fn status(&self) -> StatusCode {
        match self.code {
            "InternalError" => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        }
    }

    /// Refuses any status but `Found`.
    pub fn check(status: Status) -> Result<(), Self> {
        match status {
            Status::Found => Ok(()),
            Status::Limit => fault!("TooBig", "the search passed the limit of {MAX_SEARCH_TIME:?}"),
            _ => fault!("NoRoute", "no legal route joins these coordinates: {status}"),
        }
    }
}

impl From<RoadError> for Fault {
    fn from(error: RoadError) -> Self {
        match error {
            RoadError::FarFromRoad { .. } | RoadError::NoRoad(_) => Self::new("NoSegment", error),
            _ => Self::new("InvalidValue", error),
        }
    }
}

/// Returns a fault with this code and a formatted message.
macro_rules! fault {
    ($code:literal, $($message:tt)*) => {
        return Err($crate::osrm::Fault::new($code, format!($($message)*)))
    };
}
pub(super) use fault;
