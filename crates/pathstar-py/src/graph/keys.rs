//! Between the values that Python calls nodes and the library's indices.

use std::sync::OnceLock;

use pathstar::{GraphError, NodeIndex};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use super::Graph;
use crate::errors::{NodeError, Raise};

pub enum Keys {
    /// The indices themselves, as in a matrix.
    Numbers,
    /// The library's names, from a file. A whole number stands for its digits.
    Names,
    Objects {
        nodes: Py<PyTuple>,
        indices: Py<PyDict>,
    },
}

impl Keys {
    pub fn of_objects(nodes: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (nodes, indices) = (nodes.cast::<PyList>()?.to_tuple(), PyDict::new(nodes.py()));
        nodes.iter().zip(0_u32..).try_for_each(|(node, index)| indices.set_item(node, index))?;
        Ok(Self::Objects { nodes: nodes.unbind(), indices: indices.unbind() })
    }

    /// The library knows a user's objects only by number, so its messages are given their names.
    pub fn raise(&self, py: Python<'_>, mut error: GraphError) -> PyErr {
        let names = match &mut error {
            GraphError::BadCost { from, to, .. } => vec![from, to],
            GraphError::BadPoint { node, .. } | GraphError::BadEstimate { node, .. } => vec![node],
            _ => Vec::new(),
        };
        if let Self::Objects { nodes, .. } = self {
            for name in names {
                let node = name.parse().ok().and_then(|index| nodes.bind(py).get_item(index).ok());
                node.into_iter().for_each(|node| *name = node.to_string());
            }
        }
        error.raise()
    }
}

impl Graph {
    pub(super) fn lookup(&self, node: &Bound<'_, PyAny>) -> PyResult<Option<NodeIndex>> {
        let py = node.py();
        match &self.keys {
            Keys::Numbers => {
                Ok(node.extract().ok().filter(|&index| (index as usize) < self.node_count))
            }
            Keys::Names => {
                let digits = |_| node.extract::<i64>().map(|number| number.to_string());
                let Ok(name) = node.extract::<String>().or_else(digits) else { return Ok(None) };
                self.peek(py, |graph| graph.node(&name).ok())
            }
            Keys::Objects { indices, .. } => match indices.bind(py).get_item(node) {
                // What cannot be hashed, such as a list, is no node.
                Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(None),
                found => found?.map(|index| index.extract()).transpose(),
            },
        }
    }

    pub(super) fn index(&self, node: &Bound<'_, PyAny>) -> PyResult<NodeIndex> {
        self.lookup(node)?
            .ok_or_else(|| NodeError::new_err(format!("the graph has no node {node:?}")))
    }

    /// One node, or a collection of them. A tuple or a string is one, as it may be a mistyped node.
    pub(super) fn indices(&self, nodes: &Bound<'_, PyAny>) -> PyResult<Vec<NodeIndex>> {
        if let Some(index) = self.lookup(nodes)? {
            return Ok(vec![index]);
        }
        let is_one = nodes.is_instance_of::<PyTuple>() || nodes.is_instance_of::<PyString>();
        match nodes.try_iter() {
            Ok(each) if !is_one => each.map(|node| self.index(&node?)).collect(),
            _ => self.index(nodes).map(|index| vec![index]),
        }
    }

    pub fn objects<'py>(
        &self,
        py: Python<'py>,
        indices: &[NodeIndex],
    ) -> PyResult<Bound<'py, PyList>> {
        match &self.keys {
            Keys::Numbers => PyList::new(py, indices),
            Keys::Names => {
                let graph = self.peek(py, Clone::clone)?;
                let blanks = || (0..self.node_count).map(|_| OnceLock::new()).collect();
                let strings = self.strings.get_or_init(blanks);
                let string = |&index: &NodeIndex| {
                    let new = || PyString::new(py, &graph.name(index)).unbind();
                    strings[index as usize].get_or_init(new)
                };
                PyList::new(py, indices.iter().map(string))
            }
            Keys::Objects { nodes, .. } => {
                let found = indices.iter().map(|&index| nodes.bind(py).get_item(index as usize));
                PyList::new(py, found.collect::<PyResult<Vec<_>>>()?)
            }
        }
    }
}
