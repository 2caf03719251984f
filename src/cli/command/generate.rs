//! `ninefold generate`.

use std::num::NonZeroU64;
use std::ops::{Range, RangeInclusive};

use anyhow::{anyhow, ensure};

use crate::cli::run::{Aggregate, Figures, Part, Plan, Run, Totals};
use crate::cli::values::names;
use crate::cli::{Exit, PartArgs, RunArgs, SeedArgs};
use crate::engine::{Engine, ResolvedEngine};
use crate::grid::Shape;
use crate::input::{Alphabet, Inputs, Shard, Skip};
use crate::ops::Verdict;
use crate::ops::generate::{Effort, Generate, Generated, Recipe, Symmetry, Unmet};
use crate::ops::rate::Level;
use crate::output::{Cell, ColumnType, Encoding, Format, Origin, RowWriter};

/// Make new puzzles, each with one solution
///
/// A seed gives the same bytes on any machine and with any number of threads, and a longer run
/// begins with the shorter one. Puzzles are minimal unless --clues or --symmetry asks otherwise.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold generate -n 1000000 --seed 1 -o puzzles.txt
  ninefold generate -n 10 --level hard --symmetry rotate180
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

    /// The number of clues, or a range; a puzzle that could do with fewer is given more
    #[arg(long, value_name = "MIN-MAX", value_parser = parse_clues, help_heading = "Puzzles")]
    clues: Option<RangeInclusive<usize>>,

    /// The pattern of the clues
    #[arg(long, value_parser = names::<Symmetry>(), default_value_t, help_heading = "Puzzles")]
    symmetry: Symmetry,

    /// The levels allowed, as `rate` gives them; for 9x9 only
    #[arg(long, value_name = "LEVEL,...", value_delimiter = ',', help_heading = "Puzzles")]
    #[arg(value_parser = names::<Level>())]
    level: Vec<Level>,

    /// How to search; every engine gives the same puzzles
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
    let (min, max) = text.split_once('-').unwrap_or((text, text));
    match (min.parse(), max.parse()) {
        (Ok(min), Ok(max)) if min <= max => Ok(min..=max),
        _ => Err("expected a number or a rising range, such as 30 or 24-28"),
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let shard = args.part.shard;
    let mut recipe = Recipe::new(args.shape, 0);
    recipe.clues = args.clues.clone().unwrap_or(recipe.clues);
    (recipe.symmetry, recipe.levels) = (args.symmetry, args.level.clone());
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
    // A longer run begins with the shorter one, but its shards lie elsewhere.
    const NEUTRAL: [&str; 4] = ["count", "engine", "max-attempts", "max-guesses"];
    let neutral_options = &NEUTRAL[usize::from(shard.is_some())..];
    let plan = Plan {
        seed: Some(recipe.seed),
        neutral_options,
        is_sourceless: true,
        extras: vec![("puzzle".into(), ColumnType::Grid), ("solution".into(), ColumnType::Grid)],
        ..Plan::new("puzzle", format, &[]).answering(ColumnType::Grid)
    };
    let plan = &plan.writing(args.run.destination())?;
    let (inputs, aggregate) = (&Inputs { shard, ..Inputs::default() }, &Clues);
    let (style, part) = (args.format, &args.part);
    Run { args: &args.run, part, plan, inputs, also_read: &[], aggregate, is_brief: false }.live(
        |Skip { records: skip, .. }, sink| {
            ensure!(skip <= end - start, "--skip {skip}: there are only {}", end - start);
            let (monitor, first) = (sink.monitor, start + skip);
            monitor.set_total(end - first);
            let has_header = plan.encoding.is_text()
                && style == Style::Csv
                && skip == 0
                && shard.is_none_or(Shard::is_first);
            let text = if has_header { b"puzzle,solution\n".into() } else { Vec::new() };
            sink.write(Ok(Part {
                text,
                engine: Some(engine),
                origin: Some(origin(args.shape)),
                ..Part::default()
            }))?;
            let generate = Generate { recipe: &recipe, effort, engine, cancel: &monitor.cancel };
            let print = |puzzles| style.print(puzzles, args.shape, plan.encoding);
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

/// Its one sum is the number of clues.
struct Clues;

impl Aggregate for Clues {
    fn figures(&self, totals: &Totals) -> Figures {
        vec![("clues_per_puzzle", (totals.sum(0) as f64 / totals.records() as f64).into())]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// The puzzle alone, with dots for blanks
    #[default]
    Line,
    /// The puzzle, a comma, and its solution
    Pair,
    /// As pair, under the header `puzzle,solution`
    Csv,
    /// A JSON object a line, with the keys `puzzle` and `solution`
    Jsonl,
}

impl Style {
    fn print(self, puzzles: Vec<Generated>, shape: Shape, encoding: Encoding) -> Part {
        let (before, between, after) = match self {
            Style::Line => ("", None, "\n"),
            Style::Pair | Style::Csv => ("", Some(","), "\n"),
            Style::Jsonl => ("{\"puzzle\":\"", Some("\",\"solution\":\""), "\"}\n"),
        };
        let (alphabet, mut part) = (Alphabet::standard(shape.side()), Part::default());
        for generated in puzzles {
            part.totals.count(Verdict::Ok, None);
            part.totals.add_to_sum(0, generated.clues() as u64);
            if !encoding.is_text() {
                print_typed(&generated, &alphabet, encoding, &mut part.text);
                continue;
            }
            part.text.extend_from_slice(before.as_bytes());
            alphabet.encode(&generated.puzzle, &mut part.text);
            if let Some(between) = between {
                part.text.extend_from_slice(between.as_bytes());
                alphabet.encode(&generated.solution, &mut part.text);
            }
            part.text.extend_from_slice(after.as_bytes());
        }
        Part { origin: Some(origin(shape)), ..part }
    }
}

/// An array has the puzzles alone, and Parquet has the columns of csv.
fn print_typed(generated: &Generated, alphabet: &Alphabet, encoding: Encoding, out: &mut Vec<u8>) {
    if encoding == Encoding::Npy {
        return out.extend_from_slice(&generated.puzzle);
    }
    let mut row = RowWriter(out);
    for grid in [&generated.puzzle, &generated.solution] {
        let mut text = Vec::new();
        alphabet.encode(grid, &mut text);
        row.push(Cell::Text(&text));
    }
}

fn origin(shape: Shape) -> Origin {
    Origin { shape, file: None, rows: None }
}
