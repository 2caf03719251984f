//! `ninefold rate`.

use anyhow::ensure;
use clap::ValueEnum;

use crate::batch::{Job, Plan, Reply, Totals};
use crate::cli::{AskArgs, Exit};
use crate::engine::Question;
use crate::format::{Answer, Dialect, Record, Value};
use crate::grid::Shape;
use crate::job::rate::{Level, Rating, rate};
use crate::job::solve::Ask;
use crate::job::status::Status;
use crate::logic::Technique;

/// Rate each puzzle by the hardest technique that it needs
///
/// The answer is SCORE LEVEL TECHNIQUE. Scores run from 1.0 to 12.0 on ninefold's own scale. The
/// levels are easy, medium, hard, expert and extreme, and --only takes them as well as statuses.
/// csv and jsonl add the number of steps of each technique. Only 9x9 puzzles with exactly one
/// solution are rated.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold rate puzzles.txt
  ninefold rate --only hard,expert sudoku.csv -o hard.csv
  ninefold rate --format csv puzzles.txt")]
pub(crate) struct Args {
    #[command(flatten)]
    shared: AskArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let search = args.shared.search(Question::CHECK);
    let columns = ["score", "level", "technique", "scale"].into_iter();
    let plan = Plan {
        extras: columns.chain(Technique::all().map(Technique::name)).map(String::from).collect(),
        classes: Level::value_variants().iter().map(|level| level.name()).collect(),
        ..args.shared.plan("rating", search)
    };
    args.shared.batch.run(&plan, &Rate)
}

pub(super) fn require_classic(shape: Shape) -> anyhow::Result<()> {
    ensure!(
        shape == Shape::CLASSIC,
        "the techniques serve only 9x9 puzzles with 3x3 boxes, not {0}x{0} with {shape} boxes",
        shape.side()
    );
    Ok(())
}

struct Rate;

impl Job for Rate {
    type State = ();

    fn statuses(&self) -> &[Status] {
        &[Status::Rated, Status::Multiple, Status::Unsolvable, Status::GaveUp]
    }

    fn accept(&self, _: &Dialect, shape: Shape) -> anyhow::Result<()> {
        require_classic(shape)
    }

    fn answer(&self, _: &mut (), record: Record<'_>, reply: Reply<'_>) {
        let verdict = Ask::Check.status(record.outcome().unwrap_or_default());
        if verdict != Status::Unique {
            return reply.send(verdict.into());
        }
        let rating = rate(record.puzzle());
        let mut extras = vec![
            Value::Tenths(rating.tenths().into()),
            Value::Text(rating.level().name()),
            Value::Text(rating.technique()),
            Value::Number(Rating::SCALE.into()),
        ];
        extras.extend(rating.counts().map(|(_, count)| Value::Number(count as u64)));
        reply.send(Answer {
            status: Status::Rated,
            value: Value::Text(&rating.to_string()),
            class: Some(rating.level() as usize),
            extras: &extras,
        });
    }

    fn figures(&self, _: &Totals) -> Vec<(&'static str, serde_json::Value)> {
        vec![("scale", Rating::SCALE.into())]
    }
}
