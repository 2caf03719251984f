//! `ninefold bench`: the speed of ninefold or another solver, against a baseline or a rival.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use clap::builder::{NonEmptyStringValueParser, RangedU64ValueParser};

use crate::bench::render::{self, Document, Render, ReportFormat};
use crate::bench::{
    self, Baseline, CannotCount, Conclusion, MIN_RUNS, Meter, Program, Repeats, Set, Settings,
    SubjectFailed, Tolerance, Trend, WrongAnswer,
};
use crate::cli::exit::is_closed_pipe;
use crate::cli::options::thread_counts;
use crate::cli::run::output_file::Output;
use crate::cli::run::output_path::{self, STDOUT};
use crate::cli::run::watch;
use crate::cli::values::names;
use crate::cli::{Exit, InputArgs, RunArgs, say};
use crate::engine::{Engine, Question};
use crate::parallel::Monitor;

const FILES: &str = "A set of puzzles in each file; `-` is standard input [default: built-in sets]";

const EXAMPLES: &str = "\
Examples:
  ninefold bench --html report.html
  ninefold bench puzzles.txt --vs './solver {}'
  ninefold bench puzzles.txt --subject './new {}' --vs './old {}' --min-ratio 0.9
  ninefold bench puzzles.txt --subject './solver {}' --instructions --save v1.json
  ninefold bench puzzles.txt --subject './solver {}' --instructions --baseline v1.json
  ninefold bench --trend v1.json v2.json --html trend.html

Exit status: 0 if every gate passed, 1 if one failed, 4 if none failed but one could not be judged, \
3 if the subject was wrong, crashed or timed out, 2 for any other error.";

/// The options with which whole processes are measured.
const PROCESSES: [&str; 3] = ["vs", "subject", "instructions"];
/// The options, and groups of them, that `--trend` refuses because it measures nothing.
const MEASURING: [&str; 11] = [
    "InputArgs",
    "TimingArgs",
    "RaceArgs",
    "question",
    "engine",
    "threads",
    "max_guesses",
    "shuffle",
    "save",
    "label",
    "baseline",
];

/// Measure ninefold or your own solver, and compare it with a baseline or a rival
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("files", |files| files.help(FILES)))]
#[command(group = clap::ArgGroup::new("processes").args(PROCESSES).multiple(true))]
pub(crate) struct Args {
    /// What to ask of each puzzle [default: check; for another solver, what it answers]
    #[arg(long, value_parser = bench::question::parser())]
    question: Option<Question>,
    /// The engines to measure, separated by commas
    #[arg(long, value_parser = names::<Engine>(), value_delimiter = ',', default_value = "auto")]
    engine: Vec<Engine>,
    /// The thread counts to measure, separated by commas [default: 1 and all; with --subject, --vs or --instructions, 1]
    #[arg(short = 'j', long, value_name = "N", value_delimiter = ',', value_parser = thread_counts())]
    threads: Vec<usize>,
    /// Give up on a puzzle after this many guesses
    #[arg(long, value_name = "N", conflicts_with = "processes")]
    max_guesses: Option<u64>,
    /// First transform each puzzle by a random symmetry
    #[arg(long, value_name = "SEED")]
    shuffle: Option<u64>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten, next_help_heading = "Measuring")]
    timing: TimingArgs,
    #[command(flatten, next_help_heading = "Baselines")]
    baseline: BaselineArgs,
    #[command(flatten, next_help_heading = "Other solvers")]
    race: RaceArgs,
    #[command(flatten, next_help_heading = "Output")]
    output: OutputArgs,
}

#[derive(Debug, clap::Args)]
struct TimingArgs {
    /// Count instructions under Valgrind in place of time, which needs no quiet machine
    #[arg(long)]
    instructions: bool,
    /// The number of timed runs, at least 6; a close gate or --save may take 8 times as many
    #[arg(long, value_name = "N", default_value_t = 11, value_parser = at_least(MIN_RUNS))]
    runs: usize,
    /// The number of untimed runs before those; at least 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = at_least(1))]
    warmup: usize,
    /// Repeat a set until solving it takes this long [default: 0.05; with --subject or --vs, 0.2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    min_time: Option<Duration>,
    /// Count guesses and time nothing, so that the result is the same on every machine
    #[arg(long, conflicts_with = "processes")]
    guesses_only: bool,
}

