//! What the commands that search each puzzle share, and the job of `solve`, `check` and `count`.

use std::num::NonZeroU64;

use super::{BatchArgs, Exit, FormatArgs};
use crate::batch::{Job, Plan, Reply, Search, SecondOpinion};
use crate::engine::{End, Engine, Question};
use crate::format::{Answer, Record, Value};
use crate::job::solve::Ask;
use crate::job::status::Status;

// As in `options`, a doc comment here would become a command's help.
#[derive(Debug, clap::Args)]
pub(crate) struct AskArgs {
    #[command(flatten)]
    format: FormatArgs,

    #[command(flatten)]
    pub batch: BatchArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Debug, clap::Args)]
struct EngineArgs {
    /// How to search
    #[arg(long, value_enum, default_value_t, help_heading = "Search")]
    engine: Engine,

    /// Give up on a puzzle rather than make more than N guesses
    #[arg(long, value_name = "N", help_heading = "Search")]
    max_guesses: Option<u64>,

    /// Ask a second engine too, and exit 3 if they disagree [default: backtrack]
    #[arg(long, value_name = "ENGINE", help_heading = "Search", hide_possible_values = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "backtrack")]
    cross_check: Option<Engine>,

    /// Cross-check one record in N
    #[arg(long, value_name = "N", help_heading = "Search")]
    cross_check_every: Option<NonZeroU64>,
}

impl AskArgs {
    /// The search for `question`, within the user's budget.
    pub fn search(&self, question: Question) -> Search {
        let EngineArgs { engine, max_guesses, cross_check, cross_check_every } = self.engine;
        let second = cross_check.or(cross_check_every.map(|_| Engine::Backtrack));
        let every = cross_check_every.unwrap_or(NonZeroU64::MIN);
        Search {
            engine,
            question: Question { max_guesses: max_guesses.unwrap_or(u64::MAX), ..question },
            cross_check: second.map(|engine| SecondOpinion { engine, every }),
        }
    }

    /// `name` is what the answer is called.
    pub fn plan(&self, name: &'static str, search: Search) -> Plan {
        Plan { search: Some(search), ..Plan::new(name, self.format.format) }
    }

    /// Runs a command whose answer is the outcome of the search itself.
    pub fn run(&self, name: &'static str, ask: Ask) -> anyhow::Result<Exit> {
        self.batch.run(&self.plan(name, self.search(ask.question())), &ask)
    }
}

impl Job for Ask {
    type State = ();

    fn statuses(&self) -> &[Status] {
        use Status::*;
        match self {
            Ask::Solve => &[Solved, Unsolvable, GaveUp],
            Ask::SolveUnique => &[Solved, Multiple, Unsolvable, GaveUp],
            Ask::Check => &[Unique, Multiple, Unsolvable, GaveUp],
            Ask::Count { .. } => &[Counted, GaveUp],
        }
    }

    #[inline]
    fn answer(&self, _: &mut (), record: Record<'_>, reply: Reply<'_>) {
        let outcome = record.outcome().unwrap_or_default();
        let status = self.status(outcome);
        // Each call is inlined and knows its kind of value, which saves a jump for each record.
        match status {
            Status::Solved => reply.send(Answer::new(status, Value::Grid(record.solution()))),
            Status::Counted if outcome.end == End::Limit => {
                reply.send(Answer::new(status, Value::AtLeast(outcome.solutions)));
            }
            Status::Counted => reply.send(Answer::new(status, Value::Number(outcome.solutions))),
            _ => reply.send(status.into()),
        }
    }
}
