//! `ninefold verify`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;

use crate::cli::run::{Aggregate, Figures, Plan, Presenter, Reply, Totals};
use crate::cli::{BatchArgs, Exit, FormatArgs};
use crate::input::{AnswerFile, File, Input, Inputs};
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
    let Args { answers, format: FormatArgs { format }, batch } = args;
    let (inputs, source) = (batch.input.inputs()?, answers.map(Input::from_path));
    ensure!(
        !(inputs.has_stdin() && matches!(source, Some(Input::Stdin))),
        "standard input can be read only once"
    );
    let judge = Judge {
        answers: source.as_ref().map(AnswerFile::open).transpose()?.map(Arc::new),
        is_shard: batch.part.shard.is_some(),
    };
    let plan = Plan::new("verdict", format, &[Correct, Wrong, Incomplete]);
    let plan =
        Plan { extras: vec![("fault".into(), ColumnType::Text)], reads_answers: true, ..plan };
    let inputs = Inputs { answers: judge.answers.clone(), ..inputs };
    batch.run_on(inputs, source.as_ref().and_then(Input::path).as_slice(), plan, &Verify, &judge)
}

/// The sum of the records for which no place of an answer was found.
const UNANSWERED: usize = 0;

struct Judge {
    answers: Option<Arc<AnswerFile>>,
    /// A shard cannot know how many puzzles there are in all.
    is_shard: bool,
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
        vec![("share_correct", share.into())]
    }
}

const NO_ANSWERS: &str = "no answers are stored beside these puzzles; name their column \
    `solution`, or give them with --answers FILE";
