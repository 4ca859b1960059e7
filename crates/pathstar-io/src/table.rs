//! The one table reader: rows of fields, separated by semicolons, tabs, commas or spaces.
//!
//! Blank rows, padding around fields and empty fields at the end of a row never reach a format.

use csv::{ReaderBuilder, StringRecord};

use crate::error::{quoted, refuse};
use crate::number::Numbers;
use crate::{Error, Result, text};

/// In order of precedence: a comma among semicolons or tabs is a decimal comma.
const SEPARATORS: [u8; 4] = [b';', b'\t', b',', b' '];

/// How many rows are looked at to find the separator or the header.
const OPENING_ROWS: usize = 25;

pub(crate) struct Table<'a> {
    reader: csv::Reader<&'a [u8]>,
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
    let rows: Vec<&str> = text::lines(text).take(OPENING_ROWS).map(|(_, row)| row).collect();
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
            reader: builder.from_reader(text.as_bytes()),
            record: StringRecord::new(),
            bytes: text.as_bytes(),
            separator,
            numbers: Numbers::between(separator),
            newline: text::newline(text) as u8,
            line: 1,
            counted: 0,
        }
    }

    /// Opens a table just after the header that has all these columns, passing over any title.
    pub fn with_columns(text: &'a str, required: &[&str]) -> Option<(Self, Header)> {
        SEPARATORS.into_iter().find_map(|separator| {
            let mut table = Table::new(text, separator);
            for _ in 0..OPENING_ROWS {
                let row = table.next_row().ok()??;
                let header =
                    Header { line: row.line, names: row.fields().map(String::from).collect() };
                if required.iter().all(|name| {
                    header.names.iter().any(|given| column_key(given) == column_key(name))
                }) {
                    return Some((table, header));
                }
            }
            None
        })
    }

    pub fn separator(&self) -> u8 {
        self.separator
    }

    /// The next row that is not blank.
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        loop {
            let start = self.reader.position().byte() as usize;
            if !self.reader.read_record(&mut self.record).map_err(Error::invalid)? {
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
    let trimmed = field.trim();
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

    pub fn parse(&self, field: &str) -> Option<f64> {
        self.numbers.parse(field, self.line)
    }

    /// Reads a field as a number. `what` names it in the error.
    pub fn number(&self, field: &str, what: &str) -> Result<f64> {
        match self.parse(field) {
            Some(number) if !number.is_nan() => Ok(number),
            _ if field.is_empty() => refuse!("{what} is missing"),
            _ => refuse!("{what} is {}, which is not a number", quoted(field)),
        }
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
}

/// The names of a table's columns.
pub(crate) struct Header {
    line: u64,
    names: Vec<String>,
}

impl Header {
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn column(&self, name: &str) -> Result<Option<usize>> {
        let key = column_key(name);
        let mut columns =
            (0..self.names.len()).filter(|&column| column_key(&self.names[column]) == key);
        let first = columns.next();
        if columns.next().is_some() {
            return Err(Error::invalid(format!("two columns are called {name}")).on_line(self.line));
        }
        Ok(first)
    }

    /// Refuses a row that is longer than the header, since its fields may have shifted.
    pub fn check_fits(&self, row: &Row) -> Result<()> {
        let (fields, columns) = (row.fields().count(), self.names.len());
        if fields > columns {
            refuse!(
                "the row has {fields} fields, but the header on line {} has {columns}",
                self.line
            );
        }
        Ok(())
    }
}

/// `From X`, `from-x` and `from_x` name one column.
pub(crate) fn column_key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
