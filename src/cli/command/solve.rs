//! `ninefold solve`.

use super::list::{DEFAULT_LIMIT, List};
use crate::cli::run::{Command, Reply};
use crate::cli::values::limit;
use crate::cli::{Exit, SearchArgs};
use crate::engine::Question;
use crate::ops::Verdict::{GaveUp, Multiple, Solved, Unsolvable};
use crate::ops::{Singles, Solve, SolveAll, Verdict};
use crate::output::{Answer, Schema, Value, ValueType};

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

    /// With --all, stop at N solutions of a puzzle; 0 is no limit [default: 1000000, and exit 1 there]
    #[arg(long, value_name = "N", value_parser = limit, requires = "all")]
    limit: Option<u64>,

    /// Place only naked and hidden singles; the status is `solved`, or `ok` if blanks are left
    #[arg(long, conflicts_with_all = ["unique", "all", "engine", "max_guesses"])]
    #[arg(conflicts_with_all = ["cross_check", "cross_check_every"])]
    singles: bool,

    #[command(flatten)]
    shared: SearchArgs,
}

pub(crate) fn run(Args { unique, all, limit, singles, shared }: Args) -> anyhow::Result<Exit> {
    if all {
        let operation = SolveAll(shared.search(Question::count(limit.unwrap_or(DEFAULT_LIMIT))));
        let is_limit_given = limit.is_some();
        return shared.run(&List { operation, name: "solution", verdict: Solved, is_limit_given });
    }
    if singles {
        return shared.run(&SinglesCommand);
    }
    let (question, verdicts): (_, &[_]) = match unique {
        true => (Question::SOLVE_UNIQUE, &[Solved, Multiple, Unsolvable, GaveUp]),
        false => (Question::SOLVE, &[Solved, Unsolvable, GaveUp]),
    };
    let schema = Schema::new("solution", ValueType::Grid);
    shared.run(&SolveCommand { solve: Solve(shared.search(question)), schema, verdicts })
}

/// It serves `check` too, whose search keeps no solution.
pub(super) struct SolveCommand {
    pub solve: Solve,
    pub schema: Schema,
    pub verdicts: &'static [Verdict],
}

impl Command for SolveCommand {
    type Operation = Solve;
    type Sums = ();

    fn operation(&self) -> &Solve {
        &self.solve
    }

    fn schema(&self) -> Schema {
        self.schema.clone()
    }

    fn verdicts(&self) -> &[Verdict] {
        self.verdicts
    }

    #[inline(always)]
    fn present(&self, solution: Option<&[u8]>, reply: Reply<'_, ()>) {
        match solution {
            Some(cells) => reply.send(Answer::new(Solved, Value::Grid(cells))),
            None => reply.send(Verdict::Unique.into()),
        }
    }
}

struct SinglesCommand;

impl Command for SinglesCommand {
    type Operation = Singles;
    type Sums = ();

    fn operation(&self) -> &Singles {
        &Singles
    }

    fn schema(&self) -> Schema {
        Schema::new("after_singles", ValueType::Grid)
    }

    fn verdicts(&self) -> &[Verdict] {
        &[Solved, Verdict::Done, Unsolvable]
    }

    #[inline]
    fn present(&self, cells: &[u8], reply: Reply<'_, ()>) {
        let verdict = if cells.contains(&0) { Verdict::Done } else { Solved };
        reply.send(Answer::new(verdict, Value::Grid(cells)));
    }
}
