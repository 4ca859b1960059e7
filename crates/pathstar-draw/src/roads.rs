//! A route on its roads.

use pathstar_road::{CREDIT, LonLat, RoadMap, geo};

use crate::palette::PATH;
use crate::shapes::{Point, Shape, draw_ends, ink, paint_ground, svg};

/// The longer side of the picture, in pixels.
const SIDE: f64 = 1600.0;

/// The least that a picture shows, in degrees of longitude.
const LEAST_SPAN: f64 = 0.005;

/// A route and the roads around it, with north up and OpenStreetMap's credit.
#[derive(Clone, Copy)]
pub struct RoadScene<'a> {
    /// The map. All of it is shown if there is neither a path nor a stop.
    pub map: &'a RoadMap,
    /// The line of the route.
    pub path: &'a [LonLat],
    /// The start, then the via points and the goal.
    pub stops: &'a [LonLat],
}

/// The part of the Mercator plane that is shown.
struct View {
    centre: [f64; 2],
    scale: f64,
    size: [f64; 2],
}

impl View {
    fn pixel(&self, point: LonLat) -> Point {
        let [x, y] = geo::mercator(point);
        let [right, up] = [x - self.centre[0], y - self.centre[1]].map(|it| it * self.scale);
        (self.size[0] / 2.0 + right, self.size[1] / 2.0 - up)
    }

    /// The part of a line that is in the picture (Liang and Barsky, 1984).
    fn clip(&self, a: Point, b: Point) -> Option<[Point; 2]> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for (from, to, side) in [(a.0, b.0, self.size[0]), (a.1, b.1, self.size[1])] {
            let [near, far] = [0.0, side].map(|border| (border - from) / (to - from));
            (enters, leaves) = (enters.max(near.min(far)), leaves.min(near.max(far)));
        }
        let at = |share: f64| (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share);
        (enters <= leaves).then(|| [at(enters), at(leaves)])
    }

    fn draw_line(
        &self,
        line: impl Iterator<Item = LonLat>,
        width: f64,
        colour: u8,
        draw: &mut dyn FnMut(Shape),
    ) {
        line.map(|point| self.pixel(point)).reduce(|from, to| {
            self.clip(from, to)
                .into_iter()
                .for_each(|ends| draw(Shape::Line { ends, width, colour }));
            to
        });
    }
}

impl RoadScene<'_> {
    /// The scene as the bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let view = self.view();
        let mut picture =
            paint_ground(view.size.map(|it| it as u32), |draw| self.draw_roads(&view, draw));
        self.draw_marks(&view, &mut |shape| shape.paint(&mut picture));
        picture.to_png()
    }

    /// The scene as an SVG document.
    pub fn svg(&self) -> String {
        let (view, mut shapes) = (self.view(), 0);
        self.draw_roads(&view, &mut |_| shapes += 1);
        let size = view.size.map(|it| it as u32);
        svg(size, shapes, |draw| self.draw_roads(&view, draw), |draw| self.draw_marks(&view, draw))
    }

    fn view(&self) -> View {
        let shown = match self.path.len() + self.stops.len() {
            0 => self.map.bounds(),
            _ => geo::bounds(self.path.iter().chain(self.stops).copied()),
        };
        let [low, high] = shown.map(geo::mercator);
        let spans = [high[0] - low[0], high[1] - low[1]];
        let longest = spans[0].max(spans[1]).max(LEAST_SPAN);
        let scale = SIDE / (1.2 * longest);
        let size = spans.map(|span| ((span.max(longest / 2.0) + 0.2 * longest) * scale).round());
        View { centre: [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0), scale, size }
    }

    /// Larger roads are wider and darker, and lie on top.
    fn draw_roads(&self, view: &View, draw: &mut dyn FnMut(Shape)) {
        for (rank, width, darkness) in
            [(4, 1.5, 1), (3, 1.5, 2), (2, 2.0, 2), (1, 2.5, 3), (0, 3.0, 4)]
        {
            for road in self.map.roads().filter(|road| road.rank() == rank) {
                view.draw_line(road.points(), width, ink(darkness), draw);
            }
        }
    }

    fn draw_marks(&self, view: &View, draw: &mut dyn FnMut(Shape)) {
        view.draw_line(self.path.iter().copied(), 6.0, PATH, draw);
        let stops = self.stops.iter().map(|&stop| view.pixel(stop));
        draw_ends(stops.clone().take(1), stops.skip(1), draw);
        let centre = (view.size[0] - 290.0, view.size[1] - 14.0);
        draw(Shape::Label { centre, text: CREDIT.into() });
    }
}
