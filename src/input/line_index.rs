//! Line and record numbers without a serial scan.
//!
//! Each worker enters its chunk's counts as soon as it has read the chunk, which is long before it
//! answers it. A chunk's origin is the sum of the entries before it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

/// What comes before a chunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ChunkOrigin {
    /// The lines before it in its file.
    pub lines: u64,
    /// The records before it in all files.
    pub records: u64,
}

#[derive(Default)]
pub(super) struct LineIndex(Mutex<RunningSums>);

#[derive(Default)]
struct RunningSums {
    /// The first chunk that is not yet summed, and its origin.
    next: u64,
    sum: ChunkOrigin,
    early: BTreeMap<u64, (ChunkCounts, Arc<OnceLock<ChunkOrigin>>)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ChunkCounts {
    /// For the first chunk of a file: the file's lines before it, and the records that were passed
    /// over since the chunk before.
    pub opening: Option<ChunkOrigin>,
    pub lines: u64,
    pub records: u64,
}

impl LineIndex {
    /// Enters a chunk. Its origin is set as soon as all earlier chunks are entered.
    pub fn enter(&self, number: u64, counts: ChunkCounts) -> Arc<OnceLock<ChunkOrigin>> {
        let origin = Arc::<OnceLock<ChunkOrigin>>::default();
        let sums = &mut *self.0.lock().unwrap();
        sums.early.insert(number, (counts, origin.clone()));
        while let Some((counts, origin)) = sums.early.remove(&sums.next) {
            if let Some(ChunkOrigin { lines, records }) = counts.opening {
                sums.sum = ChunkOrigin { lines, records: sums.sum.records + records };
            }
            origin.get_or_init(|| sums.sum);
            sums.sum.lines += counts.lines;
            sums.sum.records += counts.records;
            sums.next += 1;
        }
        origin
    }
}
