//! `ninefold generate`.

mod printer;

use std::num::NonZeroU64;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use anyhow::{anyhow, ensure};

use self::printer::{Printer, Style, columns};
use crate::cli::run::{Aggregate, Figures, Part, Plan, Run, Totals};
use crate::cli::values::names;
use crate::cli::{Exit, PartArgs, RunArgs, SeedArgs};
use crate::engine::{Engine, ResolvedEngine};
use crate::grid::Shape;
use crate::input::{Inputs, Shard, Skip};
use crate::logic::Technique;
use crate::ops::generate::{Difficulty, Effort, Generate, Recipe, Symmetry, Unmet};
use crate::ops::rate::Level;
use crate::output::{ColumnType, Format};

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

    /// How to write each puzzle
    #[arg(long, value_enum, default_value_t)]
    format: Style,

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
    let engine = ResolvedEngine::new(args.engine, args.shape)?;
    let Range { start, end } = shard.map_or(0..args.count, |it| it.range(args.count));
    recipe.seed = args.seed.choose(&args.part)?;
    let usual = Effort::usual(args.shape);
    let effort = Effort {
        max_attempts: args.max_attempts.map_or(usual.max_attempts, u64::from),
        max_guesses: args.max_guesses.unwrap_or(usual.max_guesses),
    };

    let format = if args.format == Style::Csv { Format::Csv } else { Format::Line };
    // `-n` may change on resuming, since a longer run begins with the shorter one. It may not
    // change under `--shard`, where it decides which puzzles the shard has.
    const NEUTRAL: [&str; 4] = ["count", "engine", "max-attempts", "max-guesses"];
    let neutral_options = &NEUTRAL[usize::from(shard.is_some())..];
    let plan = Plan {
        seed: Some(recipe.seed),
        neutral_options,
        is_sourceless: true,
        extras: columns(!recipe.difficulty.is_any()),
        ..Plan::new("puzzle", format, &[]).answering(ColumnType::Grid)
    };
    let plan = &plan.writing(args.run.destination())?;
    let (inputs, aggregate) = (&Inputs { shard, ..Inputs::default() }, &Clues);
    let (printer, part) = (Printer { style: args.format, shape: args.shape, plan }, &args.part);
    Run { args: &args.run, part, plan, inputs, also_read: &[], aggregate, is_brief: false }.live(
        |Skip { records: skip, .. }, sink| {
            ensure!(skip <= end - start, "--skip {skip}: there are only {}", end - start);
            let (monitor, first) = (sink.monitor, start + skip);
            monitor.set_total(end - first);
            let opening = printer.opening(skip == 0 && shard.is_none_or(Shard::is_first));
            sink.write(Ok(Part { engine: Some(engine), ..opening }))?;
            let generate = Generate { recipe: &recipe, effort, engine, cancel: &monitor.cancel };
            let print = |puzzles| printer.print(puzzles);
            let result = generate.run(first..end, print, |part| sink.write(part).map(drop));
            result.map_err(|error| advise(error, first + sink.summary.totals.records() + 1))
        },
    )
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

/// Reports the mean number of clues, from the total that the printer keeps in sum 0.
struct Clues;

impl Aggregate for Clues {
    fn figures(&self, totals: &Totals) -> Figures {
        vec![("clues_per_puzzle", (totals.sum(0) as f64 / totals.records() as f64).into())]
    }
}
