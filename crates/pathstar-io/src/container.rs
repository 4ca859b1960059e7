//! The envelope of a `.pathstar` file: a header, named sections and a checksum.
//!
//! It knows nothing of maps. Each kind of map writes its own sections with a [`Writer`], and reads
//! them from a [`Container`]. No length in a file is believed before the bytes are seen to be
//! there. `docs/file-format.md` gives the layout.

use std::io::{self, Write};

use crate::error::refuse;
use crate::{Error, Result};

/// The first byte is not text, and the rest shows whether line ends were converted.
pub const MAGIC: &[u8; 12] = b"\x89pathstar\r\n\x1a";

const VERSION: u32 = 1;
/// The magic, the version, the file's length and the kind.
const HEADER_BYTES: usize = 28;
const CHECKSUM_BYTES: usize = 4;

/// The name of a section, or of a kind of map.
pub type Tag = [u8; 4];

/// A number as a file holds it: little-endian.
pub trait Number: Copy {
    /// Its size.
    const BYTES: usize;
    /// Writes it to exactly [`BYTES`](Self::BYTES) bytes.
    fn encode(self, bytes: &mut [u8]);
    /// Reads it from as many.
    fn decode(bytes: &[u8]) -> Self;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Number for $number {
            const BYTES: usize = size_of::<Self>();

            #[inline]
            fn encode(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn decode(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("the size of the number"))
            }
        }
    )*};
}
numbers!(u8, u16, u32, u64, i32, i64, f32, f64);

/// A file being put together. Values go into the section that was last begun.
pub struct Writer {
    kind: Tag,
    sections: Vec<(Tag, Vec<u8>)>,
}

impl Writer {
    /// A file that holds this kind of map.
    pub fn new(kind: Tag) -> Self {
        Self { kind, sections: Vec::new() }
    }

    /// Begins a section.
    pub fn section(&mut self, tag: Tag) -> &mut Self {
        self.sections.push((tag, Vec::new()));
        self
    }

    /// Adds a number.
    pub fn number<T: Number>(&mut self, value: T) -> &mut Self {
        self.append(&[value])
    }

    /// Adds a count, then that many numbers.
    pub fn array<T: Number>(&mut self, values: &[T]) -> &mut Self {
        self.number(values.len() as u64).append(values)
    }

    /// Adds a text, as an array of UTF-8 bytes.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.array(text.as_bytes())
    }

    fn append<T: Number>(&mut self, values: &[T]) -> &mut Self {
        let (_, bytes) = self.sections.last_mut().expect("a section was begun");
        let first = bytes.len();
        bytes.resize(first + values.len() * T::BYTES, 0);
        let slots = bytes[first..].chunks_exact_mut(T::BYTES);
        slots.zip(values).for_each(|(slot, value)| value.encode(slot));
        self
    }

    /// Writes the whole file. For a file on disk, call this in [`write_atomically`](crate::write_atomically).
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let content = self.sections.iter().map(|(tag, bytes)| tag.len() + u64::BYTES + bytes.len());
        let length = (HEADER_BYTES + content.sum::<usize>() + CHECKSUM_BYTES) as u64;
        let mut checksum = crc32fast::Hasher::new();
        let mut put = |parts: &[&[u8]]| {
            parts.iter().try_for_each(|part| {
                checksum.update(part);
                out.write_all(part)
            })
        };
        put(&[MAGIC, &VERSION.to_le_bytes(), &length.to_le_bytes(), &self.kind])?;
        for (tag, bytes) in &self.sections {
            put(&[tag, &(bytes.len() as u64).to_le_bytes(), bytes])?;
        }
        out.write_all(&checksum.finalize().to_le_bytes())
    }
}

/// A file whose envelope is sound, and the sections of it that have not been taken yet.
pub struct Container<'a> {
    /// The kind of map that it holds.
    pub kind: Tag,
    sections: Vec<Section<'a>>,
}

impl<'a> Container<'a> {
    /// Whether these bytes begin as a `.pathstar` file does, be it damaged further on.
    pub fn recognises(bytes: &[u8]) -> bool {
        bytes.starts_with(&MAGIC[..4])
    }

