//! An index as plain numbers, for a file to hold.

use std::sync::OnceLock;

use pathstar_core::PrepareOptions;

use super::{Customised, Index};
use crate::Graph;
use crate::hierarchy::{Hierarchy, HierarchyError, MetricParts};
use crate::map::names::Names;
use crate::search::Landmarks;

/// `docs/file-format.md` says what the numbers mean.
#[doc(hidden)]
pub enum StoredGraphIndex {
    Hierarchy { max_memory: usize, order: Vec<u32>, parts: MetricParts },
    Landmarks { are_default: bool, unit: f64, costs: Vec<f32> },
}

#[doc(hidden)]
impl Graph {
    /// The name of the first node, if the nodes are numbered.
    pub fn first_number(&self) -> Option<u32> {
        if let Names::Numbered { first, .. } = self.names { Some(first) } else { None }
    }

    /// The index for today's costs. After an edit, a hierarchy is customised for this.
    pub fn stored_index(&self) -> Option<StoredGraphIndex> {
        Some(match *self.index.as_ref()? {
            Index::Hierarchy(ref customised @ Customised { ref metric, max_memory, .. }) => {
                let options = PrepareOptions { max_memory, ..Default::default() };
                let parts = match customised.is_exact() {
                    true => metric.parts(),
                    false => {
                        metric.hierarchy().customise(&self.arc_costs(), &options).ok()?.parts()
                    }
                };
                let order = metric.hierarchy().order().to_vec();
                StoredGraphIndex::Hierarchy { max_memory, order, parts }
            }
            Index::Landmarks { are_default } => {
                let (unit, costs) = self.landmarks().stored(self);
                StoredGraphIndex::Landmarks { are_default, unit, costs }
            }
        })
    }

    /// Takes an index back, if it fits this graph.
    pub fn restore_index(&mut self, stored: StoredGraphIndex) -> Result<(), HierarchyError> {
        self.index = Some(match stored {
            StoredGraphIndex::Hierarchy { max_memory, order, parts } => {
                let hierarchy = self.with_arcs(|arcs| Hierarchy::with_order(arcs, &order))?;
                let options = PrepareOptions { max_memory, ..Default::default() };
                let metric = hierarchy.restore(&self.arc_costs(), parts, &options)?;
                Index::Hierarchy(Customised::new(metric, max_memory))
            }
            StoredGraphIndex::Landmarks { are_default, unit, costs } => {
                let fault = HierarchyError::Invalid("the landmarks contradict the edges");
                self.landmarks =
                    OnceLock::from(Landmarks::restore(self, unit, &costs).ok_or(fault)?);
                Index::Landmarks { are_default }
            }
        });
        Ok(())
    }
}
