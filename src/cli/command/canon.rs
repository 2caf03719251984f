//! `ninefold canon`.

use anyhow::Context;

use crate::cli::run::{Plain, Plan, Presenter, Reply};
use crate::cli::{BatchArgs, Exit, FormatArgs};
use crate::input::File;
use crate::ops::{Canon, Operation, Verdict};
use crate::output::{Answer, ColumnType, Value};

/// Print the canonical (minlex) form of each grid
///
/// That is the smallest string, with blanks lowest, among all rearrangements of the grid and all
/// relabellings of its digits. Two grids are equivalent exactly if they have the same form. Grids
/// must be 9x9, or at most 6x6.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold canon puzzles.txt
  ninefold canon --format keep sudoku.csv -o with-minlex.csv")]
pub(crate) struct Args {
    #[command(flatten)]
    format: FormatArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let plan = Plan::new("minlex", args.format.format, &[Verdict::Done]);
    args.batch.run(plan.answering(ColumnType::Grid), &Canon, &Plain)
}

impl Presenter<Canon> for Plain {
    fn present(&self, form: &[u8], reply: Reply<'_>) {
        reply.send(Answer::new(Verdict::Done, Value::Grid(form)));
    }

    fn accept(&self, file: &File) -> anyhow::Result<()> {
        Canon.accept(file.dialect.shape, file.dialect.marks).context("there is no minlex form")
    }
}
