//! The bytes of an input, with the name that messages call it by.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;

use crate::error::refuse;
use crate::{Error, Result, text};

/// The largest file that is read: room for the largest grid at 32 characters a cell.
const MAX_FILE_BYTES: u64 = 8 << 30;

/// A gzip archive may unpack to this much, and beyond that to [`MOST_GZIP_RATIO`] times its size.
const FREELY_UNPACKED_BYTES: u64 = 64 << 20;
const MOST_GZIP_RATIO: u64 = 100;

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
    /// Reads a file, or standard input if the path is `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Source> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Source::standard_input();
        }
        let read = || {
            let file = File::open(path)?;
            let length = file.metadata()?.len();
            read_all(file, length)
        };
        let bytes = read().map_err(|error| error.in_file(path.display()))?;
        let source = Source::from_bytes(&path.display().to_string(), bytes);
        Ok(Source { path: Some(path.to_owned()), ..source })
    }

    fn standard_input() -> Result<Source> {
        let source = Source::from_reader("standard input", io::stdin().lock())?;
        if source.bytes.is_empty() {
            refuse!("standard input is empty; only one file can come from it");
        }
        Ok(source)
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

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same input, unpacked if it is gzipped.
    pub(crate) fn unzipped(self) -> Result<Source> {
        Ok(Source { bytes: unzip(&self.bytes)?.unwrap_or(self.bytes), ..self })
    }

    /// Runs `read` on the text, which must not be empty, and places any error in this file.
    pub(crate) fn read_text<T>(&self, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let run = || {
            let unzipped = unzip(&self.bytes)?;
            let text = text::decode(unzipped.as_ref().unwrap_or(&self.bytes))?;
            if text.trim().is_empty() {
                refuse!("the file is empty");
            }
            read(&text::composed(&text))
        };
        run().map_err(|error| error.in_file(&self.name))
    }

    /// Enough of the text to tell its format by. Bytes that are not text are no error here.
    pub(crate) fn opening(&self) -> Cow<'_, str> {
        encoding_rs::UTF_8.decode(&self.bytes[..self.bytes.len().min(2 * text::OPENING_BYTES)]).0
    }

    /// The name's extension in lower case, before any `.gz`, or nothing.
    pub(crate) fn extension(&self) -> String {
        let name = self.name.to_lowercase();
        let extension = Path::new(name.trim_end_matches(".gz")).extension().unwrap_or_default();
        extension.to_string_lossy().into_owned()
    }
}

/// The content of a gzip archive, if this is one. The ratio is watched on the way, so that a bomb
/// of any size is refused as soon as a small one.
fn unzip(packed: &[u8]) -> Result<Option<Vec<u8>>> {
    const STEP: u64 = 4 << 20;
    if !packed.starts_with(b"\x1f\x8b") {
        return Ok(None);
    }
    let (mut decoder, mut bytes) = (MultiGzDecoder::new(packed), Vec::new());
    loop {
        match decoder.by_ref().take(STEP).read_to_end(&mut bytes) {
            Ok(0) => return Ok(Some(bytes)),
            Ok(_) => check_length(bytes.len() as u64)?,
            Err(error) => refuse!("the gzip archive cannot be unpacked: {error}"),
        }
        let used = (packed.len() - decoder.get_ref().len()) as u64;
        if bytes.len() as u64 > FREELY_UNPACKED_BYTES + MOST_GZIP_RATIO * used {
            refuse!(
                "the gzip archive unpacks to more than the limit of {} MiB plus {MOST_GZIP_RATIO} \
                 times its size; if you trust it, unpack it first",
                FREELY_UNPACKED_BYTES >> 20
            );
        }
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
