//! The options that only a grid has: what is added to its cells, and what kind of unit moves.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use pathstar::io::Source;
use pathstar::{Cell, Grid, GridOptions};

use crate::input::{cell, cells};

#[derive(Args)]
#[command(next_help_heading = "Portals and barriers")]
pub struct FixtureArgs {
    /// A one-way portal, as in 0,0:8,0:1; it may repeat
    #[arg(long, value_name = "A:B:COST", allow_hyphen_values = true)]
    link: Vec<String>,
    /// A thin wall between two cells that share a side, as in 2,0:3,0; it may repeat
    #[arg(long, value_name = "A:B", allow_hyphen_values = true)]
    wall_between: Vec<String>,
    /// A cell that cannot be crossed against north, east, south or west, as in 2,0:east; it may repeat
    #[arg(long, value_name = "CELL:DIRECTION", allow_hyphen_values = true)]
    one_way: Vec<String>,
    /// Portals from a CSV with from_x,from_y,to_x,to_y,cost
    #[arg(long, value_name = "FILE")]
    link_file: Option<PathBuf>,
    /// Thin walls from a CSV with from_x,from_y,to_x,to_y
    #[arg(long, value_name = "FILE")]
    wall_between_file: Option<PathBuf>,
    /// One-way cells from a CSV with x,y,direction
    #[arg(long, value_name = "FILE")]
    one_way_file: Option<PathBuf>,
}

impl FixtureArgs {
    pub fn files(&self) -> [(&'static str, Option<&Path>); 3] {
        [
            ("--link-file", self.link_file.as_deref()),
            ("--wall-between-file", self.wall_between_file.as_deref()),
            ("--one-way-file", self.one_way_file.as_deref()),
        ]
    }

    /// An option that was given.
    pub fn in_use(&self) -> Option<&'static str> {
        let lists = [
            ("--link", &self.link),
            ("--wall-between", &self.wall_between),
            ("--one-way", &self.one_way),
        ];
        let files = self.files().map(|(name, file)| (name, file.is_some()));
        first_in_use(lists.map(|(name, list)| (name, !list.is_empty()))).or(first_in_use(files))
    }

    pub fn add_to(&self, grid: &mut Grid) -> Result<()> {
        let readers = [Source::add_links, Source::add_walls_between, Source::add_one_way_cells];
        for ((_, file), add) in self.files().into_iter().zip(readers) {
            file.map_or(Ok(()), |file| add(&Source::open(file)?, grid))?;
        }
        each("--link", &self.link, "0,0:8,0:1", |[from, to, cost]| {
            let cost = cost.parse().context("the cost must be a number")?;
            Ok(grid.add_links([(cell(grid, from)?, cell(grid, to)?, cost)])?)
        })?;
        each("--wall-between", &self.wall_between, "2,0:3,0", |[a, b]| {
            Ok(grid.set_wall_between(cell(grid, a)?, cell(grid, b)?, true)?)
        })?;
        each("--one-way", &self.one_way, "2,0:east", |[at, way]| {
            Ok(grid.add_one_way(cell(grid, at)?, way.parse()?)?)
        })
    }
}

/// Calls `add` with the parts, between colons, of each value of an option.
fn each<const N: usize>(
    option: &str,
    values: &[String],
    example: &str,
    mut add: impl FnMut([&str; N]) -> Result<()>,
) -> Result<()> {
    values.iter().try_for_each(|value| {
        let Ok(parts) = Vec::from_iter(value.split(':').map(str::trim)).try_into() else {
            bail!("{option} {value}: expected {N} parts, as in {example}");
        };
        add(parts).with_context(|| format!("{option} {value}"))
    })
}

