//! How much a worker takes at a time.

use std::time::Duration;

/// A chunk, its puzzles, their solutions and its output fit in the second-level cache together.
pub(super) const MAX_CHUNK: usize = 64 << 10;

const MAX_OUTPUT: usize = 4 * MAX_CHUNK;
const GROWTH: f64 = 4.0;

/// Starts at one record, and grows while chunks are quick and their output is small. So slow
/// puzzles are dealt out singly, and a small file of them uses every thread.
pub(super) struct Pace {
    target: Duration,
    bytes: usize,
    /// The bytes of output for each byte of input, last time.
    expansion: f64,
}

impl Pace {
    pub fn new(target: Duration) -> Pace {
        Pace { target, bytes: 1, expansion: 1.0 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn observe_output(&mut self, input: usize, output: usize) {
        self.expansion = output as f64 / input.max(1) as f64;
    }

    /// Notes how long a chunk kept the worker busy.
    pub fn observe_time(&mut self, input: usize, time: Duration) {
        let in_time = input as f64 * self.target.div_duration_f64(time);
        let grown = input.max(self.bytes) as f64 * GROWTH;
        let bytes = grown.min(in_time).min(MAX_OUTPUT as f64 / self.expansion);
        self.bytes = (bytes as usize).clamp(1, MAX_CHUNK);
    }
}
