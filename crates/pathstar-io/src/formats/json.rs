//! JSON maps: an array of rows. A row is an array of cells, or a string of one character a cell.
//!
//! Cells are taken as they are parsed; no tree of the document is built.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};

use crate::cells::Cells;
use crate::values::Written;
use crate::{Error, Format, GridMap, LoadOptions, text::number};

pub fn recognise(opening: &str, extension: &str) -> bool {
    extension == "json" || opening.trim_start().starts_with(['[', '{'])
}

pub fn read(text: &str, options: &LoadOptions) -> crate::Result<GridMap> {
    // Python's json module writes infinity as a bare word, which JSON itself lacks.
    let text = match text.contains("Infinity") && !text.contains("Infinity\"") {
        true => Cow::Owned(text.replace("Infinity", "\"inf\"")),
        false => Cow::Borrowed(text),
    };
    let count_rows = |text: &str| text.matches('[').count().saturating_sub(1);
    let mut cells = Cells::new(&text, count_rows, options);
    let mut parser = serde_json::Deserializer::from_str(&text);
    let parsed = Part(Level::Map, &mut cells).deserialize(&mut parser).and_then(|()| parser.end());
    parsed.map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let message = error.to_string();
        let error_here = match error.is_data() {
            true => Error::invalid(message.trim_end_matches(&place)),
            false => Error::invalid(format!(
                "not valid JSON: {} at column {}",
                message.trim_end_matches(&place),
                error.column()
            )),
        };
        error_here.on_line(error.line() as u64)
    })?;
    cells.finish(Format::Json)
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Map,
    Row,
    Cell,
}

/// The part of the document that comes next, and where its cells go.
struct Part<'a, 'b>(Level, &'a mut Cells<'b>);

impl<'de> DeserializeSeed<'de> for Part<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Part<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.0 {
            Level::Map => "an array of rows, as in [[0, 1], [0, 0]]",
            Level::Row => "a row, as in [0, 1] or \".#\"",
            Level::Cell => "a cell: a number, true, false, \".\", \"#\", \"S\", \"G\" or \"inf\"",
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let inner = match self.0 {
            Level::Map => Level::Row,
            Level::Row => Level::Cell,
            Level::Cell => return Err(de::Error::invalid_type(de::Unexpected::Seq, &self)),
        };
        while items.next_element_seed(Part(inner, self.1))?.is_some() {}
        match self.0 {
            Level::Row => self.1.end_row().map_err(de::Error::custom),
            _ => Ok(()),
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        match self.0 {
            Level::Cell => self.1.push_field(text.trim(), number),
            _ => self.1.push_symbols(text).and_then(|()| self.1.end_row()),
        }
        .map_err(E::custom)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        if self.0 != Level::Cell {
            return Err(E::invalid_type(de::Unexpected::Other("a single cell"), &self));
        }
        self.1.push(Written::number(number)).map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<(), E> {
        self.visit_f64(truth.into())
    }
}
