//! Where chunks come from.

use std::ops::Range;

/// Cuts work into chunks, in the order of their results. It is called under a lock, so it must
/// never wait. Sizes are in bytes of input.
pub(crate) trait Source<E>: Send {
    type Chunk;

    /// The next chunk, of about `wanted` bytes at most. Nothing is asked after an error.
    fn next(&mut self, wanted: usize) -> Result<Next<Self::Chunk>, E>;

    /// The size of all chunks together, if it is known.
    fn total(&self) -> Option<u64>;
}

pub(crate) type Task = Box<dyn FnOnce()>;

pub(crate) enum Next<C> {
    /// A chunk and its size.
    Chunk(C, usize),
    /// Work that brings chunks nearer, such as decompressing. It is done outside the lock.
    Work(Task),
    /// Nothing has arrived. This waits until something may have, and no longer than `POLL`.
    Wait(Task),
    End,
}

/// A source of consecutive ranges of indices, each made into a chunk by `cut`.
pub(crate) struct Indices<F> {
    rest: Range<u64>,
    len: u64,
    item_bytes: usize,
    longest: u64,
    cut: F,
}

impl<F> Indices<F> {
    /// Each thread can have at least `chunks_per_thread` chunks, so that the threads end together.
    pub fn new(indices: Range<u64>, item_bytes: usize, chunks_per_thread: usize, cut: F) -> Self {
        let len = indices.end.saturating_sub(indices.start);
        let longest = len.div_ceil((chunks_per_thread * rayon::current_num_threads()) as u64);
        Indices { rest: indices, len, item_bytes, longest, cut }
    }
}

impl<C, E, F: FnMut(Range<u64>) -> C + Send> Source<E> for Indices<F> {
    type Chunk = C;

    fn next(&mut self, wanted: usize) -> Result<Next<C>, E> {
        let Range { start, end } = self.rest;
        if start >= end {
            return Ok(Next::End);
        }
        let len = ((wanted / self.item_bytes) as u64).clamp(1, self.longest).min(end - start);
        self.rest.start += len;
        Ok(Next::Chunk((self.cut)(start..start + len), len as usize * self.item_bytes))
    }

    fn total(&self) -> Option<u64> {
        self.len.checked_mul(self.item_bytes as u64)
    }
}
