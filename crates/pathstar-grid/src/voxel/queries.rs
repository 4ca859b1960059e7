//! The ways to ask a voxel map for a path.

#[cfg(feature = "parallel")]
use pathstar_core::Batch;
use pathstar_core::Route;
use pathstar_core::engine::{BucketQueue, Pooled, Search};

use super::plan::Plan;
use super::query::{Query, Scratch};
use super::store::BrickStore;
use super::{Place, Voxel, VoxelError, VoxelGrid};
use crate::GridOptions;
#[cfg(feature = "parallel")]
use crate::matrices::{check_exact, pair_by_pair, unsmoothed};

impl VoxelGrid {
    /// The shortest path between two voxels.
    ///
    /// # Errors
    /// If either is outside the map.
    pub fn find(
        &self,
        from: impl Into<Voxel>,
        to: impl Into<Voxel>,
    ) -> Result<Route<Voxel>, VoxelError> {
        self.find_with(from, to, &GridOptions::default())
    }

    /// A path between two voxels, with a choice of algorithm, heuristic, limits and smoothing.
    ///
    /// # Errors
    /// If either voxel is outside the map, or the options are out of range, conflict or are for 2D.
    pub fn find_with(
        &self,
        from: impl Into<Voxel>,
        to: impl Into<Voxel>,
        options: &GridOptions,
    ) -> Result<Route<Voxel>, VoxelError> {
        self.find_any(&[from.into()], &[to.into()], options)
    }

    /// The cheapest path from any of `starts` to any of `goals`. Blocked ones are passed over, as
    /// long as one of each is free.
    ///
    /// # Errors
    /// As for [`find_with`](Self::find_with), and if either list is empty.
    pub fn find_any(
        &self,
        starts: &[Voxel],
        goals: &[Voxel],
        options: &GridOptions,
    ) -> Result<Route<Voxel>, VoxelError> {
        let (plan, starts, goals) =
            (Plan::new(self, options)?, self.places(starts)?, self.places(goals)?);
        if starts.is_empty() || goals.is_empty() {
            return Err(VoxelError::NoEnds);
        }
        Ok(Query::new(self, &plan, &mut self.borrow_scratch()).answer(&starts, &goals)?)
    }

    /// Answers many queries, in order, on several threads. Limits apply to each query.
    ///
    /// # Errors
    /// As for [`find_with`](Self::find_with), before any search has run.
    #[cfg(feature = "parallel")]
    pub fn find_many(
        &self,
        queries: &[(Voxel, Voxel)],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<Route<Voxel>>, VoxelError> {
        let (plan, walls) = (Plan::new(self, options)?, self.walls());
        let ends = queries.iter().map(|&(from, to)| Ok((walls.checked(from)?, walls.checked(to)?)));
        batch.run(
            &ends.collect::<Result<Vec<_>, VoxelError>>()?,
            || self.borrow_scratch(),
            |scratch, &(start, goal)| {
                let mut route = Query::new(self, &plan, scratch).answer(&[start], &[goal])?;
                if !batch.paths {
                    route.path = Vec::new();
                }
                Ok(route)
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
        sources: &[Voxel],
        targets: &[Voxel],
        options: &GridOptions,
        batch: &Batch,
    ) -> Result<Vec<f64>, VoxelError> {
        options.check_for_matrix()?;
        let guarantee = Plan::new(self, &unsmoothed(options))?.guarantee;
        check_exact(&options.search, options.heuristic, guarantee)?;
        let plan = Plan::new(self, options)?;
        let (sources, targets) = (self.places(sources)?, self.places(targets)?);
        let is_reversible = self.costs.is_none() && plan.climb == 0.0 && !options.smooth;
        let cost = |scratch: &mut Pooled<Scratch>, from, to| {
            Ok(Query::new(self, &plan, scratch).answer(&[from], &[to])?.cost)
        };
        let (ends, limits) = ([&sources[..], &targets], &options.search.limits);
        pair_by_pair(ends, is_reversible, limits, batch, || self.borrow_scratch(), cost)
    }

    fn places(&self, voxels: &[Voxel]) -> Result<Vec<Place>, VoxelError> {
        voxels.iter().map(|&voxel| self.walls().checked(voxel)).collect()
    }

    fn borrow_scratch(&self) -> Pooled<'_, Scratch> {
        let search = |_| Search::new(BrickStore::new(self.size()), BucketQueue::default());
        self.scratch.borrow(|| [0, 1].map(search))
    }
}