    /// Checks the length, the checksum and the version, and finds the sections.
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        const MAX_SECTIONS: usize = 256;
        if !MAGIC.iter().zip(bytes).all(|(expected, found)| expected == found) {
            refuse!("this is not a .pathstar file, or it was copied as text");
        }
        if bytes.len() < HEADER_BYTES + CHECKSUM_BYTES {
            refuse!("the file is truncated: it ends within its header");
        }
        let (checked, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        let mut file = Section { tag: *b"file", bytes: &checked[MAGIC.len()..] };
        let (version, length, found) = (file.number::<u32>()?, file.number::<u64>()?, bytes.len());
        if length > found as u64 {
            refuse!("the file is truncated: it has {found} of its {length} bytes");
        }
        if length < found as u64 {
            refuse!("the file is corrupted: it has {found} bytes, and should have {length}");
        }
        if crc32fast::hash(checked) != u32::decode(checksum) {
            refuse!("the file is corrupted: its checksum does not match");
        }
        if version != VERSION {
            refuse!(
                "the file has format version {version}, and this pathstar reads version \
                 {VERSION}; use a newer pathstar, or prepare the map again"
            );
        }
        let mut container = Self { kind: file.tag()?, sections: Vec::new() };
        while !file.bytes.is_empty() {
            if container.sections.len() == MAX_SECTIONS {
                refuse!("the file is corrupted: it has more than {MAX_SECTIONS} sections");
            }
            container.sections.push(Section { tag: file.tag()?, bytes: file.bytes()? });
        }
        Ok(container)
    }

    /// Takes a section that the file must have. `read` has to use all of it.
    pub fn required<T>(
        &mut self,
        tag: Tag,
        read: impl FnOnce(&mut Section<'a>) -> Result<T>,
    ) -> Result<T> {
        match self.optional(tag, read)? {
            Some(value) => Ok(value),
            None => refuse!("the file is corrupted: it has no {} section", tag.escape_ascii()),
        }
    }

    /// Takes a section if the file has it. `read` has to use all of it.
    pub fn optional<T>(
        &mut self,
        tag: Tag,
        read: impl FnOnce(&mut Section<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(index) = self.sections.iter().position(|section| section.tag == tag) else {
            return Ok(None);
        };
        let mut section = self.sections.remove(index);
        let value = read(&mut section)?;
        if section.bytes.is_empty() { Ok(Some(value)) } else { section.fault("is too long") }
    }

    /// Refuses any section that is left, since a map read without it might be another map.
    pub fn finish(self) -> Result<()> {
        let Some(section) = self.sections.first() else { return Ok(()) };
        let tag = section.tag.escape_ascii();
        refuse!("the file has an unexpected {tag} section; it may be from a newer pathstar")
    }
}

pub(crate) fn corrupted(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format_args!("the file is corrupted: {cause}"))
}

/// What is left to read of one section.
pub struct Section<'a> {
    tag: Tag,
    bytes: &'a [u8],
}

impl<'a> Section<'a> {
    /// Reads a number.
    pub fn number<T: Number>(&mut self) -> Result<T> {
        self.take(1, T::BYTES).map(T::decode)
    }

    /// Reads an array.
    pub fn array<T: Number>(&mut self) -> Result<Vec<T>> {
        self.values().map(Iterator::collect)
    }

    /// Reads an array whose numbers go in twos.
    pub fn pairs<T: Number>(&mut self) -> Result<Vec<[T; 2]>> {
        let bytes = self.raw::<T>()?.chunks_exact(2 * T::BYTES);
        if !bytes.remainder().is_empty() {
            return self.fault("has half a pair");
        }
        Ok(bytes.map(|pair| [&pair[..T::BYTES], &pair[T::BYTES..]].map(T::decode)).collect())
    }

    /// Reads an array, one value at a time.
    pub fn values<T: Number>(&mut self) -> Result<impl ExactSizeIterator<Item = T> + use<'a, T>> {
        Ok(self.raw::<T>()?.chunks_exact(T::BYTES).map(T::decode))
    }

    /// Reads an array of bytes, without copying it.
    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        self.raw::<u8>()
    }

    /// Reads an array, and leaves its numbers as the bytes that they are.
    pub fn raw<T: Number>(&mut self) -> Result<&'a [u8]> {
        let count = self.number()?;
        self.take(count, T::BYTES)
    }

    /// Reads a text.
    pub fn text(&mut self) -> Result<&'a str> {
        str::from_utf8(self.bytes()?).or_else(|_| self.fault("holds text that is not UTF-8"))
    }

    /// The error for nonsense in this section. `fault` follows "its ... section".
    pub fn fault<T>(&self, fault: impl std::fmt::Display) -> Result<T> {
        refuse!("the file is corrupted: its {} section {fault}", self.tag.escape_ascii())
    }

    fn tag(&mut self) -> Result<Tag> {
        self.number().map(u32::to_le_bytes)
    }

    fn take(&mut self, count: u64, size: usize) -> Result<&'a [u8]> {
        let length = usize::try_from(count).ok().and_then(|count| count.checked_mul(size));
        match length.and_then(|length| self.bytes.split_off(..length)) {
            Some(bytes) => Ok(bytes),
            None => self.fault("is too short"),
        }
    }
}
