//! The rules of movement, which belong to a map, and the options of a query.

use std::f64::consts::SQRT_2;

use pathstar_core::{Algorithm, SearchError, SearchOptions, word_enum};

use crate::Cell;

word_enum! {
    /// The neighbours of a cell.
    #[derive(Default)]
    pub enum Moves {
        /// Straight and diagonal.
        #[default]
        Eight = "8",
        /// Straight only.
        Four = "4",
        /// The six of a hexagon, each at length 1.
        Hex = "hex",
    }
}

word_enum! {
    /// How hexagons are stored in rows and columns.
    #[derive(Default)]
    pub enum HexLayout {
        /// Pointed tops, with odd rows shifted right.
        #[default]
        OddR = "odd-r",
        /// Pointed tops, with even rows shifted right.
        EvenR = "even-r",
        /// Flat tops, with odd columns shifted down.
        OddQ = "odd-q",
        /// Flat tops, with even columns shifted down.
        EvenQ = "even-q",
    }
}

word_enum! {
    /// Which of a map's edges join.
    #[derive(Default)]
    pub enum Wrap {
        /// Neither.
        #[default]
        None = "none",
        /// Left and right.
        X = "x",
        /// Top and bottom.
        Y = "y",
        /// Both.
        Xy = "xy",
    }
}

impl Wrap {
    /// Whether x wraps, and whether y does.
    #[inline(always)]
    pub fn axes(self) -> (bool, bool) {
        (matches!(self, Self::X | Self::Xy), matches!(self, Self::Y | Self::Xy))
    }
}

word_enum! {
    /// The way that a one-way cell points. North is the top of the map.
    pub enum Direction {
        /// Towards higher x.
        East = "east",
        /// Towards higher y.
        South = "south",
        /// Towards lower x.
        West = "west",
        /// Towards lower y.
        North = "north",
    }
}

impl Direction {
    /// All four, clockwise from east.
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];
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
    /// Which edges of the map join.
    pub wrap: Wrap,
    /// The layout under [`Moves::Hex`].
    pub hex_layout: HexLayout,
}

impl Default for Rules {
    fn default() -> Self {
        Moves::Eight.into()
    }
}

impl From<Moves> for Rules {
    fn from(moves: Moves) -> Self {
        let (corners, wrap, hex_layout) = Default::default();
        Self { moves, corners, diagonal_cost: SQRT_2, wrap, hex_layout }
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
        } else if self.moves != Moves::Hex && self.hex_layout != HexLayout::OddR {
            Err(SearchError::conflict(
                "hex-layout",
                format!("moves {}", self.moves),
                "the cells are square",
            ))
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

    /// Checks the rules for a map of this size.
    pub(crate) fn check_for(&self, width: u32, height: u32) -> Result<(), SearchError> {
        let ((wraps_x, wraps_y), moves) = (self.wrap.axes(), self.moves);
        let (wraps, lines) = match self.hex_layout {
            HexLayout::OddR | HexLayout::EvenR => (wraps_y, height),
            HexLayout::OddQ | HexLayout::EvenQ => (wraps_x, width),
        };
        if moves == Moves::Hex && wraps && lines % 2 == 1 {
            let reason = "staggered lines of hexagons join up only if their number is even";
            return Err(SearchError::conflict(
                format!("wrap {}", self.wrap),
                "moves hex on this map",
                reason,
            ));
        }
        self.check()
    }
}

/// How to run a query on a grid. None of this changes the map.
#[derive(Clone, Debug)]
pub struct GridOptions {
    /// The algorithm, its weight and its limits.
    pub search: SearchOptions,
    /// The estimate of the distance to the goal.
    pub heuristic: Heuristic,
    /// List only the start, the bends and the goal, not every cell.
    pub waypoints: bool,
    /// With no path to a goal, go to the reachable cell nearest one in a straight line; of equals,
    /// the cheapest. Under a limit, to the nearest cell expanded.
    pub partial: bool,
    /// Move a blocked start or goal to the nearest free cell within this distance.
    pub snap: f64,
    /// The agent covers this many cells each way, and is named and charged by its top-left one.
    pub size: u32,
    /// New costs for terrain classes: the cells whose cost on the map is that whole number.
    /// Infinity keeps the unit out. Classes that are not listed keep their cost.
    pub terrain_costs: Vec<(u8, f64)>,
    /// Cells that are walls for this query, such as those of other units.
    pub blocked: Vec<Cell>,
    /// Added at each change of direction. The first move is free, and so is that after a portal.
    pub turn_cost: f64,
    /// Of the cheapest paths, take one with the fewest turns.
    pub straightest: bool,
    /// Replace stretches of the path by straight segments that touch no wall and cost no more. The
    /// path then lists their ends, and each costs its length in each cell times that cell's cost.
    pub smooth: bool,
}

impl Default for GridOptions {
    #[inline]
    fn default() -> Self {
        Self {
            search: SearchOptions::default(),
            heuristic: Heuristic::Auto,
            waypoints: false,
            partial: false,
            snap: 0.0,
            size: 1,
            terrain_costs: Vec::new(),
            blocked: Vec::new(),
            turn_cost: 0.0,
            straightest: false,
            smooth: false,
        }
    }
}

impl From<Algorithm> for GridOptions {
    fn from(algorithm: Algorithm) -> Self {
        Self { search: algorithm.into(), ..Self::default() }
    }
}
