//! Which attribute of an edge is its cost: one rule for every source of graphs.

use pathstar_graph::{GraphBuilder, GraphError, NodeIndex};

use crate::Result;
use crate::error::{quoted, refuse};
use crate::table::column_key;

/// Where the costs of edges come from.
#[derive(Clone, Copy, Debug)]
pub enum CostSource<'a> {
    /// The attribute called `cost` or `weight`; or 1, if edges have no numbers at all.
    Usual,
    /// This attribute.
    Named(&'a str),
    /// Every edge costs 1.
    Unweighted,
}

impl CostSource<'_> {
    /// The place among the edges' `attributes` of the one that holds costs, or `None` for costs of
    /// 1. `numeric` says which of them hold numbers, and is asked only if need be.
    ///
    /// # Errors
    /// If the choice would be a guess. The message lists the candidates.
    pub fn choose(
        self,
        attributes: &[&str],
        numeric: impl FnOnce() -> Result<Vec<bool>>,
    ) -> Result<Option<usize>> {
        let places = |keep: &dyn Fn(usize) -> bool| -> Vec<usize> {
            (0..attributes.len()).filter(|&place| keep(place)).collect()
        };
        let called = |names: &[&str]| places(&|at| names.contains(&&*column_key(attributes[at])));
        let listed = |places: &[usize]| {
            Vec::from_iter(places.iter().map(|&place| quoted(attributes[place]))).join(", ")
        };
        let matching = match self {
            Self::Unweighted => return Ok(None),
            Self::Usual => called(&["cost", "weight"]),
            Self::Named(name) => match places(&|place| attributes[place] == name) {
                exact if exact.is_empty() => called(&[&column_key(name)]),
                exact => exact,
            },
        };
        match matching[..] {
            [] => {}
            [place] => return Ok(Some(place)),
            _ => refuse!(
                "the cost could be any of {}; choose one with --cost-column",
                listed(&matching)
            ),
        }
        let numeric = numeric()?;
        match (self, &*listed(&places(&|place| numeric[place]))) {
            (Self::Named(name), "") => {
                refuse!("the edges have no {}, nor any numbers", quoted(name))
            }
            (Self::Named(name), candidates) => {
                refuse!("the edges have no {}; their numbers are {candidates}", quoted(name))
            }
            (_, "") => Ok(None),
            (_, candidates) => refuse!(
                "the edges have no cost or weight; choose among {candidates} with --cost-column, \
                 or let each cost 1 with --unweighted"
            ),
        }
    }
}

/// Adds an edge between named nodes.
#[inline]
pub(super) fn add_edge(builder: &mut GraphBuilder, ends: [&str; 2], cost: f64) -> Result<()> {
    let mut node = |name: &str| -> Result<NodeIndex> {
        if name.is_empty() {
            refuse!("an edge needs a node at each end");
        }
        Ok(builder.node(name)?)
    };
    let (from, to) = (node(ends[0])?, node(ends[1])?);
    builder.edge(from, to, cost).map(drop).map_err(GraphError::into)
}
