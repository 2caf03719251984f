//! One solver with an input file of its own, and judged runs over it.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::time::Duration;

use anyhow::Context;
use tempfile::{NamedTempFile, TempPath};

use super::cachegrind::Cachegrind;
use super::judge::{self, Disqualified, Symptom};
use super::key::AnswerKey;
use super::launcher::Usage;
use super::process::{Execution, Program, RunLimits};
use crate::engine::{Cancel, Question};

/// The longest that a trial on a few puzzles may take.
const TRIAL_TIMEOUT: Duration = Duration::from_secs(5);

/// A solver, with its question and its time limit.
#[derive(Clone)]
pub(super) struct Entrant<'a> {
    pub program: Program,
    pub question: Question,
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
    pub entrant: Entrant<'a>,
    pub key: &'a AnswerKey<'a>,
    /// It is kept closed, since on Windows an open file may be refused to the solver.
    file: TempPath,
    copies: usize,
    /// The last output for this file that was found right. An identical output is not judged again:
    /// judging is slow, and would put a long gap between the two runs of a pair.
    approved: Option<Vec<u8>>,
}

impl<'a> Runner<'a> {
    pub fn new(entrant: Entrant<'a>, key: &'a AnswerKey<'a>) -> anyhow::Result<Self> {
        let file = NamedTempFile::with_suffix(".txt").context("cannot make the race's input")?;
        let file = file.into_temp_path();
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

    pub fn copies(&self) -> usize {
        self.copies
    }

    pub fn puzzles(&self) -> usize {
        self.key.len() * self.copies
    }

    /// The cost of one run, which is [`Disqualified`] unless its answers are right.
    pub fn run(&mut self) -> anyhow::Result<Usage> {
        let run = self.launch()?;
        Ok(self.judge(run)?)
    }

    /// The instructions of one run, whose answers must be right too.
    pub fn count_instructions(&mut self) -> anyhow::Result<u64> {
        let cachegrind = Cachegrind::new(&self.entrant.program)?;
        let run = self.launch_program(&cachegrind.command());
        cachegrind.total(run.and_then(|run| Ok(self.judge(run).map(drop)?)))
    }

    pub fn launch(&self) -> anyhow::Result<Execution> {
        self.launch_program(&self.entrant.program)
    }

    fn launch_program(&self, program: &Program) -> anyhow::Result<Execution> {
        let Entrant { timeout, cancel, .. } = self.entrant;
        // This leaves room for each puzzle, its solution and plenty of other text.
        let output = (1 << 20) + 16 * (self.key.text().len() * self.copies) as u64;
        program.run(&self.file, &RunLimits { time: timeout, output, cancel })
    }

    pub fn judge(&mut self, run: Execution) -> Result<Usage, Disqualified> {
        let judge = || judge::judge(self.entrant.question, self.key, self.copies, &run.output);
        // Like ours, a solver may exit with 1 to say that some puzzle was not a proper one.
        let is_excused = || !run.output.is_empty() && self.key.has_improper_puzzle();
        let usage = match &run.ending {
            Ok(it) if it.code == Some(0) || it.code == Some(1) && is_excused() => it.usage,
            _ => {
                let fault = match judge().map_err(|it| it.fault) {
                    Err(wrong @ Symptom::Wrong(_)) => wrong,
                    Err(Symptom::Miscounted { unanswered }) => Symptom::Stopped { unanswered },
                    _ => Symptom::Stopped { unanswered: None },
                };
                return Err(Disqualified { reason: run.complaint(), fault });
            }
        };
        if self.approved.as_ref() != Some(&run.output) {
            judge()?;
            self.approved = Some(run.output);
        }
        Ok(usage)
    }
}
