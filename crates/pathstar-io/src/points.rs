//! Files of points, between which a matrix gives the costs.

use std::fmt::Display;

use pathstar_grid::{Cell, Grid};

use crate::error::{on_line, refuse};
use crate::table::{Row, Table};
use crate::{Result, Source};

/// Points in file order. The two lists are equally long.
#[derive(Clone, Debug, PartialEq)]
pub struct Points<N> {
    /// What the file calls each.
    pub ids: Vec<String>,
    /// Where each is.
    pub places: Vec<N>,
}

impl Source {
    /// Reads this input as a table with the columns `x`, `y` and perhaps `id`. A point without an
    /// id is called by its cell. One outside the grid is an error.
    pub fn grid_points(&self, grid: &Grid) -> Result<Points<Cell>> {
        self.read_points(&["x", "y"], |row, at| {
            Ok(grid.cell(row.whole_number(at[0], "x")?, row.whole_number(at[1], "y")?)?)
        })
    }

    /// `place` is given a row's fields in the order of the `axes`.
    pub(crate) fn read_points<N: Display>(
        &self,
        axes: &[&str],
        place: impl Fn(&Row, &[&str]) -> Result<N>,
    ) -> Result<Points<N>> {
        self.read_text(|text| {
            let Some((mut table, header)) = Table::with_columns(text, axes) else {
                let (last, others) = axes.split_last().expect("a point has coordinates");
                refuse!("expected a header with the columns id, {} and {last}", others.join(", "));
            };
            let id_column = header.column("id")?.or(header.column("name")?);
            let columns =
                axes.iter().map(|axis| header.column(axis)).collect::<Result<Vec<_>>>()?;
            let mut points = Points { ids: Vec::new(), places: Vec::new() };
            while let Some(row) = table.next_row()? {
                on_line(row.line, || {
                    header.check_fits(&row)?;
                    let field =
                        |column: Option<usize>| column.map_or("", |column| row.field(column));
                    let fields = Vec::from_iter(columns.iter().copied().map(field));
                    let (cell, id) = (place(&row, &fields)?, field(id_column));
                    points.ids.push(if id.is_empty() { cell.to_string() } else { id.to_owned() });
                    points.places.push(cell);
                    Ok(())
                })?;
            }
            Ok(points)
        })
    }
}
