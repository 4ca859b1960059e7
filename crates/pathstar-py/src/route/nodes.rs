//! A path in the form that its kind of map gives, and as Python sees it.

use std::sync::OnceLock;

use numpy::PyArray1;
use numpy::prelude::*;
use pathstar::{Cell, NodeIndex, Point};
use pyo3::prelude::*;
use pyo3::types::PyList;
use pyo3::{PyTraverseError, PyVisit};

use crate::graph::Graph;
use crate::grid::{SharedGrid, cells_to_array};
use crate::robots::Trip;

/// The routes inside a batch have no Python objects yet, and those from a pickle have no map.
pub enum Nodes {
    Cells {
        cells: Vec<Cell>,
        array: Option<Py<PyAny>>,
        map: Option<SharedGrid>,
        /// The agent's.
        size: u32,
    },
    Points(Vec<Point>, Option<SharedGrid>),
    Indices {
        indices: Vec<NodeIndex>,
        graph: Py<Graph>,
        list: OnceLock<Py<PyList>>,
    },
    Objects(Py<PyList>),
    Trip(Box<Trip>),
}

impl Nodes {
    #[inline]
    pub fn cells(cells: Vec<Cell>, map: Option<SharedGrid>, size: u32) -> Self {
        Self::Cells { cells, array: None, map, size }
    }

    #[inline]
    pub fn keep_array(&mut self, py: Python<'_>) {
        if let Self::Cells { cells, array, .. } = self {
            *array = Some(cells_to_array(py, cells).into_any().unbind());
        }
    }

    #[inline]
    pub fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(match self {
            Self::Cells { array: Some(array), .. } => array.bind(py).clone(),
            Self::Cells { cells, .. } => cells_to_array(py, cells).into_any(),
            Self::Points(points, _) => {
                let numbers = points.iter().flat_map(|point| [point.y, point.x]);
                PyArray1::from_iter(py, numbers).reshape([points.len(), 2])?.into_any()
            }
            Self::Indices { indices, graph, list } => {
                // Naming may release the GIL, so it must not happen inside the lock.
                let name = || graph.get().objects(py, indices).map(Bound::unbind);
                let named = list.get().map_or_else(name, |list| Ok(list.clone_ref(py)))?;
                list.get_or_init(|| named).bind(py).clone().into_any()
            }
            Self::Objects(list) => list.bind(py).clone().into_any(),
            Self::Trip(trip) => trip.path(py)?,
        })
    }

    pub fn count(&self, py: Python<'_>) -> usize {
        match self {
            Self::Cells { cells, .. } => cells.len(),
            Self::Points(points, _) => points.len(),
            Self::Indices { indices, .. } => indices.len(),
            Self::Objects(list) => list.bind(py).len(),
            Self::Trip(trip) => trip.node_count(),
        }
    }

    pub fn copy(&self, py: Python<'_>) -> Self {
        match self {
            Self::Cells { cells, map, size, .. } => Self::cells(cells.clone(), map.clone(), *size),
            Self::Points(points, map) => Self::Points(points.clone(), map.clone()),
            Self::Indices { indices, graph, .. } => Self::Indices {
                indices: indices.clone(),
                graph: graph.clone_ref(py),
                list: OnceLock::new(),
            },
            Self::Objects(list) => Self::Objects(list.clone_ref(py)),
            Self::Trip(trip) => Self::Trip(trip.clone()),
        }
    }

    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        match self {
            Self::Cells { .. } | Self::Points(..) | Self::Trip(_) => Ok(()),
            Self::Indices { graph, list, .. } => visit.call(graph).and(visit.call(list.get())),
            Self::Objects(list) => visit.call(list),
        }
    }
}
