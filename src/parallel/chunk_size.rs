//! How much a worker takes at a time.

use std::time::Duration;

/// Large enough that the serial steps take under a fiftieth of the time of the easiest puzzles. Much
/// larger, and a chunk, its puzzles and their solutions would outgrow the second-level cache.
pub(crate) const MAX_CHUNK: usize = 192 << 10;

/// About how many bytes a chunk's results should take at most.
pub(crate) const CHUNK_OUTPUT: usize = 2 * MAX_CHUNK;

/// Long enough that locking costs nothing, and short enough that the threads end together.
pub(crate) const CHUNK_TIME: Duration = Duration::from_millis(2);

const GROWTH: f64 = 4.0;

/// Starts at one record, and grows while chunks are quick and their output is small. So slow
/// puzzles are taken one at a time, and a small file of them uses every thread.
pub(crate) struct ChunkSize {
    pub(super) bytes: usize,
    target: Duration,
    largest: usize,
    output: usize,
}

impl ChunkSize {
    /// A chunk should take the `target` time, have no more than the `largest` number of bytes, and
    /// give about `output` bytes at most.
    pub fn new(target: Duration, largest: usize, output: usize) -> ChunkSize {
        ChunkSize { bytes: 1, target, largest, output }
    }

    /// Notes that a chunk of `input` bytes took `time`, and that the last chunk to be finished
    /// gave `expansion` bytes of output for each of its own.
    pub(super) fn observe(&mut self, input: usize, time: Duration, expansion: f64) {
        let in_time = input as f64 * self.target.div_duration_f64(time);
        let grown = input.max(self.bytes) as f64 * GROWTH;
        let bytes = grown.min(in_time).min(self.output as f64 / expansion);
        self.bytes = (bytes as usize).clamp(1, self.largest);
    }
}
