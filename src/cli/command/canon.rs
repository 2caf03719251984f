//! `ninefold canon`.

use anyhow::Context;

use crate::cli::run::{Command, Reply};
use crate::cli::{BatchArgs, Exit, FormatArgs};
use crate::input::File;
use crate::ops::{Canon, Operation, Verdict};
use crate::output::{Answer, Schema, Value, ValueType};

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
    args.batch.run(&CanonCommand, args.format.format)
}

struct CanonCommand;

impl Command for CanonCommand {
    type Operation = Canon;
    type Sums = ();

    fn operation(&self) -> &Canon {
        &Canon
    }

    fn schema(&self) -> Schema {
        Schema::new("minlex", ValueType::Grid)
    }

    fn verdicts(&self) -> &[Verdict] {
        &[Verdict::Done]
    }

    fn accept(&self, file: &File) -> anyhow::Result<()> {
        Canon.accept(file.dialect.shape, file.dialect.marks).context("there is no minlex form")
    }

    fn present(&self, form: &[u8], reply: Reply<'_, ()>) {
        reply.send(Answer::new(Verdict::Done, Value::Grid(form)));
    }
}
