//! A heuristic for any goals on any shape of map: the distance to the nearest of a few boxes.
//!
//! Some boxes hold the goals. Others hold the entrances of portals, and carry a lower bound on what
//! is left from there. However many goals and portals there are, an estimate takes constant time.

use pathstar_core::engine::NodeId;
use wide::f64x4;

use super::Plan;
use super::metric::{Lanes, Metric};
use super::mover::Mover;
use crate::map::geometry::{Geometry, Place};

/// Points are split in two this many times, once for the goals and once for the portals.
const SPLITS: u32 = 2;

#[derive(Clone, Copy)]
struct Region {
    centre: Place,
    half: Place,
    /// The least cost from within the box to a goal.
    beyond: f64,
}

#[derive(Default)]
pub(crate) struct Regions {
    boxes: Vec<Region>,
    points: Vec<(Place, f64)>,
}

impl Regions {
    pub fn aim(&mut self, plan: &Plan, mover: &Mover, goals: &[NodeId]) {
        let (geometry, metric) = (mover.geometry, plan.metric);
        let place = |id| geometry.place(geometry.layout.cell(id));
        self.boxes.clear();
        self.points.clear();
        self.points.extend(goals.iter().map(|&goal| (place(goal), 0.0)));
        enclose(&mut self.points, SPLITS, &mut self.boxes);
        if !mover.has_portals() {
            return;
        }
        let (portals, goal_boxes) = (&plan.grid().fixtures.portals, self.boxes.len());
        let estimate =
            |boxes: &[Region], id| nearest(boxes, geometry, metric, [id; 4]).to_array()[0];
        // Whatever follows a portal is a walk to a goal, or ends with some portal and such a walk.
        let last_legs = portals.iter().map(|portal| portal.cost + estimate(&self.boxes, portal.to));
        let mut least_leg = last_legs.fold(f64::INFINITY, f64::min);
        // Each round bounds the portals by the boxes of the one before, which is tighter.
        for _ in 0..3 {
            self.points.clear();
            for portal in portals {
                let beyond = portal.cost + estimate(&self.boxes, portal.to).min(least_leg);
                if beyond < estimate(&self.boxes[..goal_boxes], portal.from) {
                    self.points.push((place(portal.from), beyond));
                }
            }
            self.boxes.truncate(goal_boxes);
            enclose(&mut self.points, SPLITS, &mut self.boxes);
            least_leg = f64::INFINITY;
        }
    }

    /// Makes every estimate zero.
    pub fn aim_everywhere(&mut self) {
        self.boxes.clear();
        self.boxes.push(Region { centre: (0.0, 0.0), half: (f64::MAX, f64::MAX), beyond: 0.0 });
    }

    #[inline(always)]
    pub fn estimates(&self, geometry: Geometry, metric: Metric, ids: [NodeId; 4]) -> f64x4 {
        nearest(&self.boxes, geometry, metric, ids)
    }
}

#[inline(always)]
fn nearest(boxes: &[Region], geometry: Geometry, metric: Metric, ids: [NodeId; 4]) -> f64x4 {
    let ((along, across), periods) = (geometry.places(ids), geometry.periods());
    let gap = |at: f64x4, centre: f64, half: f64, period: f64| {
        let direct = (at - centre).abs();
        (direct.smaller(period - direct) - half).larger(f64x4::ZERO)
    };
    boxes.iter().fold(f64x4::splat(f64::MAX), |least, Region { centre, half, beyond }| {
        let gaps =
            (gap(along, centre.0, half.0, periods.0), gap(across, centre.1, half.1, periods.1));
        least.smaller(metric.over(gaps.0, gaps.1) + *beyond)
    })
}

/// Covers points with boxes, halving the longer side `splits` times.
fn enclose(points: &mut [(Place, f64)], splits: u32, boxes: &mut Vec<Region>) {
    let Some(&(first, mut beyond)) = points.first() else { return };
    let (mut low, mut high) = (first, first);
    for &((along, across), rest) in points.iter() {
        low = (low.0.smaller(along), low.1.smaller(across));
        high = (high.0.larger(along), high.1.larger(across));
        beyond = beyond.smaller(rest);
    }
    let half = ((high.0 - low.0) / 2.0, (high.1 - low.1) / 2.0);
    let centre = (low.0 + half.0, low.1 + half.1);
    if splits == 0 || low == high {
        return boxes.push(Region { centre, half, beyond });
    }
    let mut lower = 0;
    for index in 0..points.len() {
        let (along, across) = points[index].0;
        let is_lower = if half.0 > half.1 { along < centre.0 } else { across < centre.1 };
        points.swap(lower, index);
        lower += usize::from(is_lower);
    }
    let (lower, upper) = points.split_at_mut(lower);
    enclose(lower, splits - 1, boxes);
    enclose(upper, splits - 1, boxes);
}
