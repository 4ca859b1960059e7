//! Text maps, CSV and TSV: a row on each line, with or without separators between the cells.

use crate::cells::{Cells, word};
use crate::error::on_line;
use crate::table::{Table, find_separator, without_separator_hint};
use crate::{Format, GridMap, LoadOptions, Result, number, text};

/// Without separators, `25` is two cells, but one in a file that is `named_as_table`.
pub fn read(text: &str, named_as_table: bool, options: &LoadOptions) -> Result<GridMap> {
    let text = without_separator_hint(text);
    let one_column = || {
        let first = text::lines(text).next();
        named_as_table
            && first.is_some_and(|(_, row)| row.len() == 1 || word(row, number::parse).is_some())
    };
    let mut cells = Cells::new(options);
    let Some(separator) = find_separator(text).or_else(|| one_column().then_some(b',')) else {
        for (line, row) in text::lines(text) {
            on_line(line, || cells.push_symbols(row).and_then(|()| cells.end_row()))?;
        }
        return cells.finish(Format::Text);
    };
    let mut table = Table::new(text, separator);
    while let Some(row) = table.next_row()? {
        on_line(row.line, || {
            row.fields()
                .try_for_each(|field| cells.push_field(field, |number| row.parse(number)))?;
            cells.end_row()
        })?;
    }
    cells.finish(Format::Table)
}
