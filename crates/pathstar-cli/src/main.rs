//! The `pathstar` command.

fn main() -> std::process::ExitCode {
    pathstar_cli::run(std::env::args_os()).into()
}
