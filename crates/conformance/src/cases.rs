//! Small cases: some files, the arguments, and the result or the error that must come back.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::Check;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    files: BTreeMap<String, String>,
    args: String,
    expect: Option<BTreeMap<String, Value>>,
    error: Option<String>,
}

pub fn from_file(path: &Path) -> Result<Vec<Check>> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let group = path.file_name().unwrap_or_default().display();
    let to_check = |case: Case| Check {
        name: format!("{group}: {}", case.name),
        run: Box::new(move |pathstar| case.run(pathstar)),
    };
    Ok(serde_json::from_str::<Vec<Case>>(&text)?.into_iter().map(to_check).collect())
}

impl Case {
    fn run(&self, pathstar: &Path) -> Result<()> {
        let folder = tempfile::tempdir()?;
        for (name, content) in &self.files {
            fs::write(folder.path().join(name), content)?;
        }
        let mut command = Command::new(pathstar);
        command.current_dir(&folder).args(self.args.split_whitespace()).args(["--format", "json"]);
        let output = command.output()?;
        let (code, message) = (output.status.code(), String::from_utf8_lossy(&output.stderr));

        if let Some(text) = &self.error {
            ensure!(code == Some(2), "{}, not 2", output.status);
            ensure!(
                message.to_lowercase().contains(&text.to_lowercase()),
                "{text:?} is not in {message:?}"
            );
            return Ok(());
        }
        let result: Value =
            serde_json::from_slice(&output.stdout).with_context(|| message.to_string())?;
        for (field, expected) in self.expect.as_ref().context("the case expects nothing")? {
            let actual = result.get(field).with_context(|| format!("{field} is missing"))?;
            ensure!(agree(actual, expected), "{field} is {actual}, not {expected}");
        }
        let status = &result["status"];
        ensure!(
            code == Some(i32::from(status != "found")),
            "{} with status {status}",
            output.status
        );
        Ok(())
    }
}

fn agree(actual: &Value, expected: &Value) -> bool {
    match (actual.as_f64(), expected.as_f64()) {
        (Some(actual), Some(expected)) => (actual - expected).abs() <= 1e-6,
        _ => actual == expected,
    }
}
