//! The command line's grammar, and its conversion to the library's options.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use pathstar::io::Values;
use pathstar::{Algorithm, Corners, GridOptions, Heuristic, Moves, Rules};

#[derive(Parser)]
#[command(
    name = "pathstar",
    bin_name = "pathstar",
    version,
    about = "Finds shortest paths on maps"
)]
#[command(
    after_help = "Exit status: 0 for success, 1 for no path or a --check mismatch, 2 for bad input."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find one path, and show it
    #[command(allow_negative_numbers = true)]
    Find(FindArgs),
    /// Answer a file of queries
    #[command(allow_negative_numbers = true)]
    Batch(BatchArgs),
    /// Show a map's size and counts
    Info(InfoArgs),
}

#[derive(Args)]
pub struct FindArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The start, as column,row counted from 0 at the top left [default: the map's S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    pub from: Option<String>,
    /// The goal [default: the map's G]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    pub to: Option<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: OutputFormat,
    /// Draw the map, the explored cells and the path in a .png or .svg file
    #[arg(long, value_name = "FILE")]
    pub image: Option<PathBuf>,
    /// Print the open and closed lists at each step
    #[arg(long)]
    pub steps: bool,
    /// Write the search for the Posthoc visualiser, as in search.trace.json
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
#[command(mut_arg("waypoints", |waypoints| waypoints.requires("paths")))]
pub struct BatchArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// A Moving AI .scen file, or a CSV with from_x,from_y,to_x,to_y and perhaps cost; or -
    pub queries: PathBuf,
    /// How to print the results
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: OutputFormat,
    /// Print each path too
    #[arg(long)]
    pub paths: bool,
    /// Compare each cost with the one in the file of queries
    #[arg(long)]
    pub check: bool,
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
pub struct InfoArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// How to print the facts
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: OutputFormat,
}

#[derive(Args)]
pub struct MapArgs {
    /// A text, CSV, JSON, Moving AI, .npy or image file; or - for standard input
    #[arg(value_name = "MAP")]
    pub path: PathBuf,
    /// What numbers other than 0 are; needed only where the map leaves it open
    #[arg(long, value_parser = word::<Values>(Values::NAMES), ignore_case = true)]
    pub values: Option<Values>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum OutputFormat {
    #[default]
    Text,
    Json,
    Csv,
}

#[derive(Args)]
#[command(next_help_heading = "Movement")]
pub struct RuleArgs {
    /// How many neighbours a cell has
    #[arg(long, default_value_t = Rules::default().moves, value_parser = word::<Moves>(Moves::NAMES))]
    moves: Moves,
    /// When a diagonal may pass a wall's corner: never, with one side free, or always
    #[arg(long, default_value_t = Rules::default().corners, value_parser = word::<Corners>(Corners::NAMES), ignore_case = true)]
    corners: Corners,
    /// The length of a diagonal move, from 1 to 2 [default: the square root of 2]
    #[arg(long, value_name = "LENGTH")]
    diagonal_cost: Option<f64>,
}

impl RuleArgs {
    pub fn rules(&self) -> Rules {
        let diagonal_cost = self.diagonal_cost.unwrap_or(Rules::default().diagonal_cost);
        Rules { moves: self.moves, corners: self.corners, diagonal_cost, ..Rules::default() }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// The search; auto is the fastest that finds the shortest path
    #[arg(long, default_value_t = Algorithm::Auto, value_parser = word::<Algorithm>(Algorithm::NAMES), ignore_case = true)]
    algorithm: Algorithm,
    /// The estimate of the cost still to come; auto never overestimates
    #[arg(long, default_value_t = Heuristic::Auto, value_parser = word::<Heuristic>(Heuristic::NAMES), ignore_case = true)]
    heuristic: Heuristic,
    /// Search less, for a path of at most W times the least cost
    #[arg(long, value_name = "W", default_value_t = 1.0)]
    weight: f64,
    /// List only the cells where the path bends
    #[arg(long)]
    waypoints: bool,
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
}

impl SearchArgs {
    pub fn options(&self) -> GridOptions {
        let mut options = GridOptions::from(self.algorithm);
        options.heuristic = self.heuristic;
        options.waypoints = self.waypoints;
        options.search.weight = self.weight;
        let limits = &mut options.search.limits;
        limits.max_cost = self.max_cost;
        limits.max_expansions = self.max_expansions;
        limits.max_memory = self.max_memory;
        limits.timeout = self.timeout;
        options
    }
}

/// Parses one of the library's words, and lists them in the help.
fn word<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

fn bytes(text: &str) -> Result<usize, &'static str> {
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
