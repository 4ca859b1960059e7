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
        self.points(|row, [x, y]| {
            Ok(grid.cell(row.whole_number(x, "x")?, row.whole_number(y, "y")?)?)
        })
    }

    /// The same table, where `place` reads a row's x and y.
    pub(crate) fn points<N: Display>(
        &self,
        place: impl Fn(&Row, [&str; 2]) -> Result<N>,
    ) -> Result<Points<N>> {
        self.read_text(|text| {
            let Some((mut table, header)) = Table::with_columns(text, &["x", "y"]) else {
                refuse!("expected a header with the columns id, x and y");
            };
            let id_column = header.column("id")?.or(header.column("name")?);
            let axes = [header.column("x")?, header.column("y")?];
            let mut points = Points { ids: Vec::new(), places: Vec::new() };
            while let Some(row) = table.next_row()? {
                on_line(row.line, || {
                    header.check_fits(&row)?;
                    let field =
                        |column: Option<usize>| column.map_or("", |column| row.field(column));
                    let (at, id) = (place(&row, axes.map(field))?, field(id_column));
                    points.ids.push(if id.is_empty() { at.to_string() } else { id.to_owned() });
                    points.places.push(at);
                    Ok(())
                })?;
            }
            Ok(points)
        })
    }
}
