//! The options of the commands that search each puzzle.

use std::num::NonZeroU64;

use super::run::Command;
use super::values::names;
use super::{BatchArgs, Exit, FormatArgs};
use crate::engine::{Engine, Question};
use crate::ops::{Search, SecondEngine};

// As in `options`, a doc comment here would become a command's help.
#[derive(Debug, clap::Args)]
pub(crate) struct SearchArgs {
    #[command(flatten)]
    pub format: FormatArgs,

    #[command(flatten)]
    pub batch: BatchArgs,

    /// The engine that searches
    #[arg(long, value_parser = names::<Engine>(), default_value_t, help_heading = "Search")]
    engine: Engine,

    /// Give up on a puzzle rather than make more than N guesses
    #[arg(long, value_name = "N", help_heading = "Search")]
    max_guesses: Option<u64>,

    /// Have a second engine confirm each answer [default: backtrack, then another]
    #[arg(long, value_name = "ENGINE", help_heading = "Search", hide_possible_values = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "auto")]
    #[arg(value_parser = names::<Engine>())]
    cross_check: Option<Engine>,

    /// Cross-check one record in N
    #[arg(long, value_name = "N", help_heading = "Search")]
    cross_check_every: Option<NonZeroU64>,
}

impl SearchArgs {
    pub fn run(&self, command: &impl Command) -> anyhow::Result<Exit> {
        self.batch.run(command, self.format.format)
    }

    /// The search for `question`, within the user's budget.
    pub fn search(&self, question: Question) -> Search {
        let max_guesses = self.max_guesses.unwrap_or(u64::MAX);
        let second = self.cross_check.or(self.cross_check_every.map(|_| Engine::Auto));
        let cross_check = second.map(|engine| SecondEngine {
            engine,
            max_guesses,
            every: self.cross_check_every.unwrap_or(NonZeroU64::MIN),
        });
        Search { engine: self.engine, question: Question { max_guesses, ..question }, cross_check }
    }
}
