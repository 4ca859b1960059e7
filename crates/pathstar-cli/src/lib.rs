//! The `pathstar` command, as a function, so that other programs can run it in their own process.
//!
//! It converts arguments to library calls and results to text, and holds no rule of its own.

mod args;
mod commands;
mod facts;
mod geojson;
mod heap;
mod input;
mod output;
mod picture;
mod progress;
mod report;
mod safe;
mod subject;
mod threads;

use std::ffi::OsString;

use clap::Parser;

use crate::args::{Cli, Command};
use crate::output::{Output, tell};
pub use crate::progress::Progress;

const SUCCESS: u8 = 0;
const NO_PATH_OR_MISMATCH: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Runs a command line, whose first word is the program's name, and returns the exit status: 0 for
/// success, 1 for no path or a `--check` mismatch, and 2 for bad input. It never exits the process.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(error) => {
            // Nothing more can be said if even this cannot be printed.
            let _ = error.print();
            return if error.use_stderr() { BAD_INPUT } else { SUCCESS };
        }
    };
    match execute(&cli.command) {
        Ok(true) => SUCCESS,
        Ok(false) => NO_PATH_OR_MISMATCH,
        Err(error) => {
            tell(format_args!("error: {error:#}"));
            BAD_INPUT
        }
    }
}

fn execute(command: &Command) -> anyhow::Result<bool> {
    let mut out = Output::stdout();
    let succeeded = match command {
        Command::Find(args) => commands::find::run(args, &mut out),
        Command::Batch(args) => commands::batch::run(args, &mut out),
        Command::Matrix(args) => commands::matrix::run(args, &mut out),
        Command::Field(args) => commands::field::run(args, &mut out),
        Command::Prepare(args) => commands::prepare::run(args, &mut out),
        Command::Check(args) => commands::check::run(args, &mut out),
        Command::Info(args) => commands::info::run(args, &mut out),
        Command::Serve(args) => commands::serve::run(args, &mut out),
        Command::Completions(args) => commands::completions::run(args, &mut out),
    }?;
    std::io::Write::flush(&mut out)?;
    Ok(succeeded)
}
