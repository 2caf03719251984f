//! `ninefold solve`.

use crate::cli::{AskArgs, Exit};
use crate::job::solve::Ask;

/// Print a solution of each puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold solve puzzles.txt -o solutions.txt
  ninefold solve --unique --format keep sudoku.csv.gz
  ninefold solve --format grid 1.....2..3.....4")]
pub(crate) struct Args {
    /// Print a solution only if it is the only one, and otherwise `multiple`
    #[arg(long)]
    unique: bool,

    #[command(flatten)]
    shared: AskArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    args.shared.run("solution", if args.unique { Ask::SolveUnique } else { Ask::Solve })
}
