//! A graph's shapes as PNG and as SVG.

use base64::prelude::{BASE64_STANDARD, Engine};
use font8x8::{BASIC_FONTS, GREEK_FONTS, LATIN_FONTS, UnicodeFonts};

use super::placement::{Point, Sheet};
use super::{GraphScene, Shape, ink};
use crate::bitmap::{disc, line, square, stamp};
use crate::palette::ALL_WALL;
use crate::raster::Raster;
use crate::svg::hex;

/// In an SVG with more, the edges and explored nodes are an embedded PNG.
const MOST_SHAPES: usize = 20_000;

impl GraphScene<'_> {
    /// The scene as the bytes of a PNG file. Its font has Latin and Greek letters only.
    pub fn png(&self) -> Vec<u8> {
        let sheet = Sheet::new(self.graph, self.is_labelled());
        let size = [sheet.width, sheet.height];
        let mut picture = paint_ground(size, |draw| self.draw_ground(&sheet, draw));
        self.draw_marks(&sheet, &mut |shape| shape.paint(&mut picture));
        picture.to_png()
    }

    /// The scene as an SVG document.
    pub fn svg(&self) -> String {
        let sheet = Sheet::new(self.graph, self.is_labelled());
        svg(
            [sheet.width, sheet.height],
            self.graph.edges().len() + self.explored.len(),
            |draw| self.draw_ground(&sheet, draw),
            |draw| self.draw_marks(&sheet, draw),
        )
    }
}

/// A document with the marks over the ground, which has about this many `shapes`.
pub(super) fn svg(
    [width, height]: [u32; 2],
    shapes: usize,
    ground: impl FnOnce(&mut dyn FnMut(Shape)),
    marks: impl FnOnce(&mut dyn FnMut(Shape)),
) -> String {
    let size = format!(r#"width="{width}" height="{height}""#);
    let style =
        r#"font-family="sans-serif" font-size="18" text-anchor="middle" stroke-linecap="round""#;
    let view = format!(r#"viewBox="0 0 {width} {height}""#);
    let mut lines =
        vec![format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {view} {style}>"#)];
    if shapes <= MOST_SHAPES {
        lines.push(format!(r#"<rect {size} fill="{}"/>"#, hex(ink(0))));
        ground(&mut |shape| lines.push(shape.element()));
    } else {
        let ground = BASE64_STANDARD.encode(paint_ground([width, height], ground).to_png());
        lines.push(format!(r#"<image {size} href="data:image/png;base64,{ground}"/>"#));
    }
    marks(&mut |shape| lines.push(shape.element()));
    lines.join("\n") + "\n</svg>\n"
}

pub(super) fn paint_ground(
    [width, height]: [u32; 2],
    ground: impl FnOnce(&mut dyn FnMut(Shape)),
) -> Raster {
    let mut picture = Raster { width, height, pixels: vec![ink(0); (width * height) as usize] };
    ground(&mut |shape| shape.paint(&mut picture));
    picture
}

impl Shape {
    pub(crate) fn paint(self, picture: &mut Raster) {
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

    pub(crate) fn element(self) -> String {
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
