//! Keeps a server's memory from growing with its threads.

/// Makes later threads share the heaps that exist. glibc would give each its own, which keeps all
/// that the largest request on that thread used: 3 MiB in all, beside 22 for a map of Malta.
pub fn share_between_threads() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: the call takes two plain numbers, and sets a limit under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
