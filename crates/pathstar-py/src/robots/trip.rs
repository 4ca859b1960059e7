//! The path of a route through voxels or in world units.

use std::sync::Arc;

use numpy::PyArray1;
use numpy::prelude::*;
use pathstar::draw::WorldScene;
use pathstar::io::route_geojson;
use pathstar::{Pose, Position, Voxel, WorldRoute};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::shared::Shared;

/// A pickle leaves the map behind.
#[derive(Clone)]
pub enum Trip {
    Voxels(Vec<Voxel>, Option<Arc<Shared<pathstar::VoxelGrid>>>),
    Poses { route: WorldRoute, is_solid: bool, world: Option<Arc<pathstar::World>> },
}

/// A pickle's form of a trip: rows of `[z, y, x]`, or poses as x, y, z and heading.
#[derive(IntoPyObject, FromPyObject)]
#[pyo3(from_item_all)]
struct State {
    voxels: Option<Vec<[u32; 3]>>,
    poses: Vec<(f64, f64, Option<f64>, f64)>,
    solid: bool,
    length: Option<f64>,
    clearance: Option<f64>,
}

impl Trip {
    pub fn node_count(&self) -> usize {
        match self {
            Self::Voxels(voxels, _) => voxels.len(),
            Self::Poses { route, .. } => route.path.len(),
        }
    }

    pub fn in_world(&self) -> Option<&WorldRoute> {
        match self {
            Self::Voxels(..) => None,
            Self::Poses { route, .. } => Some(route),
        }
    }

    pub fn path<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self {
            Self::Voxels(voxels, _) => {
                let indexes = voxels.iter().flat_map(|at| [at.z, at.y, at.x].map(|i| i as isize));
                Ok(PyArray1::from_iter(py, indexes).reshape([voxels.len(), 3])?.into_any())
            }
            Self::Poses { route, is_solid, .. } => {
                let numbers = route.path.iter().flat_map(|at| [at.x, at.y].into_iter().chain(at.z));
                let shape = [route.path.len(), 2 + usize::from(*is_solid)];
                Ok(PyArray1::from_iter(py, numbers).reshape(shape)?.into_any())
            }
        }
    }

    /// A GeoJSON feature, as a dictionary.
    pub fn feature<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let parse = |route| py.import("json")?.call_method1("loads", (route_geojson(route),));
        self.in_world().map(parse).transpose()
    }

    /// The path on its map, if it still has one. A partial path marks no goal.
    pub fn png(&self, py: Python<'_>, is_partial: bool) -> PyResult<Option<Vec<u8>>> {
        fn ends<N, P>(path: &[N], is_partial: bool, place: fn(&N) -> P) -> [Vec<P>; 2] {
            [path.first(), path.last().filter(|_| !is_partial)]
                .map(|end| end.map(place).into_iter().collect())
        }
        Ok(match self {
            Self::Voxels(path, Some(map)) => {
                let [starts, goals] = ends(path, is_partial, |&voxel| voxel);
                let draw = |grid: &_| Ok(WorldScene::of_voxels(grid, path, &starts, &goals).png());
                Some(map.read(py, draw)?)
            }
            Self::Poses { route, world: Some(world), .. } => {
                let [starts, goals] =
                    ends(&route.path, is_partial, |&Pose { x, y, z, .. }| Position { x, y, z });
                Some(py.detach(|| WorldScene::new(world, &route.path, &starts, &goals).png()))
            }
            _ => None,
        })
    }

    pub fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut state =
            State { voxels: None, poses: Vec::new(), solid: true, length: None, clearance: None };
        match self {
            Self::Voxels(voxels, _) => {
                state.voxels = Some(voxels.iter().map(|at| [at.z, at.y, at.x]).collect());
            }
            Self::Poses { route, is_solid, .. } => {
                state.poses = route.path.iter().map(|at| (at.x, at.y, at.z, at.heading)).collect();
                (state.solid, state.length, state.clearance) =
                    (*is_solid, route.length, route.clearance);
            }
        }
        state.into_bound_py_any(py)
    }

    /// `facts` is the route without its path.
    pub fn from_state(state: &Bound<'_, PyAny>, facts: &pathstar::Route<()>) -> PyResult<Self> {
        let State { voxels, poses, solid, length, clearance } = state.extract()?;
        if let Some(voxels) = voxels {
            let path = voxels.into_iter().map(|[z, y, x]| Voxel { x, y, z });
            return Ok(Self::Voxels(path.collect(), None));
        }
        let mut route = facts.clone().map(|()| Pose { x: 0.0, y: 0.0, z: None, heading: 0.0 });
        route.path =
            poses.into_iter().map(|(x, y, z, heading)| Pose { x, y, z, heading }).collect();
        let route = WorldRoute::new(route, length, clearance);
        Ok(Self::Poses { route, is_solid: solid, world: None })
    }
}
