//! How many of a puzzle's blanks an answer has right, less the givens that it changes or erases.

use super::rate::{Level, rate};
use super::solutions::Solutions;
use super::verify::Judged;
use super::{Failure, Item, Operation, Search, Unsupported, Verdict};
use crate::engine::{Batch, Cancel, Engine, Question, ResolvedEngine};
use crate::grid::{Puzzle, Shape};

/// Judges the answer that is stored beside each puzzle, and counts its cells.
pub(crate) struct Score {
    /// It must keep a solution and count up to two.
    pub search: Search,
    /// Whether to search every puzzle, and not only where a solution is needed. The lanes then stay
    /// full between batches, which about halves the time if many answers are wrong.
    pub searches_all: bool,
    /// Whether to find each puzzle's level too.
    pub rates: bool,
}

#[derive(Default)]
pub(crate) struct State {
    answer: Vec<u8>,
    solutions: Solutions,
}

pub(crate) struct Scored<'a> {
    pub judged: Judged<'a>,
    /// The number of blanks in the puzzle.
    pub blanks: usize,
    /// The answer's [`cells_right`], or why there is no solution to compare it with.
    pub right: Result<usize, Verdict>,
    /// The puzzle's level, if that was asked for and the puzzle is unique.
    pub level: Option<Level>,
}

impl Score {
    /// The search has no budget unless the user sets one. Proving a 25x25 puzzle unique can take
    /// millions of guesses, and a default would leave a nearly right answer without a score.
    pub fn new(engine: Engine, max_guesses: Option<u64>) -> Score {
        let max_guesses = max_guesses.unwrap_or(u64::MAX);
        let search = Search::new(engine, Question { max_guesses, ..Question::SOLVE_UNIQUE });
        Score { search, searches_all: false, rates: false }
    }
}

impl Operation for Score {
    type State = State;
    type Output<'a> = Scored<'a>;

    fn search(&self) -> Option<Search> {
        self.searches_all.then_some(self.search)
    }

    fn accept(&self, shape: Shape, _: bool) -> Result<(), Unsupported> {
        if self.rates {
            Unsupported::unless_classic(shape)?;
        }
        Ok(ResolvedEngine::new(self.search.engine, shape).map(drop)?)
    }

    fn prepare(&self, state: &mut State, _: &Batch, _: &Cancel) {
        state.solutions.next_batch();
    }

    #[inline]
    fn apply<'a>(&self, state: &'a mut State, item: Item<'a>) -> Result<Scored<'a>, Failure> {
        let known = item.only_solution();
        let judged = Judged::read(item, &mut state.answer, known);
        let puzzle = item.puzzle();
        let givens = puzzle.givens;
        let blanks = blanks(givens);
        let right = match judged.answer {
            _ if judged.is_correct => Ok(blanks),
            Ok(answer) if known.is_some() || fills_a_blank(puzzle, answer) => {
                let stored = |cells: &mut [u8]| item.details.stored_solution(cells);
                match state.solutions.stored_or_only(self.search, item, stored) {
                    Ok(solution) => Ok(cells_right(givens, answer, solution)),
                    Err(Failure::Verdict(verdict)) => Err(verdict),
                    Err(failure) => return Err(failure),
                }
            }
            _ => Ok(item.valid_puzzle().map(|_| 0)?),
        };
        let mut level = None;
        if self.rates {
            let is_unique = state.solutions.only(self.search, item).is_ok();
            let puzzle = item.unless_cancelled()?.puzzle();
            level = is_unique.then(|| rate(puzzle).level());
        }
        Ok(Scored { judged, blanks, right, level })
    }
}

impl Scored<'_> {
    /// The score, from 0 to 1. Only a correct answer gets 1, even if there are no blanks.
    pub fn share(&self) -> Result<f64, Verdict> {
        if self.judged.is_correct { Ok(1.0) } else { self.right.map(|it| share(it, self.blanks)) }
    }
}

/// The score of an answer that is not correct.
pub(crate) fn share(cells_right: usize, blanks: usize) -> f64 {
    cells_right as f64 / blanks.max(1) as f64
}

#[inline]
pub(crate) fn blanks(givens: &[u8]) -> usize {
    count_cells(givens, givens, givens, |given, _, _| given == 0)
}

/// The blanks that an answer has right, less one for each given that it does not keep, or else 0.
#[inline]
pub(crate) fn cells_right(givens: &[u8], answer: &[u8], solution: &[u8]) -> usize {
    // Each cell that differs from the solution costs one, whether it is a blank or a given.
    blanks(givens).saturating_sub(count_cells(givens, answer, solution, |_, a, b| a != b))
}

/// An answer that does not scores 0, whatever the puzzle's solutions are.
#[inline]
fn fills_a_blank(puzzle: Puzzle<'_>, answer: &[u8]) -> bool {
    let digits = 1..=puzzle.shape.side() as u8;
    count_cells(puzzle.givens, answer, answer, |given, it, _| (given == 0) & digits.contains(&it))
        > 0
}

/// The number of cells at which the givens and the digits of two grids pass `test`.
#[inline(always)]
fn count_cells(givens: &[u8], a: &[u8], b: &[u8], test: impl Fn(u8, u8, u8) -> bool) -> usize {
    // Sums in bytes fill the vectors best, and 255 cells cannot overflow one.
    let count = |givens: &[u8], a: &[u8], b: &[u8]| {
        let cells = givens.iter().zip(a).zip(b);
        usize::from(cells.map(|((&it, &a), &b)| u8::from(test(it, a, b))).sum::<u8>())
    };
    if let (Some(givens), Some(a), Some(b)) = (givens.as_array::<81>(), a.get(..81), b.get(..81)) {
        return count(givens, a, b);
    }
    givens
        .chunks(255)
        .zip(a.chunks(255))
        .zip(b.chunks(255))
        .map(|((it, a), b)| count(it, a, b))
        .sum()
}
