//! The puzzles that a solver is given, and what is known of their answers.

use std::ops::Range;

use anyhow::ensure;

use crate::bench::workload::Workload;
use crate::bench::{Set, audit};
use crate::engine::Question;
use crate::grid::{Grid, Puzzle, Shape};

/// Consecutive puzzles of a set. Indices count from the first of them.
pub(super) struct AnswerKey<'a> {
    set: &'a Set,
    first: usize,
    /// The number of solutions of each puzzle, up to 2.
    solutions: Vec<u64>,
    /// A puzzle a line.
    text: String,
}

impl<'a> AnswerKey<'a> {
    pub fn new(workload: &Workload<'a>) -> anyhow::Result<Self> {
        let set = workload.set;
        let is_plain = set.puzzles().all(|puzzle| puzzle.marks.is_none());
        ensure!(is_plain, "{}: pencil marks cannot be raced", set.name());
        let mut check = workload.clone();
        check.search.question = Question::CHECK;
        let solutions = audit::outcomes(&check)?.iter().map(|outcome| outcome.solutions).collect();
        Ok(AnswerKey::of(set, 0, solutions))
    }

    pub fn of(set: &'a Set, first: usize, solutions: Vec<u64>) -> Self {
        let line = |index| format!("{}\n", Grid::of(set.shape(), set.puzzle(index).givens));
        let text = (first..first + solutions.len()).map(line).collect();
        AnswerKey { set, first, solutions, text }
    }

    pub fn part(&self, range: Range<usize>) -> Self {
        AnswerKey::of(self.set, self.first + range.start, self.solutions[range].to_vec())
    }

    pub fn name(&self) -> &str {
        self.set.name()
    }

    pub fn shape(&self) -> Shape {
        self.set.shape()
    }

    pub fn len(&self) -> usize {
        self.solutions.len()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn puzzle(&self, index: usize) -> Puzzle<'_> {
        self.set.puzzle(self.first + index)
    }

    /// The puzzle's line in the user's file.
    pub fn line(&self, index: usize) -> u64 {
        self.set.line(self.first + index)
    }

    pub fn solutions(&self, index: usize) -> u64 {
        self.solutions[index]
    }

    pub fn has_improper_puzzle(&self) -> bool {
        self.solutions.iter().any(|&count| count != 1)
    }
}
