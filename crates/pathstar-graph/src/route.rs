//! What a query on a graph returns.

use std::ops::{Deref, DerefMut};

use pathstar_core::{Route, word_enum};

use crate::{EdgeIndex, NodeIndex};

word_enum! {
    /// The heuristic that led a search.
    #[non_exhaustive]
    pub enum Guidance {
        /// None.
        Zero = "zero",
        /// The straight line on a plane.
        Euclidean = "euclidean",
        /// The shortest line on the globe.
        GreatCircle = "great-circle",
        /// Bounds from landmarks.
        Landmarks = "landmarks",
        /// The costs in a prepared graph's hierarchy.
        Hierarchy = "hierarchy",
        /// The caller's table.
        Table = "table",
        /// The caller's function.
        Function = "function",
    }
}

/// A [`Route`], whose fields it shows as its own, and the edges that it takes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GraphRoute {
    /// The status, the cost and the nodes.
    pub route: Route<NodeIndex>,
    /// The edge of each step, which tells parallel edges apart.
    pub edges: Vec<EdgeIndex>,
    /// The heuristic that led the search.
    pub heuristic: Guidance,
}

impl Deref for GraphRoute {
    type Target = Route<NodeIndex>;

    fn deref(&self) -> &Self::Target {
        &self.route
    }
}

impl std::borrow::Borrow<Route<NodeIndex>> for GraphRoute {
    fn borrow(&self) -> &Route<NodeIndex> {
        &self.route
    }
}

impl DerefMut for GraphRoute {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.route
    }
}
