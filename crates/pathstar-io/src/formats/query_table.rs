//! Tables of queries, with the columns `from_x`, `from_y`, `to_x`, `to_y` and perhaps `cost`.

use crate::error::on_line;
use crate::queries::COORDINATES;
use crate::table::{Row, Table};
use crate::{Error, Expected, Queries, Result, text};

/// `read_pair` is given the fields of a row in the order of [`COORDINATES`].
pub fn read<N>(
    text: &str,
    read_pair: impl Fn(&Row, [&str; 4]) -> Result<(N, N)>,
) -> Result<Queries<N>> {
    let (mut table, header) = Table::with_columns(text, &COORDINATES).ok_or_else(|| {
        let line = text::lines(text).next().map_or(1, |(line, _)| line);
        Error::invalid("expected a header with the columns from_x, from_y, to_x and to_y")
            .on_line(line)
    })?;
    let mut columns = [0; 4];
    for (column, name) in columns.iter_mut().zip(COORDINATES) {
        *column = header.column(name)?.expect("the header was chosen for having this column");
    }
    let cost_column = header.column("cost")?;

    let mut queries = Queries::new();
    while let Some(row) = table.next_row()? {
        on_line(row.line, || {
            header.check_fits(&row)?;
            let pair = read_pair(&row, columns.map(|column| row.field(column)))?;
            queries.push(row.line, pair, Expected::in_row(&row, cost_column)?);
            Ok(())
        })?;
    }
    Ok(queries)
}
