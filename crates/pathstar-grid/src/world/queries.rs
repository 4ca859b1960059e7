//! The ways to ask a world for a path.

#[cfg(feature = "parallel")]
use pathstar_core::Batch;
use pathstar_core::SearchError;

use super::build::Body;
use super::{Position, World, WorldError, WorldRoute};
use crate::{Cell, GridOptions, Heuristic, Point, Voxel};

impl World {
    /// The cheapest safe path between two positions. It joins the centres of their cells or, with
    /// any-angle moves, the positions themselves.
    ///
    /// # Errors
    /// If either is outside the map.
    pub fn find(
        &self,
        from: impl Into<Position>,
        to: impl Into<Position>,
    ) -> Result<WorldRoute, WorldError> {
        self.find_with(from, to, &GridOptions::default())
    }

    /// A path between two positions, with options whose costs and distances are in the map's units.
    ///
    /// # Errors
    /// If either position is outside the map, or the options are out of range or conflict.
    pub fn find_with(
        &self,
        from: impl Into<Position>,
        to: impl Into<Position>,
        options: &GridOptions,
    ) -> Result<WorldRoute, WorldError> {
        self.find_any(&[from.into()], &[to.into()], options)
    }

    /// The cheapest path from any of `starts` to any of `goals`.
    ///
    /// # Errors
    /// As for [`find_with`](Self::find_with), and if either list is empty.
    pub fn find_any(
        &self,
        starts: &[Position],
        goals: &[Position],
        options: &GridOptions,
    ) -> Result<WorldRoute, WorldError> {
        let options = self.in_cells(options)?;
        Ok(self.measure(match &self.body {
            Body::Flat { any_angle: Some(map), .. } => {
                let (&[from], &[to]) = (starts, goals) else {
                    return Err(refuse_any_angle("several starts or goals").into());
                };
                let route = map.find_with(self.point(from)?, self.point(to)?, &options.search)?;
                route.map(|Point { x, y }| [x, y, 0.0])
            }
            Body::Flat { grid, .. } => {
                let route = grid.find_any(&self.cells(starts)?, &self.cells(goals)?, &options)?;
                route.map(|cell| [cell.x, cell.y, 0].map(f64::from))
            }
            Body::Solid { voxels, .. } => {
                let (starts, goals) = (self.voxels_of(starts)?, self.voxels_of(goals)?);
                let route = voxels.find_any(&starts, &goals, &options)?;
                route.map(|Voxel { x, y, z }| [x, y, z].map(f64::from))
            }
        }))
    }

    /// Answers many queries, in order, on several threads. Limits apply to each query.
    ///
    /// # Errors
    /// As for [`find_with`](Self::find_with). Positions are checked before any search has run.
    #[cfg(feature = "parallel")]
    pub fn find_many(
        &self,
        queries: &[(Position, Position)],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<WorldRoute>, WorldError> {
        queries
            .iter()
            .try_for_each(|&(from, to)| self.voxel(from).and(self.voxel(to)).map(drop))?;
        batch.run(
            queries,
            || (),
            |(), &(from, to)| {
                let mut found = self.find_with(from, to, options)?;
                if !batch.paths {
                    found.route.path = Vec::new();
                }
                Ok(found)
            },
        )
    }

    /// The cost from each source to each target, row by row; infinity where there is no path, and
    /// NaN where the work was cancelled. The batch's `progress` is called once for each source.
    ///
    /// # Errors
    /// As for [`Grid::matrix`](crate::Grid::matrix).
    #[cfg(feature = "parallel")]
    pub fn matrix(
        &self,
        sources: &[Position],
        targets: &[Position],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<f64>, WorldError> {
        options.check_for_matrix()?;
        let options = self.in_cells(options)?;
        let mut costs = match &self.body {
            Body::Flat { any_angle: Some(map), .. } => {
                let points = |ends: &[Position]| {
                    ends.iter().map(|&end| self.point(end)).collect::<Result<Vec<_>, _>>()
                };
                map.matrix(&points(sources)?, &points(targets)?, &options.search, batch)?
            }
            Body::Flat { grid, .. } => {
                grid.matrix(&self.cells(sources)?, &self.cells(targets)?, &options, batch)?
            }
            Body::Solid { voxels, .. } => {
                let (sources, targets) = (self.voxels_of(sources)?, self.voxels_of(targets)?);
                voxels.matrix(&sources, &targets, &options, batch)?
            }
        };
        costs.iter_mut().for_each(|cost| *cost *= self.frame.resolution);
        Ok(costs)
    }

    fn cells(&self, ends: &[Position]) -> Result<Vec<Cell>, WorldError> {
        ends.iter().map(|&end| self.cell(end)).collect()
    }

    fn voxels_of(&self, ends: &[Position]) -> Result<Vec<Voxel>, WorldError> {
        ends.iter().map(|&end| self.voxel(end)).collect()
    }

    fn point(&self, position: Position) -> Result<Point, WorldError> {
        let [right, up] = self.frame.locate(position, None)?;
        Ok(Point { x: right - 0.5, y: f64::from(self.frame.size[1]) - up - 0.5 })
    }

    /// The same options with their distances in cells.
    fn in_cells(&self, options: &GridOptions) -> Result<GridOptions, SearchError> {
        let in_cells = [
            ("size", options.size != 1),
            ("terrain-costs", !options.terrain_costs.is_empty()),
            ("blocked", !options.blocked.is_empty()),
        ];
        if let Some((name, _)) = in_cells.into_iter().find(|option| option.1) {
            return Err(SearchError::conflict(
                name,
                "a map in world units",
                "it is in terms of cells",
            ));
        }
        let for_steps = [
            ("heuristic", options.heuristic != Heuristic::Auto),
            ("partial", options.partial),
            ("snap", options.snap != 0.0),
            ("turn-cost", options.turn_cost != 0.0),
            ("straightest", options.straightest),
            ("smooth", options.smooth),
        ];
        if let Body::Flat { any_angle: Some(_), .. } = self.body
            && let Some((name, _)) = for_steps.into_iter().find(|option| option.1)
        {
            return Err(refuse_any_angle(name));
        }
        // A value that is out of range stays as given, for the message that refuses it.
        let scaled = |value: f64| if value > 0.0 { value / self.frame.resolution } else { value };
        let (snap, turn_cost) = (scaled(options.snap), scaled(options.turn_cost));
        let mut options = GridOptions { snap, turn_cost, ..options.clone() };
        options.search.limits.max_cost = options.search.limits.max_cost.map(scaled);
        Ok(options)
    }
}

fn refuse_any_angle(option: &str) -> SearchError {
    SearchError::conflict(option, "moves any", "that is for paths from cell to cell")
}
