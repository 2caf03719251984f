//! `ninefold verify`.

mod sums;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, RwLock};

use anyhow::ensure;
use itertools::Itertools;

use self::sums::{Credit, VerifySums};
use crate::cli::run::{Command, Findings, Identity, Reply, Totals, announce_typing};
use crate::cli::{BatchArgs, Exit, FormatArgs, say};
use crate::engine::Engine;
use crate::input::table::Needed;
use crate::input::{AnswerFile, Column, Columns, File, Hints, Input, Inputs, Record, Role};
use crate::ops::Verdict::{Correct, Incomplete, Malformed, Wrong};
use crate::ops::rate::Level;
use crate::ops::score::{Score, Scored};
use crate::ops::verify::{Flaw, Judged};
use crate::ops::{NoAnswer, Verdict};
use crate::output::ValueType::{Integer, Status, Text};
use crate::output::{Answer, ResultColumn, Schema, Value};

/// Say whether the answer beside each puzzle is correct, wrong or incomplete
///
/// An answer is judged by the rules and the givens, so any of a puzzle's solutions is correct.
/// In a text, the answer is the last grid outside any `<think>` block. The csv and jsonl formats add
/// the columns fault, cells_right and cells_blank.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold verify sudoku.csv
  ninefold verify results.csv --answer-column prediction --by level
  ninefold verify puzzles.txt --answers model.txt --format csv")]
pub(crate) struct Args {
    /// Take the answers from FILE, a line for each puzzle; an unreadable line is wrong
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// The column or key that holds the answer, by name or by number from 1 [default: detected]
    #[arg(long, value_name = "NAME|N", help_heading = "Input", conflicts_with = "answers")]
    answer_column: Option<Column>,

    /// Break the summary's shares down by a column, or by the level that `rate` gives
    #[arg(long, value_name = "COLUMN|level")]
    by: Option<Column>,

    /// Leave a wrong answer's cells uncounted if finding the solution takes more than N guesses
    #[arg(long, value_name = "N", help_heading = "Search")]
    max_guesses: Option<u64>,

    #[command(flatten)]
    format: FormatArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { answers, answer_column, by, max_guesses, format: FormatArgs { format }, batch } =
        args;
    let (inputs, source) = (batch.input.inputs()?, answers.map(Input::from_path));
    ensure!(
        !(inputs.has_stdin() && matches!(source, Some(Input::Stdin))),
        "standard input can be read only once"
    );
    source.iter().for_each(announce_typing);
    let grouping = match &by {
        None => Grouping::None,
        Some(Column::Name(name)) if name.eq_ignore_ascii_case("level") => Grouping::Level,
        Some(_) => Grouping::Column,
    };
    let command = VerifyCommand {
        score: Score {
            rates: grouping == Grouping::Level,
            ..Score::new(Engine::Auto, max_guesses)
        },
        answers: source.as_ref().map(AnswerFile::open).transpose()?.map(Arc::new),
        is_answer_detected: source.is_none() && answer_column.is_none(),
        is_shard: batch.part.shard.is_some(),
        grouping,
        columns: RwLock::default(),
    };
    let label_column = by.filter(|_| grouping == Grouping::Column);
    let hints = Hints { answer_column, label_column, ..inputs.hints };
    let inputs =
        Inputs { answers: command.answers.clone(), needed: Needed::Grids, hints, ..inputs };
    batch.run_on(inputs, source.as_ref().and_then(Input::path).as_slice(), &command, format)
}

const NO_ANSWERS: &str = "no answers are stored beside these puzzles; choose their column \
    with --answer-column, or give them with --answers FILE";

/// The group, under `--by level`, of the puzzles that have no level.
const UNRATED: &str = "unrated";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Grouping {
    None,
    Level,
    Column,
}

struct VerifyCommand {
    score: Score,
    answers: Option<Arc<AnswerFile>>,
    /// Whether no option says where the answers are.
    is_answer_detected: bool,
    /// A shard cannot know how many puzzles there are in all.
    is_shard: bool,
    grouping: Grouping,
    /// Those of the files so far, without repeats.
    columns: RwLock<Vec<Columns>>,
}

impl VerifyCommand {
    #[inline]
    fn send(
        &self,
        answer: Answer<'_>,
        credit: Credit,
        level: Option<Level>,
        mut reply: Reply<'_, VerifySums>,
    ) {
        let (record, sums) = (reply.record, reply.sums());
        sums.all.add(credit);
        match self.grouping {
            Grouping::None => {}
            Grouping::Level => sums.add_to_group(level.map_or(UNRATED, Level::name), credit),
            Grouping::Column => {
                sums.add_to_group(&String::from_utf8_lossy(&record.field_text(Role::Label)), credit)
            }
        }
        reply.send(answer);
    }

    /// The names of the columns that had this role, if there were any.
    fn column_names(&self, role: Role) -> Option<String> {
        let columns = self.columns.read().unwrap();
        let names: BTreeSet<_> =
            columns.iter().filter_map(|it| Some(it.describe(it.of(role)?))).collect();
        (!names.is_empty()).then(|| names.iter().join(", "))
    }
}

