//! `ninefold generate`.

use std::num::NonZeroU64;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use anyhow::{Context, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::rate::{RATING_COLUMNS, rating_values};
use crate::cli::run::output_path::name;
use crate::cli::run::{Identity, Job, Part, Sink, Sums};
use crate::cli::values::names;
use crate::cli::{Exit, PartArgs, RunArgs, SeedArgs};
use crate::engine::{Engine, ResolvedEngine};
use crate::grid::Shape;
use crate::input::{Alphabet, Inputs, Shard};
use crate::logic::Technique;
use crate::ops::Verdict;
use crate::ops::generate::{Difficulty, Effort, Generate, Generated, Recipe, Symmetry, Unmet};
use crate::ops::rate::Level;
use crate::output::{Format, Printer, ResultColumn, Value, ValueType};

/// Make new puzzles, each with one solution
///
/// A seed gives the same bytes on any machine and with any number of threads, and a longer run
/// begins with the shorter one. Other options give unrelated puzzles, even with the same seed.
/// Puzzles are minimal unless --clues or --symmetry asks otherwise.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold generate -n 1000000 --seed 1 -o puzzles.txt
  ninefold generate -n 10 --level hard --symmetry rotate180
  ninefold generate -n 100 --technique x-wing,xy-wing --format jsonl
  ninefold generate -n 50000 --clues 30-36 --format csv -o train.csv
  ninefold generate -n 100000000 --seed 1 --shard 3/16 -o part-3.txt")]
pub(crate) struct Args {
    /// The number of puzzles
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    #[command(flatten)]
    seed: SeedArgs,

    /// How to write each puzzle [default: line, or what the name given to -o asks for]
    #[arg(long, value_enum)]
    format: Option<GenerateFormat>,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    part: PartArgs,

    /// The height and width of a box
    #[arg(long = "box", value_name = "RxC", default_value = "3x3", help_heading = "Puzzles")]
    shape: Shape,

    /// The number of clues, or a range to spread evenly over; a puzzle that needs fewer gets extra ones
    #[arg(long, value_name = "MIN-MAX", value_parser = parse_clues, help_heading = "Puzzles")]
    clues: Option<RangeInclusive<usize>>,

    /// The symmetry of the clues' positions
    #[arg(long, value_parser = names::<Symmetry>(), default_value_t, help_heading = "Puzzles")]
    symmetry: Symmetry,

    /// The levels allowed, as `rate` gives them; for 9x9 only
    #[arg(long, value_name = "LEVEL,...", value_delimiter = ',', help_heading = "Puzzles")]
    #[arg(value_parser = names::<Level>())]
    level: Vec<Level>,

    /// The hardest steps allowed, as `rate` names them, or families of them; for 9x9 only
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', help_heading = "Puzzles")]
    #[arg(value_parser = Technique::families_and_names())]
    technique: Vec<String>,

    /// The score that `rate` gives, or a range; for 9x9 only
    #[arg(long, value_name = "MIN-MAX", value_parser = parse_scores, help_heading = "Puzzles")]
    score: Option<RangeInclusive<f64>>,

    /// The engine that searches; every engine gives the same puzzles
    #[arg(long, value_parser = names::<Engine>(), default_value_t, help_heading = "Search")]
    engine: Engine,

    /// Stop if N attempts at one puzzle all fail [default: 500000 for 9x9, fewer for other sizes]
    #[arg(long, value_name = "N", help_heading = "Search")]
    max_attempts: Option<NonZeroU64>,

    /// Stop if deciding on one clue takes more than N guesses [default: 200000]
    #[arg(long, value_name = "N", help_heading = "Search")]
    max_guesses: Option<u64>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum GenerateFormat {
    /// The puzzle alone, with dots for blanks
    Line,
    /// The puzzle, a comma, and its solution
    Pair,
    /// Columns: puzzle, solution, clues; and score, level, technique if a rating is asked for
    Csv,
    /// A JSON object a line, with the same keys as csv
    Jsonl,
    /// The puzzle alone, drawn
    Grid,
}

impl From<GenerateFormat> for Format {
    fn from(format: GenerateFormat) -> Format {
        match format {
            GenerateFormat::Line => Format::Line,
            GenerateFormat::Pair => Format::Pair,
            GenerateFormat::Csv => Format::Csv,
            GenerateFormat::Jsonl => Format::Jsonl,
            GenerateFormat::Grid => Format::Grid,
        }
    }
}

const COLUMNS: [ResultColumn; 3] = [
    ResultColumn::new("puzzle", ValueType::Grid),
    ResultColumn::new("solution", ValueType::Grid),
    ResultColumn::new("clues", ValueType::Integer),
];

fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    parse_range(text).ok_or("expected a number or a rising range, such as 30 or 24-28")
}

fn parse_scores(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    parse_range(text).ok_or("expected a score or a rising range, such as 4.4 or 4-5.5")
}

fn parse_range<T: FromStr + PartialOrd>(text: &str) -> Option<RangeInclusive<T>> {
    let (min, max) = text.split_once('-').unwrap_or((text, text));
    Some(min.parse().ok()?..=max.parse().ok()?).filter(|range| !range.is_empty())
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let shard = args.part.shard;
    let mut recipe = Recipe::new(args.shape, 0);
    recipe.clues = args.clues.clone();
    recipe.symmetry = args.symmetry;
    let techniques = Technique::named(&args.technique);
    recipe.difficulty = Difficulty { levels: args.level, techniques, scores: args.score };
    recipe.check().map_err(|unmet| anyhow!("there is no such puzzle: {unmet}"))?;
    if args.max_guesses.is_none() {
        recipe
            .check_usual_effort()
            .map_err(|unmet| anyhow!("{unmet} with --clues, or give --max-guesses"))?;
    }
    let engine = ResolvedEngine::new(args.engine, args.shape)?;
    let Range { start, end } = shard.map_or(0..args.count, |it| it.range(args.count));
    recipe.seed = args.seed.choose(&args.part)?;
    let usual = Effort::usual(args.shape);
    let effort = Effort {
        max_attempts: args.max_attempts.map_or(usual.max_attempts, u64::from),
        max_guesses: args.max_guesses.unwrap_or(usual.max_guesses),
    };

    let ratings = if recipe.difficulty.is_any() { &[][..] } else { &RATING_COLUMNS };
    let (columns, path) = ([&COLUMNS, ratings].concat(), args.run.destination());
    let printer = &Printer::of_rows(columns, args.format.map(Format::from), path)
        .with_context(|| name(path))?;
    let mut identity = Identity::new(printer.format);
    identity.set("seed", recipe.seed);
    ["engine", "max-attempts", "max-guesses"]
        .into_iter()
        .for_each(|option| identity.ignore(option));
    // A longer run begins with the shorter one, but under `--shard` the count says which puzzles.
    if shard.is_none() {
        identity.ignore("count");
    }

    let work = |sink: &mut Sink<'_, ClueSum>| {
        ensure!(
            sink.skip <= end - start,
            "there are only {} puzzles, and {} are to be passed over",
            end - start,
            sink.skip
        );
        let generate = Generate { recipe: &recipe, effort, engine, monitor: sink.monitor };
        let first = start + sink.skip;
        let replayed = if sink.replays() { start..first } else { first..first };
        sink.monitor.set_total(end - replayed.start);
        let has_header = replayed.start == start && shard.is_none_or(Shard::is_first);
        let opens_replay = !replayed.is_empty();
        write(&generate, replayed, printer, (has_header && opens_replay, true), sink)?;
        let written =
            write(&generate, first..end, printer, (has_header && !opens_replay, false), sink);
        written.map_err(|error| advise(error, first + sink.summary.written + 1))
    };
    let inputs = &Inputs::default();
    let job = Job {
        args: &args.run,
        part: &args.part,
        printer,
        identity,
        inputs,
        also_read: &[],
        is_brief: false,
    };
    job.run(&work, &|totals, &ClueSum(clues), findings| {
        let mean = clues as f64 / totals.records() as f64;
        findings.figure("clues_per_puzzle", mean);
        if mean.is_finite() {
            findings.row("clues", format!("{mean:.1} a puzzle"));
        }
        findings.seed(recipe.seed);
    })
}

