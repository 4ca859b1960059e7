//! Makes fresh memory real in one pass.
//!
//! A search reads a node before it writes it, so an untouched page faults twice, and the second
//! fault interrupts every other thread. Left to that, a batch on two threads is slower than on one.

use bytemuck::Zeroable;

/// Writes zeros over all of `memory`, in large pages where the system has them.
pub(super) fn page_in<T: Zeroable>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    for (page, advice) in [(2 << 20, libc::MADV_HUGEPAGE), (4 << 10, libc::MADV_POPULATE_WRITE)] {
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(page);
        let len = size_of_val(memory).saturating_sub(skipped) / page * page;
        if len > 0 {
            // SAFETY: the range lies within `memory`, and neither advice changes its content. If
            // the system declines, the pages are small, or fault in one by one below.
            #[expect(unsafe_code)]
            unsafe {
                libc::madvise(start.add(skipped).cast(), len, advice)
            };
        }
    }
    bytemuck::fill_zeroes(std::hint::black_box(memory));
}
