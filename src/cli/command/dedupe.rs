//! `ninefold dedupe`.

use std::ffi::OsString;
use std::sync::Mutex;

use anyhow::{Context, ensure};

use crate::cli::run::{Aggregate, Figures, Plan, Presenter, Reply, Sink, Summary, Totals};
use crate::cli::run::{drive, watch};
use crate::cli::{BatchArgs, Exit};
use crate::input::{File, Input, Inputs};
use crate::ops::dedupe::{Dedupe, Filter};
use crate::ops::{Details, Operation, Verdict};
use crate::output::Format;

/// Keep the first record of each class of equivalent puzzles
///
/// Records are printed unchanged. Invalid and malformed ones are reported, and always kept.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold dedupe puzzles.txt -o distinct.txt
  ninefold dedupe test.csv --against train.csv -o unseen.csv")]
#[command(mut_arg("shard", |shard| shard.hide(true)))]
pub(crate) struct Args {
    /// Drop only identical puzzles; this serves every shape, and pencil marks
    #[arg(long)]
    exact: bool,

    /// Also drop what is equivalent to a puzzle in FILE, and report the overlap; may be repeated
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    against: Vec<OsString>,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { exact, against, batch } = args;
    ensure!(
        batch.part.shard.is_none(),
        "dedupe cannot take --shard, since it must see every record"
    );
    let inputs = batch.input.inputs()?;
    let list = against.into_iter().map(Input::from_argument).collect::<Result<Vec<_>, _>>()?;
    let against = Inputs { list, ..inputs.clone() };
    ensure!(!(inputs.has_stdin() && against.has_stdin()), "standard input can be read only once");
    let is_file = |it: &Input| !matches!(it, Input::Stdin) && it.path().is_none_or(|p| p.is_file());
    ensure!(
        batch.part.skip == 0 || inputs.list.iter().all(is_file),
        "dedupe --skip reads the skipped records again, and so needs files, not a pipe"
    );

    let dedupe = &Dedupe { exact };
    let mut printing = Printing { dedupe, pass: Pass::Against, filter: Mutex::default() };
    let mut exit = Exit::Passed;
    if !against.list.is_empty() {
        exit = printing.read_silently(&against, &batch)?;
    }
    if batch.part.skip > 0 && exit <= Exit::Error {
        printing.pass = Pass::Skipped(batch.part.skip);
        exit = exit.max(printing.read_silently(&inputs, &batch)?);
    }
    if exit > Exit::Error {
        return Ok(exit);
    }
    printing.pass = Pass::Own { has_against: !against.list.is_empty() };
    Ok(exit.max(batch.run_on(inputs, &against.paths(), plan(), dedupe, &printing)?))
}

fn plan() -> Plan {
    Plan::new("kept", Format::Records, &[Verdict::Ok])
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
    /// So many that an earlier run has printed.
    Skipped(u64),
    Own {
        has_against: bool,
    },
}

/// Ends the pass over the skipped records.
#[derive(Debug, thiserror::Error)]
#[error("the skipped records are all read")]
struct CaughtUp;

impl Printing<'_> {
    /// Shows records to the filter, without printing or counting them.
    fn read_silently(&self, inputs: &Inputs, batch: &BatchArgs) -> anyhow::Result<Exit> {
        let ((result, summary), signal) = watch(&batch.run, |monitor| {
            let (out, summary) = (&mut std::io::sink(), Summary::default());
            let mut sink = Sink { out, aggregate: self, monitor, outlives_reader: false, summary };
            (drive(inputs, &plan(), self.dedupe, self, &mut sink), sink.finish())
        })?;
        result.or_else(|error| error.downcast().map(|CaughtUp| ()))?;
        let filter = &mut self.filter.lock().unwrap();
        (filter.duplicates, filter.overlap) = (0, 0);
        let is_flawed = summary.totals.with_verdict(Verdict::Malformed) > 0;
        let fails = is_flawed && self.pass == Pass::Against;
        Ok(signal.unwrap_or(if fails { Exit::Error } else { Exit::Passed }))
    }
}

impl Presenter<Dedupe> for Printing<'_> {
    fn present(&self, key: &[u8], reply: Reply<'_>) {
        let is_past = matches!(self.pass, Pass::Skipped(end) if reply.record.position() >= end);
        reply.attach(if is_past { &[] } else { key }, |reply| reply.send(Verdict::Ok.into()));
    }

    fn accept(&self, file: &File) -> anyhow::Result<()> {
        let served = self.dedupe.accept(file.dialect.shape, file.dialect.marks);
        served.context("only dedupe --exact can serve these puzzles")
    }
}

impl Aggregate for Printing<'_> {
    fn in_order(&self, key: &[u8]) -> anyhow::Result<bool> {
        ensure!(!key.is_empty(), CaughtUp);
        let filter = &mut self.filter.lock().unwrap();
        if self.pass == Pass::Against {
            filter.exclude(key);
            return Ok(false);
        }
        Ok(filter.keeps(key))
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
