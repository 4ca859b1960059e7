//! A scene as an SVG image, in units of cells.
//!
//! The ground of a small map is made of shapes. That of a large one is an embedded PNG, which is
//! far smaller and quicker to show. The path is always a line.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use pathstar_grid::Cell;

use crate::bitmap::honeycomb;
use crate::palette::{self, GOAL, RIM, RULING, START};
use crate::raster::{RULED_FROM, Raster, magnification};
use crate::scene::Marks;
use crate::{Lattice, Place, Scene, rounded};

const MOST_CELLS_AS_SHAPES: usize = 128 * 128;

impl Scene<'_> {
    /// The scene as an SVG document.
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        self.write_svg(&mut svg).expect("a string takes every write");
        svg
    }

    fn write_svg(&self, svg: &mut String) -> fmt::Result {
        let (ground, span) = Raster::ground(self);
        let zoom = magnification(&ground);
        let (lattice, (width, height)) = (self.lattice(), (self.grid.width(), self.grid.height()));
        let (page, scale) = (lattice.page(), f64::from(zoom) / f64::from(span));
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {} {}">"#,
            (page.0 * scale).ceil(),
            (page.1 * scale).ceil(),
            rounded(page.0, 3),
            rounded(page.1, 3),
        )?;
        match (span == 1 && ground.pixels.len() <= MOST_CELLS_AS_SHAPES, lattice.is_hex()) {
            (true, false) => write_shapes(svg, &ground)?,
            (true, true) => write_hexagons(svg, &ground, lattice)?,
            (false, false) => writeln!(svg, "{}", ground.to_element(span.into()))?,
            (false, true) => {
                writeln!(svg, "{}", honeycomb(&ground, span, lattice).to_element(1.0 / scale))?
            }
        }
        if zoom >= RULED_FROM && !lattice.is_hex() {
            write!(
                svg,
                r#"<path stroke="{}" stroke-width="{:.3}" d=""#,
                hex(RULING),
                1.0 / f64::from(zoom)
            )?;
            (1..width).try_for_each(|x| write!(svg, "M{x} 0v{height}"))?;
            (1..height).try_for_each(|y| write!(svg, "M0 {y}h{width}"))?;
            writeln!(svg, r#""/>"#)?;
        }
        self.write_marks(svg)?;
        writeln!(svg, "</svg>")
    }

    fn write_marks(&self, svg: &mut String) -> fmt::Result {
        let Marks { line_width, marker_radius: radius } = Marks::for_grid(self.grid);
        writeln!(
            svg,
            r#"<g transform="translate(.5 .5)" stroke="{}" stroke-width="{:.3}">"#,
            hex(RIM),
            radius / 5.0
        )?;
        let (lattice, (starts, goals)) = (self.lattice(), self.markers());
        let on_page = |place| {
            let (x, y) = lattice.on_page(place);
            (x - 0.5, y - 0.5)
        };
        for stroke in self.strokes() {
            let (colour, share) = stroke.ink.pen();
            writeln!(
                svg,
                r#"<polyline fill="none" stroke="{}" stroke-width="{:.3}" stroke-linejoin="round" stroke-linecap="round" points="{}"/>"#,
                hex(colour),
                line_width * share,
                listed(stroke.points.into_iter().map(on_page)),
            )?;
        }
        for (x, y) in goals.into_iter().map(on_page) {
            let (x, y, side) = (x - radius, y - radius, 2.0 * radius);
            writeln!(
                svg,
                r#"<rect x="{x:.3}" y="{y:.3}" width="{side:.3}" height="{side:.3}" fill="{}"/>"#,
                hex(GOAL)
            )?;
        }
        for (x, y) in starts.into_iter().map(on_page) {
            writeln!(
                svg,
                r#"<circle cx="{}" cy="{}" r="{:.3}" fill="{}"/>"#,
                rounded(x, 3),
                rounded(y, 3),
                radius * 1.1,
                hex(START)
            )?;
        }
        writeln!(svg, "</g>")
    }
}

fn listed(places: impl Iterator<Item = Place>) -> String {
    Vec::from_iter(places.map(|(x, y)| format!("{},{}", rounded(x, 3), rounded(y, 3)))).join(" ")
}

/// One shape for each colour, made of that colour's hexagons.
fn write_hexagons(svg: &mut String, ground: &Raster, lattice: Lattice) -> fmt::Result {
    let mut outlines: BTreeMap<u8, String> = BTreeMap::new();
    for (index, &colour) in (0..).zip(&ground.pixels) {
        let centre = lattice.centre(Cell { x: index % ground.width, y: index / ground.width });
        let corners = lattice.corners(centre).into_iter().map(|corner| lattice.on_page(corner));
        write!(outlines.entry(colour).or_default(), "M{}z", listed(corners))?;
    }
    outlines.iter().try_for_each(|(&colour, outline)| {
        let (fill, stroke) = (hex(colour), hex(RULING));
        writeln!(svg, r#"<path fill="{fill}" stroke="{stroke}" stroke-width=".02" d="{outline}"/>"#)
    })
}

/// One shape for each colour, made of that colour's runs along the rows.
fn write_shapes(svg: &mut String, ground: &Raster) -> fmt::Result {
    let mut outlines: BTreeMap<u8, String> = BTreeMap::new();
    for (y, row) in ground.pixels.chunks(ground.width as usize).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let length = run.len();
            write!(outlines.entry(run[0]).or_default(), "M{x} {y}h{length}v1h-{length}z")?;
            x += length;
        }
    }
    outlines.iter().try_for_each(|(&colour, outline)| {
        writeln!(
            svg,
            r#"<path shape-rendering="crispEdges" fill="{}" d="{outline}"/>"#,
            hex(colour)
        )
    })
}

pub(crate) fn hex(index: u8) -> String {
    let [r, g, b] = palette::colour(index);
    format!("#{r:02x}{g:02x}{b:02x}")
}
