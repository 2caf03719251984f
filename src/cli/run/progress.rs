//! The progress bar, and messages that share standard error with it.

use std::io::{IsTerminal, Write};
use std::time::{Duration, Instant};

use anstream::ColorChoice;
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use crate::parallel::Monitor;

/// A run that is over sooner shows no bar.
const DELAY: Duration = Duration::from_millis(200);

pub(super) struct Progress {
    is_wanted: bool,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(quiet: bool) -> Progress {
        Progress {
            is_wanted: !quiet && std::io::stderr().is_terminal(),
            started: Instant::now(),
            bar: None,
        }
    }

    pub fn show(&mut self, monitor: &Monitor) {
        let (elapsed, (puzzles, done, total)) = (self.started.elapsed(), monitor.progress());
        if !self.is_wanted || elapsed < DELAY {
            return;
        }
        let bar = self
            .bar
            .get_or_insert_with(|| ProgressBar::no_length().with_finish(ProgressFinish::AndClear));
        let template = match total {
            Some(_) => "{wide_bar:.cyan/blue} {percent:>3}%  {msg}, {eta} left",
            None => "{spinner:.cyan} {msg}, {elapsed}",
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        bar.update(|state| {
            state.set_len(total.unwrap_or(u64::MAX));
            state.set_pos(done);
        });
        let rate = (puzzles as f64 / elapsed.as_secs_f64()) as u64;
        bar.set_message(format!("{} puzzles, {} a second", HumanCount(puzzles), HumanCount(rate)));
    }

    pub fn say(&self, messages: Vec<String>) {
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
