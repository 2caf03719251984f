//! What to measure.

use std::time::Duration;

use crate::engine::{Cancel, Engine, Question};
use crate::parallel::Monitor;

pub(crate) struct Settings<'a> {
    /// The user's name for this run, such as a commit.
    pub label: Option<String>,
    pub question: Question,
    pub max_guesses: Option<u64>,
    /// The seed with which to turn each puzzle by a random symmetry.
    pub shuffle: Option<u64>,
    pub engines: Vec<Engine>,
    pub threads: Vec<usize>,
    pub repeats: Repeats,
    /// Progress is counted in steps: one audit, one warm-up, or one timed run or pair.
    pub monitor: &'a Monitor,
}

/// How often, and for how long, each thing is timed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Repeats {
    pub warmup: usize,
    pub runs: usize,
    /// A set is repeated until one run lasts this long.
    pub min_time: Duration,
}

/// Turns cancellation into an error, so that nothing is reported from half a run.
pub(super) fn proceed(cancel: &Cancel) -> anyhow::Result<()> {
    anyhow::ensure!(!cancel.is_set(), "interrupted");
    Ok(())
}
