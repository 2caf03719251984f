//! `ninefold dedupe`.

mod seen;

use std::ffi::OsString;
use std::sync::Mutex;

use anyhow::{Context, ensure};

use self::seen::Seen;
use super::canon::Canon;
use crate::batch::{self, Input, Inputs, Job, Plan, Reply, Totals};
use crate::cli::supervise::watch;
use crate::cli::{BatchArgs, Exit};
use crate::format::{Dialect, Format, Record};
use crate::grid::{Puzzle, Shape};
use crate::job::status::Status;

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
    ensure!(batch.shard.is_none(), "dedupe cannot take --shard, since it must see every record");
    let inputs = batch.input.inputs()?;
    let list = against.into_iter().map(Input::from_argument).collect::<Result<Vec<_>, _>>()?;
    let against = Inputs { list, ..inputs.clone() };
    ensure!(!(inputs.has_stdin() && against.has_stdin()), "standard input can be read only once");
    let is_file = |it: &Input| !matches!(it, Input::Stdin) && it.path().is_none_or(|p| p.is_file());
    ensure!(
        batch.skip == 0 || inputs.list.iter().all(is_file),
        "dedupe --skip reads the skipped records again, and so needs files, not a pipe"
    );

    let mut job = Dedupe { exact, sifts_up_to: u64::MAX, sieve: Mutex::default() };
    let mut exit = Exit::Passed;
    if !against.list.is_empty() {
        exit = job.learn(&against, &batch, true)?;
        let sieve = job.sieve.get_mut().unwrap();
        sieve.against = Some(std::mem::take(&mut sieve.seen));
    }
    if batch.skip > 0 && exit <= Exit::Error {
        job.sifts_up_to = batch.skip;
        exit = exit.max(job.learn(&inputs, &batch, false)?);
        job.sifts_up_to = u64::MAX;
    }
    if exit > Exit::Error {
        return Ok(exit);
    }
    Ok(exit.max(batch.run_also_reading(&against.paths(), &plan(), &job)?))
}

fn plan() -> Plan {
    Plan::new("kept", Format::Records)
}

struct Dedupe {
    exact: bool,
    /// The records from this index on are passed over.
    sifts_up_to: u64,
    sieve: Mutex<Sieve>,
}

#[derive(Default)]
struct Sieve {
    against: Option<Seen>,
    seen: Seen,
    duplicates: u64,
    overlap: u64,
}

impl Dedupe {
    /// Sifts records without printing or counting them. Bad ones matter only if they `are_new`.
    fn learn(&self, inputs: &Inputs, batch: &BatchArgs, are_new: bool) -> anyhow::Result<Exit> {
        let (report, signal) = watch(&batch.run, |control| {
            batch::run(inputs, &plan(), self, control, &mut std::io::sink())
        })?;
        report.error.map_or(Ok(()), Err)?;
        let sieve = &mut self.sieve.lock().unwrap();
        (sieve.duplicates, sieve.overlap) = (0, 0);
        let is_flawed = are_new && report.totals.with_status(Status::Malformed) > 0;
        Ok(signal.unwrap_or(if is_flawed { Exit::Error } else { Exit::Passed }))
    }
}

impl Job for Dedupe {
    type State = Vec<u8>;

    fn statuses(&self) -> &[Status] {
        &[Status::Ok]
    }

    fn accept(&self, dialect: &Dialect, shape: Shape) -> anyhow::Result<()> {
        if self.exact {
            return Ok(());
        }
        Canon.accept(dialect, shape).context("only dedupe --exact can serve these puzzles")
    }

    fn answer(&self, key: &mut Vec<u8>, record: Record<'_>, reply: Reply<'_>) {
        if record.index() >= self.sifts_up_to {
            return reply.end(Status::Ok);
        }
        key.clear();
        let packed = if self.exact {
            record.puzzle().clash().map_or(Ok(()), Err).map(|()| seen::pack(record.puzzle(), key))
        } else {
            Canon::form(record).map(|form| seen::pack(Puzzle::new(Shape::CLASSIC, &form), key))
        };
        match packed {
            Ok(()) => reply.offer(key),
            Err(clash) => reply.invalid(clash),
        }
    }

    fn sift(&self, keys: &[&[u8]]) -> Vec<bool> {
        let sieve = &mut *self.sieve.lock().unwrap();
        let keep = |key: &&[u8]| {
            let overlaps = sieve.against.as_ref().is_some_and(|against| against.contains(key));
            let is_duplicate = !overlaps && !sieve.seen.insert(key);
            sieve.overlap += u64::from(overlaps);
            sieve.duplicates += u64::from(is_duplicate);
            !(overlaps || is_duplicate)
        };
        keys.iter().map(keep).collect()
    }

    fn figures(&self, totals: &Totals) -> Vec<(&'static str, serde_json::Value)> {
        let Sieve { against, duplicates, overlap, .. } = &*self.sieve.lock().unwrap();
        let kept = totals.records().saturating_sub(duplicates + overlap);
        let mut figures = vec![("kept", kept.into()), ("duplicates", (*duplicates).into())];
        figures.extend(against.as_ref().map(|_| ("overlap", (*overlap).into())));
        figures
    }
}
