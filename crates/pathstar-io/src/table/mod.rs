//! The one table reader: rows of fields, separated by semicolons, tabs, commas or spaces.
//!
//! Blank rows, padding around fields and empty fields at the end of a row never reach a format.

mod columns;
mod marks;

use std::io::{Read, Take};

use csv::{ReaderBuilder, StringRecord};

pub(crate) use self::columns::{Columns, Record, column_key};
use self::marks::Numbers;
use crate::error::{quoted, refuse};
use crate::{Error, Result, text};

/// In order of precedence: a comma among semicolons or tabs is a decimal comma.
const SEPARATORS: [u8; 4] = [b';', b'\t', b',', b' '];

/// A row takes eight bytes for each field, so one long line must not be able to take all memory.
const MAX_ROW_BYTES: u64 = 16 << 20;

pub(crate) struct Table<'a> {
    reader: csv::Reader<Take<&'a [u8]>>,
    record: StringRecord,
    bytes: &'a [u8],
    separator: u8,
    numbers: Numbers,
    newline: u8,
    /// The number of the line that holds the byte at `counted`.
    line: u64,
    counted: usize,
}

/// The separator of a table without a header, if its opening rows have one.
pub(crate) fn find_separator(text: &str) -> Option<u8> {
    let rows = Vec::from_iter(text::lines(text).take(text::OPENING_LINES).map(|(_, row)| row));
    let rows_with = |separator: u8| {
        // A tab after a comma is only padding.
        let separates = |row: &str| {
            row.contains(separator as char) && !(separator == b'\t' && row.contains(",\t"))
        };
        rows.iter().filter(|row| separates(row)).count()
    };
    SEPARATORS.into_iter().find(|&separator| rows_with(separator) * 2 > rows.len())
}

/// Drops the `sep=;` that Excel reads from a first line, keeping the line so that numbers hold.
pub(crate) fn without_separator_hint(text: &str) -> &str {
    match text.get(5..) {
        Some(rest) if text.starts_with("sep=") && rest.starts_with(['\r', '\n']) => rest,
        _ => text,
    }
}

impl<'a> Table<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        Table {
            reader: builder.from_reader(text.as_bytes().take(MAX_ROW_BYTES)),
            record: StringRecord::new(),
            bytes: text.as_bytes(),
            separator,
            numbers: Numbers::between(separator),
            newline: text::newline(text) as u8,
            line: 1,
            counted: 0,
        }
    }

    /// Opens the table that begins on this line.
    pub fn from_line(text: &'a str, line: u64, separator: u8) -> Self {
        Table { line, ..Table::new(text::from_line(text, line), separator) }
    }

    /// Opens a table without a header that begins on this line.
    pub fn headless(text: &'a str, line: u64) -> Self {
        let text = without_separator_hint(text);
        Table::from_line(text, line, find_separator(text::from_line(text, line)).unwrap_or(b','))
    }

    /// Opens a table at the line that has this word and some numbers, or else at its top. The last
    /// line is data, whatever heads the file, so it gives the separator.
    pub fn from_header(text: &'a str, word: &str) -> Self {
        let last = text.trim_end().rsplit(['\n', '\r']).next().unwrap_or("");
        let line = text::header_line(text, &[word]).unwrap_or(1);
        Table::from_line(text, line, find_separator(last).unwrap_or(b' '))
    }

    /// The next row that is not blank.
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        loop {
            let start = self.reader.position().byte() as usize;
            self.reader.get_mut().set_limit(MAX_ROW_BYTES);
            let outcome = self.reader.read_record(&mut self.record);
            if let Some(fault) = self.fault_of_row_at(start) {
                return Err(Error::invalid(fault).on_line(self.line_of_row_at(start)));
            }
            if !outcome.map_err(Error::invalid)? {
                return self.numbers.check().map(|()| None);
            }
            let padding =
                self.record.iter().rev().take_while(|field| clean(field).is_empty()).count();
            if padding < self.record.len() {
                self.record.truncate(self.record.len() - padding);
                let line = self.line_of_row_at(start);
                let Table { record, numbers, separator, .. } = self;
                return Ok(Some(Row { line, record, numbers, separator: *separator }));
            }
        }
    }

    /// What the csv crate lets pass in the row that it has just read.
    #[inline]
    fn fault_of_row_at(&self, start: usize) -> Option<String> {
        if self.reader.get_ref().limit() == 0 {
            return Some(format!(
                "the row is longer than the limit of {} MiB",
                MAX_ROW_BYTES >> 20
            ));
        }
        // A quote that is never closed takes in all later rows.
        let is_last = self.reader.position().byte() as usize == self.bytes.len();
        let is_open = is_last
            && self.bytes[start..].iter().filter(|&&byte| byte == b'"').count() % 2 == 1
            && self.record.iter().next_back()?.contains(['\n', '\r']);
        is_open.then(|| "a field opens with a quote that is never closed".into())
    }

    /// The csv crate places a row before the line ends that precede it, so its own count is short.
    fn line_of_row_at(&mut self, start: usize) -> u64 {
        let line_ends =
            self.bytes[start..].iter().take_while(|b| matches!(b, b'\r' | b'\n')).count();
        let passed = &self.bytes[self.counted..start + line_ends];
        self.line += passed.iter().filter(|&&byte| byte == self.newline).count() as u64;
        self.counted += passed.len();
        self.line
    }
}

