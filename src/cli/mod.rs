//! Arguments, progress and exit codes. This is the command's own code, and no part of the API.

mod ask;
mod command;
mod options;
mod output;
mod pipeline;
mod progress;
mod resume;
mod seed;
mod summary;
mod supervise;
mod values;

use std::process::ExitCode;

use clap::Parser;

#[cfg(fuzzing)]
pub use crate::format::audit::audit;

use self::ask::AskArgs;
use self::options::{BatchArgs, FormatArgs, InputArgs, RunArgs};
use self::progress::say;
use self::seed::SeedArgs;
use crate::job::status::Status;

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

impl Exit {
    /// The least that a run gets for having a record with this status.
    fn of(status: Status) -> Exit {
        match status {
            Status::Malformed => Exit::Error,
            _ if status.passed() => Exit::Passed,
            _ => Exit::Failed,
        }
    }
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

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_help_has_examples_and_all_are_valid_command_lines() {
        let cli = Cli::command();
        for command in cli.get_subcommands().chain([&cli]) {
            let help = command.get_after_help().unwrap().to_string();
            let lines = help.lines().filter(|line| line.starts_with("  "));
            let words: Vec<_> = lines.map(|line| shlex::split(line).unwrap()).collect();
            let stages =
                words.iter().flat_map(|line| line.split(|word| word == "|" || word == ">"));
            let examples: Vec<_> = stages.filter(|stage| stage[0] == "ninefold").collect();
            assert!(!examples.is_empty(), "{command}");
            for example in examples {
                assert!(Cli::try_parse_from(example).is_ok(), "{example:?}");
            }
        }
    }
}
