//! Scratch memory that queries borrow, so that a warm query allocates only its result.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Idle scratch values: at most as many as there have been queries at one time.
pub struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

/// A copy of a map starts with no scratch of its own.
impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> Pool<T> {
    /// Borrows an idle value as its last user left it, or else a `new` one.
    #[inline]
    pub fn borrow(&self, new: impl FnOnce() -> T) -> Pooled<'_, T> {
        Pooled { pool: self, value: Some(self.take(new)) }
    }

    /// Like [`borrow`](Pool::borrow), for a user that outlives its reference to the pool.
    #[inline]
    pub fn take(&self, new: impl FnOnce() -> T) -> Box<T> {
        let idle = self.idle().pop();
        idle.unwrap_or_else(|| boxed(new))
    }

    /// Hands a value back.
    #[inline]
    pub fn give(&self, value: Box<T>) {
        self.idle().push(value);
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Box<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Out of line, so that callers need no stack for a large value.
#[cold]
#[inline(never)]
fn boxed<T>(new: impl FnOnce() -> T) -> Box<T> {
    Box::new(new())
}

/// A value that returns to its [`Pool`] when dropped.
pub struct Pooled<'a, T> {
    pool: &'a Pool<T>,
    value: Option<Box<T>>,
}

impl<T> Deref for Pooled<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.as_ref().expect("present until dropped")
    }
}

impl<T> DerefMut for Pooled<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.value.as_mut().expect("present until dropped")
    }
}

impl<T> Drop for Pooled<'_, T> {
    fn drop(&mut self) {
        if let Some(value) = self.value.take() {
            self.pool.give(value);
        }
    }
}