/// A field without its padding, or the quotes that the csv crate leaves when padding precedes them.
#[inline]
fn clean(field: &str) -> &str {
    if let [byte] = field.as_bytes()
        && byte.is_ascii_graphic()
    {
        return field;
    }
    // Files that were joined end to end have a byte-order mark inside.
    let trimmed =
        field.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| field.starts_with(' ')).unwrap_or(trimmed)
}

pub(crate) struct Row<'a> {
    pub line: u64,
    record: &'a StringRecord,
    numbers: &'a Numbers,
    separator: u8,
}

impl<'a> Row<'a> {
    pub fn fields(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let runs_are_one_separator = self.separator == b' ';
        self.record
            .iter()
            .map(clean)
            .filter(move |field| !(runs_are_one_separator && field.is_empty()))
    }

    /// The field in a column; empty if the row ends before it.
    pub fn field(&self, column: usize) -> &'a str {
        self.fields().nth(column).unwrap_or("")
    }

    /// The field of a row that has just one.
    fn only_field(&self) -> Option<&'a str> {
        self.fields().next().filter(|_| self.fields().count() == 1)
    }

    pub fn parse(&self, field: &str) -> Option<f64> {
        self.numbers.parse(field, self.line, false)
    }

    /// Reads a field as a number. `what` names it in the error.
    pub fn number(&self, field: &str, what: &str) -> Result<f64> {
        match self.parse(field) {
            Some(number) if !number.is_nan() => Ok(number),
            _ if field.is_empty() => refuse!("{what} is missing"),
            _ => refuse!("{what} is {}, which is not a number", quoted(field)),
        }
    }

    /// The same for a longitude or a latitude.
    pub fn degrees(&self, field: &str, what: &str) -> Result<f64> {
        let number = self.numbers.parse(field, self.line, true).filter(|it| it.is_finite());
        number.map_or_else(|| self.number(field, what), Ok)
    }

    /// Reads a field as a whole number, which may be written `3.0`.
    pub fn whole_number(&self, field: &str, what: &str) -> Result<i64> {
        if let Ok(number) = field.parse() {
            return Ok(number);
        }
        let number = self.number(field, what)?;
        if number.fract() != 0.0 {
            refuse!("{what} is {}, which is not a whole number", quoted(field));
        }
        Ok(number as i64)
    }

    /// The same for several fields.
    #[inline]
    pub fn whole_numbers<const N: usize>(
        &self,
        fields: [&str; N],
        what: [&str; N],
    ) -> Result<[i64; N]> {
        let mut numbers = [0; N];
        for (number, (field, what)) in numbers.iter_mut().zip(fields.into_iter().zip(what)) {
            *number = self.whole_number(field, what)?;
        }
        Ok(numbers)
    }
}
