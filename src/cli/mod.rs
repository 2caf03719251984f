//! Arguments, progress and exit codes. This is the command's own code, and no part of the API.

mod command;
mod options;
mod output;
mod pipeline;
mod progress;
mod resume;
mod summary;
mod supervise;
mod values;

use std::process::ExitCode;

use clap::Parser;

#[cfg(fuzzing)]
pub use crate::format::audit::audit;

use self::options::{AskArgs, BatchArgs, FormatArgs, InputArgs, RunArgs};
use self::progress::say;

/// Solve, check, rate and generate Sudoku puzzles by the million
#[derive(Debug, Parser)]
#[command(
    name = "ninefold",
    version,
    after_help = "Examples:
  ninefold solve puzzles.txt -o solutions.txt
  ninefold check --only unique sudoku.csv.gz
  ninefold generate -n 10 | ninefold rate

Exit status: 0 if every puzzle passed, 1 if some did not, 2 for an error or a malformed record, \
3 if a cross-check disagreed, 130 or 143 if stopped by a signal."
)]
struct Cli {
    #[command(subcommand)]
    command: command::Command,
}

/// How a run ended. The highest that applies wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Passed = 0,
    Failed = 1,
    Error = 2,
    Disagreed = 3,
    Interrupted = 130,
    Terminated = 143,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let exit = Cli::parse().command.run().unwrap_or_else(|error| {
        if supervise::is_closed_pipe(&error) {
            return Exit::Passed;
        }
        say(&format!("ninefold: {error:#}"));
        Exit::Error
    });
    ExitCode::from(exit as u8)
}
