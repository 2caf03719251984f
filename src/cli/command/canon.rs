//! `ninefold canon`.

use anyhow::ensure;

use crate::batch::{Job, Plan, Reply};
use crate::cli::{BatchArgs, Exit, FormatArgs};
use crate::format::{Answer, Dialect, Record, Value};
use crate::grid::canon::minlex;
use crate::grid::{Clash, Shape};
use crate::job::status::Status;

/// Print the minlex form of each 9x9 grid
///
/// That is the smallest string, with blanks lowest, among all 3,359,232 rearrangements of the grid
/// and all relabellings of its digits. Two grids are equivalent exactly if they have the same form.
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
    args.batch.run(&Plan::new("minlex", args.format.format), &Canon)
}

pub(super) struct Canon;

impl Canon {
    /// The form of a record that was accepted.
    pub fn form(record: Record<'_>) -> Result<[u8; 81], Clash> {
        minlex(record.puzzle().givens.try_into().expect("only 9x9 grids are accepted"))
    }
}

impl Job for Canon {
    type State = ();

    fn statuses(&self) -> &[Status] {
        &[Status::Ok]
    }

    fn accept(&self, dialect: &Dialect, shape: Shape) -> anyhow::Result<()> {
        let side = shape.side();
        ensure!(
            shape == Shape::CLASSIC,
            "only 9x9 grids with 3x3 boxes have a minlex form here, not {side}x{side} with {shape} boxes"
        );
        ensure!(!dialect.marks, "pencil marks have no minlex form");
        Ok(())
    }

    fn answer(&self, _: &mut (), record: Record<'_>, reply: Reply<'_>) {
        match Canon::form(record) {
            Ok(form) => reply.send(Answer::new(Status::Ok, Value::Grid(&form))),
            Err(clash) => reply.invalid(clash),
        }
    }
}
