//! Obstacles given as shapes, and the frame of cells that is laid over them.

use super::frame::{Frame, HAIR, check_resolution, metres_per_degree};
use super::{Position, WorldError, WorldOptions};
use crate::check_size;

/// Something to keep clear of.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    /// Its shape, seen from above.
    pub outline: Outline,
    /// How far it rises from the ground. Without a height it reaches the ceiling, as a no-fly zone.
    pub height: Option<f64>,
}

/// A shape, in x and y or longitude and latitude.
#[derive(Clone, Debug, PartialEq)]
pub enum Outline {
    /// An outer ring and then its holes. A ring may run either way, and need not repeat its start.
    Polygon(Vec<Vec<[f64; 2]>>),
    /// A wall with no thickness, or a single point.
    Line(Vec<[f64; 2]>),
}

impl Outline {
    /// Its rings, or its one line.
    pub fn chains(&self) -> &[Vec<[f64; 2]>] {
        match self {
            Self::Polygon(rings) => rings,
            Self::Line(points) => std::slice::from_ref(points),
        }
    }
}

/// The share by which a degree of longitude may differ in length across a map.
const MOST_DISTORTION: f64 = 0.01;

/// The cells within the bounds or, without any, over the obstacles and `ends` with room to go round.
pub(super) fn lay_frame(
    obstacles: &[Obstacle],
    ends: &[Position],
    options: &WorldOptions,
) -> Result<Frame, WorldError> {
    let meaning = "the side of the cells that the polygons are turned into";
    let resolution =
        options.resolution.ok_or(WorldError::Missing { option: "resolution", meaning });
    let resolution = check_resolution(resolution?)?;
    let corners = || obstacles.iter().flat_map(|it| it.outline.chains()).flatten().copied();
    let shapes = extent(corners(), options.geographic)?;
    if let Some([low, high]) = shapes.filter(|_| !options.geographic && options.bounds.is_none())
        && low != high
        && (0..2).all(|axis| high[axis] - low[axis] < resolution && is_on_earth(low))
    {
        return Err(invalid(
            "all the obstacles fit in one cell; if their coordinates are longitude and latitude, \
             pass --geographic, and otherwise a finer --resolution or --bounds",
        ));
    }
    let [low, high] = match options.bounds {
        Some([left, bottom, right, top]) if left < right && bottom < top => {
            extent([[left, bottom], [right, top]], options.geographic)?
        }
        Some(_) => return Err(invalid("bounds must be the least x and y, then the greatest")),
        None => {
            let ends = ends.iter().map(|end| [end.x, end.y]);
            extent(shapes.into_iter().flatten().chain(ends), options.geographic)?
        }
    }
    .ok_or(WorldError::Missing {
        option: "bounds",
        meaning: "there are no obstacles to size the map by",
    })?;
    let degrees = options.geographic.then(|| least_degrees(low[1], high[1])).transpose()?;
    let steps = degrees.unwrap_or([1.0; 2]).map(|scale| resolution / scale);
    let reach = options.radius.unwrap_or(0.0).max(options.inflation_radius.unwrap_or(0.0));
    let margin = (reach / resolution).ceil() + 3.0;
    let [(left, columns), (bottom, rows)] = [0, 1].map(|axis| {
        let (low, high, step) = (low[axis], high[axis], steps[axis]);
        if options.bounds.is_some() {
            return (low, (high - low) / step + HAIR);
        }
        // Cell edges fall on multiples of the resolution, wherever the ends are.
        let first = (low / step).floor() - margin;
        (first * step, (high / step).ceil() + margin - first)
    });
    // A flat map does not join at 180°, so a path there would go the long way round or off the globe.
    let passes_date_line =
        options.bounds.is_none() && (left < -180.0 || left + columns * steps[0] > 180.0);
    if options.geographic && (passes_date_line || high[0] - low[0] > 180.0) {
        return Err(invalid(
            "the map would reach the 180th meridian or span half the globe, which a flat map cannot; \
             keep to one side of it with --bounds, or shift the longitudes",
        ));
    }
    let (width, height) = check_size(columns as u64, rows as u64).map_err(|error| {
        invalid(format!(
            "{error}; it spans {},{} to {},{}, so check the positions, --resolution and --bounds",
            low[0], low[1], high[0], high[1]
        ))
    })?;
    Ok(Frame {
        size: [width, height],
        resolution,
        origin: [left, bottom],
        turn: (0.0, 1.0),
        degrees,
    })
}

/// The least and the greatest x and y.
fn extent(
    points: impl IntoIterator<Item = [f64; 2]>,
    geographic: bool,
) -> Result<Option<[[f64; 2]; 2]>, WorldError> {
    points.into_iter().try_fold(None, |extent, point @ [x, y]| {
        if !(x.abs() <= 1e15 && y.abs() <= 1e15) {
            return Err(invalid(format!(
                "{x:?},{y:?} is not a position: each coordinate must be from -1e15 to 1e15"
            )));
        }
        if geographic && !is_on_earth(point) {
            return Err(invalid(format!(
                "{x},{y} is not a longitude and a latitude, in that order"
            )));
        }
        let [low, high]: [[f64; 2]; 2] = extent.unwrap_or([point; 2]);
        Ok(Some([[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]))
    })
}

fn is_on_earth([longitude, latitude]: [f64; 2]) -> bool {
    longitude.abs() <= 180.0 && latitude.abs() <= 90.0
}

/// The shortest that a degree gets between two latitudes. With that scale no distance on the map is
/// more than the true one, so the radius holds everywhere.
fn least_degrees(south: f64, north: f64) -> Result<[f64; 2], WorldError> {
    let [polar, equatorial] =
        [south.abs().max(north.abs()), 0.0_f64.clamp(south, north)].map(metres_per_degree);
    if equatorial[0] > polar[0] * (1.0 + MOST_DISTORTION) || polar[0] < 1.0 {
        return Err(invalid(format!(
            "latitudes {south} to {north} would distort a flat map by over 1%; check that \
             positions are lon,lat, or narrow the map with --bounds"
        )));
    }
    Ok([polar[0], equatorial[1]])
}

fn invalid(message: impl Into<String>) -> WorldError {
    WorldError::Invalid(message.into())
}