/// The first flaw in words, or nothing for a correct answer.
fn describe_flaw(judged: Judged<'_>, record: Record<'_>) -> Option<String> {
    let flaw = judged.flaw()?;
    let mut text = flaw.with_symbols(|digit| record.symbol(digit)).to_string();
    if flaw == Flaw::NoAnswer(NoAnswer::Unreadable) {
        let cause = record.read_answer(&mut record.puzzle().givens.to_vec());
        text.extend(cause.err().map(|cause| format!(": {cause}")));
    }
    Some(text)
}

impl Command for VerifyCommand {
    type Operation = Score;
    type Sums = VerifySums;

    fn operation(&self) -> &Score {
        &self.score
    }

    fn schema(&self) -> Schema {
        let extras = [("fault", Text), ("cells_right", Integer), ("cells_blank", Integer)];
        let extras = extras.map(|(name, value_type)| ResultColumn::new(name, value_type)).into();
        Schema { extras, ..Schema::new("verdict", Status) }
    }

    fn verdicts(&self) -> &[Verdict] {
        &[Correct, Wrong, Incomplete]
    }

    fn accept(&self, file: &File) -> anyhow::Result<()> {
        ensure!(self.answers.is_some() || file.dialect.may_store_answers(), NO_ANSWERS);
        let Some(columns) = &file.dialect.columns else { return Ok(()) };
        if self.columns.read().unwrap().contains(columns) {
            return Ok(());
        }
        if self.is_answer_detected {
            columns.check_one_answer()?;
        }
        let mut known = self.columns.write().unwrap();
        if !known.contains(columns) {
            known.push(columns.clone());
            let level = columns.names.iter().position(|name| name.eq_ignore_ascii_case("level"));
            if let Some(column) = level.filter(|_| self.grouping == Grouping::Level) {
                let (name, number) = (&file.name, column + 1);
                say(&format!(
                    "{name}: --by level rates each puzzle; for the column `level`, give --by {number}"
                ));
            }
        }
        Ok(())
    }

    #[inline]
    fn present(
        &self,
        Scored { judged, blanks, right, level }: Scored<'_>,
        mut reply: Reply<'_, VerifySums>,
    ) {
        let (record, sums) = (reply.record, reply.sums());
        let right = right.ok().map(|right| right as u64);
        sums.ambiguous += u64::from(self.is_answer_detected && record.has_second_answer());
        if !judged.is_correct {
            // Under a header, the column is known to exist, and is merely empty here.
            let is_in_doubt = self.answers.is_some() || record.dialect().header.is_none();
            sums.unanswered += u64::from(is_in_doubt && judged.answer == Err(NoAnswer::Missing));
            sums.unreadable += u64::from(judged.answer.is_err());
            sums.unscored += u64::from(right.is_none());
        }
        let flaw = reply.wants_extras().then(|| describe_flaw(judged, record)).flatten();
        let extras = &[
            flaw.as_deref().map_or(Value::Null, Value::Text),
            right.map_or(Value::Null, Value::Number),
            Value::Number(blanks as u64),
        ];
        let credit = Credit {
            records: 1,
            correct: judged.is_correct.into(),
            cells_right: right.unwrap_or(0),
            cells_blank: blanks as u64,
        };
        self.send(Answer { extras, ..judged.verdict().into() }, credit, level, reply);
    }

    fn present_failure(&self, verdict: Verdict, _: Option<&str>, reply: Reply<'_, VerifySums>) {
        self.send(verdict.into(), Credit { records: 1, ..Credit::default() }, None, reply);
    }

    fn finish(&self, records: u64, totals: &Totals, sums: &VerifySums) -> anyhow::Result<()> {
        ensure!(
            sums.ambiguous == 0,
            "these lines have two grids that may be the answer; choose one by its number with --answer-column"
        );
        let Some(answers) = &self.answers else {
            let puzzles = totals.records() - totals.with_verdict(Malformed);
            ensure!(sums.unanswered == 0 || sums.unanswered < puzzles, NO_ANSWERS);
            return Ok(());
        };
        answers.check_reads()?;
        let AnswerFile { name, lines, .. } = &**answers;
        if self.is_shard {
            ensure!(sums.unanswered == 0, "{name}: there are fewer lines than puzzles");
        } else {
            ensure!(
                *lines == records,
                "{name}: the number of lines is {lines}, but the number of puzzles is {records}"
            );
        }
        Ok(())
    }

    fn conclude(&self, _: &Totals, sums: &VerifySums, findings: &mut Findings) {
        sums.conclude(self.grouping != Grouping::None, findings);
        let answers = self.column_names(Role::Stored).filter(|_| self.answers.is_none());
        for (key, names) in
            [("puzzle_column", self.column_names(Role::Puzzle)), ("answer_column", answers)]
        {
            if let Some(names) = names {
                findings.figure(key, names.clone());
                findings.row(&key.replace('_', " "), names);
            }
        }
    }

    fn identify(&self, identity: &mut Identity) {
        identity.other_files.extend(self.answers.as_ref().map(|answers| answers.checksum));
        // A column may have any number of values, and so of groups.
        identity.needs_replay = self.grouping == Grouping::Column;
    }
}
