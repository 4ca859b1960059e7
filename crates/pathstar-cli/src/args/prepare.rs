//! The arguments of `pathstar prepare`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::search::bytes;
use super::{MapArgs, RuleArgs, TableFormat};

#[derive(Args)]
pub struct PrepareArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The file to write, as in arena.pathstar
    #[arg(long, short, value_name = "FILE")]
    pub output: PathBuf,
    /// The most memory for the index, as in 500MB or 2GiB [default: 200MB]
    #[arg(long, value_name = "BYTES", value_parser = bytes)]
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
