//! The system's allocator, able to measure and to ration what one thread takes.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// How the allocator behaves during a measurement.
#[derive(Clone, Copy)]
pub struct Conditions {
    /// Whether a block that grows is held twice for a moment, as when it has to move.
    pub growth_copies: bool,
    /// Allocation fails beyond this many bytes.
    pub ration: usize,
}

thread_local! {
    static CONDITIONS: Cell<Option<Conditions>> = const { Cell::new(None) };
    static HELD: Cell<usize> = const { Cell::new(0) };
    static PEAK: Cell<usize> = const { Cell::new(0) };
}

/// The most bytes that `work` holds at once, and its result.
pub fn peak<T>(conditions: Conditions, work: impl FnOnce() -> T) -> (usize, T) {
    HELD.set(0);
    PEAK.set(0);
    CONDITIONS.set(Some(conditions));
    let result = work();
    CONDITIONS.set(None);
    (PEAK.get(), result)
}

/// Counts the exchange of one block for another, unless it passes the ration.
fn grants(old: usize, new: usize) -> bool {
    let Some(Conditions { growth_copies, ration }) = CONDITIONS.get() else { return true };
    let after = HELD.get().saturating_sub(old) + new;
    let during = if growth_copies { HELD.get() + new } else { after };
    if during <= ration {
        HELD.set(after);
        PEAK.set(PEAK.get().max(during));
    }
    during <= ration
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each call goes to the system's allocator unchanged, or fails by returning null.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the same.
        if grants(0, layout.size()) { unsafe { System.alloc(layout) } } else { FAILED }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the same.
        if grants(0, layout.size()) { unsafe { System.alloc_zeroed(layout) } } else { FAILED }
    }

    unsafe fn realloc(&self, block: *mut u8, old: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promises are the same.
        if grants(old.size(), size) { unsafe { System.realloc(block, old, size) } } else { FAILED }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        grants(layout.size(), 0);
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(block, layout) }
    }
}

const FAILED: *mut u8 = std::ptr::null_mut();
