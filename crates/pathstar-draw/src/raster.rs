//! The ground of a picture, as one palette index a pixel: walls, costs and explored cells.
//!
//! A map too large for a pixel a cell is drawn in square blocks. A block with any wall in it is
//! never drawn as clear floor, so thin walls stay visible.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::Scene;
use crate::palette::{self, ALL_WALL, TOP_COST_SHADE};

const LONGEST_SIDE: u32 = 2048;

pub struct Raster {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Block {
    walls: u64,
    floors: u64,
    total_cost: f64,
}

impl Raster {
    /// The scene's ground, and how many cells a pixel spans.
    pub fn ground(scene: &Scene) -> (Raster, u32) {
        let grid = scene.grid;
        let span = grid.width().max(grid.height()).div_ceil(LONGEST_SIDE);
        let (width, height) = (grid.width().div_ceil(span), grid.height().div_ceil(span));
        let cost_range = grid.cost_range().filter(|(least, most)| least < most);
        let mut pixels = Vec::with_capacity((width * height) as usize);
        let (mut costs, mut row) = (grid.costs(), Vec::new());
        // A block is mostly like the one before, which saves its logarithm.
        let mut last = (Block::default(), 0);
        for top in (0..grid.height()).step_by(span as usize) {
            let mut blocks = vec![Block::default(); width as usize];
            for _ in top..grid.height().min(top + span) {
                row.clear();
                row.extend(costs.by_ref().take(grid.width() as usize));
                for (block, cells) in blocks.iter_mut().zip(row.chunks(span as usize)) {
                    cells.iter().for_each(|&cost| block.add(cost));
                }
            }
            pixels.extend(blocks.into_iter().map(|block| {
                if block != last.0 {
                    last = (block, block.colour(cost_range));
                }
                last.1
            }));
        }
        for cell in scene.explored {
            let pixel = &mut pixels[(cell.y / span * width + cell.x / span) as usize];
            *pixel = palette::explored(*pixel);
        }
        if let Some(field) = scene.field {
            let farthest =
                field.cells().map(|(_, distance)| distance).fold(f64::MIN_POSITIVE, f64::max);
            for (cell, distance) in field.cells() {
                pixels[(cell.y / span * width + cell.x / span) as usize] =
                    palette::heat(distance / farthest);
            }
        }
        (Raster { width, height, pixels }, span)
    }

    /// Each pixel as a square of this side.
    pub fn magnified(&self, zoom: u32) -> Raster {
        let (width, height) = (self.width * zoom, self.height * zoom);
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for row in self.pixels.chunks(self.width as usize) {
            let start = pixels.len();
            pixels.extend(row.iter().flat_map(|&pixel| std::iter::repeat_n(pixel, zoom as usize)));
            (1..zoom).for_each(|_| pixels.extend_from_within(start..start + width as usize));
        }
        Raster { width, height, pixels }
    }

    /// An SVG element with the raster embedded, in which a pixel has this side.
    pub fn to_element(&self, pixel_side: f64) -> String {
        let [width, height] = [self.width, self.height].map(|side| f64::from(side) * pixel_side);
        format!(
            r#"<image width="{width}" height="{height}" style="image-rendering:pixelated" href="data:image/png;base64,{}"/>"#,
            BASE64_STANDARD.encode(self.to_png()),
        )
    }

    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette::all_colours());
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&self.pixels))
            .expect("a raster is never empty, and memory takes every write");
        bytes
    }
}

impl Block {
    fn add(&mut self, cost: f64) {
        self.walls += u64::from(cost.is_infinite());
        self.floors += u64::from(cost.is_finite());
        self.total_cost += if cost.is_finite() { cost } else { 0.0 };
    }

    fn colour(&self, cost_range: Option<(f64, f64)>) -> u8 {
        let wall_share = (self.walls * u64::from(ALL_WALL)).div_ceil(self.walls + self.floors);
        // By ratio, so that one huge cost does not flatten all the others.
        let dearness = cost_range.filter(|_| self.floors > 0).map_or(0.0, |(least, most)| {
            (self.total_cost / self.floors as f64 / least).ln() / (most / least).ln()
        });
        let cost_shade = (dearness.clamp(0.0, 1.0) * f64::from(TOP_COST_SHADE)).round();
        palette::ground(cost_shade as u8, wall_share as u8)
    }
}

/// How many pixels a cell or block gets when a picture is shown: enough to fill about 1,000.
pub fn magnification(ground: &Raster) -> u32 {
    (1100 / ground.width.max(ground.height)).clamp(1, 64)
}

/// Cells at least this many pixels wide are ruled off from each other.
pub const RULED_FROM: u32 = 12;
