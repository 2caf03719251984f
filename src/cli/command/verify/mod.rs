//! `ninefold verify`.

mod answers;

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::ensure;

use self::answers::{Answers, Lines};
use crate::batch::{Input, Job, Plan, Reply, Totals};
use crate::cli::{BatchArgs, Exit, FormatArgs};
use crate::engine::Cancel;
use crate::format::{self, Answer, Dialect, Format, Record, Records, Value};
use crate::grid::Shape;
use crate::job::status::Status;
use crate::job::verify::{Fault, verify};

/// Say whether the answer beside each puzzle is correct, wrong or incomplete
///
/// An answer is judged by the rules and the givens, so any of a puzzle's solutions is correct.
/// The csv and jsonl formats name the first fault.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold verify sudoku.csv
  ninefold verify puzzles.txt --answers model.txt --format csv")]
pub(crate) struct Args {
    /// Take the answers from FILE, a line for each puzzle; an unreadable line is wrong
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    #[command(flatten)]
    format: FormatArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let reads_stdin = args.batch.input.inputs()?.has_stdin();
    let source = args.answers.map(Input::from_path);
    ensure!(
        !(reads_stdin && matches!(source, Some(Input::Stdin))),
        "standard input can be read only once"
    );
    let job = Verify {
        answers: source.as_ref().map(Answers::open).transpose()?,
        skipped: args.batch.shard.is_none().then_some(args.batch.skip),
        names_faults: matches!(args.format.format, Format::Csv | Format::Jsonl),
        unanswered: AtomicU64::new(0),
    };
    let plan = Plan { extras: vec!["fault".into()], ..Plan::new("verdict", args.format.format) };
    let also_read = source.as_ref().and_then(Input::path);
    args.batch.run_also_reading(also_read.as_slice(), &plan, &job)
}

struct Verify {
    answers: Option<Answers>,
    /// The records before this run's, unless it is a shard and so cannot know them all.
    skipped: Option<u64>,
    names_faults: bool,
    /// The records for which no place of an answer was found.
    unanswered: AtomicU64,
}

#[derive(Default)]
struct State {
    lines: Lines,
    answer: Vec<u8>,
}

impl Verify {
    fn read_answer(&self, state: &mut State, record: Record<'_>) -> Result<(), format::Fault> {
        state.answer.resize(record.puzzle().shape.cells(), 0);
        if self.answers.is_none() {
            return record.stored(&mut state.answer);
        }
        let line = state.lines.get(record.index()).ok_or(format::Fault::NoField)?;
        record.dialect().alphabet.decode(line, &mut state.answer)
    }

    #[cold]
    fn reject(&self, record: Record<'_>, status: Status, fault: impl Display, reply: Reply<'_>) {
        if let Some(clash) = record.puzzle().clash() {
            return reply.invalid(clash);
        }
        let fault = if self.names_faults { fault.to_string() } else { String::new() };
        reply.send(Answer { extras: &[Value::Text(&fault)], ..status.into() });
    }
}

impl Job for Verify {
    type State = State;

    fn statuses(&self) -> &[Status] {
        &[Status::Correct, Status::Wrong, Status::Incomplete]
    }

    fn accept(&self, dialect: &Dialect, _: Shape) -> anyhow::Result<()> {
        ensure!(self.answers.is_some() || dialect.may_store_answers(), NO_ANSWERS);
        Ok(())
    }

    fn prepare(&self, state: &mut State, records: &Records<'_>, _: &Cancel) {
        if let (Some(answers), Some(first)) = (&self.answers, records.iter().next()) {
            answers.read(first.index(), records.entries.len(), &mut state.lines);
        }
    }

    fn answer(&self, state: &mut State, record: Record<'_>, reply: Reply<'_>) {
        match self.read_answer(state, record).map(|()| verify(record.puzzle(), &state.answer)) {
            Ok(Ok(())) => reply.send(Status::Correct.into()),
            Ok(Err(fault)) => {
                let is_blank = matches!(fault, Fault::Blank(_));
                let status = if is_blank { Status::Incomplete } else { Status::Wrong };
                let symbol = |digit| record.dialect().alphabet.symbol(digit).into();
                self.reject(record, status, fault.with_symbols(symbol), reply);
            }
            Err(format::Fault::NoField) => {
                // Under a header, the column is known to exist, and is merely empty here.
                let is_in_doubt = self.answers.is_some() || record.dialect().header.is_none();
                self.unanswered.fetch_add(is_in_doubt.into(), Relaxed);
                self.reject(record, Status::Wrong, "there is no answer", reply);
            }
            Err(fault) => {
                self.reject(record, Status::Wrong, format_args!("unreadable: {fault}"), reply);
            }
        }
    }

    fn finish(&self, totals: &Totals) -> anyhow::Result<()> {
        let unanswered = self.unanswered.load(Relaxed);
        let Some(answers) = &self.answers else {
            let puzzles = totals.records() - totals.with_status(Status::Malformed);
            ensure!(unanswered == 0 || unanswered < puzzles, NO_ANSWERS);
            return Ok(());
        };
        answers.check_reads()?;
        let Answers { name, lines, .. } = answers;
        match self.skipped.map(|skipped| skipped + totals.records()) {
            Some(puzzles) => ensure!(
                *lines == puzzles,
                "{name}: the number of lines is {lines}, but the number of puzzles is {puzzles}"
            ),
            None => ensure!(unanswered == 0, "{name}: there are fewer lines than puzzles"),
        }
        Ok(())
    }

    fn figures(&self, totals: &Totals) -> Vec<(&'static str, serde_json::Value)> {
        let share = totals.with_status(Status::Correct) as f64 / totals.records() as f64;
        vec![("share_correct", share.into())]
    }
}

const NO_ANSWERS: &str = "no answers are stored beside these puzzles; name their column \
    `solution`, or give them with --answers FILE";
