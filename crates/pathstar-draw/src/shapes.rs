//! Lines, marks and labels that PNG and SVG both draw, for graphs, roads and worlds.

use font8x8::{BASIC_FONTS, GREEK_FONTS, LATIN_FONTS, UnicodeFonts};

use crate::bitmap::{disc, line, square, stamp};
use crate::palette::{self, ALL_WALL, GOAL, RIM, START};
use crate::raster::Raster;
use crate::svg::hex;

/// In an SVG with more, the ground is an embedded PNG.
const MOST_SHAPES: usize = 20_000;

pub type Point = (f64, f64);

/// Sizes are in pixels, and colours are of the palette.
pub enum Shape {
    Line { ends: [Point; 2], width: f64, colour: u8 },
    Disc { centre: Point, radius: f64, colour: u8 },
    Square { centre: Point, radius: f64, colour: u8 },
    Label { centre: Point, text: String },
}

pub fn ink(darkness: u8) -> u8 {
    palette::ground(0, darkness)
}

pub fn draw_ends(
    starts: impl Iterator<Item = Point>,
    goals: impl Iterator<Item = Point>,
    draw: &mut dyn FnMut(Shape),
) {
    for centre in goals {
        draw(Shape::Square { centre, radius: 10.0, colour: RIM });
        draw(Shape::Square { centre, radius: 8.0, colour: GOAL });
    }
    for centre in starts {
        draw(Shape::Disc { centre, radius: 11.0, colour: RIM });
        draw(Shape::Disc { centre, radius: 9.0, colour: START });
    }
}

/// A document with the marks over the ground, which has about this many `shapes`.
pub fn svg(
    [width, height]: [u32; 2],
    shapes: usize,
    ground: impl FnOnce(&mut dyn FnMut(Shape)),
    marks: impl FnOnce(&mut dyn FnMut(Shape)),
) -> String {
    if shapes > MOST_SHAPES {
        return svg_over(&paint_ground([width, height], ground), marks);
    }
    let sheet = format!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(ink(0)));
    document([width, height], &sheet, |draw| {
        ground(draw);
        marks(draw);
    })
}

/// A document with the marks over an embedded PNG.
pub fn svg_over(ground: &Raster, marks: impl FnOnce(&mut dyn FnMut(Shape))) -> String {
    document([ground.width, ground.height], &ground.to_element(1.0), marks)
}

fn document(
    [width, height]: [u32; 2],
    backdrop: &str,
    shapes: impl FnOnce(&mut dyn FnMut(Shape)),
) -> String {
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    let style =
        r#"font-family="sans-serif" font-size="18" text-anchor="middle" stroke-linecap="round""#;
    let mut svg =
        format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size} {style}>\n{backdrop}\n");
    shapes(&mut |shape| svg.extend([&shape.element(), "\n"]));
    svg + "</svg>\n"
}

pub fn paint_ground(
    [width, height]: [u32; 2],
    ground: impl FnOnce(&mut dyn FnMut(Shape)),
) -> Raster {
    let mut picture = Raster { width, height, pixels: vec![ink(0); (width * height) as usize] };
    ground(&mut |shape| shape.paint(&mut picture));
    picture
}

impl Shape {
    pub fn paint(self, picture: &mut Raster) {
        match self {
            Self::Line { ends: [from, to], width, colour } => {
                line(picture, from, to, width, colour)
            }
            Self::Disc { centre, radius, colour } => stamp(picture, centre, radius, colour, disc),
            Self::Square { centre, radius, colour } => {
                stamp(picture, centre, radius, colour, square)
            }
            Self::Label { centre, text } => letter(picture, centre, &text),
        }
    }

    pub fn element(self) -> String {
        match self {
            Self::Line { ends: [(x1, y1), (x2, y2)], width, colour } => format!(
                r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="{}" stroke-width="{width}"/>"#,
                hex(colour)
            ),
            Self::Disc { centre: (x, y), radius, colour } => {
                format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{}"/>"#, hex(colour))
            }
            Self::Square { centre: (x, y), radius, colour } => {
                let (x, y, side, fill) = (x - radius, y - radius, 2.0 * radius, hex(colour));
                format!(
                    r#"<rect x="{x:.1}" y="{y:.1}" width="{side}" height="{side}" fill="{fill}"/>"#
                )
            }
            Self::Label { centre: (x, y), text } => format!(
                r#"<text x="{x:.1}" y="{y:.1}" dy="6" fill="{}" stroke="{}" stroke-width="5" paint-order="stroke">{}</text>"#,
                hex(ink(ALL_WALL)),
                hex(ink(0)),
                text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
            ),
        }
    }
}

/// Writes text on a clear patch, with two pixels to each dot of the font.
fn letter(picture: &mut Raster, (x, y): Point, text: &str) {
    let span = 16.0 * text.chars().count() as f64;
    let left = (x - span / 2.0).min(f64::from(picture.width) - span).max(0.0).round();
    for (character, place) in text.chars().zip(0..) {
        let known = BASIC_FONTS
            .get(character)
            .or(LATIN_FONTS.get(character))
            .or(GREEK_FONTS.get(character));
        let glyph = known.or(BASIC_FONTS.get('?')).unwrap_or_default();
        for (row, column) in (0..8_u8).flat_map(|row| (0..8_u8).map(move |column| (row, column))) {
            let dot = (
                left + f64::from(16 * place + 2 * i32::from(column) + 1),
                y.round() + f64::from(2 * row) - 7.0,
            );
            stamp(
                picture,
                dot,
                1.0,
                ink(ALL_WALL * (glyph[usize::from(row)] >> column & 1)),
                square,
            );
        }
    }
}
