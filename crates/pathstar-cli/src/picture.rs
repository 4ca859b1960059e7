//! Where a picture goes: a file, or the terminal.

use std::io;
use std::path::Path;

use anyhow::{Result, bail};
use pathstar::io::write_atomically;

/// The file that `--image` names.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    path: &'a Path,
    is_png: bool,
}

impl<'a> Picture<'a> {
    pub fn named(path: &'a Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some(extension @ ("png" | "svg")) => Ok(Self { path, is_png: extension == "png" }),
            _ => bail!("--image {}: the name must end in .png or .svg", path.display()),
        }
    }

    pub fn save(self, png: impl Fn() -> Vec<u8>, svg: impl Fn() -> String) -> Result<()> {
        let bytes = if self.is_png { png() } else { svg().into_bytes() };
        Ok(write_atomically(self.path, |file| file.write_all(&bytes))?)
    }
}

pub fn terminal_columns() -> u32 {
    terminal_size::terminal_size_of(io::stdout()).map_or(160, |(width, _)| width.0.into())
}
