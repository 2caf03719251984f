//! A shared block of input, and parts of it.
//!
//! Cutting is serial, so it should not be the first to touch a page of a mapping, nor search CSV
//! for quotes. Each worker does both a little ahead of its own chunk, in parallel.

use std::ops::{Deref, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::parallel::MAX_CHUNK;

/// What is scanned at a time. Linux maps this much around a page that is touched.
const STRETCH: usize = 64 << 10;

struct Block<B: ?Sized = dyn AsRef<[u8]> + Send + Sync> {
    /// A bit for each of the first 64 stretches, set once it is known to hold no quote.
    unquoted: AtomicU64,
    bytes: B,
}

/// A part of a block. The last part to be dropped frees the block.
pub(crate) struct Span {
    block: Arc<Block>,
    range: Range<usize>,
}

impl Span {
    pub fn whole(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Span {
        let range = 0..bytes.as_ref().len();
        Span { block: Arc::new(Block { unquoted: AtomicU64::new(0), bytes }), range }
    }

    pub(super) fn skip(&mut self, bytes: usize) {
        self.range.start += bytes;
    }

    pub(super) fn first(&self, bytes: usize) -> Span {
        Span { block: self.block.clone(), range: self.range.start..self.range.start + bytes }
    }

    /// Touches and scans what follows this text, far enough ahead that the cuts of `threads` threads do not
    /// get there first.
    pub fn prefault_and_scan(&self, threads: usize, for_quotes: bool) {
        let [first, end] =
            [self.range.start, self.range.end].map(|at| at / STRETCH + lead(threads));
        self.scan(first..end, for_quotes);
    }

    /// The same for the start of the block, which no chunk comes before.
    pub(super) fn prefault_start(&self, threads: usize) {
        self.scan(0..lead(threads), true);
    }

    fn scan(&self, Range { start: first, end }: Range<usize>, for_quotes: bool) {
        let stretches = self.block.bytes.as_ref().chunks(STRETCH).enumerate();
        for (index, stretch) in stretches.take(end.min(64)).skip(first) {
            if !for_quotes {
                std::hint::black_box(stretch[stretch.len() - 1]);
            } else if memchr::memchr(b'"', stretch).is_none() {
                self.block.unquoted.fetch_or(1 << index, Relaxed);
            }
        }
    }

    /// How many of the first bytes are known to hold no quote.
    pub(super) fn unquoted(&self) -> usize {
        let first = self.range.start / STRETCH;
        let known = self.block.unquoted.load(Relaxed).unbounded_shr(first as u32).trailing_ones();
        ((first + known as usize) * STRETCH).saturating_sub(self.range.start)
    }
}

/// How many stretches the workers keep ahead of their chunks.
fn lead(threads: usize) -> usize {
    (2 + threads / 4) * MAX_CHUNK / STRETCH
}

impl Deref for Span {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.block.bytes.as_ref()[self.range.clone()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_known_to_be_unquoted_ends_before_the_first_quote() {
        let ahead = lead(1) * STRETCH;
        let mut bytes = vec![b'.'; ahead + 6 * STRETCH];
        bytes[ahead + 2 * STRETCH + 9] = b'"';
        let mut text = Span::whole(bytes);
        text.first(5 * STRETCH).prefault_and_scan(1, true);
        assert_eq!(text.unquoted(), 0, "no chunk scans the start");
        text.skip(ahead + 7);
        assert_eq!(text.unquoted(), 2 * STRETCH - 7);
        text.skip(2 * STRETCH);
        assert_eq!(text.unquoted(), 0);
    }
}
