//! A small process of our own that stands between `bench` and each solver that it runs.
//!
//! It has two purposes. First, the system counts a parent's memory in the peak of a child that it
//! starts, and `bench` holds whole sets in memory. Second, the launcher outlives a `bench` that is
//! killed, and can then kill the solver's process group.
//!
//! The launcher's standard input is a pipe from `bench`. It stops when that pipe closes, whether
//! `bench` closes it or dies.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{io, thread};

use serde::{Deserialize, Serialize};
use signal_hook::consts::{SIGINT, SIGTERM};
use wait_timeout::ChildExt;

use super::system;
use crate::engine::Cancel;
use crate::invocation;
use crate::parallel::POLL;

/// The first argument that makes the program a launcher.
const MARKER: &str = "--launch-for-bench";

/// What one run cost.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Usage {
    pub time: Duration,
    pub processor_time: Option<Duration>,
    pub peak_bytes: Option<u64>,
}

/// How a solver's process ended.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Ending {
    pub usage: Usage,
    /// `None` after a signal.
    pub code: Option<i32>,
    /// The exit code or the signal, in words.
    pub status: String,
}

/// An error says why the solver could not start.
pub(super) type LaunchResult = Result<Ending, String>;

/// A launcher for `program`, whose arguments are still to be added. The program inherits the
/// launcher's outputs, and the launcher leaves a [`LaunchResult`] in the file `reply`, as JSON.
pub(super) fn command(program: &OsStr, stdin: Option<&Path>, reply: &Path) -> io::Result<Command> {
    let mut command = Command::new(invocation::program()?);
    command.arg(MARKER).arg(reply).arg(stdin.unwrap_or(Path::new(""))).arg(program);
    system::start_apart(command.stdin(Stdio::piped()));
    Ok(command)
}

/// Does a launcher's work, if this process was started as one.
pub(in crate::bench) fn serve_as_launcher() -> Option<io::Result<()>> {
    let mut words = invocation::arguments().into_iter().skip(1);
    words.next().filter(|word| word == MARKER)?;
    let (reply, stdin, program) = (words.next()?, words.next()?, words.next()?);
    let ending = launch(Command::new(program).args(words), stdin);
    let ending: LaunchResult = ending.map_err(|error| error.to_string());
    Some(fs::write(reply, serde_json::to_vec(&ending).expect("plain data")))
}

fn launch(command: &mut Command, stdin: OsString) -> io::Result<Ending> {
    let stop = Cancel::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, stop.flag().clone())?;
    }
    command.stdin(if stdin.is_empty() { Stdio::null() } else { File::open(stdin)?.into() });
    system::start_apart(command);
    system::start_by_fork(command);
    let pipe = thread::spawn(|| io::copy(&mut io::stdin(), &mut io::sink()));
    let start = Instant::now();
    let mut child = command.spawn()?;
    while child.wait_timeout(POLL)?.is_none() && !pipe.is_finished() && !stop.is_set() {}
    let time = start.elapsed();
    // Kill the group even after a normal exit, since a leftover process would disturb the next run.
    system::kill_group(&mut child);
    let status = child.wait()?;
    let (processor_time, peak_bytes) = system::usage_of_children().unzip();
    let usage = Usage { time, processor_time, peak_bytes };
    Ok(Ending { usage, code: status.code(), status: status.to_string() })
}
