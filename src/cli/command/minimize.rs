//! `ninefold minimize`.

use super::list::{DEFAULT_LIMIT, List};
use crate::cli::run::{Command, Reply};
use crate::cli::values::limit;
use crate::cli::{Exit, SearchArgs};
use crate::engine::Question;
use crate::input::File;
use crate::ops::Verdict::{self, GaveUp, Minimal, Multiple, Redundant, Unsolvable};
use crate::ops::minimize::{Minimize, MinimizeAll, SLOW_SIDE};
use crate::output::{Answer, Schema, Value, ValueType};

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

    /// With --all, stop at N minimal puzzles for each puzzle; 0 is no limit [default: 1000000, and exit 1 there]
    #[arg(long, value_name = "N", value_parser = limit, requires = "all")]
    limit: Option<u64>,

    #[command(flatten)]
    shared: SearchArgs,
}

pub(crate) fn run(Args { check, all, limit, shared }: Args) -> anyhow::Result<Exit> {
    let search = shared.search(Question::CHECK);
    if all {
        let operation = MinimizeAll { search, limit: limit.unwrap_or(DEFAULT_LIMIT) };
        let is_limit_given = limit.is_some();
        return shared.run(&List { operation, name: "minimal", verdict: Minimal, is_limit_given });
    }
    shared.run(&MinimizeCommand(Minimize { search, check_only: check }))
}

struct MinimizeCommand(Minimize);

impl Command for MinimizeCommand {
    type Operation = Minimize;
    type Sums = ();

    fn operation(&self) -> &Minimize {
        &self.0
    }

    fn schema(&self) -> Schema {
        match self.0.check_only {
            true => Schema::new("verdict", ValueType::Status),
            false => Schema::new("minimal", ValueType::Grid),
        }
    }

    fn verdicts(&self) -> &[Verdict] {
        match self.0.check_only {
            true => &[Minimal, Redundant, Multiple, Unsolvable, GaveUp],
            // Every unique puzzle gets the status `minimal`, so `--only minimal` would print the
            // redundant source records too.
            false => &[Multiple, Unsolvable, GaveUp],
        }
    }

    fn accept(&self, file: &File) -> anyhow::Result<()> {
        let Minimize { search, check_only } = self.0;
        let side = file.dialect.shape.side();
        anyhow::ensure!(
            side < SLOW_SIDE || check_only || search.question.max_guesses < u64::MAX,
            "minimizing a {side}x{side} puzzle can take hours; say how long to try each clue with \
             --max-guesses N, where 100000 is a few seconds"
        );
        Ok(())
    }

    fn present(&self, cells: Vec<u8>, reply: Reply<'_, ()>) {
        let value = if self.0.check_only { Value::Null } else { Value::Grid(&cells) };
        reply.send(Answer::new(Minimal, value));
    }
}
