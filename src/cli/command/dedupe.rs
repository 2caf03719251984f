//! `ninefold dedupe`.

use std::ffi::OsString;
use std::sync::Mutex;

use anyhow::{Context, ensure};

use crate::cli::run::{Aggregate, Figures, Plan, Presenter, Reply, Sink, Summary, Totals};
use crate::cli::run::{drive, watch};
use crate::cli::values::names;
use crate::cli::{BatchArgs, Exit};
use crate::engine::{Engine, Question};
use crate::input::{File, Input, Inputs};
use crate::ops::dedupe::{Dedupe, DedupeBy, Filter};
use crate::ops::{Operation, Search, Verdict};
use crate::output::Format;

/// Drop each puzzle that is equivalent to an earlier one
///
/// Two puzzles are equivalent if a symmetry of the grid and a relabelling of the digits turn one
/// into the other. The records that are kept are printed unchanged. One that cannot be compared,
/// such as an invalid one, is counted and always kept.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold dedupe puzzles.txt -o distinct.txt
  ninefold dedupe test.csv --against train.csv -o unseen.csv
  ninefold dedupe test.csv --against train.csv --by solution -o unseen.csv")]
#[command(mut_arg("shard", |shard| shard.hide(true)))]
pub(crate) struct Args {
    /// What to compare; a solution that is not stored beside its puzzle is searched for
    #[arg(long, value_parser = names::<DedupeBy>(), default_value_t)]
    by: DedupeBy,

    /// Drop only identical grids; this works for every shape, and for pencil marks
    #[arg(long)]
    exact: bool,

    /// Also drop what matches a puzzle in FILE, and report the overlap; may be repeated
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    against: Vec<OsString>,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { by, exact, against, batch } = args;
    ensure!(
        batch.part.shard.is_none(),
        "dedupe cannot take --shard, since it must see every record"
    );
    let inputs = batch.input.inputs()?;
    let list = Input::from_arguments(&against)?;
    let against = Inputs { list, ..inputs.clone() };
    ensure!(!(inputs.has_stdin() && against.has_stdin()), "standard input can be read only once");

    let dedupe = &Dedupe { by, exact, search: Search::new(Engine::Auto, Question::SOLVE_UNIQUE) };
    let mut printing = Printing { dedupe, pass: Pass::Against, filter: Mutex::default() };
    let mut exit = Exit::Passed;
    if !against.list.is_empty() {
        exit = printing.read_silently(&against, &batch)?;
    }
    if exit > Exit::Error {
        return Ok(exit);
    }
    printing.pass = Pass::Own { has_against: !against.list.is_empty() };
    Ok(exit.max(batch.run_on(inputs, &against.paths(), plan(), dedupe, &printing)?))
}

fn plan() -> Plan {
    Plan {
        recalls_skipped: true,
        reads_answers: true,
        ..Plan::new("kept", Format::Records, &[Verdict::Done])
    }
}

struct Printing<'a> {
    dedupe: &'a Dedupe,
    pass: Pass,
    filter: Mutex<Filter>,
}

/// Which records are being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Against,
    Own { has_against: bool },
}

impl Printing<'_> {
    /// Adds the records of `--against` to the filter, without printing or counting them.
    fn read_silently(&self, inputs: &Inputs, batch: &BatchArgs) -> anyhow::Result<Exit> {
        let ((result, summary), signal) = watch(&batch.run, |monitor| {
            let mut sink =
                Sink { out: None, aggregate: self, monitor, summary: Summary::default() };
            let result = drive(inputs.clone(), &plan(), self.dedupe, self, &mut sink);
            let multiple = sink.summary.totals.with_verdict(Verdict::Multiple);
            if multiple > 0 {
                monitor.warn(format!(
                    "--against has puzzles with several solutions and none stored, which match \
                    nothing: {multiple}"
                ));
            }
            (result, sink.finish())
        })?;
        result?;
        let is_flawed = summary.totals.with_verdict(Verdict::Malformed) > 0;
        Ok(signal.unwrap_or(if is_flawed { Exit::Error } else { Exit::Passed }))
    }
}

impl Presenter<Dedupe> for Printing<'_> {
    fn present(&self, key: &[u8], reply: Reply<'_>) {
        reply.attach(key, |reply| reply.send(Verdict::Done.into()));
    }

    fn accept(&self, file: &File) -> anyhow::Result<()> {
        let served = self.dedupe.accept(file.dialect.shape, file.dialect.marks);
        served.context("only dedupe --exact can serve these puzzles")
    }
}

impl Aggregate for Printing<'_> {
    fn in_order(&self, key: &[u8]) -> anyhow::Result<bool> {
        let filter = &mut self.filter.lock().unwrap();
        if self.pass == Pass::Against {
            filter.exclude(key);
            return Ok(false);
        }
        Ok(filter.keeps(key))
    }

    fn recall(&self, key: &[u8]) {
        let filter = &mut self.filter.lock().unwrap();
        filter.keeps(key);
        // The summary counts this run's own records.
        (filter.duplicates, filter.overlap) = (0, 0);
    }

    fn figures(&self, totals: &Totals) -> Figures {
        let Filter { duplicates, overlap, .. } = *self.filter.lock().unwrap();
        let kept = totals.records().saturating_sub(duplicates + overlap);
        let mut figures = vec![("kept", kept.into()), ("duplicates", duplicates.into())];
        if self.pass == (Pass::Own { has_against: true }) {
            figures.push(("overlap", overlap.into()));
        }
        figures
    }
}
