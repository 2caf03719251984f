//! One solver with an input file of its own, and judged runs over it.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::time::Duration;

use anyhow::Context;
use tempfile::NamedTempFile;

use super::judge::{self, Disqualified, Fault};
use super::key::AnswerKey;
use super::launcher::Usage;
use super::process::{Limits, Program, Run};
use crate::bench::stats::copies_to_last;
use crate::engine::{Cancel, Question};

/// The longest that a trial on a few puzzles may take.
const TRIAL_TIMEOUT: Duration = Duration::from_secs(5);

/// A solver, with its question and its time limit.
#[derive(Clone)]
pub(super) struct Entrant<'a> {
    pub program: Program,
    /// `None` means that the question is to be inferred from the solver's output.
    pub question: Option<Question>,
    pub timeout: Duration,
    pub cancel: &'a Cancel,
}

impl Entrant<'_> {
    /// The same solver with a short time-out, for small runs in which it may well hang.
    pub fn on_trial(&self) -> Self {
        Entrant { timeout: self.timeout.min(TRIAL_TIMEOUT), ..self.clone() }
    }
}

pub(super) struct Runner<'a> {
    /// Its question is known after the first run that is right.
    pub entrant: Entrant<'a>,
    pub key: &'a AnswerKey<'a>,
    file: NamedTempFile,
    copies: usize,
    /// The last output for this file that was found right. An identical output is not judged again:
    /// judging is slow, and would put a long gap between the two runs of a pair.
    approved: Option<Vec<u8>>,
}

impl<'a> Runner<'a> {
    pub fn new(entrant: Entrant<'a>, key: &'a AnswerKey<'a>) -> anyhow::Result<Self> {
        let file = NamedTempFile::with_suffix(".txt").context("cannot make the race's input")?;
        let mut runner = Runner { entrant, key, file, copies: 0, approved: None };
        runner.set_copies(1)?;
        Ok(runner)
    }

    /// Makes the file hold this many copies of the puzzles.
    pub fn set_copies(&mut self, copies: usize) -> anyhow::Result<()> {
        (self.copies, self.approved) = (copies, None);
        let write = || {
            let mut file = BufWriter::new(File::create(&self.file)?);
            (0..copies).try_for_each(|_| file.write_all(self.key.text().as_bytes()))?;
            file.flush()
        };
        write().context("cannot write the race's input")
    }

    /// How many copies should last `wanted`, given that the last run took `taken`.
    pub fn copies_to_last(&self, wanted: Duration, taken: Duration) -> usize {
        copies_to_last(wanted, self.copies, taken)
    }

    pub fn puzzles(&self) -> usize {
        self.key.len() * self.copies
    }

    /// The cost of one run, which is [`Disqualified`] unless its answers are right.
    pub fn run(&mut self) -> anyhow::Result<Usage> {
        let run = self.launch()?;
        Ok(self.judge(run)?)
    }

    pub fn launch(&self) -> anyhow::Result<Run> {
        let Entrant { ref program, timeout, cancel, .. } = self.entrant;
        // This leaves room for each puzzle, its solution and plenty of other text.
        let output = (1 << 20) + 16 * (self.key.text().len() * self.copies) as u64;
        program.run(self.file.path(), &Limits { time: timeout, output, cancel })
    }

    pub fn judge(&mut self, run: Run) -> Result<Usage, Disqualified> {
        let question = self.entrant.question;
        let question =
            question.unwrap_or_else(|| judge::question_of(self.key.shape(), &run.output));
        let judge = || judge::judge(question, self.key, self.copies, &run.output);
        // Like ours, a solver may exit with 1 to say that some puzzle was not a proper one.
        let is_excused = || !run.output.is_empty() && self.key.has_improper_puzzle();
        let usage = match &run.ending {
            Ok(it) if it.code == Some(0) || it.code == Some(1) && is_excused() => it.usage,
            _ => {
                let fault = match judge().map_err(|it| it.fault) {
                    Err(wrong @ Fault::Wrong(_)) => wrong,
                    Err(Fault::Miscounted { unanswered }) => Fault::Stopped { unanswered },
                    _ => Fault::Stopped { unanswered: None },
                };
                return Err(Disqualified { reason: run.complaint(), fault });
            }
        };
        if self.approved.as_ref() != Some(&run.output) {
            judge()?;
            (self.entrant.question, self.approved) = (Some(question), Some(run.output));
        }
        Ok(usage)
    }
}
