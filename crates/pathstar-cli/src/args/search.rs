//! The options of movement and search, which several commands share.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;
use clap::builder::PossibleValuesParser;
use pathstar::roads::RoadOptions;
use pathstar::{
    Algorithm, Cell, Corners, Graph, GraphHeuristic, GraphOptions, Grid, GridOptions, Heuristic,
    HexLayout, Moves, Rules, SearchOptions, WorldMoves, WorldOptions, Wrap,
};

use super::games::{FixtureArgs, UnitArgs, refuse_off_grid, refuse_on_graph};
use super::robots::RobotArgs;
use super::{refuse_given, word};
use crate::input::nodes;

#[derive(Args)]
#[command(next_help_heading = "Movement")]
pub struct RuleArgs {
    /// A cell's neighbours; any is straight lines at any angle [default: 8, or 26 in 3D]
    #[arg(long, value_parser = moves_words(), ignore_case = true)]
    moves: Option<String>,
    /// When a diagonal may pass a wall's corner: never, with one side free, or always [default: never]
    #[arg(long, value_parser = word::<Corners>(Corners::NAMES), ignore_case = true)]
    corners: Option<Corners>,
    /// The length of a diagonal move, from 1 to 2 [default: the square root of 2]
    #[arg(long, value_name = "LENGTH")]
    diagonal_cost: Option<f64>,
    /// Which rows or columns of hexagons are shifted [default: odd-r]
    #[arg(long, value_parser = word::<HexLayout>(HexLayout::NAMES), ignore_case = true)]
    hex_layout: Option<HexLayout>,
    /// Which edges of the map join [default: none]
    #[arg(long, value_parser = word::<Wrap>(Wrap::NAMES), ignore_case = true)]
    wrap: Option<Wrap>,
    #[command(flatten)]
    pub fixtures: FixtureArgs,
    #[command(flatten)]
    robot: RobotArgs,
}

impl RuleArgs {
    pub fn rules(&self) -> Rules {
        Rules {
            moves: self.moves().unwrap_or_default(),
            corners: self.corners.unwrap_or_default(),
            diagonal_cost: self.diagonal_cost.unwrap_or(Rules::default().diagonal_cost),
            wrap: self.wrap.unwrap_or_default(),
            hex_layout: self.hex_layout.unwrap_or_default(),
        }
    }

    pub fn world(&self) -> WorldOptions {
        self.robot.options(self.moves())
    }

    /// Refuses what a road map's reader does not see.
    pub fn check_for_roads(&self) -> anyhow::Result<()> {
        let given = self.fixtures.in_use();
        refuse_given(given.map(|option| (option, true)).as_slice(), "a road map", "it has no cells")
    }

    /// The options behind [`rules`](Self::rules) that were given.
    pub fn stated(&self) -> Vec<&'static str> {
        let options = [
            ("moves", self.moves::<Moves>().is_some()),
            ("corners", self.corners.is_some()),
            ("diagonal-cost", self.diagonal_cost.is_some()),
            ("wrap", self.wrap.is_some()),
            ("hex-layout", self.hex_layout.is_some()),
        ];
        options.into_iter().filter_map(|(name, is_given)| is_given.then_some(name)).collect()
    }

    /// `--moves`, if it is one of this type's words.
    fn moves<T: FromStr>(&self) -> Option<T> {
        self.moves.as_ref()?.parse().ok()
    }

    pub fn is_any_angle(&self) -> bool {
        self.moves() == Some(WorldMoves::Any)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// The search; auto is the fastest that finds the shortest path
    #[arg(long, default_value_t = Algorithm::Auto, value_parser = word::<Algorithm>(Algorithm::NAMES), ignore_case = true)]
    algorithm: Algorithm,
    /// The estimate of the cost still to come; auto never overestimates
    #[arg(long, default_value = "auto", value_parser = heuristic_words(), ignore_case = true)]
    heuristic: String,
    /// Search less, for a path of at most W times the least cost
    #[arg(long, value_name = "W", default_value_t = 1.0)]
    weight: f64,
    /// List only the cells where the path bends
    #[arg(long)]
    pub waypoints: bool,
    /// Give up on paths that cost more
    #[arg(long, value_name = "COST")]
    max_cost: Option<f64>,
    /// Give up after expanding this many nodes
    #[arg(long, value_name = "N")]
    max_expansions: Option<u64>,
    /// Give up when a search holds more memory, as in 500MB or 2GiB
    #[arg(long, value_name = "BYTES", value_parser = bytes)]
    max_memory: Option<usize>,
    /// Give up on a query after this long: seconds, or a time such as 50ms
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
    /// Keep off this node; it may repeat
    #[arg(long, value_name = "NODE", allow_hyphen_values = true, help_heading = "Graphs")]
    avoid_node: Vec<String>,
    /// Keep off this edge, counted from 0 in the file's order; it may repeat
    #[arg(long, value_name = "N", help_heading = "Graphs")]
    avoid_edge: Vec<u32>,
    #[command(flatten)]
    pub unit: UnitArgs,
}

