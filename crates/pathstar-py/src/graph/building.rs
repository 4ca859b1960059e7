//! Graphs from Python's own: `pathstar._graphs` turns each kind into arrays, which are read here.

use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pathstar::io::{GraphLoadOptions, coordinate_axes};
use pathstar::{Coordinates, Directedness, GraphBuilder, GraphError, Surface};
use pyo3::prelude::*;

use super::keys::Keys;
use super::{Graph, helper};
use crate::errors::{OptionError, Raise};

/// A `pathstar._graphs.Parts`.
#[derive(FromPyObject)]
struct Parts<'py> {
    /// A list of the nodes, or their number.
    nodes: Bound<'py, PyAny>,
    tails: PyReadonlyArray1<'py, u32>,
    heads: PyReadonlyArray1<'py, u32>,
    costs: PyReadonlyArray1<'py, f64>,
    points: Option<PyReadonlyArray2<'py, f64>>,
}

pub fn directedness(undirected: bool) -> Directedness {
    if undirected { Directedness::Undirected } else { Directedness::Directed }
}

impl Graph {
    fn from_parts(parts: Bound<'_, PyAny>, undirected: bool, geographic: bool) -> PyResult<Self> {
        let (py, parts) = (parts.py(), parts.extract::<Parts>()?);
        let (keys, count) = match parts.nodes.extract() {
            Ok(count) => (Keys::Numbers, count),
            Err(_) => (Keys::of_objects(&parts.nodes)?, parts.nodes.len()?),
        };
        if geographic && parts.points.is_none() {
            return Err(OptionError::new_err("geographic needs positions, as (lon, lat)"));
        }
        let collect = || -> Result<GraphBuilder, GraphError> {
            let mut builder = GraphBuilder::numbered(directedness(undirected), count, 0)?;
            let ends = parts.tails.as_array().into_iter().zip(parts.heads.as_array());
            for ((&from, &to), &cost) in ends.zip(parts.costs.as_array()) {
                builder.edge(from, to, cost)?;
            }
            if let Some(points) = &parts.points {
                let points =
                    points.as_array().rows().into_iter().map(|row| [row[0], row[1]]).collect();
                let surface = if geographic { Surface::Geographic } else { Surface::Planar };
                builder.coordinates(Coordinates { surface, points });
            }
            Ok(builder)
        };
        match collect().and_then(|builder| py.detach(|| builder.build())) {
            Ok(graph) => Ok(Self::new(graph, keys, None)),
            Err(error) => Err(keys.raise(py, error)),
        }
    }
}

#[pymethods]
impl Graph {
    /// A graph of `(from, to, cost)` rows, or of `(from, to)` rows that cost 1.
    ///
    /// `edges` is any iterable of rows, an array, a data frame or a mapping `{(from, to): cost}`.
    /// `positions` maps each node to its `(x, y)`, or its `(lon, lat)` if `geographic`; they speed
    /// up searches, in any unit.
    ///
    /// >>> places = {"s": (0, 0), "g": (3, 4)}
    /// >>> graph = pathstar.Graph.from_edges([("g", "s", 60)], undirected=True, positions=places)
    /// >>> graph.find("s", "g").cost
    /// 60.0
    #[staticmethod]
    #[pyo3(signature = (edges, *, undirected = false, positions = None, geographic = false))]
    fn from_edges(
        edges: &Bound<'_, PyAny>,
        undirected: bool,
        positions: Option<&Bound<'_, PyAny>>,
        geographic: bool,
    ) -> PyResult<Self> {
        Self::from_parts(
            helper(edges.py(), "of_edges", (edges, positions))?,
            undirected,
            geographic,
        )
    }

    /// A graph of a square sparse matrix, whose nodes are its row numbers.
    ///
    /// As in `scipy.sparse.csgraph`, every stored entry is an edge, even a zero. Edges are numbered
    /// row by row. `positions` has a row for each node; see `from_edges`.
    ///
    /// >>> from scipy.sparse import csr_array
    /// >>> pathstar.Graph.from_scipy(csr_array([[0, 2, 9], [0, 0, 3], [0, 0, 0]])).find(0, 2).path
    /// [0, 1, 2]
    #[staticmethod]
    #[pyo3(signature = (matrix, *, undirected = false, positions = None, geographic = false))]
    fn from_scipy(
        matrix: &Bound<'_, PyAny>,
        undirected: bool,
        positions: Option<&Bound<'_, PyAny>>,
        geographic: bool,
    ) -> PyResult<Self> {
        Self::from_parts(
            helper(matrix.py(), "of_matrix", (matrix, positions))?,
            undirected,
            geographic,
        )
    }

    /// A copy of a networkx graph of any class, with edges numbered as in `list(graph.edges)`.
    ///
    /// Costs are the attribute `cost` or `weight`, or the one that `cost_column` names. Without
    /// `positions`, nodes are placed by their attributes `lon` and `lat`, `x` and `y`, or `pos`.
    ///
    /// >>> import networkx as nx
    /// >>> roads = nx.Graph([("s", "g", {"metres": 90, "seconds": 7})])
    /// >>> pathstar.Graph.from_networkx(roads, cost_column="seconds").find("g", "s").cost
    /// 7.0
    #[staticmethod]
    #[pyo3(signature = (graph, *, cost_column = None, unweighted = false, positions = None, geographic = false))]
    fn from_networkx<'py>(
        graph: &Bound<'py, PyAny>,
        cost_column: Option<String>,
        unweighted: bool,
        mut positions: Option<Bound<'py, PyAny>>,
        mut geographic: bool,
    ) -> PyResult<Self> {
        let py = graph.py();
        let (names, numeric): (Vec<String>, Vec<bool>) =
            helper(py, "edge_attributes", (graph,))?.extract()?;
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let options = GraphLoadOptions { cost_column, unweighted, ..GraphLoadOptions::default() };
        let chosen = options.cost_source().and_then(|source| source.choose(&names, || Ok(numeric)));
        let attribute = chosen.map_err(Raise::raise)?.map(|place| names[place]);

        let crs = graph.getattr("graph")?.call_method1("get", ("crs", ""))?.to_string();
        let axes = coordinate_axes(&crs).map(|(surface, axes)| (surface, axes.to_vec()));
        for (surface, axes) in axes.into_iter().chain([(Surface::Planar, vec!["pos"])]) {
            if positions.is_none() {
                positions = helper(py, "node_positions", (graph, axes))?.extract()?;
                geographic |= positions.is_some() && surface == Surface::Geographic;
            }
        }
        let undirected = !graph.call_method0("is_directed")?.is_truthy()?;
        Self::from_parts(
            helper(py, "of_networkx", (graph, attribute, positions))?,
            undirected,
            geographic,
        )
    }
}
