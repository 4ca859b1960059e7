//! Exact Euclidean shortest paths among the walls of a grid.
//!
//! A shortest path bends only at convex corners of walls, and only towards the wall (Lozano-Pérez
//! and Wesley, 1979), so the search is A* over corners that follows taut turns alone. A corner's
//! near neighbours are found by a sweep when first needed, and kept. The beams that reach further
//! wait on the open list, and are followed only if they head for the goal. On a large map of
//! scattered walls nothing is kept, and each sweep covers only what its search can use.
//!
//! Invariant: whether a line is clear or a turn taut is decided exactly, in integers. Only lengths
//! are rounded.

mod bits;
mod fans;
mod geometry;
mod nodes;
mod query;
mod regions;
mod space;
mod sweep;
mod walls;

use std::fmt;

#[cfg(feature = "parallel")]
use pathstar_core::Batch;
use pathstar_core::engine::{Pool, Pooled};
use pathstar_core::{Event, Route, SearchError, SearchOptions};

use self::fans::Fans;
use self::geometry::Fixed;
pub use self::geometry::Point;
use self::query::{Plan, Query, Scratch};
use self::regions::Regions;
use self::walls::Walls;
#[cfg(feature = "parallel")]
use crate::matrices::{check_exact, pair_by_pair};
use crate::{Grid, GridError, GridOptions, Heuristic, Rules};

/// How refusals name this kind of map.
const MOVES: &str = "moves any";

/// The walls of a grid, for paths made of straight lines at any angle.
///
/// The agent is a point. It may touch a wall's corners and run along its edges, but not pass where
/// two walls meet diagonally. Queries take `&self`, so threads can share one map.
///
/// ```
/// use pathstar_grid::{AnyAngle, Grid, Point, Rules};
///
/// let walls = ".#....".bytes().map(|cell| cell == b'#');
/// let map = AnyAngle::new(&Grid::from_walls(3, 2, walls, Rules::default())?)?;
/// let route = map.find((0.0, 0.0), (2.0, 1.0))?;
/// assert_eq!(route.path[1], Point { x: 0.5, y: 0.5 });
/// # Ok::<(), pathstar_grid::GridError>(())
/// ```
pub struct AnyAngle {
    walls: Walls,
    regions: Regions,
    /// The one cost that all free cells have.
    cell_cost: f64,
    fans: Option<Fans>,
    scratch: Pool<Scratch>,
}

impl AnyAngle {
    /// Copies the walls of a grid. Later edits to the grid do not reach the copy.
    ///
    /// # Errors
    /// If the free cells differ in cost, or the grid has other than the default rules, or has
    /// links, walls between cells or one-way cells.
    pub fn new(grid: &Grid) -> Result<Self, GridError> {
        check_rules(grid)?;
        let (cell_cost, dearest) = grid.cost_range().unwrap_or((1.0, 1.0));
        if cell_cost != dearest {
            let reason = "a straight line is not the cheapest there; use --smooth";
            return Err(SearchError::conflict(MOVES, "cell costs", reason).into());
        }
        let walls = Walls::new(grid);
        let wall_cells = u64::from(grid.width()) * u64::from(grid.height()) - grid.free_cells();
        let (regions, fans) = (Regions::new(&walls), Fans::new(&walls, wall_cells));
        Ok(Self { walls, regions, cell_cost, fans, scratch: Pool::default() })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.walls.columns as u32 - 2
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.walls.rows as u32 - 2
    }

    /// The point with these coordinates. The map's outer edge, at -0.5, is part of it.
    ///
    /// # Errors
    /// If a coordinate is not finite, or the point is outside the map; the error names its cell.
    pub fn point(&self, x: f64, y: f64) -> Result<Point, GridError> {
        if let Some(value) = [x, y].into_iter().find(|value| !value.is_finite()) {
            let (option, expected) = ("a coordinate", "a finite number");
            return Err(SearchError::BadOption { option, expected, value }.into());
        }
        let (width, height) = (self.width(), self.height());
        let within = |value, cells| (-0.5..=f64::from(cells) - 0.5).contains(&value);
        let fits = |x, y| within(x, width) && within(y, height);
        if fits(x, y) {
            return Ok(Point { x, y });
        }
        let (fits_swapped, [x, y]) = (fits(y, x), [x, y].map(|value| (value + 0.5).floor() as i64));
        Err(GridError::Outside { x, y, width, height, fits_swapped })
    }

    /// The shortest path between two points, as its start, its bends and its goal.
    ///
    /// # Errors
    /// If either is outside the map.
    pub fn find(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
    ) -> Result<Route<Point>, GridError> {
        self.find_with(from, to, &SearchOptions::default())
    }

    /// A path between two points, with a choice of algorithm, weight and limits.
    ///
    /// # Errors
    /// If either point is outside the map, or the options are out of range or do not apply.
    pub fn find_with(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        options: &SearchOptions,
    ) -> Result<Route<Point>, GridError> {
        let plan = Plan::new(self, options)?;
        Query::new(self, &plan, from.into(), to.into())?.answer(&mut self.borrow_scratch())
    }

