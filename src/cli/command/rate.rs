//! `ninefold rate`.

use std::cmp::Ordering;

use anyhow::ensure;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use crate::cli::run::{Command, Findings, Reply, Sums, Totals};
use crate::cli::values::names;
use crate::cli::{Exit, SearchArgs};
use crate::engine::Question;
use crate::logic::explainer::ExplainerRating;
use crate::logic::{Bounds, Score, Technique};
use crate::ops::Operation;
use crate::ops::Verdict::{self, GaveUp, Multiple, Rated, Unsolvable};
use crate::ops::rate::{Level, Rate, RateDepth, RateExplainer, Rating, Scale, Side};
use crate::output::ValueType::{Float, Integer, Status, Text};
use crate::output::{Answer, ResultColumn, Schema, Value};

/// Rate how hard each puzzle is
///
/// On ninefold's own scale, scores run from 1.0 to 12.0, and the levels are easy, medium, hard,
/// expert and extreme. On that scale, --only also takes a level, or the technique or family of the
/// hardest step. Only 9x9 puzzles with exactly one solution are rated.
///
/// After their usual columns, csv and jsonl have score, level, technique and scale, and then a column
/// for each technique, with the number of its steps. On Explainer's scale they have er, ep and ed, and
/// by depth, depth. --format keep adds the first three of these after the rating.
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

/// The columns that sum up a rating on ninefold's own scale.
pub(super) const RATING_COLUMNS: [ResultColumn; 3] = [
    ResultColumn::new("score", Float),
    ResultColumn::new("level", Text),
    ResultColumn::new("technique", Text),
];

/// The values of those columns.
pub(super) fn rating_values(rating: &Rating) -> [Value<'static>; 3] {
    [
        Value::Tenths(rating.tenths().into()),
        Value::Word(rating.level().name()),
        Value::Word(rating.technique()),
    ]
}

fn figure(text: &str) -> Result<f64, &'static str> {
    let figure = text.trim().parse().ok().filter(|figure| (0.0..=20.0).contains(figure));
    figure.ok_or("expected a number from 0 to 20, such as 7.5")
}

pub(crate) fn run(mut args: Args) -> anyhow::Result<Exit> {
    let (scale, search) = (args.scale, args.shared.search(Question::CHECK));
    if let Some(bounds) = args.bounds()? {
        args.shared.batch.only = vec!["within".into()];
        return args.shared.run(&RateCommand(Side { search, scale, bounds }, scale));
    }
    match scale {
        Scale::Own => args.shared.run(&RateCommand(Rate(search), scale)),
        Scale::Explainer => args.shared.run(&RateCommand(RateExplainer(search), scale)),
        Scale::Depth => args.shared.run(&RateCommand(RateDepth(search), scale)),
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

/// An operation that rates, with the classes that the summary counts its ratings in.
trait Rater: Operation {
    const CLASSES: &[&str];

    fn schema() -> Schema;

    /// More words that `--only` takes.
    fn tags() -> Vec<&'static str> {
        Vec::new()
    }

    /// Gives `send` the rating's class, its tags, and its answer.
    fn describe(rating: Self::Output<'_>, send: impl FnOnce(usize, &[&str], Answer<'_>));
}

impl Rater for Rate {
    const CLASSES: &[&str] = Level::VARIANTS;

    fn schema() -> Schema {
        let mut extras = RATING_COLUMNS.to_vec();
        extras.push(ResultColumn::new("scale", Integer));
        extras.extend(Technique::all().map(|it| ResultColumn::new(it.name(), Integer)));
        Schema { extras, kept_extras: RATING_COLUMNS.len(), ..Schema::new("rating", Text) }
    }

    fn tags() -> Vec<&'static str> {
        Technique::families_and_names()
    }

    fn describe(rating: Rating, send: impl FnOnce(usize, &[&str], Answer<'_>)) {
        let mut extras = rating_values(&rating).to_vec();
        extras.push(Value::Number(Rating::SCALE.into()));
        extras.extend(rating.counts().map(|(_, count)| Value::Number(count as u64)));
        let tags = rating.hardest().map(|hardest| [hardest.name(), hardest.family()]);
        let text = rating.to_string();
        send(
            rating.level() as usize,
            tags.as_slice().as_flattened(),
            rated(Value::Text(&text), &extras),
        );
    }
}

