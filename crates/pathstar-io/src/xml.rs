//! The one XML reader: the tags of a document in order. No entity that it declares is expanded.

use std::borrow::Cow;
use std::str::FromStr;

use quick_xml::events::{BytesEnd, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::{quoted, refuse};
use crate::{Error, Result, text};

const MAX_DEPTH: usize = 128;

pub(crate) struct Xml<'a> {
    reader: Reader<&'a [u8]>,
    depth: usize,
    content: String,
}

/// An empty element gives both.
pub(crate) enum Tag<'a> {
    Open(Element<'a>),
    Close(BytesEnd<'a>),
}

/// Whether this is XML with such an element near its top.
pub(crate) fn recognise(opening: &str, root: &str) -> bool {
    opening.trim_start().starts_with('<') && opening.contains(&format!("<{root}"))
}

/// Runs `parse` on a document, and places any error on the line that it had reached.
pub(crate) fn read<T>(text: &str, parse: impl FnOnce(&mut Xml) -> Result<T>) -> Result<T> {
    let mut xml = Xml { reader: Reader::from_str(text), depth: 0, content: String::new() };
    xml.reader.config_mut().expand_empty_elements = true;
    parse(&mut xml).map_err(|error| error.on_line(text::line_at(text, xml.offset())))
}

impl<'a> Xml<'a> {
    #[inline]
    pub fn next_tag(&mut self) -> Result<Option<Tag<'a>>> {
        loop {
            match self.next_event()? {
                Event::Start(tag) => return Ok(Some(Tag::Open(Element(tag)))),
                Event::End(tag) => return Ok(Some(Tag::Close(tag))),
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// The trimmed text of the element that has just opened, which this reads to its end. Any
    /// element or entity within it stands as U+FFFD.
    pub fn content(&mut self) -> Result<&str> {
        let depth = self.depth;
        self.content.clear();
        loop {
            match self.next_event()? {
                Event::Text(text) if self.depth == depth => self.content.push_str(&text),
                Event::CData(text) if self.depth == depth => self.content.push_str(&text),
                Event::Start(_) | Event::GeneralRef(_) => {
                    self.content.push(char::REPLACEMENT_CHARACTER)
                }
                Event::End(_) if self.depth < depth => return Ok(self.content.trim()),
                Event::Eof => refuse!("the file ends within an element"),
                _ => {}
            }
        }
    }

    /// Where in the text the last tag ended.
    pub fn offset(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    #[inline]
    fn next_event(&mut self) -> Result<Event<'a>> {
        let event = self.reader.read_event().map_err(malformed)?;
        match event {
            Event::Start(_) if self.depth == MAX_DEPTH => {
                refuse!("elements are nested deeper than the limit of {MAX_DEPTH}")
            }
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth -= 1,
            _ => {}
        }
        Ok(event)
    }
}

/// quick-xml keeps the cause in an error's source.
fn malformed(error: impl std::error::Error) -> Error {
    Error::invalid(format_args!("not valid XML: {}", error.source().unwrap_or(&error)))
}

pub(crate) struct Element<'a>(BytesStart<'a>);

impl Element<'_> {
    /// Without any namespace.
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    #[inline]
    pub fn attribute(&self, name: &str) -> Result<Option<Cow<'_, str>>> {
        let attribute = self.0.try_get_attribute(name).map_err(malformed)?;
        let value = attribute.map(|attribute| attribute.normalized_value(XmlVersion::Implicit1_0));
        value.transpose().map_err(malformed)
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T> {
        let owner = self.name();
        let Some(value) = self.attribute(name)? else { refuse!("a <{owner}> has no {name}") };
        let parsed = value.parse().or_else(|_| value.trim().parse());
        parsed.or_else(|_| refuse!("the {name} of a <{owner}> is {}", quoted(&value)))
    }
}
