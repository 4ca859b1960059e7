//! Tables whose header names their columns, in any order and letter case, below any title.

use super::{Row, SEPARATORS, Table};
use crate::error::{on_line, refuse};
use crate::{Error, Result, text};

/// A table, opened just below its header.
pub(crate) struct Columns<'a> {
    table: Table<'a>,
    header: Header,
    /// The name and the place of each column that was asked for.
    wanted: Vec<(String, usize)>,
}

impl<'a> Columns<'a> {
    /// Opens a table by the first of several sets of names that it has.
    pub fn find<N: AsRef<str>>(text: &'a str, choices: &[impl AsRef<[N]>]) -> Result<Option<Self>> {
        for names in choices {
            let names = Vec::from_iter(names.as_ref().iter().map(N::as_ref));
            if let Some((table, header)) = Table::with_columns(text, &names) {
                let mut wanted = Vec::new();
                for name in names {
                    wanted.extend(header.column(name)?.map(|column| (name.to_owned(), column)));
                }
                return Ok(Some(Self { table, header, wanted }));
            }
        }
        Ok(None)
    }

    /// The same, or an error that asks for the first set.
    pub fn require<N: AsRef<str>>(text: &'a str, choices: &[impl AsRef<[N]>]) -> Result<Self> {
        Self::find(text, choices)?.ok_or_else(|| Self::missing(text, choices[0].as_ref()))
    }

    /// The error for a table without these columns.
    pub fn missing(text: &str, names: &[impl AsRef<str>]) -> Error {
        let names = Vec::from_iter(names.iter().map(AsRef::as_ref));
        let columns = match names.split_last() {
            Some((last, others @ [_, ..])) => {
                format!("the columns {} and {last}", others.join(", "))
            }
            _ => format!("a column called {}", names.concat()),
        };
        let line = text::lines(text).next().map_or(1, |(line, _)| line);
        Error::invalid(format!("expected a header with {columns}")).on_line(line)
    }

    pub fn separator(&self) -> u8 {
        self.table.separator
    }

    /// The names of all the columns.
    pub fn names(&self) -> &[String] {
        &self.header.names
    }

    /// The places of the columns that were asked for.
    pub fn wanted(&self) -> Vec<usize> {
        self.wanted.iter().map(|&(_, column)| column).collect()
    }

    /// The place of the first of these further columns that the table has.
    pub fn optional(&self, names: &[&str]) -> Result<Option<usize>> {
        names.iter().find_map(|name| self.header.column(name).transpose()).transpose()
    }

    /// Reads every row, and places any error on its line.
    pub fn each(self, mut read: impl FnMut(Record) -> Result<()>) -> Result<()> {
        let Self { mut table, header, wanted } = self;
        while let Some(row) = table.next_row()? {
            on_line(row.line, || {
                header.check_fits(&row)?;
                read(Record { row: &row, columns: &wanted })
            })?;
        }
        Ok(())
    }
}

/// A row's fields in the columns that were asked for, in the order of asking.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub row: &'a Row<'a>,
    columns: &'a [(String, usize)],
}

impl<'a> Record<'a> {
    pub fn len(self) -> usize {
        self.columns.len()
    }

    /// The first `count` fields, and the rest.
    pub fn split(self, count: usize) -> [Self; 2] {
        let (first, rest) = self.columns.split_at(count);
        [first, rest].map(|columns| Self { columns, ..self })
    }

    pub fn text(self, index: usize) -> &'a str {
        self.row.field(self.columns[index].1)
    }

    pub fn number(self, index: usize) -> Result<f64> {
        self.row.number(self.text(index), &self.columns[index].0)
    }

    pub fn degrees(self, index: usize) -> Result<f64> {
        self.row.degrees(self.text(index), &self.columns[index].0)
    }

    pub fn whole_number(self, index: usize) -> Result<i64> {
        self.row.whole_number(self.text(index), &self.columns[index].0)
    }
}

impl<'a> Table<'a> {
    /// Opens a table just below the header that has all these columns.
    fn with_columns(text: &'a str, required: &[&str]) -> Option<(Self, Header)> {
        let required = Vec::from_iter(required.iter().map(|name| column_key(name)));
        let opening = text::opening(text);
        // Every map is asked whether it is a table, and a csv reader is slow to set up.
        let worded = text::lines(opening).filter(|(_, line)| line.contains(char::is_alphanumeric));
        let mut keys = worded.take(text::OPENING_LINES).map(|(_, line)| column_key(line));
        keys.find(|line| line.contains(&required[0]))?;
        let may_separate = |&it: &u8| required.len() == 1 || opening.contains(char::from(it));
        SEPARATORS.into_iter().filter(may_separate).find_map(|separator| {
            let mut opening = Table::new(opening, separator);
            for _ in 0..text::OPENING_LINES {
                let row = opening.next_row().ok()??;
                let has = |key: &String| row.fields().any(|name| column_key(name) == *key);
                // `id,` or `x,y` is one column only if the separator is mistaken.
                let is_unsplit = |name: &str| name.contains([';', '\t', ',']);
                if required.iter().all(has)
                    && !matches!(row.only_field(), Some(it) if is_unsplit(it))
                {
                    let header =
                        Header { line: row.line, names: row.fields().map(String::from).collect() };
                    let mut table = Table::from_line(text, header.line, separator);
                    table.next_row().ok()?;
                    return Some((table, header));
                }
            }
            None
        })
    }
}

/// The names of a table's columns.
struct Header {
    line: u64,
    names: Vec<String>,
}

impl Header {
    fn column(&self, name: &str) -> Result<Option<usize>> {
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
    fn check_fits(&self, row: &Row) -> Result<()> {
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
