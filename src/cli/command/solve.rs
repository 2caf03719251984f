//! `ninefold solve`.

use crate::cli::run::{Plain, Plan, Presenter, Reply};
use crate::cli::{Exit, SearchArgs};
use crate::engine::Question;
use crate::ops::{Solve, Verdict};
use crate::output::{Answer, ColumnType, Value};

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
    shared: SearchArgs,
}

pub(crate) fn run(Args { unique, shared }: Args) -> anyhow::Result<Exit> {
    let question = if unique { Question::SOLVE_UNIQUE } else { Question::SOLVE };
    let mut verdicts =
        vec![Verdict::Solved, Verdict::Multiple, Verdict::Unsolvable, Verdict::GaveUp];
    verdicts.retain(|&verdict| unique || verdict != Verdict::Multiple);
    let plan = Plan::new("solution", shared.format.format, &verdicts).answering(ColumnType::Grid);
    shared.batch.run(plan, &Solve(shared.search(question)), &Plain)
}

impl Presenter<Solve> for Plain {
    #[inline(always)]
    fn present(&self, solution: Option<&[u8]>, reply: Reply<'_>) {
        match solution {
            Some(cells) => reply.send(Answer::new(Verdict::Solved, Value::Grid(cells))),
            None => reply.send(Verdict::Unique.into()),
        }
    }
}
