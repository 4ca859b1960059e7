//! Text maps, CSV and TSV: a row on each line, with or without separators between the cells.

use crate::cells::{Cells, word};
use crate::error::{on_line, refuse};
use crate::table::{Table, find_separator, without_separator_hint};
use crate::{Format, GridMap, LoadOptions, Result, text};

/// From this length, a row or a column that counts from 0 is more likely labels than cells.
const LEAST_LABELS: usize = 3;

/// Without separators, `25` is two cells, but one in a file that is `named_as_table`.
pub fn read(text: &str, named_as_table: bool, options: &LoadOptions) -> Result<GridMap> {
    let text = without_separator_hint(text);
    let one_column = || {
        let first = text::lines(text).next();
        named_as_table
            && first.is_some_and(|(_, row)| row.len() == 1 || word(row, text::number).is_some())
    };
    let count_rows = |text: &str| {
        text::lines(text).filter(|(_, row)| !row.trim_start_matches([',', ';']).is_empty()).count()
    };
    let mut cells = Cells::new(text, count_rows, options);
    let Some(separator) = find_separator(text).or_else(|| one_column().then_some(b',')) else {
        for (line, row) in text::lines(text) {
            on_line(line, || cells.push_symbols(row).and_then(|()| cells.end_row()))?;
        }
        return cells.finish(Format::Text);
    };
    let mut table = Table::new(text, separator);
    let (mut rows, mut is_top_counting, mut is_left_counting) = (0, false, true);
    while let Some(row) = table.next_row()? {
        is_top_counting |= rows == 0
            && row.fields().count() >= LEAST_LABELS
            && row.fields().enumerate().all(is_label);
        is_left_counting = is_left_counting && is_label((rows, row.field(0)));
        rows += 1;
        on_line(row.line, || {
            row.fields()
                .try_for_each(|field| cells.push_field(field, |number| row.parse(number)))?;
            cells.end_row()
        })?;
    }
    if rows > 1 && is_top_counting || rows >= LEAST_LABELS && is_left_counting && cells.width() > 1
    {
        let labels = if is_top_counting { "row" } else { "column" };
        refuse!(
            "the first {labels} counts 0, 1, 2, as the labels that pandas writes do; save the map \
             with header=False, index=False or, if they are cells, write the first as 0.0"
        );
    }
    cells.finish(Format::Table)
}

fn is_label((place, field): (usize, &str)) -> bool {
    field.parse() == Ok(place)
}
