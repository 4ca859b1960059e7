//! An occupancy grid as ROS keeps it, before any robot is put on it.

use super::WorldError;
use super::frame::{Frame, check_resolution};
use crate::{GridError, check_size};

/// The cells of a `nav_msgs/OccupancyGrid`: 0 is free, 100 is occupied and -1 is unknown.
#[derive(Clone, Debug, PartialEq)]
pub struct Occupancy {
    pub(super) frame: Frame,
    origin: [f64; 3],
    values: Vec<i8>,
    /// The least value that is a wall.
    pub(super) wall_from: i8,
}

/// How many cells of an [`Occupancy`] hold each kind of value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OccupancyCounts {
    /// 0.
    pub free: u64,
    /// 100.
    pub occupied: u64,
    /// -1.
    pub unknown: u64,
    /// From 1 to 99.
    pub between: u64,
}

impl Occupancy {
    /// `values` goes row by row from the **bottom**. `origin` is the x and y of the bottom left
    /// cell's outer corner, and the anticlockwise turn about it in radians. From 65 up, a value is
    /// a wall; see [`with_threshold`](Self::with_threshold).
    ///
    /// # Errors
    /// If the size is zero, past the limit or not that of `values`, or a number is out of range.
    pub fn new(
        width: u32,
        height: u32,
        values: impl IntoIterator<Item = impl Into<f64>>,
        resolution: f64,
        origin: [f64; 3],
    ) -> Result<Self, WorldError> {
        check_size(width.into(), height.into())?;
        let (resolution, [x, y, yaw]) = (check_resolution(resolution)?, origin);
        if !origin.iter().all(|value| value.is_finite()) {
            return Err(WorldError::Invalid(format!("the origin {origin:?} is not finite")));
        }
        let (count, mut fault) = (width as usize * height as usize, None);
        let narrow = |(index, value): (usize, f64)| {
            if f64::from(value as i8) != value || !(-1..=100).contains(&(value as i8)) {
                fault.get_or_insert((index, value));
            }
            value as i8
        };
        let numbers = values.into_iter().take(count + 1).map(Into::into);
        let values: Vec<i8> = numbers.enumerate().map(narrow).collect();
        if values.len() != count {
            return Err(GridError::WrongLength { width, height }.into());
        }
        if let Some((index, value)) = fault {
            let (column, row) = (index % width as usize, index / width as usize);
            return Err(WorldError::Invalid(format!(
                "column {column} of row {row} holds {value}, but an occupancy is a whole number \
                 from 0 to 100, or -1 for unknown"
            )));
        }
        let (size, turn) = ([width, height], yaw.sin_cos());
        let frame = Frame { size, resolution, origin: [x, y], turn, degrees: None };
        Ok(Self { frame, origin, values, wall_from: 65 })
    }

    /// Makes walls of the values at or above this share of 100.
    ///
    /// # Errors
    /// If it is not above 0 and at most 1.
    pub fn with_threshold(self, value: f64) -> Result<Self, WorldError> {
        if !(value > 0.0 && value <= 1.0) {
            let message = format!("occupied_thresh must be above 0 and at most 1, not {value}");
            return Err(WorldError::Invalid(message));
        }
        Ok(Self { wall_from: ((value * 100.0 - 1e-9).ceil() as i8).max(1), ..self })
    }

    /// The share of 100 from which a value is a wall.
    pub fn threshold(&self) -> f64 {
        f64::from(self.wall_from) / 100.0
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.frame.size[0]
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.frame.size[1]
    }

    /// The side of a cell.
    pub fn resolution(&self) -> f64 {
        self.frame.resolution
    }

    /// The x, y and yaw of the bottom left corner.
    pub fn origin(&self) -> [f64; 3] {
        self.origin
    }

    /// Every cell's value, row by row from the bottom.
    pub fn values(&self) -> &[i8] {
        &self.values
    }

    /// How many cells hold each kind of value.
    pub fn counts(&self) -> OccupancyCounts {
        let count = |wanted| self.values.iter().filter(|&&value| value == wanted).count() as u64;
        let [free, occupied, unknown] = [0, 100, -1].map(count);
        let between = self.values.len() as u64 - free - occupied - unknown;
        OccupancyCounts { free, occupied, unknown, between }
    }
}
