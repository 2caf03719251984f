//! `ninefold cover`.

mod matrix;
mod printer;
mod text;
mod threads;

use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};

use self::printer::Printer;
use self::text::Statement;
use crate::cli::exit::is_closed_pipe;
use crate::cli::run::output_file::Output;
use crate::cli::run::{announce_typing, watch};
use crate::cli::{Exit, RunArgs, say};
use crate::exact_cover::{End, Problem, Report};
use crate::input::{Input, open_text};
use crate::ops::Verdict;
use crate::output::TextWriter;
use crate::parallel::Monitor;

/// The guesses for which a whole search is first tried in one piece.
const TRIAL_GUESSES: u64 = 1 << 18;

const AFTER_HELP: &str = "\
The first line names the primary items, then `|` and the secondary items. Each later line is an \
option, in which `item:c` colours a secondary item. A line that starts with `|` is a comment. A \
matrix of 0 and 1 is read too, with an option in each row. Each solution is printed as its options, \
one on a line, and then an empty line.

Examples:
  printf 'a b c | x\\na b x:red\\nc x:red\\nc x:blue\\n' | ninefold cover
  ninefold cover --count examples/cover/queens13.dlx
  ninefold cover --limit 1 timetable.dlx.gz";

const OUTPUT: &str =
    "Write to FILE, which may end in .gz or .zst; until complete it is FILE.partial";

/// Solve any exact-cover problem, given in Knuth's format
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP, mut_arg("output", |output| output.help(OUTPUT)))]
pub(crate) struct Args {
    /// The problem; `-` or nothing is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Print only the number of solutions
    #[arg(long)]
    count: bool,

    /// Stop at N solutions, which --count prints as N+; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 0)]
    limit: u64,

    /// Give up rather than make more than N guesses
    #[arg(long, value_name = "N")]
    max_guesses: Option<u64>,

    /// Restart and learn clauses from the first dead ends, and not only once solutions prove rare
    #[arg(long)]
    restarts: bool,

    #[command(flatten)]
    run: RunArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let input = args.file.clone().map_or(Input::Stdin, Input::from_path);
    let source = input.name();
    announce_typing(&input);
    let statement =
        text::read(BufReader::new(open_text(&input).context(source.clone())?), &source)?;
    statement.warnings.iter().for_each(|warning| say(warning));
    // The progress bar counts puzzles, so it has nothing to show here.
    let without_bar = RunArgs { output: None, quiet: true, ..args.run };
    let encoding = args.run.text_encoding()?;
    let output = Output::create(args.run.destination(), input.path().as_slice())?;
    let mut out = TextWriter::new(output.handle(), encoding);
    match watch(&without_bar, |monitor| args.answer(statement, &mut out, monitor))? {
        (_, Some(signal)) => Ok(signal),
        (Err(error), None) if is_closed_pipe(&error) => Ok(Exit::Passed),
        (result, None) => {
            let exit = result?;
            out.finish().context("cannot write the results")?;
            output.complete().map(|()| exit)
        }
    }
}

impl Args {
    fn answer(&self, statement: Statement, out: &mut dyn Write, monitor: &Monitor) -> Result<Exit> {
        let Statement { mut problem, options, .. } = statement;
        let printer =
            Printer { options: (!self.count).then_some(&options), cancel: &monitor.cancel };
        let start = Instant::now();
        let mut threads = 1;
        // Limits, budgets and restarts depend on the whole search so far, so they keep it whole.
        let report = if self.limit > 0 || self.max_guesses.is_some() || self.restarts {
            let search = problem.search().restarts(self.restarts);
            let search = search.limit(if self.limit == 0 { u64::MAX } else { self.limit });
            let search = search.max_guesses(self.max_guesses.unwrap_or(u64::MAX));
            printer.run(search, |text| out.write_all(&text))
        } else if let Some((report, text)) = try_whole(&mut problem, &printer) {
            out.write_all(&text).map(|()| report)
        } else {
            // Every thread repeats the top of the tree, so more than the processors would only cost.
            let processors = std::thread::available_parallelism().map_or(1, usize::from);
            threads = self.run.thread_count().min(processors);
            threads::search(&problem, &printer, threads, out)
        };
        let report = report.and_then(|report| self.conclude(report, out).map(|()| report));
        let Report { solutions, guesses, end } = report.context("cannot write the results")?;
        if !self.run.quiet {
            let seconds = start.elapsed().as_secs_f64();
            monitor.warn(format!(
                "solutions {solutions} ({}), guesses {guesses}, {seconds:.3} s, threads {threads}",
                describe(end)
            ));
        }
        let failed = end == End::GaveUp || (solutions == 0 && !self.count);
        Ok(if failed { Exit::Failed } else { Exit::Passed })
    }

    /// Writes the count, or the status word that stands in for a missing answer.
    fn conclude(&self, report: Report, out: &mut dyn Write) -> io::Result<()> {
        let word = match report.end {
            End::GaveUp => Verdict::GaveUp.word().into(),
            End::Limit if self.count => format!("{}+", report.solutions),
            End::Exhausted if self.count => report.solutions.to_string(),
            End::Exhausted if report.solutions == 0 => Verdict::Unsolvable.word().into(),
            _ => return Ok(()),
        };
        out.write_all((word + "\n").as_bytes())
    }
}

/// The report and the text of a search in one piece, if it soon ends with at most one solution. Cut
/// into parts, such a puzzle would have the same lessons learnt in each.
fn try_whole(problem: &mut Problem, printer: &Printer<'_>) -> Option<(Report, Vec<u8>)> {
    let mut text = Vec::new();
    let search = problem.search().limit(2).max_guesses(TRIAL_GUESSES);
    let report = printer.run(search, |more| text.write_all(&more)).ok()?;
    (report.end == End::Exhausted).then_some((report, text))
}

fn describe(end: End) -> &'static str {
    match end {
        End::Exhausted => "all",
        End::Limit => "the limit",
        End::GaveUp => "gave up",
        End::Cancelled => "interrupted",
    }
}
