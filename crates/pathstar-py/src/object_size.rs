//! How much memory a Python state keeps alive, so that `max_memory` counts it.

use pathstar::SearchOptions;
use pyo3::prelude::*;
use pyo3::types::PyList;

/// Python's allocator rounds each block up to a multiple of this.
const BLOCK: usize = 16;

pub struct Sizer<'py> {
    size_of: Bound<'py, PyAny>,
    parts_of: Bound<'py, PyAny>,
    references_to: Bound<'py, PyAny>,
    /// What `references_to` gives for an object that only this code holds.
    unowned: usize,
}

impl<'py> Sizer<'py> {
    /// Measuring takes time, so only a search with a limit on memory does it.
    pub fn if_needed(py: Python<'py>, options: &SearchOptions) -> PyResult<Option<Self>> {
        if options.limits.max_memory.is_none() {
            return Ok(None);
        }
        let (sys, gc) = (py.import("sys")?, py.import("gc")?);
        let (size_of, parts_of) = (sys.getattr("getsizeof")?, gc.getattr("get_referents")?);
        let references_to = sys.getattr("getrefcount")?;
        let unowned = references_to.call1((&PyList::empty(py),))?.extract()?;
        Ok(Some(Self { size_of, parts_of, references_to, unowned }))
    }

    /// The size of `object` and of what it alone refers to. A map that all states share is free.
    pub fn bytes(&self, object: &Bound<'py, PyAny>) -> PyResult<usize> {
        let (mut bytes, mut owned) = (0, vec![object.clone()]);
        while let Some(object) = owned.pop() {
            bytes += self.size_of.call1((&object,))?.extract::<usize>()?.next_multiple_of(BLOCK);
            let parts: Vec<Bound<PyAny>> = self.parts_of.call1((&object,))?.extract()?;
            for part in parts {
                if self.references_to.call1((&part,))?.extract::<usize>()? == self.unowned + 1 {
                    owned.push(part);
                }
            }
        }
        Ok(bytes)
    }
}
