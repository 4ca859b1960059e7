//! The ways to say which nodes a query means.

use crate::{Graph, GraphError, NodeIndex};

/// One node or several: an index, a name, or an array, slice or vector of either.
pub trait Nodes {
    /// Appends their indices.
    ///
    /// # Errors
    /// If the graph lacks one.
    fn locate(&self, graph: &Graph, indices: &mut Vec<NodeIndex>) -> Result<(), GraphError>;
}

impl Nodes for NodeIndex {
    fn locate(&self, graph: &Graph, indices: &mut Vec<NodeIndex>) -> Result<(), GraphError> {
        graph.names.check(*self).map(|()| indices.push(*self))
    }
}

impl Nodes for str {
    fn locate(&self, graph: &Graph, indices: &mut Vec<NodeIndex>) -> Result<(), GraphError> {
        graph.node(self).map(|index| indices.push(index))
    }
}

impl Nodes for String {
    fn locate(&self, graph: &Graph, indices: &mut Vec<NodeIndex>) -> Result<(), GraphError> {
        self.as_str().locate(graph, indices)
    }
}

impl<T: Nodes> Nodes for [T] {
    fn locate(&self, graph: &Graph, indices: &mut Vec<NodeIndex>) -> Result<(), GraphError> {
        self.iter().try_for_each(|node| node.locate(graph, indices))
    }
}

impl<T: Nodes, const N: usize> Nodes for [T; N] {
    fn locate(&self, graph: &Graph, indices: &mut Vec<NodeIndex>) -> Result<(), GraphError> {
        self.as_slice().locate(graph, indices)
    }
}

impl<T: Nodes> Nodes for Vec<T> {
    fn locate(&self, graph: &Graph, indices: &mut Vec<NodeIndex>) -> Result<(), GraphError> {
        self.as_slice().locate(graph, indices)
    }
}

impl<T: Nodes + ?Sized> Nodes for &T {
    fn locate(&self, graph: &Graph, indices: &mut Vec<NodeIndex>) -> Result<(), GraphError> {
        (**self).locate(graph, indices)
    }
}
