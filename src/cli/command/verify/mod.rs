//! `ninefold verify`.

mod columns;
mod shares;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::ensure;

use self::columns::UsedColumns;
use self::shares::{Groups, Tally};
use crate::cli::run::{Aggregate, Figures, Plan, Presenter, Reply, Totals};
use crate::cli::{BatchArgs, Exit, FormatArgs};
use crate::engine::{Engine, Question};
use crate::input::{AnswerFile, Column, File, Hints, Input, Inputs, Record, Role};
use crate::ops::Verdict::{Correct, Incomplete, Malformed, Wrong};
use crate::ops::rate::Level;
use crate::ops::score::{Score, Scored};
use crate::ops::verify::{Flaw, Judged};
use crate::ops::{NoAnswer, Search, Verdict};
use crate::output::ColumnType::{Integer, Text};
use crate::output::{Answer, Value};

/// Say whether the answer beside each puzzle is correct, wrong or incomplete
///
/// An answer is judged by the rules and the givens, so any of a puzzle's solutions is correct.
/// The csv and jsonl formats name the first fault, and count the puzzle's blanks that are right.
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

    /// The guesses allowed in finding the solution to count a wrong answer's cells against
    #[arg(long, value_name = "N", default_value_t = 100_000, help_heading = "Search")]
    max_guesses: u64,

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
    let rates = matches!(&by, Some(Column::Name(name)) if name.eq_ignore_ascii_case("level"));
    let search = Search::new(Engine::Auto, Question { max_guesses, ..Question::SOLVE_UNIQUE });
    let score = &Score { search, searches_all: false, rates };
    let judge = Judge {
        answers: source.as_ref().map(AnswerFile::open).transpose()?.map(Arc::new),
        is_shard: batch.part.shard.is_some(),
        columns: UsedColumns::new(source.is_none() && answer_column.is_none(), rates),
        groups: by.is_some().then(Mutex::default),
        is_by_level: rates,
    };
    let plan = Plan::new("verdict", format, &[Correct, Wrong, Incomplete]);
    let extras = [("fault", Text), ("cells_right", Integer), ("cells_blank", Integer)];
    let extras = extras.map(|(name, it)| (name.into(), it)).into();
    let plan = Plan { extras, reads_answers: true, neutral_options: &["by"], ..plan };
    let hints = Hints { answer_column, label_column: by.filter(|_| !rates), ..inputs.hints };
    let inputs = Inputs { answers: judge.answers.clone(), hints, ..inputs };
    batch.run_on(inputs, source.as_ref().and_then(Input::path).as_slice(), plan, score, &judge)
}

/// The indices of this command's sums in `Totals`. This one counts the records with no answer.
const UNANSWERED: usize = 0;
/// Counts the answers that have no solution to be compared with.
const UNSCORED: usize = 1;
const CELLS_RIGHT: usize = 2;
const CELLS_BLANK: usize = 3;

/// The group, under `--by level`, of the puzzles that have no level.
const UNRATED: &str = "unrated";

struct Judge {
    answers: Option<Arc<AnswerFile>>,
    /// A shard cannot know how many puzzles there are in all.
    is_shard: bool,
    columns: UsedColumns,
    /// Only with `--by`.
    groups: Option<Mutex<Groups>>,
    is_by_level: bool,
}

impl Judge {
    /// Prints a record's result, and with `--by`, sends its tally on to its group.
    #[inline]
    fn send(&self, answer: Answer<'_>, tally: Tally, level: Option<Level>, reply: Reply<'_>) {
        if self.groups.is_none() {
            return reply.send(answer);
        }
        let attachment = match self.is_by_level {
            true => tally.to_attachment(level.map_or(UNRATED, Level::name).as_bytes()),
            false => tally.to_attachment(&reply.record.label()),
        };
        reply.attach(&attachment, |reply| reply.send(answer));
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

impl Presenter<Score> for Judge {
    #[inline]
    fn present(&self, Scored { judged, blanks, right, level }: Scored<'_>, reply: Reply<'_>) {
        let (record, totals) = (reply.record, &mut reply.part.totals);
        let (right, cells_blank) = (right.ok().map(|right| right as u64), blanks as u64);
        let (correct, cells_right) = (judged.is_correct.into(), right.unwrap_or(0));
        totals.add_to_sum(CELLS_BLANK, cells_blank);
        totals.add_to_sum(CELLS_RIGHT, cells_right);
        if !judged.is_correct {
            // Under a header, the column is known to exist, and is merely empty here.
            let is_in_doubt = self.answers.is_some() || record.dialect().header.is_none();
            let is_unanswered = is_in_doubt && judged.answer == Err(NoAnswer::Missing);
            totals.add_to_sum(UNANSWERED, is_unanswered.into());
            totals.add_to_sum(UNSCORED, right.is_none().into());
        }
        let flaw = reply.wants_extras().then(|| describe_flaw(judged, record)).flatten();
        let extras = &[
            flaw.as_deref().map_or(Value::None, Value::Text),
            right.map_or(Value::None, Value::Number),
            Value::Number(cells_blank),
        ];
        let tally = Tally { records: 1, correct, cells_right, cells_blank };
        self.send(Answer { extras, ..judged.verdict().into() }, tally, level, reply);
    }

    fn present_failure(&self, verdict: Verdict, _: Option<&str>, reply: Reply<'_>) {
        self.send(verdict.into(), Tally { records: 1, ..Tally::default() }, None, reply);
    }

    fn accept(&self, file: &File) -> anyhow::Result<()> {
        ensure!(self.answers.is_some() || file.dialect.may_store_answers(), NO_ANSWERS);
        self.columns.note(file);
        Ok(())
    }
}

impl Aggregate for Judge {
    fn in_order(&self, attachment: &[u8]) -> anyhow::Result<bool> {
        self.groups.iter().for_each(|groups| groups.lock().unwrap().add(attachment));
        Ok(true)
    }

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
        let all = Tally {
            records: totals.records(),
            correct: totals.with_verdict(Correct),
            cells_right: totals.sum(CELLS_RIGHT),
            cells_blank: totals.sum(CELLS_BLANK),
        };
        let unscored = Some(totals.sum(UNSCORED)).filter(|&count| count > 0);
        let unscored = unscored.map(|count| ("unscored", count.into()));
        let groups = self.groups.as_ref().map(|it| ("groups", it.lock().unwrap().to_json()));
        let answers = self.columns.names(Role::Stored).filter(|_| self.answers.is_none());
        let columns =
            [("puzzle_column", self.columns.names(Role::Puzzle)), ("answer_column", answers)];
        let columns = columns.into_iter().filter_map(|(key, names)| Some((key, names?.into())));
        all.shares().into_iter().chain(unscored).chain(columns).chain(groups).collect()
    }
}

const NO_ANSWERS: &str = "no answers are stored beside these puzzles; choose their column \
    with --answer-column, or give them with --answers FILE";
