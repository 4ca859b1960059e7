//! Coordinates, and the heuristic that they give.
//!
//! Costs may be seconds where coordinates are metres, so the distance is scaled by the least that
//! any edge costs for its length. Invariant: no edge costs less than its scaled length, which makes
//! the estimate consistent whatever the units.

use std::sync::OnceLock;

use pathstar_core::engine::NodeId;
use pathstar_core::word_enum;

use super::layout::Layout;
use super::names::Names;
use crate::{Edge, EdgeIndex, Graph, GraphError};

/// Squares of planar coordinates up to this size, and of their gaps, neither overflow nor vanish.
const PLANAR_RANGE: f64 = 1e100;

/// Angles near half a turn are known only to about 1e-8, so estimates on the globe stay below.
const GLOBE_MARGIN: f64 = 1.0 - 1e-7;

word_enum! {
    /// What coordinates mean.
    pub enum Surface {
        /// `[x, y]` on a plane, in any one unit.
        Planar = "planar",
        /// `[longitude, latitude]` in degrees.
        Geographic = "geographic",
    }
}

/// Where the nodes are.
#[derive(Clone, Debug, PartialEq)]
pub struct Coordinates {
    /// What the numbers mean.
    pub surface: Surface,
    /// A point for each node, by index.
    pub points: Vec<[f64; 2]>,
}

impl Surface {
    /// Checks that the node called `name` can be at `point`.
    ///
    /// # Errors
    /// If a number is NaN or out of range.
    pub fn check(self, point: [f64; 2], name: impl FnOnce() -> String) -> Result<(), GraphError> {
        let (limits, expected) = match self {
            Self::Planar => ([PLANAR_RANGE; 2], "coordinates must be numbers within 1e100 of zero"),
            Self::Geographic => (
                [360.0, 90.0],
                "the order is lon,lat, with a longitude within 360 and a latitude within 90 degrees",
            ),
        };
        match point[0].abs() <= limits[0] && point[1].abs() <= limits[1] {
            true => Ok(()),
            false => Err(GraphError::BadPoint { node: name(), point, expected }),
        }
    }
}

impl Coordinates {
    pub(crate) fn check(&self, names: &Names) -> Result<(), GraphError> {
        let (given, nodes) = (self.points.len(), names.len());
        if given != nodes {
            return Err(GraphError::WrongLength { what: "points", given, nodes });
        }
        let mut points = self.points.iter().zip(0..);
        points.try_for_each(|(&point, node)| self.surface.check(point, || names.name(node).into()))
    }
}

/// The place of each node, by id.
#[derive(Clone)]
pub(crate) enum Places {
    Plane(Vec<[f64; 2]>),
    /// Unit vectors, so that a distance needs no trigonometry.
    Globe(Vec<[f64; 3]>),
}

#[inline(always)]
pub(crate) fn straight_line([ax, ay]: [f64; 2], [bx, by]: [f64; 2]) -> f64 {
    ((ax - bx) * (ax - bx) + (ay - by) * (ay - by)).sqrt()
}

/// The angle between two places. `libm` gives the same bits on every machine.
#[inline(always)]
pub(crate) fn great_circle([ax, ay, az]: [f64; 3], [bx, by, bz]: [f64; 3]) -> f64 {
    let square = (ax - bx) * (ax - bx) + (ay - by) * (ay - by) + (az - bz) * (az - bz);
    if square < 0.01 {
        // Within 600 km, these terms of the series for the arc leave an error below 1e-12.
        let terms = 1.0 / 24.0 + square * (3.0 / 640.0 + square * (5.0 / 7168.0));
        square.sqrt() * (1.0 + square * terms)
    } else {
        2.0 * libm::asin((0.5 * square.sqrt()).min(1.0))
    }
}

#[derive(Clone)]
pub(crate) struct Geometry {
    pub places: Places,
    /// The least cost for a unit of length, and an edge that has it. Found when first needed.
    tightest: OnceLock<(f64, EdgeIndex)>,
}

impl Geometry {
    pub fn new(coordinates: &Coordinates, layout: &Layout) -> Self {
        let ids = 0..layout.len() as NodeId;
        let points = ids.map(|id| coordinates.points[layout.index(id) as usize]);
        let flushed = |value: f64| if value.abs() * PLANAR_RANGE < 1.0 { 0.0 } else { value };
        let unit_vector = |point: [f64; 2]| {
            let [lon, lat] = point.map(|degrees| libm::sincos(degrees.to_radians()));
            [lat.1 * lon.1, lat.1 * lon.0, lat.0].map(flushed)
        };
        let places = match coordinates.surface {
            Surface::Planar => Places::Plane(points.map(|point| point.map(flushed)).collect()),
            Surface::Geographic => Places::Globe(points.map(unit_vector).collect()),
        };
        Self { places, tightest: OnceLock::new() }
    }

    /// The cost of a unit of distance, as estimated. Zero if coordinates say nothing of costs.
    pub fn scale(&self, graph: &Graph) -> f64 {
        let (least, _) = self.tightest.get_or_init(|| {
            let rates = graph.edges().iter().map(|&edge| self.rate(edge, &graph.layout)).zip(0..);
            rates.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::INFINITY, 0))
        });
        match (*least, &self.places) {
            // A subnormal rate may have been rounded far up.
            (rate, _) if !rate.is_normal() => 0.0,
            (rate, Places::Plane(_)) => rate,
            (rate, Places::Globe(_)) => rate * GLOBE_MARGIN,
        }
    }

    #[inline]
    pub fn distance(&self, from: NodeId, to: NodeId) -> f64 {
        match &self.places {
            Places::Plane(places) => straight_line(places[from as usize], places[to as usize]),
            Places::Globe(places) => great_circle(places[from as usize], places[to as usize]),
        }
    }

    /// The next query reads every edge again only if the one that set the scale became dearer.
    pub fn note_new_cost(&mut self, index: EdgeIndex, edge: Edge, layout: &Layout) {
        let rate = self.rate(edge, layout);
        match self.tightest.get_mut() {
            Some(tightest) if rate < tightest.0 => *tightest = (rate, index),
            Some(&mut (least, tightest)) if tightest == index && rate > least => {
                self.tightest = OnceLock::new()
            }
            _ => {}
        }
    }

    /// An edge of no length sets no bound.
    fn rate(&self, edge: Edge, layout: &Layout) -> f64 {
        let length = self.distance(layout.id(edge.from), layout.id(edge.to));
        if length > 0.0 { edge.cost / length } else { f64::INFINITY }
    }
}
