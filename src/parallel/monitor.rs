//! The link between running work and whoever watches it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::Backlog;
use crate::engine::Cancel;

/// How long anything sleeps before it looks for cancellation again.
pub(crate) const POLL: Duration = Duration::from_millis(50);

/// Lets work be stopped, and lets it show progress and leave messages. With no watcher, the
/// default does no harm.
#[derive(Default)]
pub(crate) struct Monitor {
    pub cancel: Cancel,
    pub backlog: Arc<Backlog>,
    /// The time spent in the source and in the sink, which only one thread at a time can be in.
    pub source_time: Stopwatch,
    pub sink_time: Stopwatch,
    puzzles: AtomicU64,
    done: AtomicU64,
    /// 0 if unknown.
    total: AtomicU64,
    ticks: AtomicU64,
    messages: Mutex<Vec<String>>,
}

impl Monitor {
    /// For work that nobody watches.
    pub fn new(cancel: &Cancel) -> Monitor {
        Monitor { cancel: cancel.clone(), ..Monitor::default() }
    }

    /// Says how much work there is, in any unit.
    pub fn set_total(&self, work: u64) {
        self.total.store(work, Relaxed);
    }

    /// Counts finished puzzles, and their share of the total work.
    pub fn advance(&self, puzzles: u64, work: u64) {
        self.puzzles.fetch_add(puzzles, Relaxed);
        self.done.fetch_add(work, Relaxed);
    }

    /// The total work, if it is known.
    pub fn total(&self) -> Option<u64> {
        Some(self.total.load(Relaxed)).filter(|&total| total > 0)
    }

    /// The finished puzzles, the finished work, and the total work.
    pub fn progress(&self) -> (u64, u64, Option<u64>) {
        (self.puzzles.load(Relaxed), self.done.load(Relaxed), self.total())
    }

    /// The watcher calls this after each `POLL`.
    pub fn tick(&self) {
        self.ticks.fetch_add(1, Relaxed);
    }

    /// A coarse clock, cheap enough to read for every result.
    #[inline]
    pub fn ticks(&self) -> u64 {
        self.ticks.load(Relaxed)
    }

    /// Leaves a line for the user, which must be safe to print.
    pub fn warn(&self, message: String) {
        self.messages.lock().unwrap().push(message);
    }

    pub fn take_messages(&self) -> Vec<String> {
        std::mem::take(&mut self.messages.lock().unwrap())
    }
}

/// Adds up the time that some calls take, on any thread.
#[derive(Default)]
pub(crate) struct Stopwatch {
    nanoseconds: AtomicU64,
}

impl Stopwatch {
    pub fn time<T>(&self, call: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = call();
        self.nanoseconds.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        result
    }

    pub fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.load(Relaxed))
    }
}
