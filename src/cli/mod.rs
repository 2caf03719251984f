//! Arguments, progress and exit codes. This is the command's own code, and no part of the API.

mod allocator;
#[cfg(any(test, fuzzing))]
mod audit;
mod command;
mod exit;
mod options;
mod run;
mod search;
mod seed;
#[cfg(test)]
mod tests;
mod values;

use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser};

#[cfg(fuzzing)]
pub use self::audit::audit;
use self::exit::Exit;
use self::options::{BatchArgs, FormatArgs, InputArgs, PartArgs, RunArgs};
use self::run::say;
use self::search::SearchArgs;
use self::seed::SeedArgs;
use crate::input::printable;

/// Solve, check, rate and generate Sudoku puzzles by the million
#[derive(Debug, Parser)]
#[command(
    name = "ninefold",
    version,
    after_help = "Examples:
  ninefold solve puzzles.txt -o solutions.txt
  ninefold check --only unique sudoku.csv.gz
  ninefold generate -n 10 | ninefold rate

`ninefold COMMAND --help` lists the options of a command.

Exit status: 0 if every puzzle passed, 1 if some did not, 2 for an error or a malformed record, \
3 if a cross-check disagreed or a benchmark's subject failed, 4 if a benchmark's gate could not be judged, \
129, 130 or 143 if stopped by a signal."
)]
struct Cli {
    #[command(subcommand)]
    command: command::Subcommand,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    run_command().into()
}

/// As `main`, with the exit code as a number.
pub(crate) fn run_command() -> u8 {
    allocator::keep_freed_blocks();
    #[cfg(unix)]
    crate::input::report_bus_errors();
    let result = match crate::bench::launch_if_asked() {
        Some(launched) => launched.map(|()| Exit::Passed).map_err(Into::into),
        None => parse().command.run(Cli::command),
    };
    let exit = result.unwrap_or_else(|error| {
        if exit::is_closed_pipe(&error) {
            return Exit::Passed;
        }
        say(&format!("ninefold: {error:#}"));
        Exit::Error
    });
    if exit >= Exit::HungUp {
        run::end_process(exit);
    }
    exit as u8
}

fn parse() -> Cli {
    let mut definition = command::with_grouped_help(Cli::command());
    let matches = definition.try_get_matches_from_mut(crate::invocation::arguments());
    let matches = matches.unwrap_or_else(|error| suggest_solve(error).exit());
    run::remember_arguments(&definition, &matches);
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// Adds a tip if a file or a puzzle stands where the command should.
fn suggest_solve(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && (Path::new(word).exists() || word.contains(|it: char| !it.is_alphabetic()))
    {
        let word = printable(word.as_bytes());
        let tip = format!(
            "to solve it, run: ninefold solve {}",
            shlex::try_quote(&word).unwrap_or_default()
        );
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