#[derive(Debug, clap::Args)]
struct BaselineArgs {
    /// Save the result as JSON
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// A name for this run in a trend, such as a commit
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    label: Option<String>,
    /// Measure nothing, and show these saved runs as a trend, in the order given
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = MEASURING)]
    trend: Vec<PathBuf>,
    /// Gate on a saved result: fail if this run is slower or less correct
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// How much a set's guesses may rise before that is a regression
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = amount, requires = "baseline")]
    guess_tolerance: f64,
    /// How much the speed may fall before that is a regression [default: 10; with --instructions, 2]
    #[arg(long, value_name = "PERCENT", value_parser = amount, requires = "baseline")]
    speed_tolerance: Option<f64>,
}

#[derive(Debug, clap::Args)]
struct RaceArgs {
    /// Test this command in ninefold's place; {} is the input file, which otherwise comes on stdin
    #[arg(long, value_name = "COMMAND")]
    subject: Option<Program>,
    /// Skip the conformance suite, which gives the subject invalid and unusual puzzles
    #[arg(long, requires = "subject")]
    no_conformance: bool,
    /// Race against this command, written as for --subject; may be repeated
    #[arg(long, value_name = "COMMAND")]
    vs: Vec<Program>,
    /// Fail unless the subject, or else ninefold, is at least R times as fast as every rival
    #[arg(long, value_name = "R", value_parser = amount, requires = "vs")]
    min_ratio: Option<f64>,
    /// Stop a solver's run that lasts longer than this
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds, requires = "processes")]
    timeout: Duration,
}

#[derive(Debug, clap::Args)]
struct OutputArgs {
    /// How to print the report
    #[arg(long, value_enum, default_value = "table")]
    format: ReportFormat,
    /// Also write one self-contained web page, with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write the first chart of that page alone
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Show no progress
    #[arg(short, long)]
    quiet: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let saved_runs: Vec<&Path> = args.baseline.trend.iter().map(PathBuf::as_path).collect();
    if !saved_runs.is_empty() {
        let outputs = args.open_outputs(&saved_runs)?;
        return conclude(&Document::of_trend(&Trend::load(&saved_runs)?), outputs);
    }
    ensure!(
        args.race.subject.is_none() || args.engine.len() == 1 && args.threads.len() <= 1,
        "with --subject, --engine and -j take one value each"
    );
    let mut inputs = args.input.inputs()?;
    if args.input.files.is_empty() {
        inputs.list.clear();
    }
    let outputs = args.open_outputs(&inputs.paths())?;
    let run = RunArgs { output: None, threads: None, quiet: args.output.quiet };
    let (result, signal) = watch(&run, |monitor| {
        let (settings, baseline) = (args.settings(monitor), args.baseline.load(args.meter())?);
        let read = |input| Set::read(input, &inputs.hints, monitor);
        let sets = inputs.list.iter().map(read).collect::<anyhow::Result<Vec<_>>>()?;
        let sets = if sets.is_empty() { Set::built_in() } else { sets };
        bench::run(sets, &settings, baseline.as_ref())
    })?;
    match (result, signal) {
        (_, Some(exit)) => Ok(exit),
        (Err(error), None) if error.is::<WrongAnswer>() || error.is::<SubjectFailed>() => {
            say(&format!("ninefold: {error}"));
            Ok(Exit::Disagreed)
        }
        (Err(error), None) if error.is::<CannotCount>() => {
            say(&format!("ninefold: {error}"));
            Ok(Exit::NotJudged)
        }
        (report, None) => conclude(&Document::of_report(&report?), outputs),
    }
}

