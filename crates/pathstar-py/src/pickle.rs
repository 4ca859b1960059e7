//! What all pickles share. Each is a call of `Class._restore(version, state)`.
//!
//! A state holds only Python's own types, so that it opens under any version of NumPy. Users keep
//! pickles: when a released state changes, raise [`VERSION`] and go on reading the older ones.

use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyTypeInfo};

use crate::errors::FormatError;

const VERSION: u32 = 1;

/// What `__reduce__` returns.
pub type Reduced<'py> = (Bound<'py, PyAny>, (u32, Bound<'py, PyAny>));

pub fn reduce<'py, Class: PyTypeInfo>(
    py: Python<'py>,
    state: impl IntoPyObject<'py>,
) -> PyResult<Reduced<'py>> {
    Ok((py.get_type::<Class>().getattr("_restore")?, (VERSION, state.into_bound_py_any(py)?)))
}

/// Checks the version, then reads the state.
pub fn restore<T>(py: Python<'_>, version: u32, read: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    if version != VERSION {
        return Err(FormatError::new_err(format!(
            "this pickle has format version {version}, and this pathstar reads version {VERSION}; \
             upgrade pathstar"
        )));
    }
    read().map_err(|error| match error.is_instance_of::<pyo3::exceptions::PyException>(py) {
        true => FormatError::new_err(format!("this pickle is damaged: {error}")),
        false => error,
    })
}

/// The variant that a word in a state names.
pub fn word<T: std::str::FromStr<Err = pathstar::UnknownWord>>(word: &str) -> PyResult<T> {
    word.parse().map_err(|error: T::Err| FormatError::new_err(error.to_string()))
}
