//! Pictures for robots and drones. A 3D map is seen from above and, below that, from the side.

use pathstar_grid::{Cell, Pose, Position, Voxel, VoxelGrid, World};

use crate::palette::{ALL_WALL, PATH, RULING, TOP_COST_SHADE, ground};
use crate::raster::Raster;
use crate::shapes::{Shape, draw_ends, svg_over};

/// About how many pixels the longest side of a view gets.
const SIDE: u32 = 1100;
const GAP: u32 = 12;

/// A column, a row and a layer, whose whole numbers are the centres of cells.
type Place = [f64; 3];

/// A picture of a map for a robot or a drone, and a path on it.
pub struct WorldScene {
    ground: Raster,
    marks: Vec<Shape>,
}

/// How cells become pixels: `span` cells make a block, which is `zoom` pixels wide.
#[derive(Clone, Copy)]
struct Scale {
    span: u32,
    zoom: u32,
}

impl Scale {
    fn fitting(longest: u32) -> Self {
        Self { span: longest.div_ceil(2048), zoom: (SIDE / longest).clamp(1, 64) }
    }

    fn blank(self, width: u32, height: u32) -> Raster {
        let (width, height) = (width.div_ceil(self.span), height.div_ceil(self.span));
        Raster { width, height, pixels: vec![ground(0, 0); (width * height) as usize] }
    }

    /// A block takes the darkest of its cells, so that thin walls stay visible.
    fn darken(self, view: &mut Raster, (x, y): (u32, u32), colour: u8) {
        let pixel = &mut view.pixels[(y / self.span * view.width + x / self.span) as usize];
        *pixel = colour.max(*pixel);
    }

    fn pixel(self, along: f64) -> f64 {
        (along + 0.5) * f64::from(self.zoom) / f64::from(self.span)
    }

    /// The views one below the other, at full size.
    fn stack(self, views: &[Raster]) -> Raster {
        let (width, mut pixels) = (views[0].width * self.zoom, Vec::new());
        for (index, view) in views.iter().enumerate() {
            pixels.resize(pixels.len() + index.min(1) * (GAP * width) as usize, RULING);
            pixels.extend(view.magnified(self.zoom).pixels);
        }
        Raster { width, height: pixels.len() as u32 / width, pixels }
    }
}

impl WorldScene {
    /// A world with a path. In 2D, obstacles are dark, what the radius rules out is grey, and cost
    /// is brown. Ends that are not on the map are left out.
    pub fn new(world: &World, path: &[Pose], starts: &[Position], goals: &[Position]) -> Self {
        let places = |ends: &[Position]| -> Vec<Place> {
            ends.iter().filter_map(|&end| world.voxel(end).ok()).map(centre).collect()
        };
        let parts =
            [path.iter().map(|pose| world.place(pose)).collect(), places(starts), places(goals)];
        let Some(grid) = world.grid() else {
            return Self::solid(world.voxels().expect("a world is 2D or 3D"), &parts);
        };
        let scale = Scale::fitting(grid.width().max(grid.height()));
        let mut view = scale.blank(grid.width(), grid.height());
        let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Cell { x, y }));
        for (cell, cost) in cells.zip(grid.costs()) {
            let colour = match cost.is_finite() {
                true => {
                    ground(((cost - 1.0).min(1.0) * f64::from(TOP_COST_SHADE)).round() as u8, 0)
                }
                false => ground(0, if world.is_obstacle(cell) { ALL_WALL } else { 2 }),
            };
            scale.darken(&mut view, (cell.x, cell.y), colour);
        }
        let marks = marks(&parts, |[x, y, _]| (scale.pixel(x), scale.pixel(y)));
        Self { ground: scale.stack(&[view]), marks }
    }

    /// A voxel map with a path. From above, higher walls are darker. The side view looks along y,
    /// with z up, and there nearer walls are darker.
    pub fn of_voxels(grid: &VoxelGrid, path: &[Voxel], starts: &[Voxel], goals: &[Voxel]) -> Self {
        Self::solid(
            grid,
            &[path, starts, goals].map(|part| part.iter().copied().map(centre).collect()),
        )
    }

    fn solid(grid: &VoxelGrid, parts: &[Vec<Place>; 3]) -> Self {
        let [width, height, depth] = grid.size();
        let scale = Scale::fitting(width.max(height).max(depth));
        let (mut top, mut side) = (scale.blank(width, height), scale.blank(width, depth));
        let shade =
            |along: u32, count: u32| ground(0, 2 + (along * u32::from(ALL_WALL - 1) / count) as u8);
        for Voxel { x, y, z } in grid.walls().iter() {
            scale.darken(&mut top, (x, y), shade(z, depth));
            scale.darken(&mut side, (x, depth - 1 - z), shade(y, height));
        }
        let (below, highest) = (f64::from(top.height * scale.zoom + GAP), f64::from(depth - 1));
        let mut all = marks(parts, |[x, y, _]| (scale.pixel(x), scale.pixel(y)));
        all.extend(marks(parts, |[x, _, z]| (scale.pixel(x), below + scale.pixel(highest - z))));
        Self { ground: scale.stack(&[top, side]), marks: all }
    }

    /// The scene as the bytes of a PNG file.
    pub fn png(mut self) -> Vec<u8> {
        self.marks.into_iter().for_each(|mark| mark.paint(&mut self.ground));
        self.ground.to_png()
    }

    /// The scene as an SVG document, with the map as an embedded PNG.
    pub fn svg(self) -> String {
        svg_over(&self.ground, |draw| self.marks.into_iter().for_each(draw))
    }
}

fn centre(Voxel { x, y, z }: Voxel) -> Place {
    [x, y, z].map(f64::from)
}

fn marks(
    [path, starts, goals]: &[Vec<Place>; 3],
    project: impl Fn(Place) -> (f64, f64),
) -> Vec<Shape> {
    let leg = |leg: &[Place]| Shape::Line {
        ends: [project(leg[0]), project(leg[1])],
        width: 4.0,
        colour: PATH,
    };
    let mut marks: Vec<Shape> = path.windows(2).map(leg).collect();
    let [starts, goals] = [starts, goals].map(|ends| ends.iter().copied().map(&project));
    draw_ends(starts, goals, &mut |shape| marks.push(shape));
    marks
}
