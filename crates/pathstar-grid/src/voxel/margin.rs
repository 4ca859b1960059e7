//! Widens the walls by a drone's radius, with an exact distance transform, a layer at a time.
//!
//! Only columns that hold a wall take part, so open space costs nothing.

use super::bricks::offset;
use super::walls::set_bits;
use super::{VoxelWalls, places};
use crate::world::distance::{Envelope, Reach};

/// The walls above one spot, as runs of layers from the bottom up.
struct Column {
    x: i32,
    y: i32,
    /// Its runs that are still to matter.
    runs: std::ops::Range<usize>,
}

/// The voxels of which some part is closer than `radius` to a wall or a fenced edge.
pub(super) fn widen(walls: &VoxelWalls, radius: f64, fenced: [bool; 3]) -> VoxelWalls {
    let (mut wide, last, reach) = (walls.clone(), walls.last(), Reach::closer_than(radius));
    for axis in (0..3).filter(|&axis| fenced[axis]) {
        let thickness = reach.cells(0).min(last[axis].into()) as i32;
        let (mut high, mut low) = (last, [0; 3]);
        (high[axis], low[axis]) = (thickness, last[axis] - thickness);
        wide.fill_box([0; 3], high);
        wide.fill_box(low, last);
    }
    let (mut columns, runs) = columns(walls);
    let mut envelope = Envelope::default();
    // For each row of the layer, the stretches of it that are too near a wall.
    let mut rows: Vec<Vec<(i32, i32)>> = vec![Vec::new(); walls.size[1] as usize];
    for z in 0..=last[2] {
        for line in columns.chunk_by_mut(|a, b| a.x == b.x) {
            let x = line[0].x;
            let seeds = line.iter_mut().map(|column| {
                let gap = |index: usize| (runs[index].0 - z).max(z - runs[index].1).max(1) - 1;
                let near = &mut column.runs;
                while near.len() > 1 && runs[near.start + 1].0 <= z {
                    near.start += 1;
                }
                let least = near.clone().take(2).map(gap).min().unwrap_or(0);
                (column.y.into(), i64::from(least).pow(2))
            });
            envelope.between_boxes(seeds, walls.size[1], reach, |y, squared| {
                let half = reach.cells(squared).min(last[0].into()) as i32 + 1;
                let (mut first, mut end) = ((x - half).max(0), (x + half).min(last[0]));
                while let Some(before) = rows[y].pop_if(|before| before.1 + 1 >= first) {
                    (first, end) = (first.min(before.0), end.max(before.1));
                }
                rows[y].push((first, end));
            });
        }
        for (y, row) in (0..).zip(&mut rows) {
            row.drain(..).for_each(|(first, end)| wide.fill_box([first, y, z], [end, y, z]));
        }
    }
    wide
}

/// The columns that hold walls, by x and then y, and the first and last layer of each run.
fn columns(walls: &VoxelWalls) -> (Vec<Column>, Vec<(i32, i32)>) {
    let mut bricks: Vec<_> = walls.bricks.written().collect();
    bricks.sort_unstable_by_key(|&(corner, _)| corner);
    let (mut columns, mut runs) = (Vec::new(), Vec::<(i32, i32)>::new());
    for stack in bricks.chunk_by(|a, b| a.0[..2] == b.0[..2]) {
        for spot @ [x, y, _] in places([0; 3], [7, 7, 0]) {
            let first = runs.len();
            for (corner, page) in stack {
                let layers = page.iter().rev().fold(0, |set, l| set << 1 | l >> offset(spot) & 1);
                for z in set_bits(layers).map(|z| corner[2] + z) {
                    match runs[first..].last_mut() {
                        Some(run) if run.1 + 1 == z => run.1 = z,
                        _ => runs.push((z, z)),
                    }
                }
            }
            if runs.len() > first {
                let (x, y) = (stack[0].0[0] + x, stack[0].0[1] + y);
                columns.push(Column { x, y, runs: first..runs.len() });
            }
        }
    }
    columns.sort_unstable_by_key(|column| (column.x, column.y));
    (columns, runs)
}
