//! `ninefold rate`.

use strum::VariantNames;

use crate::cli::run::{Aggregate, Figures, Plan, Presenter, Reply, Totals};
use crate::cli::{Exit, SearchArgs};
use crate::engine::Question;
use crate::logic::Technique;
use crate::ops::Verdict::{GaveUp, Multiple, Rated, Unsolvable};
use crate::ops::rate::{Level, Rate, Rating};
use crate::output::{Answer, Value};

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
    shared: SearchArgs,
}

pub(crate) fn run(Args { shared }: Args) -> anyhow::Result<Exit> {
    let columns = ["score", "level", "technique", "scale"].into_iter();
    let plan = Plan {
        extras: columns.chain(Technique::all().map(Technique::name)).map(String::from).collect(),
        classes: Level::VARIANTS.to_vec(),
        ..Plan::new("rating", shared.format.format, &[Rated, Multiple, Unsolvable, GaveUp])
    };
    shared.batch.run(plan, &Rate(shared.search(Question::CHECK)), &OwnScale)
}

struct OwnScale;

impl Presenter<Rate> for OwnScale {
    fn present(&self, rating: Rating, reply: Reply<'_>) {
        let mut extras = vec![
            Value::Tenths(rating.tenths().into()),
            Value::Text(rating.level().name()),
            Value::Text(rating.technique()),
            Value::Number(Rating::SCALE.into()),
        ];
        extras.extend(rating.counts().map(|(_, count)| Value::Number(count as u64)));
        reply.send(Answer {
            verdict: Rated,
            value: Value::Text(&rating.to_string()),
            class: Some(rating.level() as usize),
            extras: &extras,
        });
    }
}

impl Aggregate for OwnScale {
    fn figures(&self, _: &Totals) -> Figures {
        vec![("scale", Rating::SCALE.into())]
    }
}