impl SearchArgs {
    pub fn for_grid(&self, grid: &Grid) -> anyhow::Result<GridOptions> {
        self.for_cells(self.unit.blocked(grid)?)
    }

    /// For a 3D map or one in world units.
    pub fn for_robot(&self) -> anyhow::Result<GridOptions> {
        refuse_off_grid(self.unit.blocking())?;
        self.for_cells(Vec::new())
    }

    fn for_cells(&self, blocked: Vec<Cell>) -> anyhow::Result<GridOptions> {
        let avoids = !self.avoid_node.is_empty() || !self.avoid_edge.is_empty();
        ensure!(!avoids, "--avoid-node and --avoid-edge cannot be used with a grid");
        let heuristic = self.heuristic.parse().context("--heuristic on a grid")?;
        Ok(GridOptions {
            search: self.shared(),
            heuristic,
            waypoints: self.waypoints,
            blocked,
            ..self.unit.options()
        })
    }

    pub fn for_graph(&self, graph: &Graph) -> anyhow::Result<GraphOptions> {
        refuse_on_graph(self.unit.in_use())?;
        ensure!(!self.waypoints, "--waypoints cannot be used with a graph: every node is a bend");
        Ok(GraphOptions {
            search: self.shared(),
            heuristic: self.heuristic.parse().context("--heuristic on a graph")?,
            avoid_nodes: nodes(graph, "--avoid-node", &self.avoid_node)?,
            avoid_edges: self.avoid_edge.clone(),
        })
    }

    pub fn for_roads(&self, options: RoadOptions) -> anyhow::Result<RoadOptions> {
        let given = [
            ("--heuristic", !self.heuristic.eq_ignore_ascii_case("auto")),
            ("--waypoints", self.waypoints),
            ("--avoid-node", !self.avoid_node.is_empty()),
            ("--avoid-edge", !self.avoid_edge.is_empty()),
        ];
        let for_units = self.unit.options_in_use().filter(|&option| option != "--snap");
        let given = Vec::from_iter(given.into_iter().chain(for_units.map(|option| (option, true))));
        refuse_given(&given, "a road map", "it applies to other kinds of map")?;
        Ok(RoadOptions {
            search: self.shared(),
            snap: self.unit.snap.unwrap_or(options.snap),
            ..options
        })
    }

    fn shared(&self) -> SearchOptions {
        let mut options = SearchOptions::from(self.algorithm);
        options.weight = self.weight;
        let limits = &mut options.limits;
        limits.max_cost = self.max_cost;
        limits.max_expansions = self.max_expansions;
        limits.max_memory = self.max_memory;
        limits.timeout = self.timeout;
        options
    }
}

/// The moves of every kind of map.
fn moves_words() -> PossibleValuesParser {
    let others = WorldMoves::NAMES.iter().filter(|name| !Moves::NAMES.contains(name));
    PossibleValuesParser::new(Moves::NAMES.iter().chain(others))
}

/// The heuristics of every kind of map.
fn heuristic_words() -> PossibleValuesParser {
    let only_on_graphs =
        GraphHeuristic::NAMES.iter().filter(|name| !Heuristic::NAMES.contains(name));
    PossibleValuesParser::new(Heuristic::NAMES.iter().chain(only_on_graphs))
}

pub(super) fn bytes(text: &str) -> Result<usize, &'static str> {
    let size: bytesize::ByteSize = text.parse().map_err(|_| "expected a size, such as 500MB")?;
    Ok(usize::try_from(size.as_u64()).unwrap_or(usize::MAX))
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    }
    .ok_or("expected seconds, or a time such as 50ms")
}
