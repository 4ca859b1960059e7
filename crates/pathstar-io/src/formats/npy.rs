//! NumPy's `.npy`, versions 1 to 3: booleans, integers and floats, in either byte or memory order.
//!
//! The numbers are read in place, once to settle their meaning and once to build the grid.

use pathstar_grid::{VoxelGrid, check_size, check_voxel_size};

use crate::error::{quoted, refuse};
use crate::values::{Survey, Written, build_grid};
use crate::{Error, Format, GridMap, LoadOptions, Map, Result, VoxelMap};

pub const MAGIC: &[u8] = b"\x93NUMPY";

const MAX_HEADER_BYTES: usize = 64 << 10;

struct Array<'a> {
    /// The element type without its byte order, as in `f8`.
    element: &'a str,
    big_endian: bool,
    fortran_order: bool,
    /// The columns, rows and layers.
    size: [u32; 3],
    is_solid: bool,
    data: &'a [u8],
}

pub fn read(bytes: &[u8], options: &LoadOptions) -> Result<Map> {
    let array = parse(bytes)?;
    match array.element {
        "b1" => array.read(options, |[byte]| f64::from(byte != 0)),
        "u1" => array.read(options, |b| u8::from_le_bytes(b).into()),
        "i1" => array.read(options, |b| i8::from_le_bytes(b).into()),
        "u2" => array.read(options, |b| u16::from_le_bytes(b).into()),
        "i2" => array.read(options, |b| i16::from_le_bytes(b).into()),
        "u4" => array.read(options, |b| u32::from_le_bytes(b).into()),
        "i4" => array.read(options, |b| i32::from_le_bytes(b).into()),
        "u8" => array.read(options, |b| u64::from_le_bytes(b) as f64),
        "i8" => array.read(options, |b| i64::from_le_bytes(b) as f64),
        "f2" => array.read(options, |b| half::f16::from_le_bytes(b).into()),
        "f4" => array.read(options, |b| f32::from_le_bytes(b).into()),
        "f8" => array.read(options, f64::from_le_bytes),
        "f12" | "f16" => refuse!(
            "the array holds long doubles, whose layout depends on the processor that saved them; \
             convert it with astype(float)"
        ),
        other => refuse!(
            "the array's type is {}, but a map holds booleans, integers or floats of up to 64 bits; \
             convert it with astype(float)",
            quoted(other)
        ),
    }
}

impl Array<'_> {
    /// `number` decodes one little-endian element.
    fn read<const N: usize>(
        &self,
        options: &LoadOptions,
        number: impl Fn([u8; N]) -> f64,
    ) -> Result<Map> {
        let [width, height, depth] = self.size.map(|side| side as usize);
        let (elements, _) = self.data.as_chunks::<N>();
        let count = width * height * depth;
        let Some(elements) = elements.get(..count) else {
            refuse!("the file is cut short: it holds {} of {count} cells", elements.len());
        };
        let transposed = self.fortran_order.then(|| {
            // This leaves whole rows, but those of different layers take turns.
            let rows = to_row_order(elements, width, height * depth);
            if depth == 1 {
                return rows;
            }
            let row =
                |index: usize| &rows[(index % height * depth + index / height) * width..][..width];
            (0..height * depth).flat_map(row).copied().collect()
        });
        let cells = transposed.as_deref().unwrap_or(elements).iter().map(|&(mut element)| {
            if self.big_endian {
                element.reverse();
            }
            Written::number(number(element))
        });
        let mut survey = Survey::new(options.values);
        for (index, cell) in cells.clone().enumerate() {
            survey.note(cell, || {
                let place = [index % width, index / width % height, index / width / height];
                place.map(|along| along as u64)[..2 + usize::from(self.is_solid)].to_vec()
            })?;
        }
        let (format, reading) = (Format::Npy, survey.reading()?);
        if self.is_solid {
            let costs = cells.map(|cell| cell.cost(reading.values()));
            let rules = options.world.voxel_rules(options.rules)?;
            let grid = VoxelGrid::from_costs(self.size, costs, rules)?;
            return Ok(Map::Voxels(VoxelMap { grid, format, reading }));
        }
        let grid = build_grid((self.size[0], self.size[1]), cells, reading, options.rules)?;
        Ok(Map::Grid(GridMap::unmarked(grid, format, reading)))
    }
}

/// Works on a few columns at a time, since reading straight across them would miss the cache at
/// every cell.
fn to_row_order<T: Copy>(columns: &[T], width: usize, height: usize) -> Vec<T> {
    const BAND: usize = 16;
    let mut rows = columns.to_vec();
    for left in (0..width).step_by(BAND) {
        for y in 0..height {
            for x in left..width.min(left + BAND) {
                rows[y * width + x] = columns[x * height + y];
            }
        }
    }
    rows
}

fn parse(bytes: &[u8]) -> Result<Array<'_>> {
    let damaged = || Error::invalid("the .npy header is damaged");
    let (header, data) = split_header(bytes).ok_or_else(damaged)?;
    if header.len() > MAX_HEADER_BYTES {
        refuse!("the .npy header is longer than the limit of {} KiB", MAX_HEADER_BYTES >> 10);
    }
    let descr = entry(header, "descr").ok_or_else(damaged)?;
    if descr.starts_with('[') {
        refuse!("the array has named fields, but a map holds plain numbers");
    }
    let descr = descr.split(['\'', '"']).nth(1).ok_or_else(damaged)?;
    let shape = shape(header).ok_or_else(damaged)?;
    let size = match shape[..] {
        [height, width] => check_size(width, height).map(|(width, height)| [width, height, 1])?,
        [depth, height, width] => check_voxel_size([width, height, depth])?,
        _ => refuse!("a map has 2 or 3 dimensions, but the array has {}", shape.len()),
    };
    Ok(Array {
        element: descr.trim_start_matches(['<', '>', '|', '=']),
        big_endian: descr.starts_with('>'),
        fortran_order: entry(header, "fortran_order").ok_or_else(damaged)?.starts_with("True"),
        size,
        is_solid: shape.len() == 3,
        data,
    })
}

fn split_header(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match bytes.strip_prefix(MAGIC)? {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(length as usize)?;
    Some((str::from_utf8(header).ok()?, data))
}

/// The header, a Python dict, from the value of this key onwards.
fn entry<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    let (_, value) = header.split_once(key)?.1.split_once(':')?;
    Some(value.trim_start())
}

fn shape(header: &str) -> Option<Vec<u64>> {
    let (sides, _) = entry(header, "shape")?.strip_prefix('(')?.split_once(')')?;
    let sides = sides.split(',').map(str::trim).filter(|side| !side.is_empty());
    // Python 2 wrote `3L`.
    sides.map(|side| side.trim_end_matches('L').parse().ok()).collect()
}
