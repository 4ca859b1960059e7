//! A scene as an SVG image, in units of cells.
//!
//! The ground of a small map is made of shapes. That of a large one is an embedded PNG, which is
//! far smaller and quicker to show. The path is always a line.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use pathstar_grid::Cell;

use crate::Scene;
use crate::palette::{self, GOAL, PATH, RIM, RULING, START};
use crate::raster::{RULED_FROM, Raster, magnification};
use crate::scene::Marks;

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
        let (width, height) = (self.grid.width(), self.grid.height());
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}">"#,
            ground.width * zoom,
            ground.height * zoom,
        )?;
        if span == 1 && ground.pixels.len() <= MOST_CELLS_AS_SHAPES {
            write_shapes(svg, &ground)?;
        } else {
            writeln!(
                svg,
                r#"<image width="{}" height="{}" style="image-rendering:pixelated" href="data:image/png;base64,{}"/>"#,
                ground.width * span,
                ground.height * span,
                BASE64_STANDARD.encode(ground.to_png()),
            )?;
        }
        if zoom >= RULED_FROM {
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
        if self.path.len() > 1 {
            let points: Vec<String> = self.bends().iter().map(Cell::to_string).collect();
            writeln!(
                svg,
                r#"<polyline fill="none" stroke="{}" stroke-width="{line_width:.3}" stroke-linejoin="round" points="{}"/>"#,
                hex(PATH),
                points.join(" "),
            )?;
        }
        for goal in self.goals {
            let (x, y, side) =
                (f64::from(goal.x) - radius, f64::from(goal.y) - radius, 2.0 * radius);
            writeln!(
                svg,
                r#"<rect x="{x:.3}" y="{y:.3}" width="{side:.3}" height="{side:.3}" fill="{}"/>"#,
                hex(GOAL)
            )?;
        }
        for Cell { x, y } in self.starts {
            writeln!(
                svg,
                r#"<circle cx="{x}" cy="{y}" r="{:.3}" fill="{}"/>"#,
                radius * 1.1,
                hex(START)
            )?;
        }
        writeln!(svg, "</g>")
    }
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
