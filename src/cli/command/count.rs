//! `ninefold count`.

use crate::cli::run::{Command, Reply};
use crate::cli::values::limit;
use crate::cli::{Exit, SearchArgs};
use crate::engine::{End, Outcome, Question};
use crate::ops::{Count, Verdict};
use crate::output::{Answer, Schema, Value, ValueType};

/// Count the solutions of each puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold count puzzles.txt
  ninefold count --limit 0 ................")]
pub(crate) struct Args {
    /// Stop at N solutions and print `N+`; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = limit)]
    limit: u64,

    #[command(flatten)]
    shared: SearchArgs,
}

pub(crate) fn run(Args { limit, shared }: Args) -> anyhow::Result<Exit> {
    shared.run(&CountCommand(Count(shared.search(Question::count(limit)))))
}

struct CountCommand(Count);

impl Command for CountCommand {
    type Operation = Count;
    type Sums = ();

    fn operation(&self) -> &Count {
        &self.0
    }

    fn schema(&self) -> Schema {
        Schema::new("count", ValueType::Count)
    }

    fn verdicts(&self) -> &[Verdict] {
        &[Verdict::Counted, Verdict::GaveUp]
    }

    fn present(&self, Outcome { solutions, end, .. }: Outcome, reply: Reply<'_, ()>) {
        let count = if end == End::Limit { Value::AtLeast } else { Value::Number };
        reply.send(Answer::new(Verdict::Counted, count(solutions)));
    }
}