fn first_in_use<const N: usize>(options: [(&'static str, bool); N]) -> Option<&'static str> {
    options.into_iter().find_map(|(name, is_used)| is_used.then_some(name))
}

#[derive(Args)]
#[command(next_help_heading = "Units")]
pub struct UnitArgs {
    /// With no path, go to the reachable cell nearest the goal
    #[arg(long)]
    pub partial: bool,
    /// Move a blocked start or goal to the nearest free cell within R. On roads, the most metres
    /// from a point to its road [default there: 2000]
    #[arg(long, value_name = "R")]
    pub snap: Option<f64>,
    /// The agent covers N by N cells, and is named by its top-left one [default: 1]
    #[arg(long, value_name = "N")]
    size: Option<u32>,
    /// New costs for the cells that cost 2, 3 and so on, as in 2=0.5,3=inf
    #[arg(long, value_name = "CLASS=COST", value_delimiter = ',', value_parser = terrain_cost)]
    terrain_costs: Vec<(u8, f64)>,
    /// A cell that is a wall for this unit; it may repeat
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    blocked: Vec<String>,
    /// Blocked cells from a CSV with x,y
    #[arg(long, value_name = "FILE")]
    pub blocked_file: Option<PathBuf>,
    /// Added at each change of direction
    #[arg(long, value_name = "COST")]
    turn_cost: Option<f64>,
    /// Of the cheapest paths, take one with the fewest turns
    #[arg(long)]
    straightest: bool,
    /// Replace stretches of the path by straight segments that touch no wall and cost no more
    #[arg(long)]
    smooth: bool,
}

impl UnitArgs {
    pub fn blocked(&self, grid: &Grid) -> Result<Vec<Cell>> {
        cells(grid, "--blocked", &self.blocked, self.blocked_file.as_deref())
    }

    /// The option that blocks cells, if one was given.
    pub fn blocking(&self) -> Option<&'static str> {
        first_in_use([
            ("--blocked", !self.blocked.is_empty()),
            ("--blocked-file", self.blocked_file.is_some()),
        ])
    }

    /// All but the blocked cells.
    pub fn options(&self) -> GridOptions {
        let (Self { partial, straightest, smooth, .. }, usual) = (self, GridOptions::default());
        GridOptions {
            partial: *partial,
            snap: self.snap.unwrap_or(usual.snap),
            size: self.size.unwrap_or(usual.size),
            terrain_costs: self.terrain_costs.clone(),
            turn_cost: self.turn_cost.unwrap_or(usual.turn_cost),
            straightest: *straightest,
            smooth: *smooth,
            ..usual
        }
    }

    /// An option that was given.
    pub fn in_use(&self) -> Option<&'static str> {
        self.options_in_use().next()
    }

    pub fn options_in_use(&self) -> impl Iterator<Item = &'static str> {
        let options = [
            ("--partial", self.partial),
            ("--snap", self.snap.is_some()),
            ("--size", self.size.is_some()),
            ("--terrain-costs", !self.terrain_costs.is_empty()),
            ("--turn-cost", self.turn_cost.is_some()),
            ("--straightest", self.straightest),
            ("--smooth", self.smooth),
        ];
        options
            .into_iter()
            .filter_map(|(name, is_used)| is_used.then_some(name))
            .chain(self.blocking())
    }
}

fn terrain_cost(text: &str) -> Result<(u8, f64), &'static str> {
    let parse =
        |(class, cost): (&str, &str)| class.trim().parse().ok().zip(cost.trim().parse().ok());
    text.split_once(['=', ':'])
        .and_then(parse)
        .ok_or("expected a class from 1 to 255 and a cost, as in 2=0.5")
}

/// Refuses an option of grids that was given for a graph.
pub fn refuse_on_graph(option: Option<&str>) -> Result<()> {
    match option {
        Some(option) => {
            bail!("{option} cannot be used with a graph: it applies to the cells of a grid")
        }
        None => Ok(()),
    }
}

/// Refuses an option of plain grids that was given for a robot's or a drone's map.
pub fn refuse_off_grid(option: Option<&str>) -> Result<()> {
    match option {
        Some(option) => bail!("{option} cannot be used with a 3D map or one in world units"),
        None => Ok(()),
    }
}