/// Makes the puzzles with these indices, perhaps after a header. If they are replayed, the sink only
/// compares them with those of an earlier run.
fn write(
    generate: &Generate<'_>,
    indices: Range<u64>,
    printer: &Printer,
    (has_header, is_replayed): (bool, bool),
    sink: &mut Sink<'_, ClueSum>,
) -> anyhow::Result<()> {
    let (shape, has_checkpoints) = (generate.recipe.shape, sink.has_checkpoints());
    let alphabet = Alphabet::standard(shape.side());
    let print = |header: Vec<u8>, puzzles: Vec<Generated>| {
        let mut part = Part::<ClueSum>::default();
        let mut draft = printer.draft(shape, None, puzzles.len(), header);
        for generated in &puzzles {
            let clues = generated.clues() as u64;
            let mut row = vec![
                Value::Grid(&generated.puzzle),
                Value::Grid(&generated.solution),
                Value::Number(clues),
            ];
            if let Some(rating) = &generated.rating {
                row.extend(rating_values(rating));
            }
            printer.print_row(shape, &row, &alphabet, &mut draft);
            part.totals.count(Verdict::Done);
            part.sums.0 += clues;
        }
        part.skipped = is_replayed.then_some(puzzles.len() as u64);
        part.engine = Some(generate.engine);
        part.seal(draft, has_checkpoints.then(Default::default));
        part
    };
    if has_header {
        sink.write(Ok(print(printer.header(None), Vec::new())))?;
    }
    generate.run(indices, |puzzles| print(Vec::new(), puzzles), |part| sink.write(part).map(drop))
}

/// Says why the puzzle with this number, from 1, is not in the output.
fn advise(error: anyhow::Error, number: u64) -> anyhow::Error {
    let advice = match error.downcast_ref() {
        Some(Unmet::Attempts(_)) => "ask for less, or raise --max-attempts",
        Some(Unmet::Guesses { .. }) => "ask for more clues with --clues, or raise --max-guesses",
        _ => return error,
    };
    error.context(format!("puzzle {number} was not made ({advice})"))
}

/// The clues of all puzzles together.
#[derive(Default, Serialize, Deserialize)]
struct ClueSum(u64);

impl Sums for ClueSum {
    fn add(&mut self, more: ClueSum) {
        self.0 += more.0;
    }
}
