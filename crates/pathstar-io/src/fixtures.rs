//! Tables of portals, of walls between cells and of one-way cells, which are added to a grid.

use pathstar_grid::{Cell, Grid, check_link_cost};

use crate::error::{on_line, refuse};
use crate::table::{Row, Table};
use crate::{Error, Result, Source};

impl Source {
    /// Adds the portals of a table with the columns `from_x`, `from_y`, `to_x`, `to_y` and `cost`.
    pub fn add_links(&self, grid: &mut Grid) -> Result<()> {
        let mut links = Vec::new();
        self.each_row(["from_x", "from_y", "to_x", "to_y", "cost"], |row, [a, b, c, d, cost]| {
            let (from, to) = (cell(grid, row, [a, b])?, cell(grid, row, [c, d])?);
            let cost = row.number(cost.text, cost.name)?;
            links.push((from, to, cost));
            Ok(check_link_cost(cost)?)
        })?;
        Ok(grid.add_links(links)?)
    }

    /// Adds the thin walls of a table with the columns `from_x`, `from_y`, `to_x` and `to_y`.
    pub fn add_walls_between(&self, grid: &mut Grid) -> Result<()> {
        self.each_row(["from_x", "from_y", "to_x", "to_y"], |row, [a, b, c, d]| {
            let (one, other) = (cell(grid, row, [a, b])?, cell(grid, row, [c, d])?);
            Ok(grid.set_wall_between(one, other, true)?)
        })
    }

    /// Adds the one-way cells of a table with the columns `x`, `y` and `direction`.
    pub fn add_one_way_cells(&self, grid: &mut Grid) -> Result<()> {
        self.each_row(["x", "y", "direction"], |row, [x, y, direction]| {
            let way = direction.text.parse().map_err(Error::invalid)?;
            Ok(grid.set_one_way(cell(grid, row, [x, y])?, Some(way))?)
        })
    }

    fn each_row<const N: usize>(
        &self,
        names: [&'static str; N],
        mut read: impl FnMut(&Row, [Entry; N]) -> Result<()>,
    ) -> Result<()> {
        self.read_text(|text| {
            let Some((mut table, header)) = Table::with_columns(text, &names) else {
                refuse!("expected a header with the columns {}", names.join(", "));
            };
            let columns =
                names.iter().map(|name| header.column(name)).collect::<Result<Vec<_>>>()?;
            while let Some(row) = table.next_row()? {
                let entry = |index: usize| {
                    let text = columns[index].map_or("", |column| row.field(column));
                    Entry { name: names[index], text }
                };
                on_line(row.line, || {
                    header.check_fits(&row)?;
                    read(&row, std::array::from_fn(entry))
                })?;
            }
            Ok(())
        })
    }
}

/// A row's field, with the name of its column.
struct Entry<'a> {
    name: &'static str,
    text: &'a str,
}

fn cell(grid: &Grid, row: &Row, entries: [Entry; 2]) -> Result<Cell> {
    let [x, y] = entries.map(|entry| row.whole_number(entry.text, entry.name));
    Ok(grid.cell(x?, y?)?)
}
