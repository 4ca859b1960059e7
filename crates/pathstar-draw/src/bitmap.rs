//! A scene as a PNG image.

use crate::palette::{GOAL, RIM, RULING, START};
use crate::raster::{RULED_FROM, Raster, magnification};
use crate::scene::Marks;
use crate::shapes::Point;
use crate::{Lattice, Scene};

impl Scene<'_> {
    /// The scene as the bytes of a PNG file, at most 2,048 pixels a side.
    pub fn png(&self) -> Vec<u8> {
        let (ground, span) = Raster::ground(self);
        let zoom = magnification(&ground);
        let (lattice, scale) = (self.lattice(), f64::from(zoom) / f64::from(span));
        let mut picture = match lattice.is_hex() {
            true => honeycomb(&ground, span, lattice),
            false => magnify(&ground, zoom),
        };

        let centre = |place| {
            let (x, y) = lattice.on_page(place);
            (x * scale, y * scale)
        };
        let (marks, (starts, goals)) = (Marks::for_grid(self.grid), self.markers());
        for stroke in self.strokes() {
            let (colour, share) = stroke.ink.pen();
            let width = (marks.line_width * share * scale).max(1.5);
            for pair in stroke.points.windows(2) {
                line(&mut picture, centre(pair[0]), centre(pair[1]), width, colour);
            }
        }
        let radius = marks.marker_radius * scale;
        for goal in goals {
            stamp(&mut picture, centre(goal), radius * 1.1, RIM, square);
            stamp(&mut picture, centre(goal), radius * 0.9, GOAL, square);
        }
        for start in starts {
            stamp(&mut picture, centre(start), radius * 1.2, RIM, disc);
            stamp(&mut picture, centre(start), radius, START, disc);
        }
        picture.to_png()
    }
}

/// The ground as hexagons, magnified.
pub(crate) fn honeycomb(ground: &Raster, span: u32, lattice: Lattice) -> Raster {
    let zoom = magnification(ground);
    let (scale, page) = (f64::from(zoom) / f64::from(span), lattice.page());
    let [width, height] = [page.0, page.1].map(|side| (side * scale).ceil() as u32);
    let cell = |x: u32, y: u32| {
        lattice.hexagon_at(((f64::from(x) + 0.5) / scale, (f64::from(y) + 0.5) / scale))
    };
    let pixel = |x, y| match cell(x, y) {
        here if zoom >= RULED_FROM && (here != cell(x + 1, y) || here != cell(x, y + 1)) => RULING,
        Some(here) => ground.pixels[(here.y / span * ground.width + here.x / span) as usize],
        None => RIM,
    };
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y))).collect();
    Raster { width, height, pixels }
}

/// The ground as squares, ruled off if they are large enough.
fn magnify(ground: &Raster, zoom: u32) -> Raster {
    let mut picture = ground.magnified(zoom);
    if zoom >= RULED_FROM {
        for (y, row) in (0_u32..).zip(picture.pixels.chunks_mut(picture.width as usize)) {
            match y > 0 && y.is_multiple_of(zoom) {
                true => row.fill(RULING),
                false => row.iter_mut().step_by(zoom as usize).skip(1).for_each(|it| *it = RULING),
            }
        }
    }
    picture
}

pub(crate) fn line(picture: &mut Raster, from: Point, to: Point, width: f64, colour: u8) {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let steps = dx.hypot(dy).ceil().max(1.0);
    for step in 0..=steps as u32 {
        let share = f64::from(step) / steps;
        stamp(picture, (from.0 + dx * share, from.1 + dy * share), width / 2.0, colour, disc);
    }
}

/// Paints the pixels within `radius` of a point. `shape` measures distance, squared.
pub(crate) fn stamp(
    picture: &mut Raster,
    centre: Point,
    radius: f64,
    colour: u8,
    shape: impl Fn(f64, f64) -> f64,
) {
    let reach =
        |middle: f64, side: u32| (middle - radius) as u32..side.min((middle + radius) as u32 + 1);
    for y in reach(centre.1, picture.height) {
        for x in reach(centre.0, picture.width) {
            if shape(f64::from(x) + 0.5 - centre.0, f64::from(y) + 0.5 - centre.1)
                <= radius * radius
            {
                picture.pixels[(y * picture.width + x) as usize] = colour;
            }
        }
    }
}

pub(crate) fn disc(dx: f64, dy: f64) -> f64 {
    dx * dx + dy * dy
}

pub(crate) fn square(dx: f64, dy: f64) -> f64 {
    (dx * dx).max(dy * dy)
}
