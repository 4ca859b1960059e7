//! What preparing, saving and pickling an index have in common for grids and graphs.

use std::io::Write;
use std::path::PathBuf;

use pathstar::PrepareOptions;
use pathstar::io::{LoadOptions, Map, Source};
use pathstar_cli::Progress;
use pyo3::prelude::*;

use crate::batch::BatchOptions;
use crate::errors::{OptionError, Raise};
use crate::keywords::{Keywords, Options};

/// Where to save a map. Any other ending would be a mistake, and might be the map's own source.
pub struct SavePath(pub PathBuf);

impl FromPyObject<'_, '_> for SavePath {
    type Error = PyErr;

    fn extract(path: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let path: PathBuf = path.extract()?;
        match path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pathstar")) {
            true => Ok(Self(path)),
            false => Err(OptionError::new_err(format!(
                "{}: the name must end in .pathstar",
                path.display()
            ))),
        }
    }
}

/// The keywords of `prepare`.
#[derive(Default)]
pub struct Preparing {
    max_memory: Option<usize>,
    threads: Option<usize>,
    progress: bool,
}

impl Options for Preparing {
    fn read(&mut self, given: &mut Keywords) -> PyResult<()> {
        given.read("max_memory", &mut self.max_memory)?;
        given.read("threads", &mut self.threads)?;
        given.read("progress", &mut self.progress)
    }
}

impl Preparing {
    /// Builds an index on threads of its own, and says what was built. Ctrl-C stops it, inside
    /// [`watch`](crate::interrupt::watch).
    pub fn run<Built: ToString + Send, E: Raise + Send>(
        &self,
        prepare: impl FnOnce(&PrepareOptions) -> Result<Built, E> + Send,
    ) -> PyResult<String> {
        let bar = self.progress.then(|| Progress::shares("Preparing")).flatten();
        let report = |share| bar.iter().for_each(|bar| bar.reach(share));
        let threads = BatchOptions { threads: self.threads, paths: false };
        let built = threads.run(usize::MAX, |batch, cancel| {
            prepare(&PrepareOptions {
                max_memory: self.max_memory.unwrap_or(PrepareOptions::default().max_memory),
                threads: batch.threads,
                progress: Some(&report),
                cancel: Some(cancel),
            })
        })?;
        Ok(built.to_string())
    }
}

/// Writing a graph may bring its index up to date, which must not start rayon's global pool.
pub fn on_own_threads<T: Send>(
    work: impl FnOnce() -> pathstar::io::Result<T> + Send,
) -> PyResult<T> {
    BatchOptions::default().run(usize::MAX, |_, _| work())
}

/// The bytes of a `.pathstar` file, which is how a pickle holds an index.
pub fn file_bytes(
    write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> pathstar::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(bytes)
}

/// The map in such bytes.
pub fn open_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<Map> {
    let source = Source::from_bytes("the index.pathstar", bytes.to_vec());
    py.detach(|| source.load(&LoadOptions::default())).map_err(Raise::raise)
}
