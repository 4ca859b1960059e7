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
    read_columns(text, &COORDINATES, |row, at| read_pair(row, [at[0], at[1], at[2], at[3]]))
}

/// The same for a table whose coordinates have these `names`.
pub fn read_columns<N>(
    text: &str,
    names: &[&str],
    read_pair: impl Fn(&Row, &[&str]) -> Result<(N, N)>,
) -> Result<Queries<N>> {
    let (mut table, header) = Table::with_columns(text, names).ok_or_else(|| {
        let line = text::lines(text).next().map_or(1, |(line, _)| line);
        let (last, others) = names.split_last().expect("a query has columns");
        let message =
            format!("expected a header with the columns {} and {last}", others.join(", "));
        Error::invalid(message).on_line(line)
    })?;
    let mut columns = Vec::new();
    for name in names {
        columns.push(header.column(name)?.expect("the header was chosen for having this column"));
    }
    let cost_column = header.column("cost")?;

    let mut queries = Queries::new();
    while let Some(row) = table.next_row()? {
        on_line(row.line, || {
            header.check_fits(&row)?;
            let fields: Vec<&str> = columns.iter().map(|&column| row.field(column)).collect();
            queries.push(row.line, read_pair(&row, &fields)?, Expected::in_row(&row, cost_column)?);
            Ok(())
        })?;
    }
    Ok(queries)
}
