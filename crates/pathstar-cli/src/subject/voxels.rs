//! A voxel map, as the commands see it.

use std::fmt::Display;

use anyhow::{Context, Result};
use pathstar::io::{self, Queries, Source, VoxelMap};
use pathstar::{Batch, GridOptions, Route, Voxel, VoxelGrid};

use super::Subject;
use crate::args::SearchArgs;
use crate::input::numbers;
use crate::report::{Points, RouteJson, reading_in_words};

pub fn voxel(grid: &VoxelGrid, point: &str) -> Result<Voxel> {
    let point = numbers(point).and_then(|all| all.try_into().ok());
    Ok(grid.voxel(point.context("expected x, y and z as whole numbers, as in 3,4,5")?)?)
}

impl Subject for VoxelMap {
    type Node = Voxel;
    type Answer = Route<Voxel>;
    type Options = GridOptions;

    const END_COLUMNS: &str = "from_x,from_y,from_z,to_x,to_y,to_z";

    fn options(&self, args: &SearchArgs) -> Result<GridOptions> {
        args.for_robot()
    }

    fn queries(&self, source: &Source) -> io::Result<Queries<Voxel>> {
        source.voxel_queries(&self.grid)
    }

    fn points(&self, source: &Source) -> io::Result<io::Points<Voxel>> {
        source.voxel_points(&self.grid)
    }

    fn find_many(
        &self,
        pairs: &[(Voxel, Voxel)],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<Route<Voxel>>> {
        Ok(self.grid.find_many(pairs, options, batch)?)
    }

    fn matrix(
        &self,
        [sources, targets]: [&[Voxel]; 2],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<f64>> {
        Ok(self.grid.matrix(sources, targets, options, batch)?)
    }

    fn json<'a>(&'a self, route: &'a Route<Voxel>) -> RouteJson<'a> {
        RouteJson::on_voxels(route, self.reading)
    }

    fn in_words(&self, voxels: &[Voxel]) -> impl Display {
        Points(voxels)
    }

    fn node_in_csv(&self, voxel: Voxel) -> impl Display {
        voxel
    }

    fn reading(&self) -> Option<String> {
        reading_in_words(self.reading)
    }
}
