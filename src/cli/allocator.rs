//! Setting up the system's allocator for the command.

/// Has glibc keep the memory of freed blocks. Otherwise each compressed block or row group would go
/// back to the system from the serial end of a run, only to be faulted in again for the next.
pub(super) fn keep_freed_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: These calls only set two thresholds, and no other thread is running yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 8 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 64 << 20);
    }
}
