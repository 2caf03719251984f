//! `ninefold check`.

use crate::cli::{AskArgs, Exit};
use crate::job::solve::Ask;

/// Say whether each puzzle is unique, multiple or unsolvable
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold check puzzles.txt
  ninefold check --only unique sudoku.csv -o proper.csv
  ninefold check --cross-check=dlx puzzles.txt")]
pub(crate) struct Args {
    #[command(flatten)]
    shared: AskArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    args.shared.run("verdict", Ask::Check)
}
