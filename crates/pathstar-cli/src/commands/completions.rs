//! `pathstar completions`: a script that lets a shell complete commands, options and their words.

use std::io::Write;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::args::Cli;
use crate::output::Output;

#[derive(Args)]
pub struct CompletionsArgs {
    /// The shell that will read the script
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &CompletionsArgs, out: &mut Output) -> anyhow::Result<bool> {
    // `generate` panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "pathstar", &mut script);
    out.write_all(&script)?;
    Ok(true)
}
