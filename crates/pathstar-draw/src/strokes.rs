//! The lines of a scene, which every kind of picture draws alike.

use pathstar_core::word_enum;
use pathstar_grid::{Cell, Direction, GridOptions};

use crate::palette::{self, ALL_WALL, GOAL, LINK, PATH};
use crate::{Place, Scene};

word_enum! {
    /// What a line stands for.
    pub enum Ink {
        /// A stretch of the path that is walked.
        Path = "path",
        /// A portal that the path takes, or the outline of a large agent.
        Trace = "trace",
        /// A portal, or an edge of the map that joins the opposite one.
        Link = "link",
        /// A wall between cells, or the cross on a blocked cell.
        Wall = "wall",
        /// The arrow of a one-way cell.
        Arrow = "arrow",
    }
}

impl Ink {
    /// The colour, and the width as a share of the path's.
    pub(crate) fn pen(self) -> (u8, f64) {
        match self {
            Self::Path => (PATH, 1.0),
            Self::Trace => (PATH, 0.4),
            Self::Link => (LINK, 0.4),
            Self::Wall => (palette::ground(0, ALL_WALL), 0.7),
            Self::Arrow => (GOAL, 0.35),
        }
    }
}

/// A line through some places.
pub struct Stroke {
    /// What it stands for.
    pub ink: Ink,
    /// Its ends and bends.
    pub points: Vec<Place>,
}

/// How a path gets from one listed cell to the next.
#[derive(PartialEq)]
pub(crate) enum Leg {
    Straight,
    Portal,
    OverEdge,
}

#[derive(Default)]
struct Strokes(Vec<Stroke>);

impl Strokes {
    fn line(&mut self, ink: Ink, points: impl Into<Vec<Place>>) {
        self.0.push(Stroke { ink, points: points.into() });
    }

    fn arrow(&mut self, ink: Ink, from: Place, to: Place) {
        let angle = (from.1 - to.1).atan2(from.0 - to.0);
        let barb =
            |turn: f64| (to.0 + 0.3 * (angle + turn).cos(), to.1 + 0.3 * (angle + turn).sin());
        self.line(ink, [from, to]);
        self.line(ink, [barb(-0.6), to, barb(0.6)]);
    }

    /// Continues the path's last stretch if that ends at `from`, keeping only its bends.
    fn walk(&mut self, from: Place, to: Place) {
        let continues =
            |last: &&mut Stroke| last.ink == Ink::Path && last.points.last() == Some(&from);
        let Some(Stroke { points, .. }) = self.0.last_mut().filter(continues) else {
            return self.line(Ink::Path, [from, to]);
        };
        let before = points[points.len() - 2];
        let (old, new) = ((from.0 - before.0, from.1 - before.1), (to.0 - from.0, to.1 - from.1));
        if old.0 * new.1 == old.1 * new.0 && old.0 * new.0 + old.1 * new.1 > 0.0 {
            points.pop();
        }
        points.push(to);
    }
}

