//! A map that threads query together and edit alone.
//!
//! A search takes the GIL while it holds the lock, to run signal handlers. So nobody may wait for
//! the lock with the GIL held, and Python code must not be called with a guard alive.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::interrupt;

pub struct Shared<T>(RwLock<T>);

impl<T: Send + Sync> Shared<T> {
    pub fn new(map: T) -> Self {
        Self(RwLock::new(map))
    }

    /// Runs a search, or any other reading, without the GIL and stopped by Ctrl-C.
    #[inline]
    pub fn read<R: Send>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(&T) -> PyResult<R> + Send,
    ) -> PyResult<R> {
        interrupt::watch(py, || read(&*self.for_reading()?))
    }

    /// Reads with the GIL held, unless an edit is in the way. `read` must take only microseconds.
    #[inline]
    pub fn glance<R>(&self, read: impl FnOnce(&T) -> Option<R>) -> Option<R> {
        read(&*self.0.try_read().ok()?)
    }

    /// Waits for running queries, then edits, without the GIL.
    pub fn edit<R: Send>(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(&mut T) -> PyResult<R> + Send,
    ) -> PyResult<R> {
        py.detach(|| edit(&mut *self.for_editing()?))
    }

    /// Like [`edit`](Self::edit), for long work that Ctrl-C stops.
    pub fn rework<R: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut T) -> PyResult<R> + Send,
    ) -> PyResult<R> {
        interrupt::watch(py, || work(&mut *self.for_editing()?))
    }

    /// Edits only if nobody else is using the map.
    pub fn edit_if_idle(&self, edit: impl FnOnce(&mut T)) {
        if let Ok(mut map) = self.0.try_write() {
            edit(&mut map);
        }
    }

    #[inline]
    fn for_reading(&self) -> PyResult<RwLockReadGuard<'_, T>> {
        self.0
            .try_read()
            .or_else(|_| may_wait().map(|()| self.0.read().unwrap_or_else(PoisonError::into_inner)))
    }

    fn for_editing(&self) -> PyResult<RwLockWriteGuard<'_, T>> {
        self.0.try_write().or_else(|_| {
            may_wait().map(|()| self.0.write().unwrap_or_else(PoisonError::into_inner))
        })
    }
}

/// A signal handler would wait for ever for the search that it has suspended.
fn may_wait() -> PyResult<()> {
    match interrupt::is_in_handler() {
        true => Err(PyRuntimeError::new_err("the map is in use, and a signal handler cannot wait")),
        false => Ok(()),
    }
}
