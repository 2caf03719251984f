//! `ninefold solve`.

use crate::cli::run::{Lists, Plain, Plan, Presenter, Reply};
use crate::cli::values::limit;
use crate::cli::{Exit, SearchArgs};
use crate::engine::Question;
use crate::ops::Verdict::{GaveUp, Multiple, Solved, Unsolvable};
use crate::ops::{Singles, Solve, SolveAll, Verdict};
use crate::output::{Answer, ColumnType, Value};

/// Print a solution of each puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold solve puzzles.txt -o solutions.txt
  ninefold solve --unique --format keep sudoku.csv.gz
  ninefold solve --all --limit 100 --format pair puzzles.txt
  ninefold solve --format grid 1.....2..3.....4")]
pub(crate) struct Args {
    /// Print a solution only if it is the only one, and otherwise `multiple`
    #[arg(long)]
    unique: bool,

    /// Print every solution of each puzzle
    #[arg(long, conflicts_with_all = ["unique", "only"])]
    all: bool,

    /// With --all, stop at N solutions of a puzzle; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = limit, requires = "all")]
    limit: u64,

    /// Place only naked and hidden singles; the status is `solved`, or `ok` if blanks are left
    #[arg(long, conflicts_with_all = ["unique", "all", "engine", "max_guesses"])]
    #[arg(conflicts_with_all = ["cross_check", "cross_check_every"])]
    singles: bool,

    #[command(flatten)]
    shared: SearchArgs,
}

pub(crate) fn run(Args { unique, all, limit, singles, shared }: Args) -> anyhow::Result<Exit> {
    let (batch, format) = (&shared.batch, shared.format.format);
    let plan =
        |name, verdicts: &[Verdict]| Plan::new(name, format, verdicts).answering(ColumnType::Grid);
    if all {
        let solve_all = SolveAll(shared.search(Question::count(limit)));
        batch.run(plan("solution", &[]).listing(), &solve_all, &Lists(Solved))
    } else if singles {
        batch.run(plan("after_singles", &[Solved, Verdict::Done, Unsolvable]), &Singles, &Plain)
    } else if unique {
        let solve = Solve(shared.search(Question::SOLVE_UNIQUE));
        batch.run(plan("solution", &[Solved, Multiple, Unsolvable, GaveUp]), &solve, &Plain)
    } else {
        let solve = Solve(shared.search(Question::SOLVE));
        batch.run(plan("solution", &[Solved, Unsolvable, GaveUp]), &solve, &Plain)
    }
}

impl Presenter<Solve> for Plain {
    #[inline(always)]
    fn present(&self, solution: Option<&[u8]>, reply: Reply<'_>) {
        match solution {
            Some(cells) => reply.send(Answer::new(Solved, Value::Grid(cells))),
            None => reply.send(Verdict::Unique.into()),
        }
    }
}

impl Presenter<Singles> for Plain {
    fn present(&self, cells: &[u8], reply: Reply<'_>) {
        let verdict = if cells.contains(&0) { Verdict::Done } else { Solved };
        reply.send(Answer::new(verdict, Value::Grid(cells)));
    }
}
