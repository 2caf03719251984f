//! How many threads one search may use.

/// The threads of the rayon pool that the caller is in, or 1 outside any pool. Sharing work there
/// would start the global pool, and so threads that the caller did not ask for.
pub(crate) fn pool_threads() -> usize {
    rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads())
}
