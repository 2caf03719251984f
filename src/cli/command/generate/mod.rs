//! `ninefold generate`.

mod deal;
mod print;

use std::num::NonZeroU64;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use indicatif::{HumanCount, HumanFloatCount};

use self::deal::{Made, Order};
use self::print::Style;
use crate::batch::{Inputs, Plan, Shard};
use crate::cli::output::Output;
use crate::cli::supervise::{is_closed_pipe, watch};
use crate::cli::{Exit, RunArgs, SeedArgs, resume, say, summary};
use crate::engine::{Engine, Setup};
use crate::grid::Shape;
use crate::job::generate::{Effort, Recipe, Symmetry, Unmet};
use crate::job::rate::Level;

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

    /// Write the summary to FILE as JSON
    #[arg(long, value_name = "FILE")]
    stats_json: Option<PathBuf>,

    /// Resume after N puzzles; with -o, continue FILE.partial
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    skip: u64,

    /// Make only the Kth of N equal parts of the puzzles, from 1
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    /// The height and width of a box
    #[arg(long = "box", value_name = "RxC", default_value = "3x3", help_heading = "Puzzles")]
    shape: Shape,

    /// The number of clues, or a range; a puzzle that could do with fewer is given more
    #[arg(long, value_name = "MIN-MAX", value_parser = parse_clues, help_heading = "Puzzles")]
    clues: Option<RangeInclusive<usize>>,

    /// The pattern of the clues
    #[arg(long, value_enum, default_value_t, help_heading = "Puzzles")]
    symmetry: Symmetry,

    /// The levels allowed, as `rate` gives them; for 9x9 only
    #[arg(long, value_name = "LEVEL,...", value_delimiter = ',', help_heading = "Puzzles")]
    level: Vec<Level>,

    /// How to search; every engine gives the same puzzles
    #[arg(long, value_enum, default_value_t, help_heading = "Search")]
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
    let started = Instant::now();
    let order = args.order()?;
    let (plan, part) = (Plan::new("puzzle", args.format.counted_as()), args.part());
    let stats = args.run.side_output("--stats-json", args.stats_json.as_deref(), &[])?;
    let keep = |partial: &Path| resume::resumable(partial, &plan, &part);
    let mut output = Output::open(args.run.destination(), &[], keep)?;
    let (made, signal) = watch(&args.run, |control| order.fill(&mut output, control))?;
    if made.error.as_ref().is_some_and(is_closed_pipe) {
        return Ok(signal.unwrap_or(Exit::Passed));
    }

    let covered = args.skip + made.puzzles;
    let resume_at = (made.error.is_some() || signal.is_some()).then_some(covered);
    match resume_at {
        None => output.complete()?,
        Some(covered) => resume::set_aside(&output, &plan, covered, made.bytes)?,
    }
    let figures = args.summarize(&order, &made, started.elapsed());
    let saved = stats.map_or(Ok(()), |stats| summary::save(figures, resume_at, stats));
    let exit = match (signal, made.error) {
        (Some(signal), _) => signal,
        (None, Some(error)) => complain(&error, order.indices.start + made.puzzles + 1),
        (None, None) => return saved.map(|()| Exit::Passed),
    };
    if signal.is_some() || made.puzzles > 0 {
        let seed = order.recipe.seed;
        say(&format!("ninefold: stopped early; continue with --seed {seed} --skip {covered}"));
    }
    Ok(exit)
}

/// Says why the puzzle with this number, from 1, is not in the output.
fn complain(error: &anyhow::Error, number: u64) -> Exit {
    let advice = match error.downcast_ref() {
        Some(Unmet::Attempts(_)) => "ask for less, or raise --max-attempts",
        Some(Unmet::Guesses { .. }) => "ask for more clues with --clues, or raise --max-guesses",
        _ => {
            say(&format!("ninefold: {error:#}"));
            return Exit::Error;
        }
    };
    say(&format!("ninefold: puzzle {number}: {error}; {advice}"));
    Exit::Failed
}

impl Args {
    fn order(&self) -> anyhow::Result<Order> {
        let mut recipe = Recipe::new(self.shape, 0);
        recipe.clues = self.clues.clone().unwrap_or(recipe.clues);
        (recipe.symmetry, recipe.levels) = (self.symmetry, self.level.clone());
        recipe.check().context("there is no such puzzle")?;
        let (setup, indices) = (Setup::new(self.engine, self.shape)?, self.indices()?);
        recipe.seed = self.seed.choose(self.skip > 0 || self.shard.is_some())?;
        let usual = Effort::usual(self.shape);
        let effort = Effort {
            max_attempts: self.max_attempts.map_or(usual.max_attempts, u64::from),
            max_guesses: self.max_guesses.unwrap_or(usual.max_guesses),
        };
        let has_header = self.skip == 0 && self.shard.is_none_or(Shard::is_first);
        Ok(Order { recipe, effort, setup, indices, style: self.format, has_header })
    }

    fn indices(&self) -> anyhow::Result<Range<u64>> {
        let Range { start, end } = self.shard.map_or(0..self.count, |it| it.range(self.count));
        ensure!(self.skip <= end - start, "--skip {}: there are only {}", self.skip, end - start);
        Ok(start + self.skip..end)
    }

    /// The part of the whole that this run makes, in the pipeline's terms.
    fn part(&self) -> Inputs {
        Inputs { shard: self.shard, skip: self.skip, ..Inputs::default() }
    }

    /// Prints the summary, and gives its figures for `--stats-json`.
    fn summarize(&self, order: &Order, made: &Made, time: Duration) -> serde_json::Value {
        let (puzzles, seed) = (made.puzzles, order.recipe.seed);
        let rate = puzzles as f64 / time.as_secs_f64();
        let clues = made.clues as f64 / puzzles as f64;
        if !self.run.quiet && puzzles > 0 {
            let noun = if puzzles == 1 { "puzzle" } else { "puzzles" };
            let (puzzles, rate) = (HumanCount(puzzles), HumanFloatCount(rate));
            let places = if rate.0 < 10.0 { 2 } else { 0 };
            say(&format!(
                "{puzzles} {noun} in {time:.1?}: {rate:.places$} a second, {clues:.1} clues on average, seed {seed}"
            ));
        }
        serde_json::json!({
            "puzzles": puzzles,
            "seed": seed,
            "clues_per_puzzle": clues,
            "seconds": time.as_secs_f64(),
            "puzzles_per_second": rate,
            "engine": order.setup.name(),
            "threads": self.run.thread_count(),
        })
    }
}