    /// Like [`find_with`](Self::find_with), and also gives the points that were expanded.
    pub fn explore(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        options: &SearchOptions,
    ) -> Result<(Route<Point>, Vec<Point>), GridError> {
        let plan = Plan::new(self, options)?;
        Query::new(self, &plan, from.into(), to.into())?.explore(&mut self.borrow_scratch())
    }

    /// Like [`find_with`](Self::find_with), and reports each step at the start, a corner or the
    /// goal. The open list is in exact order.
    pub fn trace(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        options: &SearchOptions,
        on_event: impl FnMut(Event<Point>),
    ) -> Result<Route<Point>, GridError> {
        let plan = Plan::new(self, options)?;
        Query::new(self, &plan, from.into(), to.into())?.trace(&mut self.borrow_scratch(), on_event)
    }

    /// Answers many queries, in order, on several threads. Limits apply to each query.
    ///
    /// # Errors
    /// As for [`find_with`](Self::find_with), before any search has run.
    #[cfg(feature = "parallel")]
    pub fn find_many(
        &self,
        queries: &[(Point, Point)],
        options: &SearchOptions,
        batch: &Batch,
    ) -> Result<Vec<Route<Point>>, GridError> {
        let plan = Plan::new(self, options)?;
        queries.iter().try_for_each(|&(from, to)| Query::new(self, &plan, from, to).map(drop))?;
        batch.run(
            queries,
            || self.borrow_scratch(),
            |scratch, &(from, to)| {
                let mut route = Query::new(self, &plan, from, to)?.answer(scratch)?;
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
    /// As for [`find_with`](Self::find_with), and if expansions, memory or time are limited.
    #[cfg(feature = "parallel")]
    pub fn matrix(
        &self,
        sources: &[Point],
        targets: &[Point],
        options: &SearchOptions,
        batch: &Batch,
    ) -> Result<Vec<f64>, GridError> {
        let plan = Plan::new(self, options)?;
        check_exact(options, Heuristic::Auto, plan.guarantee())?;
        sources.iter().chain(targets).try_for_each(|at| self.point(at.x, at.y).map(drop))?;
        let cost = |scratch: &mut Pooled<Scratch>, from, to| {
            Ok(Query::new(self, &plan, from, to)?.answer(scratch)?.cost)
        };
        pair_by_pair(
            [sources, targets],
            true,
            &options.limits,
            batch,
            || self.borrow_scratch(),
            cost,
        )
    }

    fn borrow_scratch(&self) -> Pooled<'_, Scratch> {
        self.scratch.borrow(|| Scratch::new(self))
    }

    /// The region that a place lies in, unless it is in a wall.
    fn region(&self, place: Fixed) -> Option<u32> {
        self.walls.exits(place).next().map(|quadrant| self.regions.of(place.cell_towards(quadrant)))
    }
}

impl GridOptions {
    /// The part of these options that an any-angle query takes. Its path is always waypoints.
    ///
    /// # Errors
    /// If any other option is in use.
    pub fn for_any_angle(&self) -> Result<SearchOptions, SearchError> {
        let GridOptions {
            search,
            heuristic,
            waypoints: _,
            partial,
            snap,
            size,
            terrain_costs,
            blocked,
            turn_cost,
            straightest,
            smooth,
        } = self;
        let others = [
            (*heuristic != Heuristic::Auto, "heuristic"),
            (*partial, "partial"),
            (*snap != 0.0, "snap"),
            (*size != 1, "size"),
            (!terrain_costs.is_empty(), "terrain-costs"),
            (!blocked.is_empty(), "blocked"),
            (*turn_cost != 0.0, "turn-cost"),
            (*straightest, "straightest"),
            (*smooth, "smooth"),
        ];
        match others.into_iter().find(|&(is_used, _)| is_used) {
            Some((_, name)) => {
                Err(SearchError::conflict(name, MOVES, "it needs steps from cell to cell"))
            }
            None => Ok(search.clone()),
        }
    }
}

fn check_rules(grid: &Grid) -> Result<(), SearchError> {
    let usual = Rules::default();
    let option = match grid.rules() {
        _ if grid.links().next().is_some() => "links".to_owned(),
        _ if grid.walls_between().next().is_some() => "walls between cells".to_owned(),
        _ if grid.one_way_cells().next().is_some() => "one-way cells".to_owned(),
        rules if rules == usual => return Ok(()),
        Rules { wrap, .. } if wrap != usual.wrap => "wrap".to_owned(),
        Rules { moves, .. } if moves != usual.moves => format!("moves {moves}"),
        Rules { corners, .. } if corners != usual.corners => "corners".to_owned(),
        Rules { diagonal_cost, .. } if diagonal_cost != usual.diagonal_cost => {
            "diagonal-cost".to_owned()
        }
        _ => "these rules".to_owned(),
    };
    Err(SearchError::conflict(option, MOVES, "that is a rule for steps from cell to cell"))
}

impl fmt::Debug for AnyAngle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_struct("AnyAngle");
        map.field("width", &self.width()).field("height", &self.height()).finish_non_exhaustive()
    }
}
