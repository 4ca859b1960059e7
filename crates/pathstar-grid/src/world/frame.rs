//! Where the cells lie in the world.
//!
//! The world's y points up and a grid's rows count down, so that pictures come out upright.
//! Longitude and latitude are scaled linearly, which keeps a GeoJSON edge straight.

use std::fmt;

use pathstar_core::SearchError;

use super::WorldError;

/// A point in a map's own coordinates: metres, or longitude and latitude.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// East, or the longitude.
    pub x: f64,
    /// North, or the latitude.
    pub y: f64,
    /// The height, on a 3D map.
    pub z: Option<f64>,
}

impl From<(f64, f64)> for Position {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y, z: None }
    }
}

impl From<(f64, f64, f64)> for Position {
    fn from((x, y, z): (f64, f64, f64)) -> Self {
        Self { x, y, z: Some(z) }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)?;
        self.z.map_or(Ok(()), |z| write!(f, ",{z}"))
    }
}

/// A share of a cell that rounding may account for.
pub(super) const HAIR: f64 = 1e-7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Frame {
    pub size: [u32; 2],
    pub resolution: f64,
    /// The outer corner of the bottom left cell.
    pub origin: [f64; 2],
    /// The sine and cosine of the anticlockwise turn about it.
    pub turn: (f64, f64),
    /// The metres in a degree of longitude and of latitude, if the coordinates are those.
    pub degrees: Option<[f64; 2]>,
}

pub(super) fn check_resolution(value: f64) -> Result<f64, SearchError> {
    match (1e-9..=1e9).contains(&value) {
        true => Ok(value),
        false => Err(SearchError::BadOption {
            option: "resolution",
            expected: "from 1e-9 to 1e9",
            value,
        }),
    }
}

/// The metres in a degree of longitude and of latitude, on the WGS 84 ellipsoid.
pub(super) fn metres_per_degree(latitude: f64) -> [f64; 2] {
    const RADIUS: f64 = 6_378_137.0;
    const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;
    let (sine, cosine) = latitude.to_radians().sin_cos();
    let root = (1.0 - ECCENTRICITY_SQUARED * sine * sine).sqrt();
    [cosine / root, (1.0 - ECCENTRICITY_SQUARED) / root.powi(3)].map(|r| (RADIUS * r).to_radians())
}

impl Frame {
    /// How many cells a point is to the right of the origin, and above it.
    pub fn cells_from_origin(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let ((sine, cosine), scale) = (self.turn, self.degrees.unwrap_or([1.0; 2]));
        let (dx, dy) = ((x - self.origin[0]) * scale[0], (y - self.origin[1]) * scale[1]);
        [cosine * dx + sine * dy, cosine * dy - sine * dx].map(|along| along / self.resolution)
    }

    /// The world's coordinates of a column and a row, whose whole numbers are cell centres.
    pub fn point(&self, [column, row]: [f64; 2]) -> [f64; 2] {
        let ((sine, cosine), scale) = (self.turn, self.degrees.unwrap_or([1.0; 2]));
        let right = (column + 0.5) * self.resolution;
        let up = (f64::from(self.size[1]) - row - 0.5) * self.resolution;
        let (dx, dy) = (cosine * right - sine * up, sine * right + cosine * up);
        [self.origin[0] + dx / scale[0], self.origin[1] + dy / scale[1]]
    }

    /// The way from one point to another, east and north, in units of length.
    pub fn offset(&self, from: [f64; 2], to: [f64; 2]) -> [f64; 2] {
        let scale = self.degrees.map_or([1.0; 2], |_| metres_per_degree(from[1].midpoint(to[1])));
        [0, 1].map(|axis| (to[axis] - from[axis]) * scale[axis])
    }

    /// [`cells_from_origin`](Self::cells_from_origin) for a position that must be on the map, and
    /// have a height if there is a `ceiling`.
    pub fn locate(&self, position: Position, ceiling: Option<f64>) -> Result<[f64; 2], WorldError> {
        let Position { x, y, z } = position;
        if z.is_some() != ceiling.is_some() {
            let wanted = ceiling.map_or("2D: give x,y", |_| "3D: give x,y,z");
            return Err(WorldError::Invalid(format!(
                "{position} does not suit the map, which is {wanted}"
            )));
        }
        let sides = self.size.map(f64::from);
        let fit = |point| {
            let cells = self.cells_from_origin(point);
            let fits = (0..2).all(|axis| (-HAIR..=sides[axis] + HAIR).contains(&cells[axis]));
            let is_level = z.zip(ceiling).is_none_or(|(z, ceiling)| (0.0..=ceiling).contains(&z));
            (fits && is_level).then(|| [0, 1].map(|axis| cells[axis].clamp(0.0, sides[axis])))
        };
        fit([x, y]).ok_or_else(|| {
            let heights = ceiling.map(|top| format!(", at heights from 0 to {top}"));
            let extent = self.extent() + &heights.unwrap_or_default();
            WorldError::Outside { position, extent, fits_swapped: fit([y, x]).is_some() }
        })
    }

    fn extent(&self) -> String {
        let [right, bottom] = self.size.map(|side| f64::from(side) - 0.5);
        let corners =
            [[-0.5, bottom], [right, bottom], [right, -0.5], [-0.5, -0.5]].map(|corner| {
                let [x, y] = self.point(corner).map(|value| (value * 1e6).round() / 1e6 + 0.0);
                format!("{x},{y}")
            });
        match self.turn.0 == 0.0 {
            true => format!("{} to {}", corners[0], corners[2]),
            false => format!("the rectangle {}", corners.join(" ")),
        }
    }
}

/// The index of the cell that holds a coordinate, of `count` cells from 0. A cell owns its lower
/// edge, even if the division that gave the coordinate fell a hair short.
pub(super) fn cell_index(cells: f64, count: u32) -> u32 {
    ((cells + HAIR) as u32).min(count - 1)
}
