//! A graph's pickle: a dictionary of its nodes and, as little-endian bytes, its numbers.
//!
//! `ends` has two `u32` for each edge. `costs`, `points` and `estimates` have `f64`s. A graph with an
//! index also has the bytes of its `.pathstar` file, in `prepared`.

use pathstar::io::{Map, write_graph};
use pathstar::{Coordinates, GraphBuilder};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::Graph;
use super::building::directedness;
use super::keys::Keys;
use crate::errors::{FormatError, Raise};
use crate::pickle;
use crate::prepare::{file_bytes, on_own_threads, open_bytes};

#[derive(IntoPyObject, FromPyObject)]
#[pyo3(from_item_all)]
struct State<'py> {
    /// A list of the nodes, or their number.
    nodes: Bound<'py, PyAny>,
    /// Whether they are a file's names.
    named: bool,
    undirected: bool,
    ends: Bound<'py, PyBytes>,
    costs: Bound<'py, PyBytes>,
    points: Option<(String, Bound<'py, PyBytes>)>,
    estimates: Option<Bound<'py, PyBytes>>,
    #[pyo3(default)]
    prepared: Option<Bound<'py, PyBytes>>,
}

fn packed<'py>(py: Python<'py>, numbers: impl Iterator<Item = f64>) -> Bound<'py, PyBytes> {
    PyBytes::new(py, &Vec::from_iter(numbers.flat_map(f64::to_le_bytes)))
}

fn unpacked(bytes: &Bound<'_, PyBytes>) -> Vec<f64> {
    bytes.as_bytes().as_chunks().0.iter().copied().map(f64::from_le_bytes).collect()
}

fn decode(state: State) -> PyResult<Graph> {
    let directedness = directedness(state.undirected);
    let numbered = |count| GraphBuilder::numbered(directedness, count, 0).map_err(Raise::raise);
    let (keys, mut builder) = if let Ok(count) = state.nodes.extract() {
        (Keys::Numbers, numbered(count)?)
    } else if state.named {
        let (names, mut builder) =
            (state.nodes.extract::<Vec<String>>()?, GraphBuilder::new(directedness));
        names.iter().try_for_each(|name| builder.node(name).map(drop)).map_err(Raise::raise)?;
        (Keys::Names, builder)
    } else {
        (Keys::of_objects(&state.nodes)?, numbered(state.nodes.len()?)?)
    };
    let estimates = state.estimates.map(|bytes| unpacked(&bytes).into());
    if let Some(file) = &state.prepared {
        return match open_bytes(file.py(), file.as_bytes())? {
            Map::Graph(map) if map.graph.node_count() == builder.node_count() => {
                Ok(Graph::new(map.graph, keys, estimates))
            }
            _ => Err(FormatError::new_err("its index is not of its graph")),
        };
    }
    let ends = state.ends.as_bytes().as_chunks().0.as_chunks::<2>().0;
    for (ends, cost) in ends.iter().zip(unpacked(&state.costs)) {
        let [from, to] = ends.map(u32::from_le_bytes);
        builder.edge(from, to, cost).map_err(Raise::raise)?;
    }
    if let Some((surface, points)) = &state.points {
        let points = unpacked(points).as_chunks().0.to_vec();
        builder.coordinates(Coordinates { surface: pickle::word(surface)?, points });
    }
    Ok(Graph::new(builder.build().map_err(Raise::raise)?, keys, estimates))
}

#[pymethods]
impl Graph {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        let graph = self.peek(py, Clone::clone)?;
        let ends = graph.edges().iter().flat_map(|edge| [edge.from, edge.to]);
        let write = || on_own_threads(|| file_bytes(|out| write_graph(out, &graph, None)));
        let prepared = graph.index().map(|_| py.detach(write)).transpose()?;
        let state = State {
            prepared: prepared.map(|file| PyBytes::new(py, &file)),
            nodes: match self.keys {
                Keys::Numbers => self.node_count.into_bound_py_any(py)?,
                _ => self.nodes(py)?.into_any(),
            },
            named: matches!(self.keys, Keys::Names),
            undirected: !self.directed(py)?,
            ends: PyBytes::new(py, &Vec::from_iter(ends.flat_map(u32::to_le_bytes))),
            costs: packed(py, graph.edges().iter().map(|edge| edge.cost)),
            points: graph.coordinates().map(|Coordinates { surface, points }| {
                (surface.to_string(), packed(py, points.iter().flatten().copied()))
            }),
            estimates: self.estimates.as_ref().map(|table| packed(py, table.iter().copied())),
        };
        pickle::reduce::<Self>(py, state)
    }

    #[staticmethod]
    fn _restore(version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        pickle::restore(state.py(), version, || decode(state.extract()?))
    }
}
