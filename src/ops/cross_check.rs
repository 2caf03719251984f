//! Asking a second engine, and comparing the two answers.

use std::fmt;

use super::{SecondEngine, Unsupported};
use crate::engine::{Batch, Cancel, End, Outcome, Question, ResolvedEngine, Stream};
use crate::grid::{Grid, Puzzle};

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
    pub engine: &'static str,
    outcome: Outcome,
    solution: Option<Grid>,
}

/// A second engine, on one thread.
pub(super) struct CrossCheck {
    engines: [&'static str; 2],
    stream: Box<dyn Stream>,
    every: u64,
    sample: Batch,
}

impl CrossCheck {
    /// Checks the answers of `first` to `question`, which must keep the solutions.
    pub fn new(
        first: ResolvedEngine,
        SecondEngine { engine, max_guesses, every }: SecondEngine,
        question: Question,
        cancel: &Cancel,
    ) -> Result<CrossCheck, Unsupported> {
        let second = ResolvedEngine::new(engine, first.shape)?;
        if second.name() == first.name() {
            return Err(Unsupported::SameEngine(first.name()));
        }
        let stream = second.start(Question { max_guesses, ..question }, cancel);
        let (engines, sample) = ([first.name(), second.name()], Batch::new(first.shape));
        Ok(CrossCheck { engines, stream, every: every.get(), sample })
    }

    /// Searches its share of a batch's `puzzles` again, and compares each in turn. They are given
    /// as their slots and their positions in the input.
    pub fn compare(
        &mut self,
        answered: &Batch,
        puzzles: impl Iterator<Item = (usize, u64)>,
    ) -> Vec<(usize, Comparison)> {
        let due = puzzles.filter(|(_, position)| position.is_multiple_of(self.every));
        let slots: Vec<_> = due.map(|(slot, _)| slot).collect();
        self.sample.reset(answered.shape());
        // Sound engines never disagree, so in a debug build a test can make the second one wrong.
        let is_faulty = cfg!(debug_assertions) && std::env::var_os("NINEFOLD_TEST_FAULT").is_some();
        for puzzle in slots.iter().map(|&slot| answered.puzzle(slot)) {
            let wrong = is_faulty.then(|| [&[0], &puzzle.givens[1..]].concat());
            self.sample
                .push(Puzzle { givens: wrong.as_deref().unwrap_or(puzzle.givens), ..puzzle });
        }
        self.stream.run(&mut self.sample);
        let compare = |(second, &first)| {
            let answers = [answer(answered, first), answer(&self.sample, second)];
            (first, compare(answered.puzzle(first), self.engines, answers))
        };
        slots.iter().enumerate().map(compare).collect()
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
fn compare(puzzle: Puzzle<'_>, engines: [&'static str; 2], answers: [Answer<'_>; 2]) -> Comparison {
    let [(first, _), (second, _)] = answers;
    let overtakes = |a: Outcome, b: Outcome| is_final(b) && a.solutions > b.solutions;
    let lawful = answers.iter().flat_map(|answer| answer.1).all(|grid| puzzle.is_solved_by(grid));
    if !lawful || overtakes(first, second) || overtakes(second, first) {
        Comparison::Disagreed(Box::new([0, 1].map(|side| Opinion {
            engine: engines[side],
            outcome: answers[side].0,
            solution: answers[side].1.and_then(|cells| Grid::new(puzzle.shape, cells).ok()),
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
        write!(f, "{}: {at_least}{} solution{plural}", self.engine, self.outcome.solutions)?;
        self.solution.iter().try_for_each(|solution| write!(f, ", {solution}"))
    }
}
