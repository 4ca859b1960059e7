//! The rules of movement, which belong to a map, and the options of a query.

use std::f64::consts::SQRT_2;

use pathstar_core::{Algorithm, SearchError, SearchOptions, word_enum};

word_enum! {
    /// The neighbours of a cell.
    #[derive(Default)]
    pub enum Moves {
        /// Straight and diagonal.
        #[default]
        Eight = "8",
        /// Straight only.
        Four = "4",
    }
}

word_enum! {
    /// When a diagonal move may pass a wall's corner.
    #[derive(Default)]
    pub enum Corners {
        /// Both cells beside the move must be free.
        #[default]
        Never = "never",
        /// One must be.
        OneSide = "one-side",
        /// Neither need be.
        Always = "always",
    }
}

word_enum! {
    /// The estimate of the distance to the goal. It is scaled by the cheapest cell.
    #[derive(Default)]
    pub enum Heuristic {
        /// The exact distance on open ground under the map's rules.
        #[default]
        Auto = "auto",
        /// Columns plus rows. It overestimates where diagonals cost less than 2.
        Manhattan = "manhattan",
        /// The larger of columns and rows.
        Chebyshev = "chebyshev",
        /// Diagonal steps at the map's diagonal cost, then straight ones.
        Octile = "octile",
        /// The straight line. It overestimates where diagonals cost less than √2.
        Euclidean = "euclidean",
        /// No estimate, which makes A* Dijkstra's algorithm.
        Zero = "zero",
    }
}

/// How a unit moves. A move costs its length times the cost of the cell entered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// The neighbours of a cell.
    pub moves: Moves,
    /// When a diagonal move may pass a corner.
    pub corners: Corners,
    /// The length of a diagonal move, from 1 to 2. By default √2.
    pub diagonal_cost: f64,
}

impl Default for Rules {
    fn default() -> Self {
        Moves::Eight.into()
    }
}

impl From<Moves> for Rules {
    fn from(moves: Moves) -> Self {
        Self { moves, corners: Corners::Never, diagonal_cost: SQRT_2 }
    }
}

impl Rules {
    /// Checks the rules, as building a grid does.
    ///
    /// # Errors
    /// If the diagonal cost is out of range, or a rule for diagonals comes with moves that have none.
    pub fn check(&self) -> Result<(), SearchError> {
        let value = self.diagonal_cost;
        let refuse = |option| {
            let moves = format!("moves {}", self.moves);
            Err(SearchError::conflict(option, moves, "there are no diagonal moves"))
        };
        if !(1.0..=2.0).contains(&value) {
            Err(SearchError::BadOption { option: "diagonal-cost", expected: "from 1 to 2", value })
        } else if self.moves == Moves::Eight {
            Ok(())
        } else if self.corners != Corners::Never {
            refuse("corners")
        } else if value != SQRT_2 {
            refuse("diagonal-cost")
        } else {
            Ok(())
        }
    }
}

/// How to run a query on a grid.
#[derive(Clone, Debug, Default)]
pub struct GridOptions {
    /// The algorithm, its weight and its limits.
    pub search: SearchOptions,
    /// The estimate of the distance to the goal.
    pub heuristic: Heuristic,
    /// List only the start, the bends and the goal, not every cell.
    pub waypoints: bool,
}

impl From<Algorithm> for GridOptions {
    fn from(algorithm: Algorithm) -> Self {
        Self { search: algorithm.into(), ..Self::default() }
    }
}