impl Scene<'_> {
    /// Every line of the scene, from the lowest to the topmost.
    pub fn strokes(&self) -> Vec<Stroke> {
        let mut strokes = Strokes::default();
        self.stroke_map(&mut strokes);
        for (from, to, leg) in self.legs() {
            let (start, end) = (self.middle(from), self.middle(to));
            match leg {
                Leg::Straight => strokes.walk(start, end),
                Leg::Portal => strokes.arrow(Ink::Trace, start, end),
                Leg::OverEdge => {
                    let (dx, dy) = self.half_step(from, to);
                    strokes.walk(start, (start.0 + dx, start.1 + dy));
                    strokes.walk((end.0 - dx, end.1 - dy), end);
                }
            }
        }
        self.line
            .windows(2)
            .for_each(|leg| strokes.walk((leg[0].x, leg[0].y), (leg[1].x, leg[1].y)));
        let ends = self.path.first().into_iter().chain(self.path.last());
        for &cell in ends.filter(|_| self.size > 1) {
            let ((x, y), r) = (self.middle(cell), f64::from(self.size) / 2.0 - 0.1);
            let corners = [(-r, -r), (r, -r), (r, r), (-r, r), (-r, -r)];
            strokes.line(Ink::Trace, corners.map(|(dx, dy)| (x + dx, y + dy)));
        }
        strokes.0
    }

    fn stroke_map(&self, strokes: &mut Strokes) {
        let (grid, lattice) = (self.grid, self.lattice());
        let (right, bottom) = (f64::from(grid.width()) - 0.5, f64::from(grid.height()) - 0.5);
        let (wraps_x, wraps_y) = grid.rules().wrap.axes();
        if !lattice.is_hex() {
            for x in [-0.5, right].into_iter().filter(|_| wraps_x) {
                strokes.line(Ink::Link, [(x, -0.5), (x, bottom)]);
            }
            for y in [-0.5, bottom].into_iter().filter(|_| wraps_y) {
                strokes.line(Ink::Link, [(-0.5, y), (right, y)]);
            }
        }
        for (a, b) in grid.walls_between() {
            strokes.line(Ink::Wall, self.side(a, b));
            if !are_near(a, b) {
                strokes.line(Ink::Wall, self.side(b, a));
            }
        }
        for (x, y) in self.blocked.iter().map(|&cell| lattice.centre(cell)) {
            strokes.line(Ink::Wall, [(x - 0.25, y - 0.25), (x + 0.25, y + 0.25)]);
            strokes.line(Ink::Wall, [(x - 0.25, y + 0.25), (x + 0.25, y - 0.25)]);
        }
        for (cell, way) in grid.one_way_cells() {
            let (x, y) = lattice.centre(cell);
            let (dx, dy) = match way {
                Direction::East => (0.35, 0.0),
                Direction::South => (0.0, 0.35),
                Direction::West => (-0.35, 0.0),
                Direction::North => (0.0, -0.35),
            };
            strokes.arrow(Ink::Arrow, (x - dx, y - dy), (x + dx, y + dy));
        }
        for (from, to, _) in grid.links() {
            strokes.arrow(Ink::Link, self.middle(from), self.middle(to));
        }
    }

    /// The ends of the side that a cell shares with a neighbour.
    fn side(&self, cell: Cell, neighbour: Cell) -> Vec<Place> {
        let (centre, (dx, dy)) = (self.lattice().centre(cell), self.half_step(cell, neighbour));
        let gap = |corner: &Place| (corner.0 - centre.0 - dx).hypot(corner.1 - centre.1 - dy);
        let mut corners = self.lattice().corners(centre);
        corners.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        corners.truncate(2);
        corners
    }

    /// Half the way to a neighbour, which may be across a joined edge.
    pub(crate) fn half_step(&self, from: Cell, to: Cell) -> Place {
        let (start, end) = (self.lattice().centre(from), self.lattice().centre(to));
        let half = |gap: f64, is_across: bool, period: u32| {
            (gap - if is_across { f64::from(period).copysign(gap) } else { 0.0 }) / 2.0
        };
        (
            half(end.0 - start.0, from.x.abs_diff(to.x) > 1, self.grid.width()),
            half(end.1 - start.1, from.y.abs_diff(to.y) > 1, self.grid.height()),
        )
    }

    /// Each listed cell of the path with the next. A leap is one move that spans several cells.
    pub(crate) fn legs(&self) -> impl Iterator<Item = (Cell, Cell, Leg)> {
        let grid = self.grid;
        let links: std::collections::HashSet<_> =
            grid.links().map(|link| (link.0, link.1)).collect();
        let unit = GridOptions { size: self.size, ..GridOptions::default() };
        let wraps = grid.rules().wrap.axes() != (false, false);
        self.path.windows(2).map(move |pair| {
            let leg = match (pair[0], pair[1]) {
                ends if links.contains(&ends) => Leg::Portal,
                (a, b) if wraps && !are_near(a, b) && grid.is_walkable(pair, &unit) == Ok(true) => {
                    Leg::OverEdge
                }
                _ => Leg::Straight,
            };
            (pair[0], pair[1], leg)
        })
    }
}

fn are_near(a: Cell, b: Cell) -> bool {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) <= 1
}
