//! Turns each `rust` block of the manual into a test, named after its page and line.
//!
//! Doctests would need hidden lines for `?` and for the working folder, which a Markdown viewer shows.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let mut pages = vec!["../../README.md".into(), "../../ARCHITECTURE.md".into()];
    for entry in fs::read_dir("../../docs")? {
        pages.push(entry?.path());
    }
    pages.retain(|page| page.extension() == Some("md".as_ref()));
    println!("cargo::rerun-if-changed=../../docs");

    let mut tests = String::new();
    for page in pages {
        println!("cargo::rerun-if-changed={}", page.display());
        let name = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = name.replace('-', "_");
        let text = fs::read_to_string(&page)?;
        let mut lines = text.lines().zip(1..);
        while let Some((_, number)) = lines.find(|&(line, _)| line == "```rust") {
            let block = lines.by_ref().map(|(line, _)| line).take_while(|&line| line != "```");
            let code = block.collect::<Vec<_>>().join("\n");
            let call = if code.contains("fn main(") { "main()?;" } else { "" };
            writeln!(tests, "example!({name}_line_{number}, {{\n{code}\n{call}}});")?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("examples.rs"), tests)?)
}
