//! The command line's grammar, and its conversion to the library's options.

mod games;
mod help;
mod map;
mod roads;
mod robots;
mod search;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

pub use self::games::{refuse_off_grid, refuse_on_graph};
pub use self::map::MapArgs;
pub use self::roads::{RoadArgs, lon_lat, refuse_given};
pub use self::robots::RobotArgs;
pub use self::search::{RuleArgs, SearchArgs};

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
    /// Find the costs between all pairs of some points
    #[command(allow_negative_numbers = true)]
    Matrix(MatrixArgs),
    /// Find every cell's distance and next step: a distance map, a flow field or a range
    #[command(allow_negative_numbers = true)]
    Field(FieldArgs),
    /// Build an index that makes a map's queries much faster, and save both in a .pathstar file
    #[command(allow_negative_numbers = true)]
    Prepare(PrepareArgs),
    /// Test a graph's table of estimates: does it overestimate, and is it consistent?
    Check(CheckArgs),
    /// Show a map's size and counts
    Info(InfoArgs),
    /// Watch searches in the browser; on roads, also answer OSRM's HTTP API
    Serve(crate::commands::serve::ServeArgs),
    /// Print a script that lets a shell complete commands and options
    Completions(crate::commands::completions::CompletionsArgs),
}

#[derive(Args)]
pub struct FindArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The start: a cell as column,row counted from 0 at the top left, a position as x,y or x,y,z, a
    /// graph's node, or on roads lon,lat. Except on roads it may repeat [default: the map's S]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub from: Vec<String>,
    /// The goal, likewise [default: the map's G]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub to: Vec<String>,
    /// On roads, a point to pass on the way; it may repeat
    #[arg(long, value_name = "LON,LAT", allow_hyphen_values = true)]
    pub via: Vec<String>,
    /// More starts on a grid, from a CSV with x,y
    #[arg(long, value_name = "FILE")]
    pub from_file: Option<PathBuf>,
    /// More goals, likewise
    #[arg(long, value_name = "FILE")]
    pub to_file: Option<PathBuf>,
    /// On a graph, list the K cheapest paths without loops
    #[arg(long, value_name = "K", conflicts_with_all = ["steps", "trace"])]
    pub paths_count: Option<usize>,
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
    /// A Moving AI .scen or .3dscen file, or a CSV with from_x,from_y,to_x,to_y (on a graph from,to; on roads from_lon,from_lat,to_lon,to_lat) and perhaps cost; or -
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
#[command(mut_args(help::for_matrix))]
pub struct MatrixArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// A CSV with id,x,y; on a graph id; on roads id,lon,lat; or -
    pub points: PathBuf,
    /// The points to go to, in the same form [default: POINTS]
    #[arg(long, value_name = "FILE")]
    pub targets: Option<PathBuf>,
    /// How to print the table
    #[arg(long, value_enum, default_value_t = TableFormat::Csv, ignore_case = true)]
    pub format: TableFormat,
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
#[command(mut_args(help::for_field))]
pub struct FieldArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// Measure from every cell to this one; it may repeat [default: the map's G]
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    pub to: Vec<String>,
    /// Measure from this cell to every other instead; it may repeat
    #[arg(long, value_name = "CELL", allow_hyphen_values = true, conflicts_with_all = ["to", "to_file"])]
    pub from: Vec<String>,
    /// More goals, from a CSV with x,y
    #[arg(long, value_name = "FILE")]
    pub to_file: Option<PathBuf>,
    /// More starts, likewise
    #[arg(long, value_name = "FILE", conflicts_with_all = ["to", "to_file"])]
    pub from_file: Option<PathBuf>,
    /// How to print the field
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: TableFormat,
    /// Write the distances to a .npy file, or the whole field to a .csv or .json file
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write the x and y of each cell's next step to a .npy file
    #[arg(long, value_name = "FILE")]
    pub flow: Option<PathBuf>,
    /// Draw a heat map in a .png or .svg file
    #[arg(long, value_name = "FILE")]
    pub image: Option<PathBuf>,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
#[command(mut_args(help::for_prepare))]
pub struct PrepareArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The file to write, as in arena.pathstar
    #[arg(long, short, value_name = "FILE")]
    pub output: PathBuf,
    /// The most memory for the index, as in 500MB or 2GiB [default: 200MB]
    #[arg(long, value_name = "BYTES", value_parser = search::bytes)]
    pub max_memory: Option<usize>,
    /// How many threads build it [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// How to print the summary
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: TableFormat,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args)]
#[command(mut_args(help::for_check))]
pub struct CheckArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The goal that the estimates are for; it may repeat
    #[arg(long, value_name = "NODE", allow_hyphen_values = true, required = true)]
    pub to: Vec<String>,
    /// How to print the faults
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: TableFormat,
}

#[derive(Args)]
#[command(mut_args(help::for_info))]
pub struct InfoArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// How to print the facts
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: TableFormat,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum OutputFormat {
    #[default]
    Text,
    Json,
    Csv,
    Geojson,
    Gpx,
}

/// The formats of a result that is not a path.
#[derive(Clone, Copy, Default, ValueEnum)]
pub enum TableFormat {
    #[default]
    Text,
    Json,
    Csv,
}

/// Parses one of the library's words, and lists them in the help.
fn word<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}
