//! The ground of a picture, as one palette index a pixel: walls, costs and explored cells.
//!
//! A map too large for a pixel a cell is drawn in square blocks. A block with any wall in it is
//! never drawn as clear floor, so thin walls stay visible.

use pathstar_grid::Cell;

use crate::Scene;
use crate::palette::{self, ALL_WALL, TOP_COST_SHADE};

const LONGEST_SIDE: u32 = 2048;

pub struct Raster {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
}

#[derive(Clone, Default)]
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
        for top in (0..grid.height()).step_by(span as usize) {
            let mut blocks = vec![Block::default(); width as usize];
            for y in top..grid.height().min(top + span) {
                for (block, left) in blocks.iter_mut().zip((0..).step_by(span as usize)) {
                    (left..grid.width().min(left + span))
                        .for_each(|x| block.add(grid.cost(Cell { x, y })));
                }
            }
            pixels.extend(blocks.iter().map(|block| block.colour(cost_range)));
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

    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette::all_colours());
        encoder.set_filter(png::Filter::NoFilter);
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
