//! Asking a second engine, and comparing the two answers.

use std::fmt;

use crate::engine::{Batch, End, Outcome, Question, Stream};
use crate::grid::{Grid, Puzzle};

/// The guesses that the backtracker may spend on a second opinion. Some puzzles would take it
/// billions.
pub(crate) const BACKTRACK_BUDGET: u64 = 2_000_000;

/// How two engines' answers to one puzzle compare.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Agreed,
    /// An engine ran out of budget, so nothing was confirmed.
    GaveUp,
    Disagreed(Box<[Opinion; 2]>),
}

/// One engine's answer.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Opinion {
    outcome: Outcome,
    solution: Option<Grid>,
}

/// A second engine, on one thread.
pub(crate) struct CrossCheck {
    stream: Box<dyn Stream>,
    sample: Batch,
}

impl CrossCheck {
    /// What both engines must be asked in place of `question`, so that solutions are checked too.
    pub fn question(question: Question) -> Question {
        Question { keep_solution: true, ..question }
    }

    pub fn new(stream: Box<dyn Stream>) -> CrossCheck {
        CrossCheck { stream, sample: Batch::new(crate::grid::Shape::CLASSIC) }
    }

    /// Searches the `chosen` puzzles of an answered batch again, and compares each in turn.
    pub fn compare(&mut self, answered: &Batch, chosen: &[usize]) -> Vec<Comparison> {
        self.sample.reset(answered.shape());
        chosen.iter().for_each(|&index| self.sample.push(answered.puzzle(index)));
        self.stream.run(&mut self.sample);
        let compare = |(second, &first)| {
            compare(answered.puzzle(first), [answer(answered, first), answer(&self.sample, second)])
        };
        chosen.iter().enumerate().map(compare).collect()
    }
}

type Answer<'a> = (Outcome, Option<&'a [u8]>);

fn answer(batch: &Batch, index: usize) -> Answer<'_> {
    let outcome = batch.outcomes()[index];
    (outcome, (outcome.solutions > 0 && is_final(outcome)).then(|| batch.solution(index)))
}

fn is_final(outcome: Outcome) -> bool {
    matches!(outcome.end, End::Exhausted | End::Limit)
}

/// Solutions are judged by the rules, not against each other: a puzzle may have several.
fn compare(puzzle: Puzzle<'_>, answers: [Answer<'_>; 2]) -> Comparison {
    let [(first, _), (second, _)] = answers;
    let overtakes = |a: Outcome, b: Outcome| is_final(b) && a.solutions > b.solutions;
    let lawful = answers.iter().flat_map(|answer| answer.1).all(|grid| puzzle.is_solved_by(grid));
    if !lawful || overtakes(first, second) || overtakes(second, first) {
        Comparison::Disagreed(Box::new(answers.map(|(outcome, solution)| Opinion {
            outcome,
            solution: solution.and_then(|cells| Grid::new(puzzle.shape, cells).ok()),
        })))
    } else if is_final(first) && is_final(second) {
        Comparison::Agreed
    } else {
        Comparison::GaveUp
    }
}

impl fmt::Display for Opinion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at_least = if self.outcome.end == End::Exhausted { "" } else { "at least " };
        let plural = if self.outcome.solutions == 1 { "" } else { "s" };
        write!(f, "{at_least}{} solution{plural}", self.outcome.solutions)?;
        self.solution.iter().try_for_each(|solution| write!(f, ", {solution}"))
    }
}
