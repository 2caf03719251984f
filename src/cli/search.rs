//! The options of the commands that search each puzzle.

use std::num::NonZeroU64;

use super::values::names;
use super::{BatchArgs, FormatArgs};
use crate::engine::{Engine, Question};
use crate::ops::{Search, SecondEngine};

/// The guesses that the backtracker may spend on a cross-check. Some puzzles would take billions.
const BACKTRACK_BUDGET: u64 = 2_000_000;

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

    /// Ask a second engine too, and exit 3 if they disagree [default: backtrack]
    #[arg(long, value_name = "ENGINE", help_heading = "Search", hide_possible_values = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "backtrack")]
    #[arg(value_parser = names::<Engine>())]
    cross_check: Option<Engine>,

    /// Cross-check one record in N
    #[arg(long, value_name = "N", help_heading = "Search")]
    cross_check_every: Option<NonZeroU64>,
}

impl SearchArgs {
    /// The search for `question`, within the user's budget.
    pub fn search(&self, question: Question) -> Search {
        let max_guesses = self.max_guesses.unwrap_or(u64::MAX);
        let second = self.cross_check.or(self.cross_check_every.map(|_| Engine::Backtrack));
        let cross_check = second.map(|engine| SecondEngine {
            engine,
            max_guesses: if engine == Engine::Backtrack { BACKTRACK_BUDGET } else { max_guesses },
            every: self.cross_check_every.unwrap_or(NonZeroU64::MIN),
        });
        Search { engine: self.engine, question: Question { max_guesses, ..question }, cross_check }
    }
}
