//! Running work on a pool of threads, while this thread shows progress and watches for signals.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Context;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::progress::{Progress, say};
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
    let signals = Signals::catch(monitor)?;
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
            progress.show(monitor);
            if let Some(exit) = signals.caught()
                && signalled.get_or_insert_with(Instant::now).elapsed() > GRACE
            {
                progress.say(vec![
                    "ninefold: stopped at once; the last record may be cut short".into(),
                ]);
                std::process::exit(exit as i32);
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
    let signals = Signals::catch(monitor)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build()?;
    let result = pool.install(|| work(monitor));
    monitor.take_messages().iter().for_each(|message| say(message));
    Ok((result, signals.caught()))
}

/// The last signal that asked the process to stop, or 0.
struct Signals(Arc<AtomicUsize>);

impl Signals {
    fn catch(monitor: &Monitor) -> std::io::Result<Signals> {
        let last = Arc::<AtomicUsize>::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, last.clone(), signal as usize)?;
            flag::register(signal, monitor.cancel.flag().clone())?;
        }
        // With this caught, a write past the limit on file sizes fails as on a full disk.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        Ok(Signals(last))
    }

    fn caught(&self) -> Option<Exit> {
        match self.0.load(Relaxed) as i32 {
            SIGINT => Some(Exit::Interrupted),
            SIGTERM => Some(Exit::Terminated),
            _ => None,
        }
    }
}