impl BaselineArgs {
    fn load(&self, meter: Meter) -> anyhow::Result<Option<Baseline>> {
        let guesses = self.guess_tolerance / 100.0;
        let speed = self.speed_tolerance.map_or(meter.tolerance(), |percent| percent / 100.0);
        let load = |path| Baseline::load(path, Tolerance { guesses, speed });
        self.baseline.as_deref().map(load).transpose()
    }
}

impl Args {
    fn settings<'a>(&self, monitor: &'a Monitor) -> Settings<'a> {
        let TimingArgs { runs, warmup, min_time, .. } = self.timing;
        let min_time =
            min_time.unwrap_or(Duration::from_millis(if self.runs_processes() { 200 } else { 50 }));
        Settings {
            label: self.baseline.label.clone(),
            question: self.question,
            max_guesses: self.max_guesses,
            shuffle: self.shuffle,
            engines: self.engine.clone(),
            threads: self.threads(),
            meter: (!self.timing.guesses_only).then(|| self.meter()),
            repeats: Repeats { warmup, runs, min_time },
            is_saved: self.baseline.save.is_some(),
            subject: self.race.subject.clone(),
            tries_conformance: !self.race.no_conformance,
            rivals: self.race.vs.clone(),
            min_ratio: self.race.min_ratio,
            timeout: self.race.timeout,
            monitor,
        }
    }

    fn meter(&self) -> Meter {
        if self.timing.instructions { Meter::Instructions } else { Meter::Seconds }
    }

    fn runs_processes(&self) -> bool {
        self.timing.instructions || self.race.subject.is_some() || !self.race.vs.is_empty()
    }

    /// The thread counts to measure, in ascending order.
    fn threads(&self) -> Vec<usize> {
        let mut counts = match self.threads[..] {
            [] if self.runs_processes() => vec![1],
            [] => vec![1, rayon::current_num_threads()],
            _ => self.threads.clone(),
        };
        counts.sort_unstable();
        counts.dedup();
        counts
    }

    /// Standard output, then each file. They are opened first, so that a bad path wastes no run.
    fn open_outputs(&self, inputs: &[&Path]) -> anyhow::Result<Vec<(Output, Render)>> {
        let all: [(_, _, Render); 4] = [
            ("the report", Some(Path::new(STDOUT)), self.output.format.renderer()),
            ("--save", self.baseline.save.as_deref(), ReportFormat::Json.renderer()),
            ("--html", self.output.html.as_deref(), render::html),
            ("--svg", self.output.svg.as_deref(), render::chart),
        ];
        let wanted = || all.iter().filter_map(|&(flag, path, render)| Some((flag, path?, render)));
        output_path::refuse_overlap(
            &wanted().map(|(flag, path, _)| (flag, path)).collect::<Vec<_>>(),
        )?;
        // A regression that replaced its own baseline would pass the next time.
        let inputs = [inputs, self.baseline.baseline.as_deref().as_slice()].concat();
        wanted().map(|(_, path, render)| Ok((Output::create(path, &inputs)?, render))).collect()
    }
}

/// Writes the report to each output, and names each gate that did not pass.
fn conclude(document: &Document, outputs: Vec<(Output, Render)>) -> anyhow::Result<Exit> {
    for (output, render) in outputs {
        // A closed pipe must not hide a regression, so it is ignored here.
        let written = output.complete_with(&render(document));
        written.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
    }
    document.remarks.iter().for_each(|sentence| say(&format!("ninefold: {sentence}")));
    Ok(match document.conclusion {
        None | Some(Conclusion::Passed) => Exit::Passed,
        Some(Conclusion::Failed) => Exit::Failed,
        Some(Conclusion::NotJudged) => Exit::NotJudged,
    })
}

fn at_least(runs: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(runs as u64..=100_000)
}

fn amount(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number));
    number.ok_or("expected a number, 0 or more")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    Duration::try_from_secs_f64(amount(text)?).map_err(|_| "that is too long")
}
