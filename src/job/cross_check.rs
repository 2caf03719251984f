//! Asking a second engine, and comparing the two answers.

use std::fmt;

use crate::engine::{Batch, End, Outcome, Question, Stream};
use crate::grid::{Grid, Puzzle, Shape};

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
        CrossCheck { stream, sample: Batch::new(Shape::CLASSIC) }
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

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::engine::{Cancel, Engine, Setup};

    pub const UNIQUE: &str = "1.....2..3.....4";

    /// A deliberately wrong engine: it overlooks the first cell of every puzzle.
    pub struct Careless(pub Box<dyn Stream>);

    impl Stream for Careless {
        fn feed(&mut self, batch: Batch) {
            let mut seen = Batch::new(batch.shape());
            for index in 0..batch.len() {
                let givens = [&[0], &batch.puzzle(index).givens[1..]].concat();
                seen.push(Puzzle::new(batch.shape(), &givens));
            }
            self.0.feed(seen);
        }

        fn drain(&mut self) {
            self.0.drain();
        }

        fn finished(&mut self) -> Option<Batch> {
            self.0.finished()
        }
    }

    pub fn stream(engine: Engine, question: Question) -> Box<dyn Stream> {
        let setup = Setup::new(engine, Shape::new(2, 2).unwrap()).unwrap();
        setup.start(CrossCheck::question(question), &Cancel::default())
    }

    fn cross_check(puzzle: &str, question: Question, second: Box<dyn Stream>) -> Comparison {
        let grid: Grid = puzzle.parse().unwrap();
        let mut batch = Batch::new(grid.shape());
        batch.push(grid.as_puzzle());
        stream(Engine::Dlx, question).run(&mut batch);
        CrossCheck::new(second).compare(&batch, &[0]).remove(0)
    }

    #[test]
    fn a_wrong_engine_is_caught_by_its_count_or_by_its_solution() {
        for (puzzle, question) in [(UNIQUE, Question::CHECK), ("2...............", Question::SOLVE)]
        {
            let sound = || stream(Engine::Backtrack, question);
            assert_eq!(cross_check(puzzle, question, sound()), Comparison::Agreed);
            let comparison = cross_check(puzzle, question, Box::new(Careless(sound())));
            assert!(matches!(comparison, Comparison::Disagreed(_)), "{puzzle}");
        }
    }

    #[test]
    fn different_solutions_are_no_disagreement() {
        let [puzzle, first, second] = ["1...............", "1234341221434321", "1243342121344312"]
            .map(|text| text.parse::<Grid>().unwrap());
        let found = Outcome { solutions: 1, guesses: 1, end: End::Limit };
        let answers = [(found, Some(first.cells())), (found, Some(second.cells()))];
        assert_eq!(compare(puzzle.as_puzzle(), answers), Comparison::Agreed);
    }

    #[test]
    fn giving_up_is_no_agreement() {
        let hasty = stream(Engine::Backtrack, Question { max_guesses: 0, ..Question::CHECK });
        assert_eq!(cross_check(UNIQUE, Question::CHECK, hasty), Comparison::GaveUp);
    }
}
