//! `ninefold minimize`.

use crate::cli::run::{Aggregate, Lists, Plan, Presenter, Reply};
use crate::cli::values::limit;
use crate::cli::{Exit, SearchArgs};
use crate::engine::Question;
use crate::ops::Verdict::{GaveUp, Minimal, Multiple, Redundant, Unsolvable};
use crate::ops::minimize::{Minimize, MinimizeAll};
use crate::output::{Answer, ColumnType, Value};

/// Remove every clue that a puzzle does not need
///
/// The result has the same solution, and would have several without any one of its clues. Clues are
/// tried in a fixed order, so it is minimal but need not have the fewest clues possible.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold minimize puzzles.txt
  ninefold minimize --all --format pair puzzles.txt
  ninefold minimize --check --only minimal sudoku.csv")]
pub(crate) struct Args {
    /// Only say whether each puzzle is minimal or redundant
    #[arg(long)]
    check: bool,

    /// Print every minimal puzzle whose clues are among this one's
    #[arg(long, conflicts_with_all = ["check", "only"])]
    all: bool,

    /// With --all, stop at N minimal puzzles for each puzzle; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = limit, requires = "all")]
    limit: u64,

    #[command(flatten)]
    shared: SearchArgs,
}

pub(crate) fn run(Args { check, all, limit, shared }: Args) -> anyhow::Result<Exit> {
    let (format, verdicts) =
        (shared.format.format, [Minimal, Redundant, Multiple, Unsolvable, GaveUp]);
    let plan = match check {
        true => Plan::new("verdict", format, &verdicts),
        // Here `--only` does not take `minimal`: every unique puzzle gets that status, so it would
        // print the redundant source records too.
        false => Plan::new("minimal", format, &verdicts[2..]).answering(ColumnType::Grid),
    };
    let search = shared.search(Question::CHECK);
    if all {
        return shared.batch.run(plan.listing(), &MinimizeAll { search, limit }, &Lists(Minimal));
    }
    let minimize = Minimize { search, check_only: check };
    shared.batch.run(plan, &minimize, &minimize)
}

impl Aggregate for Minimize {}

impl Presenter<Minimize> for Minimize {
    fn present(&self, cells: Vec<u8>, reply: Reply<'_>) {
        let value = if self.check_only { Value::None } else { Value::Grid(&cells) };
        reply.send(Answer::new(Minimal, value));
    }
}
