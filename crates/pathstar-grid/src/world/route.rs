//! A path in the world's units: its poses, its length and how near it comes to an obstacle.

use std::ops::Deref;

use pathstar_core::Route;

use super::World;
use super::build::Body;

/// A place on a path, and the way that the path leads on from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// East, or the longitude.
    pub x: f64,
    /// North, or the latitude.
    pub y: f64,
    /// The height, on a 3D map.
    pub z: Option<f64>,
    /// Radians anticlockwise from +x. The last pose, and one that only climbs, keep the heading.
    pub heading: f64,
}

/// The answer to a query on a [`World`]. It reads as a [`Route`] of poses, whose cost is in the
/// map's units of length.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldRoute {
    /// The status, the cost, the poses and the rest.
    pub route: Route<Pose>,
    /// The path's length, if there is one.
    pub length: Option<f64>,
    /// The least distance from the path to an obstacle's cell, on a 2D map that has any.
    pub clearance: Option<f64>,
}

impl WorldRoute {
    /// A route with its measures, as when it is read back from storage.
    pub fn new(route: Route<Pose>, length: Option<f64>, clearance: Option<f64>) -> Self {
        Self { route, length, clearance }
    }
}

impl Deref for WorldRoute {
    type Target = Route<Pose>;

    fn deref(&self) -> &Route<Pose> {
        &self.route
    }
}

impl World {
    /// Turns a route of columns, rows and layers into one of poses.
    pub(super) fn measure(&self, route: Route<[f64; 3]>) -> WorldRoute {
        let resolution = self.frame.resolution;
        let clearance = match &self.body {
            Body::Flat { obstacles, .. } => obstacles.least_distance(&bends(&route.path)),
            Body::Solid { .. } => f64::INFINITY,
        };
        let mut route = route.map(|[column, row, layer]| {
            let [x, y] = self.frame.point([column, row]);
            Pose { x, y, z: self.voxels().map(|_| (layer + 0.5) * resolution), heading: f64::NAN }
        });
        let mut length = 0.0;
        for index in 1..route.path.len() {
            let (to, from) = (route.path[index], &mut route.path[index - 1]);
            let [east, north] = self.frame.offset([from.x, from.y], [to.x, to.y]);
            let up = to.z.unwrap_or(0.0) - from.z.unwrap_or(0.0);
            length += (east * east + north * north + up * up).sqrt();
            if [east, north] != [0.0; 2] {
                from.heading = north.atan2(east);
            }
        }
        let mut headings = route.path.iter().map(|pose| pose.heading);
        let mut heading = headings.find(|heading| !heading.is_nan()).unwrap_or(0.0);
        for pose in &mut route.path {
            heading = if pose.heading.is_nan() { heading } else { pose.heading };
            pose.heading = heading;
        }
        route.cost = route.cost.map(|cost| cost * resolution);
        WorldRoute {
            length: route.cost.map(|_| length),
            clearance: clearance.is_finite().then_some(clearance * resolution),
            route,
        }
    }

    /// The column, row and layer of a pose, in which whole numbers are the centres of cells.
    pub fn place(&self, pose: &Pose) -> [f64; 3] {
        let [right, up] = self.frame.cells_from_origin([pose.x, pose.y]);
        let layer = pose.z.map_or(0.0, |z| z / self.frame.resolution - 0.5);
        [right - 0.5, f64::from(self.frame.size[1]) - up - 0.5, layer]
    }
}

/// The columns and rows of a path, without the places where it takes the same step again.
fn bends(path: &[[f64; 3]]) -> Vec<[f64; 2]> {
    let is_bend = |&index: &usize| match path.get(index.saturating_sub(1)..index + 2) {
        Some([a, b, c]) => (0..2).any(|axis| b[axis] - a[axis] != c[axis] - b[axis]),
        _ => true,
    };
    (0..path.len()).filter(is_bend).map(|index| [path[index][0], path[index][1]]).collect()
}
