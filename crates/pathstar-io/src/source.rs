//! The bytes of an input, with the name that messages call it by.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::error::refuse;
use crate::{Error, LoadOptions, Map, Result, text};

/// The largest file that is read: room for the largest grid at 32 characters a cell.
pub const MAX_FILE_BYTES: u64 = 8 << 30;

/// An input held in memory: a file, a stream or an upload.
pub struct Source {
    pub(crate) name: String,
    /// Set only for real files, so that a name alone never makes us look at the disk.
    pub(crate) path: Option<PathBuf>,
    pub(crate) bytes: Vec<u8>,
    /// The other half of a map that comes in two uploads.
    pub(crate) companion: Option<Box<Source>>,
}

impl Source {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Source> {
        let path = path.as_ref();
        let read = || {
            let file = File::open(path)?;
            let length = file.metadata()?.len();
            read_all(file, length)
        };
        Ok(Source {
            bytes: read().map_err(|error| error.in_file(path.display()))?,
            name: path.display().to_string(),
            path: Some(path.to_owned()),
            companion: None,
        })
    }

    /// Reads a stream to its end.
    pub fn from_reader(name: &str, reader: impl Read) -> Result<Source> {
        let bytes = read_all(reader, 0).map_err(|error| error.in_file(name))?;
        Ok(Source::from_bytes(name, bytes))
    }

    /// Wraps bytes. Nothing on the disk is read, whatever the name.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Source {
        Source { name: name.to_owned(), path: None, bytes, companion: None }
    }

    /// Like [`load`](Self::load), with a ROS map's image or a graph's table of nodes at hand.
    pub fn load_with(self, companion: Source, options: &LoadOptions) -> Result<Map> {
        let name = companion.name.clone();
        match (Source { companion: Some(Box::new(companion)), ..self }).load(options)? {
            map @ (Map::Occupancy(_) | Map::Graph(_)) => Ok(map),
            _ => Err(Error::invalid("only a ROS map or a graph has a second file").in_file(name)),
        }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same input, unpacked if it is gzipped.
    pub(crate) fn unzipped(self) -> Result<Source> {
        if !self.bytes.starts_with(b"\x1f\x8b") {
            return Ok(self);
        }
        let bytes = read_all(flate2::bufread::MultiGzDecoder::new(&*self.bytes), 0);
        let damaged =
            |error| Error::invalid(format!("the gzip archive cannot be unpacked: {error}"));
        Ok(Source { bytes: bytes.map_err(damaged)?, ..self })
    }

    /// Runs `read` on the text, which must not be empty, and places any error in this file.
    pub(crate) fn read_text<T>(&self, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let outcome = text::decode(&self.bytes).and_then(|text| match text.trim().is_empty() {
            true => refuse!("the file is empty"),
            false => read(&text),
        });
        outcome.map_err(|error| error.in_file(&self.name))
    }

    /// The name's extension in lower case, before any `.gz`, or nothing.
    pub(crate) fn extension(&self) -> String {
        let name = self.name.to_lowercase();
        let extension = Path::new(name.trim_end_matches(".gz")).extension().unwrap_or_default();
        extension.to_string_lossy().into_owned()
    }
}

fn read_all(reader: impl Read, known_length: u64) -> Result<Vec<u8>> {
    check_length(known_length)?;
    let mut bytes = Vec::new();
    let capacity = usize::try_from(known_length).map_err(Error::invalid)?;
    bytes.try_reserve_exact(capacity).map_err(Error::invalid)?;
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64)?;
    Ok(bytes)
}

fn check_length(length: u64) -> Result<()> {
    if length > MAX_FILE_BYTES {
        refuse!("the file is larger than the limit of {} GiB", MAX_FILE_BYTES >> 30);
    }
    Ok(())
}
