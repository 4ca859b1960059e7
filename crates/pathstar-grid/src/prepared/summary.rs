//! What preparing a grid says it built.

use std::fmt;

/// The index of a prepared grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridIndex {
    /// Hub labels, which answer without a search.
    Labels {
        /// How many corners are labelled.
        corners: usize,
        /// The memory that they take.
        bytes: usize,
    },
    /// Landmarks, which guide a search.
    Landmarks {
        /// How many there are.
        count: usize,
        /// The memory that they take.
        bytes: usize,
    },
}

impl GridIndex {
    /// `labels` or `landmarks`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Labels { .. } => "labels",
            Self::Landmarks { .. } => "landmarks",
        }
    }

    /// The memory that it takes.
    pub fn bytes(self) -> usize {
        let (Self::Labels { bytes, .. } | Self::Landmarks { bytes, .. }) = self;
        bytes
    }
}

impl fmt::Display for GridIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Labels { corners, .. } => write!(f, "hub labels on {corners} corners")?,
            Self::Landmarks { count, .. } => write!(f, "{count} landmarks")?,
        }
        write!(f, " ({:.1} MB)", self.bytes().div_ceil(100_000) as f64 / 10.0)
    }
}

/// Why a grid did not get hub labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoLabels {
    /// Its rules are not the default ones, or it has links, thin walls or one-way cells.
    Rules,
    /// Its free cells differ in cost.
    Costs,
    /// A side, a path or the number of corners is past what labels can hold.
    Size,
    /// They would need more memory or work than the budget allows.
    Budget,
}

impl fmt::Display for NoLabels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rules => "hub labels need the default moves, without links or barriers",
            Self::Costs => "hub labels need free cells of equal cost",
            Self::Size => "the map is too large for hub labels",
            Self::Budget => "hub labels would pass the budget",
        })
    }
}

/// The outcome of [`Grid::prepare`](crate::Grid::prepare). It displays as one line for a user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PreparedGrid {
    /// What was built. Nothing is, if no index within the budget would make queries faster.
    pub index: Option<GridIndex>,
    /// Why that is not hub labels.
    pub no_labels: Option<NoLabels>,
}

impl fmt::Display for PreparedGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.index {
            Some(index) => index.fmt(f)?,
            None => f.write_str("no index, as none within the budget would help")?,
        }
        self.no_labels.iter().try_for_each(|reason| write!(f, "; {reason}"))
    }
}
