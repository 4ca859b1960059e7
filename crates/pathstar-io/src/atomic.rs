//! Writes a file so that it is either complete or as it was before.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::Error;

/// Lets `write` fill a temporary file, which replaces the one at `path` only if all went well.
///
/// A symbolic link is followed, and permissions are kept. A pipe or a device is written directly.
pub fn write_atomically<T>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> crate::Result<T> {
    let path = path.as_ref();
    replace(path, write).map_err(|error| Error::from(error).in_file(path.display()))
}

fn replace<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        let result = write(&mut out)?;
        out.flush()?;
        Ok(result)
    };

    // Opening what exists also refuses a folder, or a file that may not be written.
    let existing = match File::options().write(true).open(path) {
        Ok(file) => Some((file.metadata()?, file)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let permissions = match existing {
        Some((metadata, file)) if !metadata.is_file() => return fill(&file),
        other => other.map(|(metadata, _)| metadata.permissions()),
    };

    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // Created like any other file, so that it gets the usual permissions.
    let temporary = tempfile::Builder::new()
        .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    let result = fill(temporary.as_file())?;
    temporary.as_file().sync_all()?;
    temporary.persist(&target)?;
    Ok(result)
}
