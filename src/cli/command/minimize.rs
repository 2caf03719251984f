//! `ninefold minimize`.

use std::time::Duration;

use anyhow::ensure;

use crate::batch::{Job, Reply, Search};
use crate::cli::{AskArgs, Exit};
use crate::engine::{Cancel, Question, Setup};
use crate::format::{Answer, Dialect, Record, Records, Value};
use crate::grid::Shape;
use crate::job::minimize::{Goal, Minimized, Minimizer};
use crate::job::solve::Ask;
use crate::job::status::Status;

/// Remove every clue that a puzzle does not need
///
/// The result has the same solution, and would have several without any one of its clues. Clues are
/// tried in a fixed order, so it is minimal but need not have the fewest clues possible.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold minimize puzzles.txt
  ninefold minimize --check --only minimal sudoku.csv")]
pub(crate) struct Args {
    /// Only say whether each puzzle is minimal or redundant
    #[arg(long)]
    check: bool,

    #[command(flatten)]
    shared: AskArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let search = args.shared.search(Question::CHECK);
    let (name, goal) =
        if args.check { ("verdict", Goal::Report) } else { ("minimal", Goal::Remove) };
    args.shared.batch.run(&args.shared.plan(name, search), &Minimize { search, goal })
}

struct Minimize {
    search: Search,
    goal: Goal,
}

#[derive(Default)]
struct State {
    minimizer: Option<(Shape, Minimizer)>,
    /// One for each unique puzzle of the chunk.
    results: std::vec::IntoIter<Minimized>,
}

fn verdict(record: Record<'_>) -> Status {
    Ask::Check.status(record.outcome().unwrap_or_default())
}

impl Job for Minimize {
    type State = State;

    /// A chunk's puzzles lose their clues in step, and it takes hundreds to fill the lanes.
    const CHUNK_TIME: Duration = Duration::from_millis(50);

    fn statuses(&self) -> &[Status] {
        use Status::*;
        match self.goal {
            Goal::Report => &[Minimal, Redundant, Multiple, Unsolvable, GaveUp],
            // `--only minimal` would print the redundant puzzles too, as they stand.
            Goal::Remove => &[Multiple, Unsolvable, GaveUp],
        }
    }

    fn accept(&self, dialect: &Dialect, _: Shape) -> anyhow::Result<()> {
        ensure!(!dialect.marks, "minimize removes givens, and cannot serve pencil marks");
        Ok(())
    }

    fn prepare(&self, state: &mut State, records: &Records<'_>, cancel: &Cancel) {
        let mut unique = records.iter().filter(|&it| verdict(it) == Status::Unique).peekable();
        let Some(shape) = unique.peek().map(|record| record.puzzle().shape) else { return };
        state.minimizer.take_if(|(served, _)| *served != shape);
        let (_, minimizer) = state.minimizer.get_or_insert_with(|| {
            let setup = Setup::new(self.search.engine, shape).expect("it has searched this shape");
            (shape, Minimizer::new(shape, setup, self.search.question.max_guesses, cancel))
        });
        state.results = minimizer.run(unique.map(|it| it.puzzle().givens), self.goal).into_iter();
    }

    fn answer(&self, state: &mut State, record: Record<'_>, reply: Reply<'_>) {
        if verdict(record) != Status::Unique {
            return reply.send(verdict(record).into());
        }
        match state.results.next().expect("each unique puzzle was prepared") {
            Minimized::Minimal(_) if self.goal == Goal::Report => {
                reply.send(Status::Minimal.into())
            }
            Minimized::Minimal(cells) => {
                reply.send(Answer::new(Status::Minimal, Value::Grid(&cells)))
            }
            Minimized::Redundant => reply.send(Status::Redundant.into()),
            Minimized::Unfinished => reply.send(Status::GaveUp.into()),
        }
    }
}
