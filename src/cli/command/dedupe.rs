//! `ninefold dedupe`.

use std::ffi::OsString;
use std::sync::Mutex;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::cli::run::{Command, Findings, Reply, Sums, Totals, count_of, read_silently, say};
use crate::cli::values::names;
use crate::cli::{BatchArgs, Exit};
use crate::engine::{Engine, Question};
use crate::input::table::Needed;
use crate::input::{File, Inputs};
use crate::ops::dedupe::{Dedupe, DedupeBy, Filter, Match};
use crate::ops::{Operation, Search, Verdict};
use crate::output::{Format, Schema, ValueType};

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
    let against = Inputs { needed: Needed::Grids, ..batch.input.inputs_named(&against)? };
    ensure!(!(inputs.has_stdin() && against.has_stdin()), "standard input can be read only once");

    let dedupe = Dedupe { by, exact, search: Search::new(Engine::Auto, Question::SOLVE_UNIQUE) };
    let mut command = DedupeCommand { dedupe, pass: Pass::Against, filter: Mutex::default() };
    let mut unread = 0;
    if !against.list.is_empty() {
        match read_silently(&against, &command, &batch.run)? {
            Ok(totals) => unread = totals.with_verdict(Verdict::Malformed),
            Err(signal) => return Ok(signal),
        }
    }
    command.pass = Pass::Own { has_against: !against.list.is_empty() };
    let inputs = Inputs { needed: Needed::Grids, ..inputs };
    let exit = batch.run_on(inputs, &against.paths(), &command, Some(Format::Records))?;
    if unread > 0 {
        say(&format!(
            "ninefold: --against has {}, which matched nothing",
            count_of(unread, "malformed record")
        ));
        return Ok(exit.max(Exit::Error));
    }
    Ok(exit)
}

struct DedupeCommand {
    dedupe: Dedupe,
    pass: Pass,
    filter: Mutex<Filter>,
}

/// Which records are being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Against,
    Own { has_against: bool },
}

/// The records that were not printed.
#[derive(Default, Serialize, Deserialize)]
struct Dropped {
    /// Those that match a puzzle of `--against`.
    overlap: u64,
    duplicates: u64,
}

impl Sums for Dropped {
    fn add(&mut self, more: Dropped) {
        self.overlap += more.overlap;
        self.duplicates += more.duplicates;
    }
}

impl Command for DedupeCommand {
    type Operation = Dedupe;
    type Sums = Dropped;

    const REMEMBERS: bool = true;

    fn operation(&self) -> &Dedupe {
        &self.dedupe
    }

    fn schema(&self) -> Schema {
        Schema::new("kept", ValueType::Status)
    }

    fn verdicts(&self) -> &[Verdict] {
        &[Verdict::Done]
    }

    fn accept(&self, file: &File) -> anyhow::Result<()> {
        let served = self.dedupe.accept(file.dialect.shape, file.dialect.marks);
        served.context("only dedupe --exact can serve these puzzles")
    }

    fn present(&self, keys: &[u8], reply: Reply<'_, Dropped>) {
        reply.attach(keys, |reply| reply.send(Verdict::Done.into()));
    }

    fn in_order<'a>(
        &self,
        keys: impl Iterator<Item = &'a [u8]>,
        dropped: &mut Dropped,
    ) -> anyhow::Result<Vec<bool>> {
        let filter = &mut self.filter.lock().unwrap();
        if self.pass == Pass::Against {
            keys.for_each(|keys| filter.exclude(keys));
            return Ok(Vec::new());
        }
        let keeps = |keys| {
            let found = filter.admit(keys);
            dropped.overlap += u64::from(found == Match::Excluded);
            dropped.duplicates += u64::from(found == Match::Earlier);
            found == Match::None
        };
        Ok(keys.map(keeps).collect())
    }

    fn conclude(&self, totals: &Totals, dropped: &Dropped, findings: &mut Findings) {
        findings.count("kept", "kept", totals.records() - dropped.duplicates - dropped.overlap);
        findings.count("duplicates", "duplicates", dropped.duplicates);
        if self.pass == (Pass::Own { has_against: true }) {
            findings.count("overlap", "overlap", dropped.overlap);
        }
    }
}
