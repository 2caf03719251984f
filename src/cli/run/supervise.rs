//! Running work on a pool of threads, while this thread shows progress and watches for signals.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Context;

use super::progress::{Progress, say};
use super::signals::{Signals, end_process};
use crate::cli::{Exit, RunArgs};
use crate::parallel::{Monitor, POLL};

/// How long cancelled work may take to stop. Only a write that nobody reads takes longer.
const GRACE: Duration = Duration::from_millis(800);

/// Runs `work` on a new pool. Gives its result, and the exit code of the signal that cancelled it.
pub(crate) fn watch<T: Send>(
    args: &RunArgs,
    work: impl FnOnce(&Monitor) -> T + Send,
) -> anyhow::Result<(T, Option<Exit>)> {
    let monitor = &Monitor::default();
    let signals = Signals::catch(&monitor.cancel)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.thread_count()).build();
    let mut progress = Progress::new(args.quiet);
    let (sender, receiver) = mpsc::channel();
    let result = pool.context("cannot start the threads")?.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(work(monitor))));
        let mut signalled = None;
        loop {
            let result = receiver.recv_timeout(POLL);
            progress.say(monitor.take_messages());
            if !matches!(result, Err(RecvTimeoutError::Timeout)) {
                return result;
            }
            monitor.tick();
            progress.show(monitor);
            if let Some(exit) = signals.caught()
                && signalled.get_or_insert_with(Instant::now).elapsed() > GRACE
            {
                progress.say(vec![
                    "ninefold: stopped at once; the last record may be cut short".into(),
                ]);
                end_process(exit);
            }
        }
    });
    Ok((result?, signals.caught()))
}

/// As `watch`, but on this thread, for work that is over before others could start. Call it once:
/// the thread stays in its pool.
pub(super) fn run_here<T: Send>(
    work: impl FnOnce(&Monitor) -> T + Send,
) -> anyhow::Result<(T, Option<Exit>)> {
    let monitor = &Monitor::default();
    let signals = Signals::catch(&monitor.cancel)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build()?;
    let result = pool.install(|| work(monitor));
    monitor.take_messages().iter().for_each(|message| say(message));
    Ok((result, signals.caught()))
}
