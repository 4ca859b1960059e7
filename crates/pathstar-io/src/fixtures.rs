//! Tables of portals, of walls between cells and of one-way cells, which are added to a grid.

use pathstar_grid::{Grid, check_link_cost};

use crate::places::cell;
use crate::table::{Columns, Record};
use crate::{Error, Result, Source};

impl Source {
    /// Adds the portals of a table with the columns `from_x`, `from_y`, `to_x`, `to_y` and `cost`.
    pub fn add_links(&self, grid: &mut Grid) -> Result<()> {
        let mut links = Vec::new();
        self.each_record(&["from_x", "from_y", "to_x", "to_y", "cost"], |link| {
            let ([from, to], cost) = (link.split(2), link.number(4)?);
            links.push((cell(grid, from)?, cell(grid, to)?, cost));
            Ok(check_link_cost(cost)?)
        })?;
        Ok(grid.add_links(links)?)
    }

    /// Adds the thin walls of a table with the columns `from_x`, `from_y`, `to_x` and `to_y`.
    pub fn add_walls_between(&self, grid: &mut Grid) -> Result<()> {
        self.each_record(&["from_x", "from_y", "to_x", "to_y"], |wall| {
            let [one, other] = wall.split(2);
            Ok(grid.set_wall_between(cell(grid, one)?, cell(grid, other)?, true)?)
        })
    }

    /// Adds the one-way cells of a table with the columns `x`, `y` and `direction`.
    pub fn add_one_way_cells(&self, grid: &mut Grid) -> Result<()> {
        self.each_record(&["x", "y", "direction"], |at| {
            let way = at.text(2).parse().map_err(Error::invalid)?;
            Ok(grid.add_one_way(cell(grid, at)?, way)?)
        })
    }

    fn each_record(&self, names: &[&str], read: impl FnMut(Record) -> Result<()>) -> Result<()> {
        self.read_text(|text| Columns::require(text, &[names])?.each(read))
    }
}
