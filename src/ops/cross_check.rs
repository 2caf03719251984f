//! Asking a second engine, and comparing the two answers.

use std::fmt;

use super::{SecondEngine, Unsupported};
use crate::engine::{Batch, Cancel, End, Engine, Outcome, Question, ResolvedEngine, Stream};
use crate::grid::{Grid, Puzzle};

/// The guesses that the backtracker may spend on a puzzle. Some puzzles would take billions.
const BACKTRACK_BUDGET: u64 = 2_000_000;

/// The same, if another engine is asked after it.
const FIRST_BUDGET: u64 = 1 << 16;

/// How two engines' answers to one puzzle compare.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    /// With the name of the second engine.
    Agreed(&'static str),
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

/// The engines that check the first, on one thread.
pub(super) struct CrossCheck {
    first: &'static str,
    /// Each is asked about the puzzles that those before it gave up on.
    others: Vec<(&'static str, Box<dyn Stream>)>,
    every: u64,
    sample: Batch,
}

impl CrossCheck {
    /// Checks the answers of `first` to `question`, which must keep the solutions. `Engine::Auto` asks
    /// the backtracker, which shares the least with the others, and then a fast engine.
    pub fn new(
        first: ResolvedEngine,
        SecondEngine { engine, max_guesses, every }: SecondEngine,
        question: Question,
        cancel: &Cancel,
    ) -> Result<CrossCheck, Unsupported> {
        let mut engines = Vec::new();
        if engine == Engine::Auto {
            let resolve =
                |it| ResolvedEngine::new(it, first.shape).ok().filter(|_| it != first.engine());
            engines.extend(resolve(Engine::Backtrack));
            engines.extend(resolve(Engine::Lanes).or_else(|| resolve(Engine::Dlx)));
        } else if engine == first.engine() {
            return Err(Unsupported::SameEngine(first.name()));
        } else {
            engines.push(ResolvedEngine::new(engine, first.shape)?);
        }
        let start = |second: &ResolvedEngine| {
            let max_guesses = match (second.engine(), engines.len()) {
                (Engine::Backtrack, 1) => BACKTRACK_BUDGET,
                (Engine::Backtrack, _) => FIRST_BUDGET,
                _ => max_guesses,
            };
            (second.name(), second.start(Question { max_guesses, ..question }, cancel))
        };
        let others = engines.iter().map(start).collect();
        Ok(CrossCheck {
            first: first.name(),
            others,
            every: every.get(),
            sample: Batch::new(first.shape),
        })
    }

    /// Searches its share of a batch's `puzzles` again, and compares each in turn. They are given
    /// as their slots and their positions in the input.
    pub fn compare(
        &mut self,
        answered: &Batch,
        puzzles: impl Iterator<Item = (usize, u64)>,
    ) -> Vec<(usize, Comparison)> {
        let due = puzzles.filter(|(_, position)| position.is_multiple_of(self.every));
        let mut comparisons: Vec<_> = due.map(|(slot, _)| (slot, Comparison::GaveUp)).collect();
        for (name, stream) in &mut self.others {
            let is_open = |it: &&mut (usize, Comparison)| it.1 == Comparison::GaveUp;
            let open: Vec<_> = comparisons.iter_mut().filter(is_open).collect();
            self.sample.reset(answered.shape());
            for (slot, _) in &open {
                let puzzle = answered.puzzle(*slot);
                #[cfg(test)]
                let puzzle = fault::misread(puzzle);
                self.sample.push(puzzle);
            }
            stream.run(&mut self.sample);
            for (index, (slot, comparison)) in open.into_iter().enumerate() {
                let answers = [answer(answered, *slot), answer(&self.sample, index)];
                *comparison = compare(answered.puzzle(*slot), [self.first, name], answers);
            }
        }
        comparisons
    }
}

/// Sound engines never disagree, so in unit tests the second one misreads two puzzles.
#[cfg(test)]
pub(crate) mod fault {
    use crate::grid::Puzzle;

    /// The first is unique, but not without its first given. The second has many solutions.
    pub(crate) const MISREAD: [&str; 2] = ["2.....1..3.....4", "4..............."];

    pub(super) fn misread(puzzle: Puzzle<'_>) -> Puzzle<'_> {
        let givens: &[u8] = match puzzle.givens {
            [2, 0, 0, 0, 0, 0, 1, 0, 0, 3, 0, 0, 0, 0, 0, 4] => {
                &[0, 0, 0, 0, 0, 0, 1, 0, 0, 3, 0, 0, 0, 0, 0, 4]
            }
            [4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0] => &[0; 16],
            givens => givens,
        };
        Puzzle { givens, ..puzzle }
    }
}

/// What a search came to, with its solution if it has one to show.
type EngineAnswer<'a> = (Outcome, Option<&'a [u8]>);

fn answer(batch: &Batch, index: usize) -> EngineAnswer<'_> {
    let outcome = batch.outcomes()[index];
    (outcome, (outcome.solutions > 0 && is_final(outcome)).then(|| batch.solution(index)))
}

fn is_final(outcome: Outcome) -> bool {
    matches!(outcome.end, End::Exhausted | End::Limit)
}

/// Solutions are judged by the rules, not against each other: a puzzle may have several.
fn compare(
    puzzle: Puzzle<'_>,
    engines: [&'static str; 2],
    answers: [EngineAnswer<'_>; 2],
) -> Comparison {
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
        Comparison::Agreed(engines[1])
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disagreement_shows_what_each_engine_found() {
        let [puzzle, solution]: [Grid; 2] =
            ["1.....2..3.....4", "1243342143122134"].map(|it| it.parse().unwrap());
        let found =
            |solutions, end| (Outcome { solutions, guesses: 0, end }, Some(solution.cells()));
        let answers = [found(1, End::Exhausted), found(2, End::Limit)];
        let Comparison::Disagreed(opinions) = compare(puzzle.as_puzzle(), ["a", "b"], answers)
        else {
            panic!("one solution is not two");
        };
        let shown = opinions.map(|it| it.to_string());
        assert_eq!(
            shown,
            [format!("a: 1 solution, {solution}"), format!("b: at least 2 solutions, {solution}")]
        );
    }
}
