//! Runs the real command in a scratch folder that holds the example maps.

mod batch;
mod completions;
mod files;
mod find;
mod games;
mod graphs;
mod prepare;
mod roads;
mod robots;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

struct Folder(TempDir);

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Folder(tempfile::tempdir().unwrap());
        for example in
            fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/maps")).unwrap()
        {
            let example = example.unwrap();
            fs::copy(example.path(), folder.0.path().join(example.file_name())).unwrap();
        }
        folder
    }

    fn with(self, name: &str, content: &str) -> Self {
        fs::write(self.0.path().join(name), content).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pathstar"));
        command.current_dir(&self.0).args(args.split_whitespace()).env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, args: &str) -> Outcome {
        self.command(args).output().unwrap().into()
    }

    fn json(&self, args: &str) -> Value {
        let outcome = self.run(&format!("{args} --format json"));
        serde_json::from_str(&outcome.out).expect(&outcome.err)
    }

    #[track_caller]
    fn assert_refuses(&self, args: &str, cause: &str) {
        let Outcome { code, out, err } = self.run(args);
        assert_eq!((code, &*out), (2, ""), "{args}");
        assert!(err.contains(cause), "{args}: {err}");
    }

    /// Runs with nobody reading standard output.
    fn run_unread(&self, args: &str) -> Outcome {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        self.command(args).stdout(writer).stderr(Stdio::piped()).output().unwrap().into()
    }
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

#[test]
fn info_counts_cells() {
    assert_eq!(
        Folder::new().json("info swamp.csv"),
        json!({"format": "table", "width": 12, "height": 7, "free": 80, "blocked": 4, "unknown": 0,
               "min_cost": 1.0, "max_cost": 9.0, "values": "costs"})
    );
}

#[test]
fn a_map_may_come_from_standard_input() {
    let folder = Folder::new();
    let map = fs::File::open(folder.0.path().join("intro.txt")).unwrap();
    let piped: Outcome = folder.command("find -").stdin(map).output().unwrap().into();
    assert_eq!((piped.code, piped.out), (0, folder.run("find intro.txt").out));
}

#[test]
fn running_in_process_returns_the_status() {
    assert_eq!(pathstar_cli::run(["pathstar", "--version"]), 0);
    assert_eq!(pathstar_cli::run(["pathstar", "info", "no such map"]), 2);
}

#[test]
fn help_lists_only_the_options_that_apply() {
    for (command, listed, hidden) in [
        ("prepare", "--radius", "--ceiling"),
        ("prepare", "--profile", "--prefer"),
        ("field", "--max-cost", "--undirected"),
        ("matrix", "--max-cost", "--timeout"),
        ("check", "--nodes", "--profile"),
        ("info", "--profile", "--avoid"),
    ] {
        let help = Folder::new().run(&format!("{command} -h")).out;
        assert!(help.contains(listed) && !help.contains(hidden), "{help}");
    }
}
