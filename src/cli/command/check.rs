//! `ninefold check`.

use super::solve::SolveCommand;
use crate::cli::{Exit, SearchArgs};
use crate::engine::Question;
use crate::ops::Solve;
use crate::ops::Verdict::{GaveUp, Multiple, Unique, Unsolvable};
use crate::output::{Schema, ValueType};

/// Say whether each puzzle has one solution, several or none
///
/// The answers are `unique`, `multiple` and `unsolvable`, or `invalid` if two givens clash.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold check puzzles.txt
  ninefold check --only unique sudoku.csv -o proper.csv
  ninefold check --cross-check=dlx puzzles.txt")]
pub(crate) struct Args {
    #[command(flatten)]
    shared: SearchArgs,
}

pub(crate) fn run(Args { shared }: Args) -> anyhow::Result<Exit> {
    shared.run(&SolveCommand {
        solve: Solve(shared.search(Question::CHECK)),
        schema: Schema::new("verdict", ValueType::Status),
        verdicts: &[Unique, Multiple, Unsolvable, GaveUp],
    })
}
