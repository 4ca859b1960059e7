//! Asks the processor for memory that is about to be read.

/// Starts loading `items[index]` without waiting for it, as a plain read would. Any index will do.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let place = items.as_ptr().wrapping_add(index);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the processor has SSE, and a prefetch neither reads a value nor faults.
    #[allow(unsafe_code, unused_unsafe)]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(place.cast());
    }
    let _ = place;
}
