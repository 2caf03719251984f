//! The file that both sides of a race are given, and a judged run over it.

use std::fs;
use std::time::Duration;

use anyhow::{Context, ensure};
use tempfile::NamedTempFile;

use super::process::{Disqualified, Limits, Run};
use super::{Rival, judge};
use crate::bench::audit;
use crate::bench::workload::Workload;
use crate::engine::Question;
use crate::grid::Grid;

/// A set, a puzzle a line, some number of times over.
pub(super) struct RaceInput<'w> {
    pub workload: &'w Workload<'w>,
    /// The number of solutions of each puzzle, up to 2.
    solutions: Vec<u64>,
    text: String,
    copies: usize,
    file: NamedTempFile,
    timeout: Duration,
}

impl<'w> RaceInput<'w> {
    pub fn new(workload: &'w Workload<'w>, timeout: Duration) -> anyhow::Result<Self> {
        let set = workload.set;
        let mut text = String::new();
        for puzzle in set.puzzles() {
            ensure!(puzzle.marks.is_none(), "{}: --vs cannot race pencil marks", set.name());
            text += &format!("{}\n", Grid::new(puzzle.shape, puzzle.givens)?);
        }
        let mut check = workload.clone();
        check.search.question = Question::CHECK;
        let solutions = audit::outcomes(&check)?.iter().map(|outcome| outcome.solutions).collect();
        let file = NamedTempFile::with_suffix(".txt").context("cannot make the race's input")?;
        Ok(RaceInput { workload, solutions, text, copies: 0, file, timeout })
    }

    /// Makes the file hold this many copies of the set.
    pub fn write(&mut self, copies: usize) -> anyhow::Result<()> {
        self.copies = copies;
        fs::write(&self.file, self.text.repeat(copies)).context("cannot write the race's input")
    }

    pub fn copies(&self) -> usize {
        self.copies
    }

    pub fn puzzles(&self) -> usize {
        self.solutions.len() * self.copies
    }

    /// The question that a rival answers, from a trial run.
    pub fn question_of(&self, rival: &Rival) -> anyhow::Result<Question> {
        Ok(judge::question_of(self.workload.set.shape(), &self.launch(rival)?.output))
    }

    fn launch(&self, rival: &Rival) -> anyhow::Result<Run> {
        // Room for the puzzle, the solution and a good deal of chatter.
        let output = (1 << 20) + 16 * (self.text.len() * self.copies) as u64;
        let limits = Limits { time: self.timeout, output, cancel: &self.workload.cancel };
        let run = rival.run(self.file.path(), &limits)?;
        // Like ours, a solver may exit with 1 to say that some puzzle was not a proper one.
        let excused = run.status.code() == Some(1) && self.solutions.iter().any(|&n| n != 1);
        if !run.status.success() && (!excused || run.output.is_empty()) {
            Err(run.complaint())?;
        }
        Ok(run)
    }
}

/// One side of a race.
pub(super) struct Runner {
    command: Rival,
    /// The number of copies and the output that were last found right. Judging takes far longer
    /// than comparing, and would part the runs of a pair.
    approved: (usize, Vec<u8>),
}

impl Runner {
    pub fn new(command: Rival) -> Runner {
        Runner { command, approved: (0, Vec::new()) }
    }

    /// The time of one run whose answers are right.
    pub fn run(&mut self, input: &RaceInput<'_>, question: Question) -> anyhow::Result<Duration> {
        let run = input.launch(&self.command)?;
        let result = (input.copies, run.output);
        if result != self.approved {
            let set = input.workload.set;
            judge::judge(question, set, &input.solutions, input.copies, &result.1)
                .map_err(Disqualified)?;
            self.approved = result;
        }
        Ok(run.time)
    }
}
