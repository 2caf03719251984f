//! `ninefold rate`.

use std::cmp::Ordering;

use anyhow::ensure;
use strum::VariantNames;

use crate::cli::run::{Aggregate, Figures, Only, Plan, Presenter, Reply, Totals};
use crate::cli::values::names;
use crate::cli::{Exit, SearchArgs};
use crate::engine::Question;
use crate::logic::explainer::ExplainerRating;
use crate::logic::{Bounds, Score, Technique};
use crate::ops::Verdict::{GaveUp, Multiple, Rated, Unsolvable};
use crate::ops::rate::{Level, Rate, RateDepth, RateExplainer, Rating, Scale, Side};
use crate::output::ColumnType::{Float, Integer, Text};
use crate::output::{Answer, ColumnType, Value};

/// Rate how hard each puzzle is
///
/// On ninefold's own scale, scores run from 1.0 to 12.0, and the levels are easy, medium, hard,
/// expert and extreme. On that scale, --only also takes a level, or the technique or family of the
/// hardest step. The csv and jsonl formats have a column for each figure. Only 9x9 puzzles with
/// exactly one solution are rated.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold rate puzzles.txt
  ninefold rate --only hard,expert sudoku.csv -o hard.csv
  ninefold rate --scale explainer --format csv puzzles.txt
  ninefold rate --scale depth --at-least 3 puzzles.txt")]
pub(crate) struct Args {
    /// The scale to rate on
    #[arg(long, value_parser = names::<Scale>(), default_value_t)]
    scale: Scale,

    /// Print the header and the source records whose score, ER or depth is X or more
    #[arg(long, value_name = "X", value_parser = figure, conflicts_with_all = ["format", "only"])]
    #[arg(allow_negative_numbers = true)]
    at_least: Option<f64>,

    /// Print the header and the source records whose score, ER or depth is X or less
    #[arg(long, value_name = "X", value_parser = figure, conflicts_with_all = ["format", "only"])]
    #[arg(allow_negative_numbers = true)]
    at_most: Option<f64>,

    #[command(flatten)]
    shared: SearchArgs,
}

/// The rows of the summary's histogram. The last row also counts everything higher.
const ER_CLASSES: [&str; 11] = [
    "0-1.9", "2-2.9", "3-3.9", "4-4.9", "5-5.9", "6-6.9", "7-7.9", "8-8.9", "9-9.9", "10-10.9",
    "11+",
];
const DEPTH_CLASSES: [&str; 5] = ["0", "1", "2", "3", "4+"];
const SIDE_CLASSES: [&str; 3] = ["below", "within", "above"];

fn figure(text: &str) -> Result<f64, &'static str> {
    let figure = text.trim().parse().ok().filter(|figure| (0.0..=20.0).contains(figure));
    figure.ok_or("expected a number from 0 to 20, such as 7.5")
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { scale, ref shared, .. } = args;
    let (batch, search) = (&shared.batch, shared.search(Question::CHECK));
    let plan = |name, columns: &[(&str, ColumnType)], classes: &[&'static str]| Plan {
        extras: columns.iter().map(|&(name, column_type)| (name.into(), column_type)).collect(),
        classes: classes.to_vec(),
        ..Plan::new(name, shared.format.format, &[Rated, Multiple, Unsolvable, GaveUp])
    };
    if let Some(bounds) = args.bounds()? {
        let only = Some(Only::class(side_class(Ordering::Equal)));
        let plan = Plan { only, ..plan("rating", &[], &SIDE_CLASSES) };
        return batch.run(plan, &Side { search, scale, bounds }, &scale);
    }
    match scale {
        Scale::Own => {
            let mut columns =
                vec![("score", Float), ("level", Text), ("technique", Text), ("scale", Integer)];
            columns.extend(Technique::all().map(|it| (it.name(), Integer)));
            let tags = Technique::families_and_names();
            let plan = Plan { tags, ..plan("rating", &columns, Level::VARIANTS) };
            batch.run(plan, &Rate(search), &scale)
        }
        Scale::Explainer => {
            let plan = plan("rating", &[("er", Float), ("ep", Float), ("ed", Float)], &ER_CLASSES);
            batch.run(plan, &RateExplainer(search), &scale)
        }
        Scale::Depth => {
            let plan = plan("depth", &[("depth", Integer)], &DEPTH_CLASSES);
            batch.run(plan.answering(Integer), &RateDepth(search), &scale)
        }
    }
}

impl Args {
    /// `--at-least` and `--at-most`, rounded inward to figures that the scale has.
    fn bounds(&self) -> anyhow::Result<Option<Bounds>> {
        let step = if self.scale == Scale::Depth { 10 } else { 1 };
        let scores = || (0..=u8::MAX).step_by(step).map(Score);
        let lowest = self.at_least.and_then(|x| scores().find(|&it| f64::from(it) >= x));
        let highest = self.at_most.and_then(|x| scores().rfind(|&it| f64::from(it) <= x));
        let bounds =
            Bounds { lowest: lowest.unwrap_or(Score(0)), highest: highest.unwrap_or(Score::MAX) };
        ensure!(bounds.lowest <= bounds.highest, "no rating lies between --at-least and --at-most");
        Ok(lowest.or(highest).map(|_| bounds))
    }
}

impl Presenter<Rate> for Scale {
    fn present(&self, rating: Rating, reply: Reply<'_>) {
        let mut extras = vec![
            Value::Tenths(rating.tenths().into()),
            Value::Text(rating.level().name()),
            Value::Text(rating.technique()),
            Value::Number(Rating::SCALE.into()),
        ];
        extras.extend(rating.counts().map(|(_, count)| Value::Number(count as u64)));
        let tags = rating.hardest().map(|hardest| [hardest.name(), hardest.family()]);
        let (text, class) = (rating.to_string(), rating.level() as usize);
        reply
            .send_tagged(rated(Value::Text(&text), class, &extras), tags.as_slice().as_flattened());
    }
}

impl Presenter<RateExplainer> for Scale {
    fn present(&self, rating: ExplainerRating, reply: Reply<'_>) {
        let extras = [rating.er, rating.ep, rating.ed].map(|score| Value::Tenths(score.0.into()));
        let class = usize::from(rating.er.0 / 10).clamp(1, ER_CLASSES.len()) - 1;
        reply.send(rated(Value::Text(&rating.to_string()), class, &extras));
    }
}

impl Presenter<RateDepth> for Scale {
    fn present(&self, depth: u8, reply: Reply<'_>) {
        let value = Value::Number(depth.into());
        reply.send(rated(value, usize::from(depth).min(DEPTH_CLASSES.len() - 1), &[value]));
    }
}

impl Presenter<Side> for Scale {
    fn present(&self, side: Ordering, reply: Reply<'_>) {
        reply.send(rated(Value::None, side_class(side), &[]));
    }
}

impl Aggregate for Scale {
    fn figures(&self, _: &Totals) -> Figures {
        match self {
            Scale::Own => vec![("scale", Rating::SCALE.into())],
            other => vec![("scale", other.to_string().into())],
        }
    }
}

fn rated<'a>(value: Value<'a>, class: usize, extras: &'a [Value<'a>]) -> Answer<'a> {
    Answer { verdict: Rated, value, class: Some(class), extras }
}

fn side_class(side: Ordering) -> usize {
    (side as isize + 1) as usize
}
