//! Running work on a pool of threads, while this thread shows progress and messages, and watches for
//! signals.

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anstream::ColorChoice;
use anyhow::Context;
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use super::signals::{Signals, end_process};
use crate::cli::{Exit, RunArgs};
use crate::input::Input;
use crate::parallel::{Monitor, POLL};

/// How long cancelled work may take to stop. Only a write that nobody reads takes longer.
const GRACE: Duration = Duration::from_millis(800);

/// A run that is over sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(200);

/// Whether the user types an input, which a progress bar would draw over.
static IS_TYPING: AtomicBool = AtomicBool::new(false);

/// Says so if `input` is the terminal, where the command would otherwise seem to hang.
pub(crate) fn announce_typing(input: &Input) {
    if matches!(input, Input::Stdin) && std::io::stdin().is_terminal() {
        IS_TYPING.store(true, Relaxed);
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        say(&format!("ninefold: reading from the terminal; end with {end}, or name a file"));
    }
}

/// Runs `work` on a new pool. Gives its result, and the exit code of the signal that cancelled it.
pub(crate) fn watch<T: Send>(
    args: &RunArgs,
    work: impl FnOnce(&Monitor) -> T + Send,
) -> anyhow::Result<(T, Option<Exit>)> {
    with_result(work, |work| watch_pool(args, work))
}

/// As `watch`, but on this thread, for work that is over before others could start. Call it once:
/// the thread stays in its pool.
pub(super) fn run_here<T: Send>(
    work: impl FnOnce(&Monitor) -> T + Send,
) -> anyhow::Result<(T, Option<Exit>)> {
    with_result(work, run_on_this_thread)
}

/// The work of any command, so that what runs it is compiled only once.
type Work<'a> = Box<dyn FnOnce(&Monitor) + Send + 'a>;

fn with_result<T: Send>(
    work: impl FnOnce(&Monitor) -> T + Send,
    run: impl FnOnce(Work<'_>) -> anyhow::Result<Option<Exit>>,
) -> anyhow::Result<(T, Option<Exit>)> {
    let mut result = None;
    let signal = run(Box::new(|monitor| result = Some(work(monitor))))?;
    Ok((result.expect("the work has ended"), signal))
}

fn watch_pool(args: &RunArgs, work: Work<'_>) -> anyhow::Result<Option<Exit>> {
    let monitor = &Monitor::default();
    let signals = Signals::catch(&monitor.cancel)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.thread_count()).build();
    let mut progress = Progress::new(args.quiet);
    let (working, ended) = mpsc::channel::<()>();
    pool.context("cannot start the threads")?.in_place_scope(|scope| {
        scope.spawn(move |_| {
            work(monitor);
            drop(working);
        });
        let mut signalled = None;
        while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            progress.say(monitor.take_messages());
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
    progress.say(monitor.take_messages());
    Ok(signals.caught())
}

fn run_on_this_thread(work: Work<'_>) -> anyhow::Result<Option<Exit>> {
    let monitor = &Monitor::default();
    let signals = Signals::catch(&monitor.cancel)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build()?;
    pool.install(|| work(monitor));
    monitor.take_messages().iter().for_each(|message| say(message));
    Ok(signals.caught())
}

struct Progress {
    is_wanted: bool,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    fn new(quiet: bool) -> Progress {
        Progress {
            is_wanted: !quiet && !IS_TYPING.load(Relaxed) && std::io::stderr().is_terminal(),
            started: Instant::now(),
            bar: None,
        }
    }

    fn show(&mut self, monitor: &Monitor) {
        let (elapsed, (puzzles, done, total)) = (self.started.elapsed(), monitor.progress());
        if !self.is_wanted || elapsed < BAR_DELAY {
            return;
        }
        let bar = self
            .bar
            .get_or_insert_with(|| ProgressBar::no_length().with_finish(ProgressFinish::AndClear));
        let template = match total {
            Some(_) if done > 0 => "{wide_bar:.cyan/blue} {percent:>3}%  {msg}, {eta} left",
            _ => "{spinner:.cyan} {msg}, {elapsed}",
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        bar.update(|state| {
            state.set_len(total.unwrap_or(u64::MAX));
            state.set_pos(done);
        });
        let rate = (puzzles as f64 / elapsed.as_secs_f64()) as u64;
        bar.set_message(format!("{} puzzles, {} a second", HumanCount(puzzles), HumanCount(rate)));
    }

    fn say(&self, messages: Vec<String>) {
        match &self.bar {
            Some(bar) if !messages.is_empty() => {
                bar.suspend(|| messages.iter().for_each(|it| say(it)))
            }
            _ => messages.iter().for_each(|message| say(message)),
        }
    }
}

/// Writes a line to standard error, in one piece. If that is closed, there is nobody to tell.
pub(crate) fn say(message: &str) {
    let line = match anstream::AutoStream::choice(&std::io::stderr()) {
        ColorChoice::Never => format!("{}\n", anstream::adapter::strip_str(message)),
        _ => format!("{message}\n"),
    };
    let _ = anstream::stderr().write_all(line.as_bytes());
}