impl Rater for RateExplainer {
    const CLASSES: &[&str] = &[
        "0-1.9", "2-2.9", "3-3.9", "4-4.9", "5-5.9", "6-6.9", "7-7.9", "8-8.9", "9-9.9", "10-10.9",
        "11+",
    ];

    fn schema() -> Schema {
        let extras = ["er", "ep", "ed"].map(|name| ResultColumn::new(name, Float)).to_vec();
        Schema { kept_extras: extras.len(), extras, ..Schema::new("rating", Text) }
    }

    fn describe(rating: ExplainerRating, send: impl FnOnce(usize, &[&str], Answer<'_>)) {
        let extras = [rating.er, rating.ep, rating.ed].map(|score| Value::Tenths(score.0.into()));
        let class = usize::from(rating.er.0 / 10).clamp(1, Self::CLASSES.len()) - 1;
        send(class, &[], rated(Value::Text(&rating.to_string()), &extras));
    }
}

impl Rater for RateDepth {
    const CLASSES: &[&str] = &["0", "1", "2", "3", "4+"];

    fn schema() -> Schema {
        Schema {
            extras: vec![ResultColumn::new("depth", Integer)],
            ..Schema::new("depth", Integer)
        }
    }

    fn describe(depth: u8, send: impl FnOnce(usize, &[&str], Answer<'_>)) {
        let value = Value::Number(depth.into());
        send(usize::from(depth).min(Self::CLASSES.len() - 1), &[], rated(value, &[value]));
    }
}

impl Rater for Side {
    const CLASSES: &[&str] = &["below", "within", "above"];

    fn schema() -> Schema {
        Schema::new("rating", Status)
    }

    fn describe(side: Ordering, send: impl FnOnce(usize, &[&str], Answer<'_>)) {
        send((side as isize + 1) as usize, &[], Rated.into());
    }
}

fn rated<'a>(value: Value<'a>, extras: &'a [Value<'a>]) -> Answer<'a> {
    Answer { verdict: Rated, value, extras }
}

struct RateCommand<R>(R, Scale);

/// The number of puzzles in each class. Those left off the end are 0.
#[derive(Default, Serialize, Deserialize)]
struct Histogram(Vec<u64>);

impl Histogram {
    fn count(&mut self, class: usize, puzzles: u64) {
        self.0.resize(self.0.len().max(class + 1), 0);
        self.0[class] += puzzles;
    }
}

impl Sums for Histogram {
    fn add(&mut self, more: Histogram) {
        more.0.into_iter().enumerate().for_each(|(class, puzzles)| self.count(class, puzzles));
    }
}

impl<R: Rater> Command for RateCommand<R> {
    type Operation = R;
    type Sums = Histogram;

    fn operation(&self) -> &R {
        &self.0
    }

    fn schema(&self) -> Schema {
        R::schema()
    }

    fn verdicts(&self) -> &[Verdict] {
        &[Rated, Multiple, Unsolvable, GaveUp]
    }

    fn classes(&self) -> Vec<&'static str> {
        [R::CLASSES, &R::tags()].concat()
    }

    fn present(&self, rating: R::Output<'_>, mut reply: Reply<'_, Histogram>) {
        R::describe(rating, |class, tags, answer| {
            reply.sums().count(class, 1);
            reply.classify(&[R::CLASSES[class]]);
            reply.classify(tags);
            reply.send(answer);
        });
    }

    fn conclude(&self, _: &Totals, histogram: &Histogram, findings: &mut Findings) {
        findings.histogram(R::CLASSES, &histogram.0);
        let (figure, words) = match self.1 {
            Scale::Own => {
                (Rating::SCALE.into(), format!("ninefold's own scale, version {}", Rating::SCALE))
            }
            Scale::Explainer => (self.1.to_string().into(), "Sudoku Explainer's rating".into()),
            Scale::Depth => {
                (serde_json::Value::from(self.1.to_string()), "trial-and-error depth".into())
            }
        };
        findings.figure("scale", figure);
        findings.row("rated by", words);
    }
}
