//! The options of maps for robots and drones, and which kind of map takes which.

use pathstar_core::{SearchError, word_enum};

use crate::voxel::check_amount;
use crate::{HexLayout, Moves, Rules, VoxelMoves, VoxelRules, Wrap};

word_enum! {
    /// How the robot's radius blocks cells.
    #[derive(Default)]
    pub enum Clearance {
        /// No part of a free cell is closer than the radius to a wall, to forbidden unknown space or
        /// to the map's edge.
        #[default]
        Strict = "strict",
        /// As Nav2 does: only a cell's centre keeps the radius, from the centres of walls.
        Nav2 = "nav2",
    }
}

word_enum! {
    /// What to do with space that was never seen.
    #[derive(Default)]
    pub enum Unknown {
        /// Treat it as a wall.
        #[default]
        Forbid = "forbid",
        /// Cross it, at about twice the cost of free space.
        Allow = "allow",
    }
}

word_enum! {
    /// The moves on a map that may have two dimensions or three.
    pub enum WorldMoves {
        /// Straight and diagonal, the default in 2D.
        Eight = "8",
        /// Straight only, in 2D.
        Four = "4",
        /// Straight lines at any angle, in 2D.
        Any = "any",
        /// Through faces, edges and corners, the default in 3D.
        TwentySix = "26",
        /// Through faces and edges.
        Eighteen = "18",
        /// Through faces only.
        Six = "6",
    }
}

/// How to turn a map into one for a robot or a drone. Lengths are in the map's units: metres, or
/// cells on a map with no resolution. A map refuses by name any option that it has no use for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorldOptions {
    /// The moves. If given, they replace those of the [`Rules`].
    pub moves: Option<WorldMoves>,
    /// How far the path keeps from obstacles. An occupancy grid needs it, and 0 is allowed.
    pub radius: Option<f64>,
    /// How the radius is measured.
    pub clearance: Option<Clearance>,
    /// Cells up to this far from a wall cost more, the nearer the dearer.
    pub inflation_radius: Option<f64>,
    /// How fast that cost falls, per unit of distance. By default 3.
    pub cost_scaling: Option<f64>,
    /// What to do with unknown space.
    pub unknown: Option<Unknown>,
    /// The side of a cell. Polygons need it.
    pub resolution: Option<f64>,
    /// The polygons' coordinates are longitude and latitude, and lengths are metres.
    pub geographic: bool,
    /// The least x and y, then the greatest, that a path among polygons must stay within.
    pub bounds: Option<[f64; 4]>,
    /// The greatest height. It makes polygons a 3D map.
    pub ceiling: Option<f64>,
    /// Added for each unit of height gained.
    pub climb_cost: Option<f64>,
}

impl WorldOptions {
    /// Refuses any option that is given but not `allowed` on this kind of map, or is out of range.
    ///
    /// # Errors
    /// Naming the first such option.
    pub fn allow_only(&self, allowed: &[&str], map: &str) -> Result<(), SearchError> {
        let amounts = [
            ("radius", self.radius),
            ("inflation-radius", self.inflation_radius),
            ("cost-scaling", self.cost_scaling),
            ("resolution", self.resolution),
            ("ceiling", self.ceiling),
            ("climb-cost", self.climb_cost),
        ];
        let others = [
            ("clearance", self.clearance.is_some()),
            ("unknown", self.unknown.is_some()),
            ("geographic", self.geographic),
            ("bounds", self.bounds.is_some()),
        ];
        let mut all =
            amounts.map(|(name, value)| (name, value.is_some())).into_iter().chain(others);
        if let Some((name, _)) = all.find(|(name, given)| *given && !allowed.contains(name)) {
            return Err(SearchError::conflict(name, map, "it has no meaning there"));
        }
        amounts.into_iter().try_for_each(|(name, value)| check_amount(name, value.unwrap_or(0.0)))
    }

    /// Refuses any of these options, on a kind of map that has no cells.
    ///
    /// # Errors
    /// Naming the first that is given.
    pub fn check_unused(&self, map: &str) -> Result<(), SearchError> {
        self.allow_only(&[], map)?;
        self.moves.map_or(Ok(()), |moves| Err(refuse_moves(moves, map, "it has no cells")))
    }

    /// The names of a position's coordinates, as tables have them.
    pub fn axes(&self) -> &'static [&'static str] {
        let all = if self.geographic { &["lon", "lat", "z"] } else { &["x", "y", "z"] };
        &all[..2 + usize::from(self.ceiling.is_some())]
    }

    /// The rules of a map with two dimensions.
    ///
    /// # Errors
    /// If the moves are for three.
    pub fn flat_rules(&self, rules: Rules) -> Result<Rules, SearchError> {
        match self.moves {
            None | Some(WorldMoves::Any) => Ok(rules),
            Some(WorldMoves::Eight) => Ok(Rules { moves: Moves::Eight, ..rules }),
            Some(WorldMoves::Four) => Ok(Rules { moves: Moves::Four, ..rules }),
            Some(moves) => Err(refuse_moves(moves, "a 2D map", "those are moves between voxels")),
        }
    }

    /// The rules of a voxel map, whose corners are those of `rules`.
    ///
    /// # Errors
    /// If an option or a rule is for another kind of map.
    pub fn voxel_rules(&self, rules: Rules) -> Result<VoxelRules, SearchError> {
        self.allow_only(&["radius", "climb-cost"], "a voxel map")?;
        self.rules_in_voxels(rules, 1.0)
    }

    pub(super) fn rules_in_voxels(
        &self,
        rules: Rules,
        side: f64,
    ) -> Result<VoxelRules, SearchError> {
        check_square(rules, "a 3D map")?;
        const CHOICES: &str = "voxels have 26, 18 or 6 moves, and --smooth straightens a path";
        let moves = match self.moves {
            None if rules.moves != Moves::Eight => {
                Err(refuse_moves(rules.moves, "a 3D map", CHOICES))
            }
            None | Some(WorldMoves::TwentySix) => Ok(VoxelMoves::TwentySix),
            Some(WorldMoves::Eighteen) => Ok(VoxelMoves::Eighteen),
            Some(WorldMoves::Six) => Ok(VoxelMoves::Six),
            Some(moves) => Err(refuse_moves(moves, "a 3D map", CHOICES)),
        }?;
        if rules.diagonal_cost != Rules::default().diagonal_cost {
            let reason = "moves there have their true lengths";
            return Err(SearchError::conflict("diagonal-cost", "a 3D map", reason));
        }
        Ok(VoxelRules {
            moves,
            corners: rules.corners,
            climb_cost: self.climb_cost.unwrap_or(0.0),
            radius: self.radius.unwrap_or(0.0) / side,
        })
    }
}

/// Refuses the rules that are for game boards.
pub(super) fn check_square(rules: Rules, map: &str) -> Result<(), SearchError> {
    let name = match rules {
        Rules { moves: Moves::Hex, .. } => "moves hex",
        _ if rules.hex_layout != HexLayout::default() => "hex-layout",
        _ if rules.wrap != Wrap::None => "wrap",
        _ => return Ok(()),
    };
    Err(SearchError::conflict(name, map, "that needs square cells and edges that do not join"))
}

fn refuse_moves(moves: impl std::fmt::Display, map: &str, reason: &'static str) -> SearchError {
    SearchError::conflict(format!("moves {moves}"), map, reason)
}
