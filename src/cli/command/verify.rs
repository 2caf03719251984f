//! `ninefold verify`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, RwLock};

use anyhow::ensure;

use crate::cli::run::{Aggregate, Figures, Plan, Presenter, Reply, Totals};
use crate::cli::{BatchArgs, Exit, FormatArgs, say};
use crate::input::{AnswerFile, Column, Columns, File, Hints, Input, Inputs, Role};
use crate::ops::NoAnswer;
use crate::ops::Verdict::{Correct, Incomplete, Malformed, Wrong};
use crate::ops::verify::{Flaw, Judged, Verify};
use crate::output::{Answer, ColumnType, Value};

/// Say whether the answer beside each puzzle is correct, wrong or incomplete
///
/// An answer is judged by the rules and the givens, so any of a puzzle's solutions is correct.
/// The csv and jsonl formats name the first fault.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold verify sudoku.csv
  ninefold verify results.csv --answer-column prediction
  ninefold verify puzzles.txt --answers model.txt --format csv")]
pub(crate) struct Args {
    /// Take the answers from FILE, a line for each puzzle; an unreadable line is wrong
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// The column or key that holds the answer, by name or from 1 [default: detected]
    #[arg(long, value_name = "NAME|N", help_heading = "Input", conflicts_with = "answers")]
    answer_column: Option<Column>,

    #[command(flatten)]
    format: FormatArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { answers, answer_column, format: FormatArgs { format }, batch } = args;
    let (inputs, source) = (batch.input.inputs()?, answers.map(Input::from_path));
    ensure!(
        !(inputs.has_stdin() && matches!(source, Some(Input::Stdin))),
        "standard input can be read only once"
    );
    let judge = Judge {
        answers: source.as_ref().map(AnswerFile::open).transpose()?.map(Arc::new),
        is_shard: batch.part.shard.is_some(),
        columns: RwLock::default(),
        is_column_chosen: answer_column.is_some(),
    };
    let plan = Plan::new("verdict", format, &[Correct, Wrong, Incomplete]);
    let plan =
        Plan { extras: vec![("fault".into(), ColumnType::Text)], reads_answers: true, ..plan };
    let hints = Hints { answer_column, ..inputs.hints };
    let inputs = Inputs { answers: judge.answers.clone(), hints, ..inputs };
    batch.run_on(inputs, source.as_ref().and_then(Input::path).as_slice(), plan, &Verify, &judge)
}

/// The sum of the records for which no place of an answer was found.
const UNANSWERED: usize = 0;

struct Judge {
    answers: Option<Arc<AnswerFile>>,
    /// A shard cannot know how many puzzles there are in all.
    is_shard: bool,
    /// The columns that were used in the files so far, without repeats.
    columns: RwLock<Vec<Columns>>,
    is_column_chosen: bool,
}

impl Judge {
    /// Notes a file's columns for the summary, and warns of any that may be the ones to judge.
    fn note_columns(&self, file: &File) {
        let Some(columns) = &file.dialect.columns else { return };
        if self.columns.read().unwrap().contains(columns) {
            return;
        }
        let mut noted = self.columns.write().unwrap();
        let is_new = !noted.contains(columns);
        noted.extend(is_new.then(|| columns.clone()));
        if let (Some(judged), [other, ..]) = (columns.stored, &columns.unused[..])
            && is_new
            && !self.is_column_chosen
            && self.answers.is_none()
        {
            let [judged, other] = [judged, *other].map(|column| columns.describe(column));
            say(&format!(
                "{}: warning: column {judged} is judged, and the grids in column {other} are not; \
                 choose with --answer-column",
                file.name
            ));
        }
    }

    /// The names of the columns that had this role, if there were any.
    fn column_names(&self, role: Role) -> Option<String> {
        let columns = self.columns.read().unwrap();
        let names = columns.iter().filter_map(|it| Some(it.describe(it.of(role)?)));
        let names: Vec<_> = names.collect::<BTreeSet<_>>().into_iter().collect();
        (!names.is_empty()).then(|| names.join(", "))
    }
}

impl Presenter<Verify> for Judge {
    #[inline]
    fn present(&self, judged: Judged<'_>, reply: Reply<'_>) {
        let (Some(flaw), record) = (judged.flaw(), reply.record) else {
            return reply.send(Correct.into());
        };
        // Under a header, the column is known to exist, and is merely empty here.
        let is_in_doubt = self.answers.is_some() || record.dialect().header.is_none();
        let is_unanswered = is_in_doubt && flaw == Flaw::NoAnswer(NoAnswer::Missing);
        reply.part.totals.add_to_sum(UNANSWERED, is_unanswered.into());
        let mut text = String::new();
        if reply.wants_extras() {
            text = flaw.with_symbols(|digit| record.symbol(digit)).to_string();
            if flaw == Flaw::NoAnswer(NoAnswer::Unreadable) {
                let cause = record.read_answer(&mut record.puzzle().givens.to_vec());
                text.extend(cause.err().map(|cause| format!(": {cause}")));
            }
        }
        reply.send(Answer { extras: &[Value::Text(&text)], ..judged.verdict.into() });
    }

    fn accept(&self, file: &File) -> anyhow::Result<()> {
        ensure!(self.answers.is_some() || file.dialect.may_store_answers(), NO_ANSWERS);
        self.note_columns(file);
        Ok(())
    }
}

impl Aggregate for Judge {
    fn finish(&self, totals: &Totals) -> anyhow::Result<()> {
        let unanswered = totals.sum(UNANSWERED);
        let Some(answers) = &self.answers else {
            let puzzles = totals.records() - totals.with_verdict(Malformed);
            ensure!(unanswered == 0 || unanswered < puzzles, NO_ANSWERS);
            return Ok(());
        };
        answers.check_reads()?;
        let AnswerFile { name, lines, .. } = &**answers;
        match (!self.is_shard).then(|| totals.skipped + totals.records()) {
            Some(puzzles) => ensure!(
                *lines == puzzles,
                "{name}: the number of lines is {lines}, but the number of puzzles is {puzzles}"
            ),
            None => ensure!(unanswered == 0, "{name}: there are fewer lines than puzzles"),
        }
        Ok(())
    }

    fn figures(&self, totals: &Totals) -> Figures {
        let share = totals.with_verdict(Correct) as f64 / totals.records() as f64;
        let answers = self.column_names(Role::Stored).filter(|_| self.answers.is_none());
        let columns =
            [("puzzle_column", self.column_names(Role::Puzzle)), ("answer_column", answers)];
        let columns = columns.into_iter().filter_map(|(key, names)| Some((key, names?.into())));
        [("share_correct", share.into())].into_iter().chain(columns).collect()
    }
}

const NO_ANSWERS: &str = "no answers are stored beside these puzzles; choose their column \
    with --answer-column, or give them with --answers FILE";
